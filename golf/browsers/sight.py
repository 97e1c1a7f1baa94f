"""What a browser has drawn, and whether that is a given screen."""

import time
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from golf.verify.layout import CLOSE, OPEN
from golf.verify.shown import Fault

# Stands for a link whose label is only spaces, since other spaces are left out.
BLANK_LINK = "\u2423"
# How long a browser may take to show the right thing. Only a wrong page uses it all.
PATIENCE_SECONDS = 15.0
_FIRST_POLL_SECONDS, _LONGEST_POLL_SECONDS = 0.005, 0.25


class Mark(NamedTuple):
    """One character on the screen."""

    character: str
    href: str | None
    """None outside links. A terminal does not tell where links lead, and gives an empty string."""
    x: float
    y: float
    breaks: int
    """Before it: 0 on the same line, 1 for a new line, and 2 for a blank line or a rule."""
    look: str = ""
    """Its font and colour."""


class Sight(NamedTuple):
    marks: Sequence[Mark]
    """In reading order, from the top of the window."""
    cut_off: bool = False
    """Whether the bottom of a terminal may hide more."""
    false_links: bool = False
    """Whether plain text may look like a link, as it does in lynx after a bare <a>."""
    loaded: bool = True
    background: str | None = None
    images: frozenset[str] = frozenset()
    """The address and drawn size of each one on the page."""

    @property
    def marked(self) -> str:
        """In the form that `golf.verify.shown.picture` prints."""
        return "".join(
            "\n" * mark.breaks
            + (mark.character if mark.href is None else OPEN + mark.character + CLOSE)
            for mark in self.marks
        ).replace(CLOSE + OPEN, "")


class Browser(Protocol):
    name: str
    is_graphical: bool

    def open(self, url: str) -> None: ...

    def look(self, length: int, whole_page: bool = False) -> Sight:
        """At least `length` marks, if there are so many, from the top of the window or page."""

    def click(self, mark: Mark) -> bool:
        """Follow the link there. Returns whether the window had to scroll to reach it."""

    def press(self, key: str) -> None:
        """A `KeyboardEvent.key`. Only a page with a script has keys."""

    def back(self) -> None: ...

    def reload(self) -> None: ...

    def seed_dice(self, seed: str) -> None:
        """Start `Math.random` from this seed, in a page from `with_seeded_dice`."""

    def script_errors(self) -> list[str]: ...

    def pause(self) -> None:
        """Give what is being drawn a moment to appear."""

    def pixels(self) -> list[bytes]:
        """The page from the top down, a window at a time. A terminal has none."""

    def save(self, stem: Path) -> None:
        """Write what is on the screen to a file, whose suffix the browser adds."""


class Match(NamedTuple):
    links: dict[int, Mark]
    """Where to click for each link in view, by its number in reading order."""
    following: Mark | None
    """The first mark after the screen."""
    wrapped: bool
    length: int


def match(marked: str, sight: Sight) -> Match | None:
    """Whether the sight begins with this screen: the same characters, lines and links.

    Spaces are not compared, and lines may wrap, because every browser has its own way with both.
    """
    wanted = list(_characters(marked))
    if len(sight.marks) < len(wanted) and not (sight.cut_off and sight.marks):
        return None
    links: dict[int, Mark] = {}
    wrapped = False
    for (character, link, starts_line), mark in zip(wanted, sight.marks, strict=False):
        looks_right = (link is None) == (mark.href is None) or (link is None and sight.false_links)
        if character != mark.character or not looks_right:
            return None
        if starts_line and not mark.breaks:
            return None
        wrapped |= bool(mark.breaks) and not starts_line
        if link is not None:
            links.setdefault(link, mark)
    following = sight.marks[len(wanted)] if len(sight.marks) > len(wanted) else None
    if following and not following.breaks:
        return None
    return Match(links, following, wrapped, len(wanted))


def visible_characters(text: str) -> str:
    """Without spaces, joiners and variation selectors, and with accents spelt one way."""
    return "".join(
        character
        for character in unicodedata.normalize("NFD", text)
        if not character.isspace()
        and unicodedata.category(character) != "Cf"
        and not "\ufe00" <= character <= "\ufe0f"
    )


def check_no_errors(browser: Browser) -> None:
    if errors := browser.script_errors():
        raise Fault(f"the script fails: {errors[0]}")


def polling() -> Iterator[None]:
    """Loop over this to try again and again until patience runs out."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    yield
    pause = _FIRST_POLL_SECONDS
    while time.monotonic() < deadline:
        time.sleep(pause)
        pause = min(2 * pause, _LONGEST_POLL_SECONDS)
        yield


def _characters(marked: str) -> Iterator[tuple[str, int | None, bool]]:
    """Each character, the number of its link, and whether it starts a line after the first."""
    links, starts_line = 0, False
    for line in marked.split("\n"):
        lead, *linked = line.split(OPEN)
        runs: list[tuple[str, int | None]] = [(visible_characters(lead), None)]
        for label, _, text in (piece.partition(CLOSE) for piece in linked):
            runs.append((visible_characters(label) or BLANK_LINK, links))
            runs.append((visible_characters(text), None))
            links += 1
        characters = [(character, link) for text, link in runs for character in text]
        for index, (character, link) in enumerate(characters):
            yield character, link, starts_line and not index
        starts_line |= bool(characters)
