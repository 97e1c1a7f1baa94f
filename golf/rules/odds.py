"""Listing all that a call of the rules can give, with exact odds."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterator
from fractions import Fraction
from typing import Any

from golf.base.errors import GolfError
from golf.rules.dice import Dice, Roll, Tape

Run = Callable[[Dice], tuple[Hashable, list[Roll]]]
# With no more ways than this for the dice to fall, all are tried, whether they matter or not.
_FEW_WAYS = 256
_SEEDED_TRIALS = 12
_SPREAD = 10
_ALMOST_ONE = math.nextafter(1, 0)


class _TooMany(BaseException):
    """Not an `Exception`, so that it passes through the rules and is not blamed on them."""


def exact_odds(run: Run, limit: int) -> dict[Hashable, Fraction] | None:
    """None if that takes more than `limit` runs, or a `random()` is used as a number."""
    base = Tape(0)
    rolls = run(base)[1]
    try:
        idle = set() if _ways(rolls) <= _FEW_WAYS else _idle_rolls(run, base, rolls, limit)
        return _every_way(run, base, idle, limit)
    except _TooMany:
        return None


def variations(base: Tape, rolls: list[Roll]) -> Iterator[Tape]:
    """The same dice but for one roll, which takes each of its values, or a spread of them."""
    for index, roll in enumerate(rolls):
        sides = min(roll.sides or _SPREAD, _FEW_WAYS)
        middles = [(value + 0.5) / sides for value in range(sides)]
        for number in middles if sides == roll.sides else [0, *middles, _ALMOST_ONE]:
            yield Tape(base.seed, {index: number})


def extremes(seed: int | str, count: int) -> list[Tape]:
    """Dice that go on by the seed after so many rolls, or rolling until it fits would not end."""
    return [Tape(seed, dict.fromkeys(range(count), number)) for number in (0, _ALMOST_ONE)]


def _ways(rolls: list[Roll]) -> int:
    return math.prod(roll.sides or 2 for roll in rolls)


def _idle_rolls(run: Run, base: Tape, rolls: list[Roll], limit: int) -> set[int]:
    """The rolls that make no difference, as where a screen rolls for each of its links.

    A roll is idle until some trial comes out otherwise for holding it still.
    """
    idle = set(range(len(rolls)))

    def outcome(trial: Tape, still: set[int]) -> Hashable:
        return run(Tape(trial.seed, trial.given | {i: base.number(i) for i in still}))[0]

    def attempt(trial: Tape) -> None:
        wanted = outcome(trial, set())
        while (held := outcome(trial, idle)) != wanted:
            still = set(idle)
            for index in sorted(idle):
                still.remove(index)
                if outcome(trial, still) != held:
                    idle.remove(index)
                    break
            if _ways([roll for index, roll in enumerate(rolls) if index not in idle]) > limit:
                raise _TooMany

    for trial in [*map(Tape, range(1, _SEEDED_TRIALS)), *extremes(0, len(rolls))]:
        attempt(trial)
    unchanged = run(base)[0]
    for trial in variations(base, rolls):
        if idle.issuperset(trial.given) and run(trial)[0] != unchanged:
            attempt(trial)
    return idle


def _every_way(run: Run, base: Tape, idle: Container[int], limit: int) -> dict[Hashable, Fraction]:
    odds: dict[Hashable, Fraction] = defaultdict(Fraction)
    waiting: list[tuple[int, ...]] = [()]
    for turnings in waiting:
        way = _Way(turnings, base, idle, room=limit - len(waiting))
        try:
            outcome = run(way)[0]
        except GolfError:
            if way.gave_a_stand_in:  # The rules may have tripped over it.
                raise _TooMany from None
            raise
        odds[outcome] += way.odds
        waiting += way.others
    return dict(odds)


class _Way:
    """Dice that take the given turnings at each fork, and then always the first."""

    def __init__(
        self, turnings: tuple[int, ...], base: Tape, idle: Container[int], room: int
    ) -> None:
        self._given, self._base, self._idle, self._room = turnings, base, idle, room
        self._taken: tuple[int, ...] = ()
        self.odds, self.gave_a_stand_in = Fraction(1), False
        self.others: list[tuple[int, ...]] = []

    def __call__(self, index: int, sides: int | None) -> Any:
        if index in self._idle:
            return self._base(index, sides)
        if sides is None:
            self.gave_a_stand_in = True
            return _Uniform(_Interval(self), Fraction(1), Fraction(0))
        self.odds /= sides
        return self.fork(sides)

    def fork(self, count: int) -> int:
        if len(self._taken) < len(self._given):
            turning = self._given[len(self._taken)]
        elif len(self.others) + count - 1 > self._room:
            raise _TooMany
        else:
            turning = 0
            self.others += [(*self._taken, other) for other in range(1, count)]
        self._taken += (turning,)
        return turning


class _Interval:
    """Where a `random()` lies, for all that the rules have asked about it so far."""

    def __init__(self, way: _Way) -> None:
        self._way = way
        self.low, self.high = Fraction(0), Fraction(1)

    def is_below(self, cut: Fraction) -> bool:
        if self.low < cut < self.high:
            before = self.high - self.low
            self.low, self.high = (cut, self.high) if self._way.fork(2) else (self.low, cut)
            self._way.odds *= (self.high - self.low) / before
        return self.high <= cut


class _Uniform:
    """`random() * scale + offset`, which is decided only as far as it is compared or rounded."""

    def __init__(self, interval: _Interval, scale: Fraction, offset: Fraction) -> None:
        if not scale:
            raise _TooMany
        self._interval, self._scale, self._offset = interval, scale, offset

    def __lt__(self, other: object) -> bool:
        below = self._interval.is_below((_exact(other) - self._offset) / self._scale)
        return below == (self._scale > 0)

    def __gt__(self, other: object) -> bool:
        return not self < other

    def __mul__(self, other: object) -> "_Uniform":
        return _Uniform(self._interval, self._scale * _exact(other), self._offset * _exact(other))

    def __add__(self, other: object) -> "_Uniform":
        return _Uniform(self._interval, self._scale, self._offset + _exact(other))

    def __sub__(self, other: object) -> "_Uniform":
        return self + -_exact(other)

    def __rsub__(self, other: object) -> "_Uniform":
        return self * -1 + other

    def __truediv__(self, other: object) -> "_Uniform":
        return self * (1 / _exact(other))

    def __floor__(self) -> int:
        whole = math.floor(self._offset + min(self._scale, Fraction(0)))
        while not self < whole + 1:
            whole += 1
        return whole

    def __int__(self) -> int:
        return math.floor(self) + (self < 0)

    def _as_a_number(self, *_: object) -> Any:
        raise _TooMany

    __le__, __ge__, __rmul__, __radd__ = __lt__, __gt__, __mul__, __add__
    __float__ = __eq__ = __hash__ = __bool__ = __repr__ = __format__ = _as_a_number


def _exact(number: object) -> Fraction:
    """0.9 means nine tenths."""
    if not isinstance(number, int | float | Fraction) or not math.isfinite(number):
        raise _TooMany
    return Fraction(number).limit_denominator(10**12)
