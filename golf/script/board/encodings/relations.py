"""Short tests for relations between two cells, such as "is beside" or "is in reach of".

They are searched for among formulas in how far apart the cells are, and checked on every pair.
"""

from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import chain, islice, product
from math import lcm

from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import add, mod, mul, power, scaled, sub
from golf.compiler.ir.columns import Cases, Column
from golf.compiler.ir.logic import Divides, all_of, any_of, eq, lt, negate, one_of
from golf.compiler.ir.node import ZERO, Node, Type, const, substitute, var
from golf.compiler.selection.formulas import separating
from golf.script.board.encodings.layout import Layout

# For each pair of positions that matters, whether the relation holds.
Pairs = frozenset[tuple[tuple[int, int], bool]]

_TWO = const(2)
_MOST_WEIGHT, _MOST_MODULUS, _MOST_LISTED = 70, 200, 8
_FAR = Type(-(2**15), 2**15)
# How far apart the cells are: in positions, in columns and in rows.
_ALONG, _ACROSS, _DOWN = var("along", _FAR), var("across", _FAR), var("down", _FAR)


def related(layout: Layout, pairs: Pairs, a: Node, b: Node) -> Node | None:
    """A test of two positions, if a formula fits."""
    apart: dict[Node, Node] = {
        _ALONG: sub(a, b),
        _ACROSS: sub(layout.column(a), layout.column(b)),
        _DOWN: sub(layout.row(a), layout.row(b)),
    }
    tests = [substitute(formula, apart) for formula in _formulas(layout, pairs)]
    return one_of(*tests) if tests else None


@lru_cache(maxsize=256)
def _formulas(layout: Layout, pairs: Pairs) -> list[Node]:
    pitch, shift = layout.stride * layout.scale, layout.offset * layout.scale
    rows = set()
    for (a, b), holds in pairs:
        (row_a, column_a), (row_b, column_b) = divmod(a - shift, pitch), divmod(b - shift, pitch)
        rows.add((a - b, column_a - column_b, row_a - row_b, holds))
    along, across, down, wanted = zip(*sorted(rows), strict=True)
    if len(set(wanted)) < 2:
        return [const(wanted[0])]
    cases = Cases({_ALONG: along, _ACROSS: across, _DOWN: down}, len(wanted))
    families = [
        _by_divisors(cases, wanted),
        _by_list(cases, wanted),
        *_by_remainders(cases, wanted),
        _by_signs(cases, wanted, pitch),
        *[_by_limit(shapes, cases, wanted) for shapes in _shapes()],
    ]
    return [formula for family in families for formula in islice(family, 1)]


def _split(values: Column, wanted: Column) -> tuple[set[int], set[int]]:
    pairs = set(zip(values, wanted, strict=True))
    return {v or 0 for v, holds in pairs if holds}, {v or 0 for v, holds in pairs if not holds}


def _by_divisors(cases: Cases, wanted: Column) -> Iterator[Node]:
    """Neighbours are 1 or 7 apart in rows of 7, and only those divide 7."""
    near, far = _split(cases.values(_ALONG), wanted)
    multiple = lcm(*near - {0})
    if near.isdisjoint(far) and multiple < 10**9 and all(multiple % d for d in far - {0}):
        yield Divides(const(multiple), _ALONG, 0 not in far)


def _by_list(cases: Cases, wanted: Column) -> Iterator[Node]:
    for shape in (power(_ALONG, _TWO), _ALONG):
        near, far = _split(cases.values(shape), wanted)
        if near.isdisjoint(far) and len(near) <= _MOST_LISTED:
            yield lists.contains(lists.constants(sorted(near)), shape)


def _by_remainders(cases: Cases, wanted: Column) -> list[Iterator[Node]]:
    """Tests of the squared distance modulo one number or two, as `(a-b)**2%63==1`."""
    near, far = _split(cases.values(square := power(_ALONG, _TWO)), wanted)

    def tests(all_moduli: Iterator[tuple[int, ...]], far: set[int]) -> Iterator[Node]:
        for moduli in all_moduli if near.isdisjoint(far) else ():
            first, last = moduli[0], moduli[-1]
            inside = {distance % first % last for distance in near}
            if not any(distance % first % last in inside for distance in far):
                shape = reduce(mod, map(const, moduli), square)
                yield from _limits(shape, inside, {distance % first % last for distance in far})

    ones = [(modulus,) for modulus in range(2, _MOST_MODULUS)]
    twos = ((first, last) for (first,) in ones for last in range(2, min(first, 50)))
    apart = (all_of(test, _ALONG) for test in tests(iter(ones), far - {0}))
    return [chain(tests(iter(ones), far), apart), tests(twos, far)]


def _shapes() -> list[Iterator[Node]]:
    """Families of numbers that a test may compare with a limit."""
    along, across, down = (power(each, _TWO) for each in (_ALONG, _ACROSS, _DOWN))
    return [
        iter([_ALONG, along, _ACROSS, _DOWN, across, down, power(mul(_ACROSS, _DOWN), _TWO)]),
        (add(along, scaled(across, weight)) for weight in range(1, _MOST_WEIGHT)),
        iter([add(across, down)]),
    ]


def _by_limit(shapes: Iterator[Node], cases: Cases, wanted: Column) -> Iterator[Node]:
    """Tests such as `shape < limit`, and then those that also need `a != b`."""
    others = [holds or not far for holds, far in zip(wanted, cases.values(_ALONG), strict=True)]
    second_best = []
    for shape in shapes:
        yield from _limits(shape, *_split(cases.values(shape), wanted))
        if any(map(int.__ne__, others, wanted)):
            tests = _limits(shape, *_split(cases.values(shape), others))
            second_best += [all_of(test, _ALONG) for test in tests]
    yield from second_best


def _limits(shape: Node, inside: set[int], outside: set[int]) -> Iterator[Node]:
    if outside and inside.isdisjoint(outside):
        for relation, limit in list(separating(inside, outside))[-1:]:
            a, b = (const(limit), shape) if relation == ">" else (shape, const(limit))
            yield eq(a, b) if relation == "==" else lt(a, b)


def _by_signs(cases: Cases, wanted: Column, pitch: int) -> Iterator[Node]:
    """Up to four tests of whether a distance is 0 or less, such as "same row, and to the right"."""

    def bits(values: Column) -> int:
        return sum(bool(value) << at for at, value in enumerate(values))

    diagonals = sub(power(_ACROSS, _TWO), power(_DOWN, _TWO))
    zeros = [_ALONG, mod(_ALONG, const(pitch)), _DOWN, add(_ACROSS, _DOWN), sub(_ACROSS, _DOWN)]
    tests = [eq(each, ZERO) for each in (*zeros, diagonals)]
    tests += [lt(scaled(each, sign), ZERO) for each in (_ALONG, _ACROSS) for sign in (1, -1)]
    single = {bits(cases.values(test)): test for test in (*tests, *map(negate, tests))}
    goal = bits(wanted)
    if goal in single:
        yield single[goal]
    double: dict[int, Node] = {}
    for (a, first), (b, second) in product(single.items(), repeat=2):
        for both, join in ((a & b, all_of), (a | b, any_of)):
            if both not in double and both not in single:
                double[both] = join(first, second)
    if goal in double:
        yield double[goal]
    for rest in (single, double):
        for (a, first), (b, second) in product(double.items(), rest.items()):
            if goal in (a & b, a | b):
                yield (all_of if goal == a & b else any_of)(first, second)
