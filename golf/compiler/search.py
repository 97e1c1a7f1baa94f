"""The search for the choices that give the smallest result.

It starts from every mix of the major choices, then varies all choices one at a time. It is
bounded by counted work, so the result does not depend on the machine.
"""

import gc
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

from golf.base import progress
from golf.compiler.choices import Choice, Choices, Inapplicable, Picks, TooMuchWork

Result = TypeVar("Result")
# What an attempt counts for if it ran out of work.
_GIVEN_UP = 5000


@dataclass(frozen=True)
class Trial(Generic[Result]):
    cost: int
    result: Result
    picks: Picks
    asked: dict[Choice[Any], int]


@dataclass
class _Step(Generic[Result]):
    """A tree of what has been tried: the choice that comes up next, or the trial at the end."""

    choice: Choice[Any] | None = None
    options: int = 1
    next: dict[int, "_Step[Result]"] = field(default_factory=dict)
    done: bool = False
    trial: Trial[Result] | None = None


class Search(Generic[Result]):
    def __init__(self, attempt: Callable[[Choices], tuple[int, Result]], work: int) -> None:
        """`attempt` gives a cost and a result, or raises `Inapplicable`."""
        self._attempt, self._limit = attempt, work
        self._tried: _Step[Result] = _Step()
        self._majors: dict[Choice[Any], int] = {}
        """Each major choice that has come up, and the most options that it has had."""
        self._spent = 0
        self._gave_up = False

    def run(self) -> list[Trial[Result]]:
        """The best start as it was, then where the climbs from the starts ended, the best last."""
        was_collecting = gc.isenabled()
        gc.disable()  # Trials make many small objects, and collecting would double the time.
        try:
            starts = sorted(self._starts(), key=lambda trial: trial.cost)
            ends = [self._climb(start) for start in starts]
        finally:
            if was_collecting:
                gc.enable()
        return starts[:1] + sorted(ends, key=lambda trial: trial.cost)[::-1]

    def _starts(self) -> list[Trial[Result]]:
        """The choices that come up first vary fastest.

        This takes half the work at most, unless nothing fits and nothing has been too much work.
        """
        mixes: list[Picks] = [{}]
        starts = [trial] if (trial := self._trial({})) else []
        varied: set[Choice[Any]] = set()
        while choice := next(
            (c for c, n in self._majors.items() if n > 1 and c not in varied), None
        ):
            varied.add(choice)
            more = [{**mix, choice: n} for n in range(1, self._majors[choice]) for mix in mixes]
            for mix in more:
                if (starts or self._gave_up) and self._spent >= self._limit // 2:
                    return starts
                if trial := self._trial(mix):
                    starts.append(trial)
            mixes += more
        return starts

    def _climb(self, best: Trial[Result]) -> Trial[Result]:
        while True:
            before = best
            for choice in list(best.asked):
                for option in range(best.asked.get(choice, 0)):
                    if self._spent >= self._limit:
                        return best
                    trial = self._trial({**best.picks, choice: option})
                    if trial and trial.cost < best.cost:
                        best = trial
            if best is before:
                return best

    def _trial(self, picks: Picks) -> Trial[Result] | None:
        """Picks that differ only in choices that never come up are the same trial."""
        step = self._tried
        while step.choice and (option := picks.get(step.choice, 0) % step.options) in step.next:
            step = step.next[option]
        if step.done:
            return step.trial and replace(step.trial, picks=picks)
        choices = Choices(picks)
        asked = choices.record.asked
        try:
            trial = Trial(*self._attempt(choices), picks, asked)
        except (TooMuchWork, RecursionError):  # A written-out loop can nest very deeply.
            trial, self._gave_up = None, True
            choices.spend(_GIVEN_UP)
        except Inapplicable:
            trial = None
        self._spent += choices.record.work
        progress.report("Searching", min(self._spent, self._limit), self._limit)
        step = self._tried
        for choice, options in asked.items():
            step.choice, step.options = choice, options
            step = step.next.setdefault(picks.get(choice, 0) % options, _Step())
            if choice.major:
                self._majors[choice] = max(options, self._majors.get(choice, 0))
        step.done, step.trial = True, trial
        return trial
