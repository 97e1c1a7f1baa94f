"""What one browser played, a picture of each game's end, and where it failed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from golf.base.errors import CheckFailed
from golf.browsers.sight import Browser
from golf.verify.shown import Fault

ORIGINS = {"file": "from a file", "http": "over HTTP"}


@dataclass(frozen=True, kw_only=True)
class BrowserRun:
    """What one browser played without a fault, or why it could not be tried."""

    browser: str
    games: int = 0
    clicks: int = 0
    unit: str = "clicks"
    """What `clicks` counts. A terminal game has answers."""
    warnings: tuple[str, ...] = ()
    measured: tuple[str, ...] = ()
    """The windows in which a polished page's geometry was checked."""
    not_tried: str | None = None

    def __str__(self) -> str:
        if self.not_tried:
            return f"{self.browser}: not tried: {self.not_tried}"
        played = f"{self.games} games and {self.clicks} {self.unit}"
        measured = f"; measured at {', '.join(self.measured)}" if self.measured else ""
        return f"{self.browser}: played {played}, from a file and over HTTP{measured}"


class Reporter(NamedTuple):
    page_name: str
    screenshots: Path | None

    @contextmanager
    def game(
        self, browser: Browser, number: int, origin: str, moment: Callable[[], str] = str
    ) -> Iterator[None]:
        """`moment` says how far the game has got, such as "at the start"."""
        try:
            yield
        except Fault as fault:
            self._save(browser, "fault")
            parts = f"in {browser.name}", ORIGINS[origin], moment(), str(fault)
            raise CheckFailed(", ".join(filter(None, parts)), file=self.page_name) from None
        self._save(browser, f"{number}-{origin}")

    def _save(self, browser: Browser, label: str) -> None:
        if self.screenshots:
            browser.save(self.screenshots / f"{browser.name}-{label}")
