"""What one URL puts on the screen."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from golf.verify.layout import CLOSE, OPEN, Line


class Fault(Exception):
    """The page does something that no player should see."""


class Shown(NamedTuple):
    marked: str
    """The text, with OPEN and CLOSE around each link and no blank lines at either edge."""
    hrefs: tuple[str, ...]
    background: str | None = None
    font_sizes: frozenset[str] = frozenset()
    """The sizes that `style` attributes give to links."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Shown":
        text = "\n".join([line.text for line in lines]).strip("\n")
        return cls(text, tuple([href for line in lines for href in line.hrefs]))

    @property
    def text(self) -> str:
        return self.marked.replace(OPEN, "").replace(CLOSE, "")

    @property
    def labels(self) -> list[str]:
        """The text of each link, in step with `hrefs`."""
        return [piece.partition(CLOSE)[0] for piece in self.marked.split(OPEN)[1:]]


class Page(Protocol):
    """A page that is played by following links. A URL is the part after the file's name."""

    has_script: bool

    def show(self, url: str) -> Shown:
        """The screen at a URL; the empty one is the start."""

    def follow(self, url: str, href: str) -> str:
        """Where a link on the screen at `url` leads."""


def picture(marked: str) -> str:
    """A screen for a message: indented, with its links in brackets."""
    lines = marked.replace(OPEN, "[").replace(CLOSE, "]").split("\n")
    shortened = [line[:160] for line in lines[:30]] + ["…"] * (len(lines) > 30)
    return "\n".join("    " + line for line in shortened) if marked else "    (nothing)"
