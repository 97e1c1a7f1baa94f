"""Choices, which let code that can go several ways stay straight-line.

A trick declares its `Choice` beside its code, and asks `choices.pick(CHOICE)`. The search learns
which choices exist by running it.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

Option = TypeVar("Option")


@dataclass(frozen=True)
class Choice(Generic[Option]):
    name: str
    """No other choice in the same search has it."""
    options: Sequence[Option] = field(default=(), compare=False)
    """The first is the default. Empty if they depend on the game, and are given to `pick`."""
    major: bool = field(default=False, compare=False)
    """It pays only together with other major choices, so the search starts from mixes of them."""
    finishing: bool = field(default=False, compare=False)
    """It is slow to try and hardly bears on others, so the search tries it last."""

    def __repr__(self) -> str:
        return f"<{self.name}>"


def flag(name: str, major: bool = False, finishing: bool = False) -> Choice[bool]:
    return Choice(name, (False, True), major, finishing)


# For each choice, the place of the option to take among those that are offered.
Picks = Mapping[Choice[Any], int]
# For each choice, the only options that may be taken.
Limits = Mapping[Choice[Any], Collection[object]]


class Inapplicable(Exception):
    """The precondition of something that was picked does not hold."""


class TooMuchWork(Inapplicable):
    """The attempt grew past a budget. Others like it would too, so a search soon gives up."""


def require(precondition: object) -> None:
    if not precondition:
        raise Inapplicable


def required(value: Option | None) -> Option:
    if value is None:
        raise Inapplicable
    return value


@dataclass
class Record:
    """What one attempt asked and did."""

    asked: dict[Choice[Any], int] = field(default_factory=dict)
    """Each choice that came up, in order, and how many options it had."""
    work: int = 0


class Choices:
    """The answers for one attempt."""

    def __init__(self, picks: Picks | None = None) -> None:
        self._picks: Picks = {} if picks is None else picks
        self._limits: tuple[Limits, ...] = ()
        self.record = Record()

    def pick(
        self,
        choice: Choice[Option],
        options: Sequence[Option] | None = None,
        *,
        prefer: Option | None = None,
    ) -> Option:
        """`options` are those that apply here, and `prefer` is the default here."""
        offered = list(choice.options if options is None else options)
        for limits in self._limits:
            if choice in limits:
                offered = [option for option in offered if option in limits[choice]]
        if prefer is not None:
            offered.sort(key=lambda option: option != prefer)
        require(offered and self.record.asked.setdefault(choice, len(offered)) == len(offered))
        return offered[self._picks.get(choice, 0) % len(offered)]

    def among(self, limits: Limits) -> "Choices":
        """The same attempt, with fewer options."""
        limited = copy(self)
        limited._limits += (limits,)
        return limited

    def spend(self, work: int) -> None:
        """Count what the attempt did, in any unit that stands for time."""
        self.record.work += work
