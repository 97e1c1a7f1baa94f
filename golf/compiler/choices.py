"""Named choices, and the search for the set of them that gives the smallest result.

Code that can go several ways asks `choices.pick(name, options)` and stays straight-line. The
search learns which choices exist by running it, then varies them one at a time.
"""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from golf.base import progress

Option = TypeVar("Option")
Result = TypeVar("Result")
Picks = Mapping[str, int]


class Inapplicable(Exception):
    """The precondition of something that was picked does not hold."""


def require(precondition: object) -> None:
    if not precondition:
        raise Inapplicable


class Choices:
    def __init__(self, picks: Picks | None = None) -> None:
        self._picks = picks or {}
        self.asked: dict[str, int] = {}
        """Each choice that came up, and how many options it had."""
        self.work = 0
        """The attempt adds what it did, in any unit that stands for time."""

    def pick(self, name: str, options: Sequence[Option]) -> Option:
        require(options)
        require(self.asked.setdefault(name, len(options)) == len(options))
        return options[self._picks.get(name, 0) % len(options)]

    def flag(self, name: str) -> bool:
        return self.pick(name, (False, True))


@dataclass(frozen=True)
class Trial(Generic[Result]):
    cost: int
    result: Result
    picks: Picks
    asked: dict[str, int]


@dataclass
class _Step(Generic[Result]):
    """A tree of what has been tried: the choice that comes up next, or the trial at the end."""

    name: str | None = None
    options: int = 1
    next: dict[int, "_Step[Result]"] = field(default_factory=dict)
    done: bool = False
    trial: Trial[Result] | None = None


class Search(Generic[Result]):
    """Bounded by counted work, so the result does not depend on the machine."""

    def __init__(self, attempt: Callable[[Choices], tuple[int, Result]], work: int) -> None:
        self._attempt, self._limit = attempt, work
        self._tried: _Step[Result] = _Step()
        self._spent = 0

    def run(self, seeds: Iterable[Picks]) -> list[Trial[Result]]:
        """The best seed as it was, then where the climbs from the seeds ended, the best last."""
        starts: list[Trial[Result]] = []
        was_collecting = gc.isenabled()
        gc.disable()  # Trials make many small objects, and collecting would double the time.
        try:
            for seed in seeds:
                if (self._spent < self._limit // 2 or not starts) and (trial := self._trial(seed)):
                    starts.append(trial)
            starts.sort(key=lambda trial: trial.cost)
            ends = [self._climb(start) for start in starts]
        finally:
            if was_collecting:
                gc.enable()
        return starts[:1] + sorted(ends, key=lambda trial: trial.cost)[::-1]

    def _climb(self, best: Trial[Result]) -> Trial[Result]:
        while True:
            before = best
            for name in list(best.asked):
                for option in range(best.asked.get(name, 0)):
                    if self._spent >= self._limit:
                        return best
                    trial = self._trial({**best.picks, name: option})
                    if trial and trial.cost < best.cost:
                        best = trial
            if best is before:
                return best

    def _trial(self, picks: Picks) -> Trial[Result] | None:
        """Picks that differ only in choices that never come up are the same trial."""
        step = self._tried
        while (
            step.name is not None
            and (option := picks.get(step.name, 0) % step.options) in step.next
        ):
            step = step.next[option]
        if step.done:
            return step.trial and replace(step.trial, picks=picks)
        choices = Choices(picks)
        try:
            trial = Trial(*self._attempt(choices), picks, choices.asked)
        except (Inapplicable, RecursionError):  # A written-out loop can nest very deeply.
            trial = None
        self._spent += choices.work
        progress.report("Searching", min(self._spent, self._limit), self._limit)
        step = self._tried
        for name, options in choices.asked.items():
            step.name, step.options = name, options
            step = step.next.setdefault(picks.get(name, 0) % options, _Step())
        step.done, step.trial = True, trial
        return trial
