"""What a page puts on the screen, and the one way to play any kind of page."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from golf.base.kinds import PageKind
from golf.rules.action import Action
from golf.verify.layout import CLOSE, OPEN, Layout, Line
from golf.verify.marks import visible, without_marks

_NOT_IN_URLS = dict.fromkeys(b"\t\n\r")
_CONTROLS_AND_SPACE = "".join(map(chr, range(33)))
# A level seed that is lower by n times this has another number at the nth roll.
ONE_CHANGED = 10**12


# A link or an app's button, by its number in reading order. Or else a right click, by its number
# among the cells that have one; typing; or a tick.
Control = int | Action


class Fault(Exception):
    """The page does something that no player should see."""


class Shown(NamedTuple):
    marked: str
    """The text, with OPEN and CLOSE around each link and no blank lines at either edge."""
    hrefs: tuple[str, ...]
    """Where each link leads. In an app these name its buttons."""
    background: str | None = None
    font_sizes: frozenset[str] = frozenset()
    """Those of its links, tiles apart. Empty text stands for a link that is given none."""
    emphasis: frozenset[tuple[str, str]] = frozenset()
    """Each word that is in a heading, bold or italic, with which."""
    dice: tuple[float, ...] = ()
    """What `Math.random` gave the page on its way here from the last screen."""

    @classmethod
    def of(cls, lines: Sequence[Line]) -> "Shown":
        text = "\n".join([line.text for line in lines]).strip("\n")
        emphasis = frozenset([word for line in lines for word in line.emphasis])
        return cls(text, tuple([href for line in lines for href in line.hrefs]), emphasis=emphasis)

    @classmethod
    def drawn(cls, layout: Layout, background: str | None, dice: Sequence[float]) -> "Shown":
        marked, hrefs, _, _, emphasis, _ = cls.of(layout.lines)
        return cls(marked, hrefs, background, frozenset(layout.font_sizes), emphasis, tuple(dice))

    @property
    def text(self) -> str:
        return unmarked(self.marked)

    @property
    def labels(self) -> list[str]:
        """The text of each link, in step with `hrefs`."""
        return [unmarked(piece.partition(CLOSE)[0]) for piece in self.marked.split(OPEN)[1:]]


class Step(NamedTuple):
    """One thing done to a page: an action of players/window.js, with the seed of its dice."""

    action: str
    arguments: tuple[str | int, ...]
    seed: int = 0

    @property
    def dice(self) -> str:
        """The text from which players/dice.js makes its numbers."""
        if self.seed < 0:
            return f"={level_of(self.seed)} {-self.seed // ONE_CHANGED - 1}"
        return f"{self.seed} {self.action} {self.arguments[0]}"


class Place(NamedTuple):
    """All that decides what a page shows, so that play can always come back to it."""

    url: str = ""
    """The part after the file's name."""
    seed: int = 0
    """Of the dice while the page loads."""
    steps: tuple[Step, ...] = ()
    """What was done since. Only a live page or an app remembers that."""

    @property
    def next_seed(self) -> int:
        """New dice for each click. Seed 0 stays, so that without chance a URL is one place.

        So does a seed below 0, whose dice are level.
        """
        return self.seed + len(self.steps) + 1 if self.seed > 0 else self.seed

    def leads_to(self, later: "Place") -> bool:
        return self == later._replace(steps=later.steps[: len(self.steps)])

    def then(self, step: Step) -> "Place":
        return self._replace(steps=(*self.steps, step))

    def reseeded(self, seed: int) -> "Place":
        """The same play, with other dice for the last thing that was done and for its timers."""
        last = [step._replace(seed=seed) for step in self.steps[-2:]]
        return Place(self.url, self.seed if self.steps[1:] else seed, (*self.steps[:-2], *last))


class Player(Protocol):
    """Plays one kind of page. `Place()` is its start, and a `seed` is for the page's dice."""

    kind: PageKind
    warnings: list[str]
    """What makes the page awkward without making it wrong."""
    unchecked: list[str]
    """What the page has that this player cannot judge."""

    def look(self, place: Place) -> Shown: ...

    def click(self, place: Place, link: Control, seed: int = 0) -> Place: ...

    def press(self, place: Place, key: str, seed: int = 0) -> tuple[Place, bool]:
        """Where a key leads, and whether the browser also acts on it, as by scrolling."""


def level_of(seed: int) -> float:
    """Level dice give this one number at every roll. The golden ratio spreads them evenly."""
    return -seed % ONE_CHANGED * 0.6180339887 % 1


def as_url(href: str) -> str:
    """Without the white space that a browser drops."""
    return href.strip(_CONTROLS_AND_SPACE).translate(_NOT_IN_URLS)


def unmarked(marked: str) -> str:
    return without_marks(marked).replace(OPEN, "").replace(CLOSE, "")


def squeezed(text: str) -> str:
    return "".join(text.split())


def picture(marked: str, background: str | None = None) -> str:
    """A screen for a message: indented, with its links in brackets."""
    lines = visible(marked).replace(OPEN, "[").replace(CLOSE, "]").split("\n")
    shortened = [line[:240] for line in lines[:30]] + (["…"] if len(lines) > 30 else [])
    drawn = "\n".join("    " + line for line in shortened) if marked else "    (nothing)"
    return f"{drawn}\n    on a {background} background" if background else drawn
