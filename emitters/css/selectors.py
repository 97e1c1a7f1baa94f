"""Patterns of marks as selectors, for use inside `:checked{…}`, where `&` is any mark.

The buttons are siblings in reading order, so a pattern is the same chain of `+` wherever it lies.
A few elements between two rows keep a chain from running round the edge.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import pairwise, product

from golf.script import Mark, Pattern, Placement

# A button, and the marks that bear on it.
Case = tuple[Mark, Pattern]
# Where those marks are from the button, and a test of the button's own place.
_Shape = tuple[tuple[int, ...], str]


class Buttons:
    def __init__(self, game: Placement, guards: int) -> None:
        width, height = game.board.shape
        self._stride = width * game.players + guards
        self._places = {
            (cell, player): cell // width * self._stride + cell % width * game.players + player + 1
            for cell, player in product(range(width * height), range(game.players))
        }
        self._marks = {place: mark for mark, place in self._places.items()}
        self._possible, self._count = game.paints, self._stride * height

    def selector(self, cases: Iterable[Case], is_harmless: Callable[[Mark, Pattern], bool]) -> str:
        """A selector that matches all these cases, and others only where that is harmless."""
        return ",".join(map(_written, self._shapes(cases, is_harmless)))

    def rule(
        self, cases: Collection[Case], is_harmless: Callable[[Mark, Pattern], bool], block: str
    ) -> str:
        """As a `selector` with its block. Marks that lie in runs may share a nested rule."""
        shapes = self._shapes(cases, is_harmless)
        singles = {steps[0] for steps, test in shapes if len(steps) == 1 and not test}
        ways = [f"{','.join(map(_written, shapes))}{{{block}}}" if shapes else ""]
        for length in range(2, len(singles) + 1):
            ends = _ends_of_runs(singles, length)
            if ends and all(self._reaches(case, ends, length) for case in cases):
                run = ",".join("&" + "+*" * step for step in range(length))
                inner = ",".join(_written(((end,), "")) for end in ends)
                rest = ",".join(_written(s) for s in shapes if len(s[0]) != 1 or s[1])
                ways.append(f"{run}{{{inner}{{{block}}}}}" + (rest and f"{rest}{{{block}}}"))
        return min(ways, key=len)

    def _reaches(self, case: Case, ends: list[int], length: int) -> bool:
        """The end of a run must be an element, even where it lies past the last button."""
        place, (first, *others) = self._places[case[0]], map(self._places.__getitem__, case[1])
        runs = [end for end in ends if first - place in _run(end, length)]
        return bool(others) or not runs or place + min(runs) <= self._count

    def only(self, marks: Collection[Mark], spared: Collection[Mark]) -> str:
        """A test that those buttons pass, and that the spared ones fail."""
        return self._test(
            {*map(self._places.__getitem__, marks)}, {self._places[m] for m in spared}
        )

    def _shapes(
        self, cases: Iterable[Case], is_harmless: Callable[[Mark, Pattern], bool]
    ) -> list[_Shape]:
        wanted = defaultdict[tuple[int, ...], set[int]](set)
        for mark, pattern in cases:
            place = self._places[mark]
            wanted[tuple(sorted(self._places[each] - place for each in pattern))].add(place)
        return [
            (steps, self._test(places, set(self._harmed(steps, is_harmless)) - places))
            for steps, places in sorted(wanted.items())
        ]

    def _harmed(
        self, steps: tuple[int, ...], is_harmless: Callable[[Mark, Pattern], bool]
    ) -> Iterator[int]:
        for place, mark in self._marks.items():
            found = [self._marks.get(place + step) for step in steps]
            pattern = frozenset(each for each in found if each and each in self._possible)
            can_hold = len({cell for cell, _ in pattern}) == len(steps)
            if can_hold and not is_harmless(mark, pattern):
                yield place

    def _test(self, places: set[int], spared: set[int]) -> str:
        if not spared:
            return ""
        first, last = min(places), max(places)
        tests = {"odd": range(1, self._count, 2), "2n": range(2, self._count + 1, 2)}
        for step in (1, 2, self._stride):
            times = f"{step}n" if step > 1 else "n"
            tests[f"{times}+{first}"] = range(first, self._count + 1, step)
            tests[f"-{times}+{last}"] = range(last, 0, -step)
        tests[str(first)] = range(first, first + 1)
        for name in sorted(tests, key=len):
            if places.issubset(tests[name]) and spared.isdisjoint(tests[name]):
                return f":nth-child({name})"
        return f":is({','.join(f':nth-child({place})' for place in sorted(places))})"


def _written(shape: _Shape) -> str:
    steps, test = shape
    before = sorted({0, *(step for step in steps if step < 0)})
    after = [0, *(step for step in steps if step > 0)]
    own = ("&" if 0 in steps else "") + test
    if after[1:]:
        own += f":has({''.join('+*' * (b - a - 1) + '+&' for a, b in pairwise(after))})"
    return "".join("&" + "+*" * (b - a - 1) + "+" for a, b in pairwise(before)) + (own or "*")


def _ends_of_runs(steps: set[int], length: int) -> list[int]:
    """The last steps of runs of that length which make up the steps, or nothing if none do."""
    ends, left = [], set(steps)
    while left:
        end = next(
            (e for e in range(max(left), max(left) + length) if _run(e, length) <= steps), None
        )
        if end is None:
            return []
        ends.append(end)
        left -= _run(end, length)
    return ends


def _run(end: int, length: int) -> set[int]:
    return set(range(end - length + 1, end + 1))
