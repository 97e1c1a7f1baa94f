"""What rules return: results, and the links of a screen."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Win:
    """The game is over, and shows `X wins`."""

    player: str

    @property
    def text(self) -> str:
        return f"{self.player} wins"


@dataclass(frozen=True)
class Draw:
    """The game is over, and shows `Draw`."""

    @property
    def text(self) -> str:
        return "Draw"


@dataclass(frozen=True)
class Solved:
    """The puzzle is done, but its cells stay clickable.

    A page with a script shows `background`, where one is given, in place of the text.
    """

    text: str = "Solved"
    background: str | None = None


class Link(NamedTuple):
    """Clickable text on a screen, and the state that it leads to."""

    label: str
    next_state: Hashable


Outcome = Win | Draw | Solved

# The wording that pages add to what the rules say.
RESTART_LABEL = "Play again"
COMPUTER_OPENS_LABEL = "Computer starts"
TURN_SUFFIX = " to move"


def is_final(outcome: Outcome | None) -> bool:
    return isinstance(outcome, Win | Draw)
