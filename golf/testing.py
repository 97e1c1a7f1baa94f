"""Helpers for your own tests: play a page without a browser, and assert on it.

Every failure is an `AssertionError` that shows the screen. Bad input is a `GolfError`.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from golf import api
from golf.base.calls import called_like
from golf.base.charset import MAX_PAGE_BYTES
from golf.base.errors import CheckFailed
from golf.base.files import StrPath, read_bytes
from golf.base.options import Options
from golf.check.gate import enforce
from golf.rules.action import TICK, Action
from golf.rules.load import load_any_game
from golf.rules.terminal.game import TerminalGame
from golf.size.budget import BudgetSpec, parse_budgets, parse_metric
from golf.verify.oracle.referee import Referee
from golf.verify.players import opening
from golf.verify.players.frame import frame_of
from golf.verify.players.terminal import TerminalPage
from golf.verify.session import NoSuchTarget, Session
from golf.verify.shown import Fault, picture
from golf.verify.terminal.session import TerminalSession, is_terminal_page
from golf.verify.unpack import page_text

if TYPE_CHECKING:
    from bs4 import BeautifulSoup

__all__ = ["Player", "assert_fits", "assert_plays", "open_page"]

PageSource = StrPath | bytes | api.Built
Target = TypeVar("Target")
# pytest then shows a failure at the line of the test, and not in here.
__tracebackhide__ = True


class Player:
    """A page in play, made by `open_page`. Methods return the player, so that calls chain."""

    def __init__(self, data: bytes, start: Callable[[], Session | TerminalSession]) -> None:
        self._data, self._done = data, list[str]()
        try:
            self._session = start()
        except Fault as fault:
            raise AssertionError(f"the page does not open: {fault}") from None

    @property
    def text(self) -> str:
        """The current screen as a player reads it, a line to each row."""
        return self._session.shown.text

    @property
    def links(self) -> list[str]:
        """The text of each link on the screen, or of an app's buttons, in reading order."""
        return self._session.shown.labels

    @property
    def url(self) -> str:
        """The `?query` or `#fragment`; empty at the start."""
        return self._session.place.url

    @property
    def background(self) -> str | None:
        """The colour that a script gave the page, as `#rrggbb`."""
        return self._session.shown.background

    @property
    def soup(self) -> "BeautifulSoup":
        """The whole document as a browser parses it, after any script has written it."""
        from bs4 import BeautifulSoup

        return BeautifulSoup(self._session.html or page_text(self._data), "html5lib")

    def click(self, *targets: int | str) -> "Player":
        """Click cells by number, row by row from 0, or links by their text."""
        return self._do(self._session.click, targets, "")

    def press(self, *keys: str) -> "Player":
        """Press keys, named as for a `Link`."""
        return self._do(self._session.press, keys, "the key ")

    def right_click(self, *cells: int) -> "Player":
        """Right-click cells by number. It needs the `game`."""
        return self._do(lambda n: self._session.act(Action("right click", n)), cells, "right on ")

    def type(self, *texts: str | int, field: int = 0) -> "Player":
        """Type each text in an `Input` or a terminal game, and press Enter. Fields count from 0."""
        act = self._session.act
        return self._do(lambda text: act(Action("typing", field, str(text))), texts, "the text ")

    def tick(self, times: int = 1) -> "Player":
        """Let the time of an `After` pass. Between ticks the clock stands still."""
        return self._do(lambda _: self._session.act(TICK), range(1, times + 1), "tick ")

    def choose(self, *options: str) -> "Player":
        """Choose options of an app's menus, by their text."""
        return self._do(self._session.choose, options, "the option ")

    def back(self) -> "Player":
        """Press the browser's Back button. In an app, take the last action back."""
        if not self._done:
            raise self._failure("there is nothing to go back to")
        self._done.pop()
        self._session.back()
        return self

    def assert_shows(self, expected: str) -> "Player":
        """The whole screen. Rows end at `/` or a line end, and runs of spaces count as one.

        An app may have rows of its own above and below.
        """
        rows, wanted = _rows(self.text), _rows(expected)
        runs = [rows[at : at + len(wanted)] for at in range(len(rows))]
        if wanted not in (runs if self._session.page.kind == "app" and wanted else [rows]):
            raise self._failure("expected\n" + picture("\n".join(wanted)))
        return self

    def __repr__(self) -> str:
        return f"<Player showing {'/'.join(self.text.splitlines())!r}>"

    def _do(self, act: Callable[[Target], None], targets: Iterable[Target], noun: str) -> "Player":
        for target in targets:
            try:
                act(target)
            except NoSuchTarget as missing:
                raise self._failure(str(missing)) from None
            except Fault as fault:
                raise self._failure(f"on {noun or 'clicking '}{target!r}, {fault}") from None
            self._done.append(f"{noun}{target!r}")
        return self

    def _failure(self, problem: str) -> AssertionError:
        when = f"After clicking {', '.join(self._done)}" if self._done else "At the start"
        screen = picture(self._session.shown.marked)
        return AssertionError(f"{problem}\n{when}, the page shows (links in brackets)\n{screen}")


@dataclass(frozen=True)
class _OpenPage(Options):
    page: PageSource
    game: StrPath | None = None
    _: KW_ONLY
    seed: int = 0


@called_like(_OpenPage)
def open_page(call: _OpenPage, options: Options) -> Player:
    """Open a page of any kind. With a `game`, every screen is checked against its rules.

    The same `seed` gives the same dice.
    """
    data, referee = _bytes_of(call.page), None
    game = None if call.game is None else load_any_game(call.game, options.settings, options.start)
    if game is None and options != Options():
        raise api.GolfError("these options describe a game, and none is given", fix="add game=.")
    if isinstance(game, TerminalGame) or (game is None and is_terminal_page(page_text(data))):
        return Player(data, partial(TerminalSession, TerminalPage(data), game, call.seed))
    try:
        extras = game.extras if game else ("After",) if "setInterval" in page_text(data) else ()
        opened = opening.open_page(data, None, frame_of(game, options), extras)
    except Fault as fault:
        raise AssertionError(f"the page does not open: {fault}") from None
    if game:
        referee = Referee(game, options, opened.kind)
    return Player(data, partial(Session, opened, referee, call.seed))


@dataclass(frozen=True)
class _AssertPlays(Options):
    page: PageSource
    game: StrPath


@called_like(_AssertPlays)
def assert_plays(call: _AssertPlays, options: Options) -> None:
    """Follow every link against the rules, as `golf verify` does. Give the build's options."""
    page = call.page.page if isinstance(call.page, api.Built) else call.page
    try:
        api.verify(page, call.game, **vars(options))
    except CheckFailed as failure:
        raise AssertionError(failure.summary) from None


def assert_fits(page: PageSource, budget: BudgetSpec, metric: str = "raw") -> None:
    """Hold the page to a budget as `golf check` reads it, such as 235, "1 kB" or "js13k"."""
    name = "the page" if isinstance(page, bytes | api.Built) else str(page)
    try:
        enforce(_bytes_of(page), name, parse_budgets(budget, parse_metric(metric)))
    except CheckFailed as failure:
        raise AssertionError(failure.summary) from None


def _bytes_of(page: PageSource) -> bytes:
    if isinstance(page, api.Built):
        return page.page
    if isinstance(page, bytes):
        return page
    if not Path(page).exists():
        raise AssertionError(f"{page}: there is no such page")
    return read_bytes(Path(page), MAX_PAGE_BYTES)


def _rows(text: str) -> list[str]:
    return [" ".join(row.split()) for row in re.split("[/\n]", text) if row.strip()]
