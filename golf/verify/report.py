"""What a verification played, and what it did not."""

from collections.abc import Sequence
from dataclasses import dataclass

from golf.base.wording import some

_MOST_LINES_NAMED = 12


@dataclass(frozen=True, kw_only=True)
class Branches:
    """How much of the rules a sample has covered. Each condition has two branches."""

    taken: int
    total: int
    unreached_lines: tuple[int, ...] = ()
    one_way_lines: tuple[int, ...] = ()
    """Lines that were reached, but have a condition that did not come out both ways."""

    def __str__(self) -> str:
        text = f"{self.taken:,} of {self.total:,} branches taken"
        if self.unreached_lines:
            text += f"; {_lines(self.unreached_lines)} never reached"
        if self.one_way_lines:
            text += f"; not every way at {_lines(self.one_way_lines)}"
        return text


@dataclass(frozen=True, kw_only=True)
class Verification:
    """A page that passed. One that fails raises `CheckFailed` instead."""

    complete: bool
    """Whether every reachable state was played, and not a sample."""
    states: int
    links: int
    units: tuple[str, str] = ("states", "links")
    """What those two count. A terminal game has screens and answers."""
    against: str = "the rules"
    unreached_endings: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    browsers: tuple[str, ...] = ()
    """A line for each real browser that was asked for: what it played, or why it could not."""
    branches: Branches | None = None
    """For a sample that was played against rules."""
    unchecked: tuple[str, ...] = ()
    """What the page or the game has that was not checked."""

    def __str__(self) -> str:
        played = f"{self.states:,} {self.units[0]} and {self.links:,} {self.units[1]}"
        text = f"{'all' if self.complete else 'a sample of'} {played}, against {self.against}"
        if self.branches and (self.branches.total or self.branches.unreached_lines):
            text += f"; {self.branches}"
        if self.unreached_endings:
            text += f"; endings not reached: {', '.join(self.unreached_endings)}"
        return text


def _lines(numbers: Sequence[int]) -> str:
    return f"{'lines' if len(numbers) > 1 else 'line'} {some(numbers, _MOST_LINES_NAMED)}"
