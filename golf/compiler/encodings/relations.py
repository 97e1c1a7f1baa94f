"""Short tests for relations between two cells, such as "is beside" or "is in reach of"."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from functools import lru_cache, partial

from golf.compiler.encodings.layout import Layout
from golf.compiler.ir.arithmetic import add, div, mod, power, scaled, sub
from golf.compiler.ir.logic import all_of, any_of, eq, le, lt
from golf.compiler.ir.node import Node, const

# For each pair of positions that matters, whether the relation holds.
Pairs = frozenset[tuple[tuple[int, int], bool]]
Test = Callable[[Node, Node], Node]
_TWO = const(2)
_MOST_WEIGHT = 70
_MOST_DISTANCES = 5


class Formula(Enum):
    DISTANCE = auto()
    LINES = auto()
    ELLIPSE = auto()


@lru_cache(maxsize=256)
def tests_for(layout: Layout, pairs: Pairs) -> dict[Formula, Test]:
    """Those that fit. Each is checked on every pair."""
    holds = dict(pairs)
    found = {
        Formula.DISTANCE: _by_distance(holds),
        Formula.LINES: _by_lines(layout, holds),
        Formula.ELLIPSE: _by_ellipse(layout, holds),
    }
    return {formula: test for formula, tests in found.items() if (test := next(tests, None))}


def _by_distance(holds: Mapping[tuple[int, int], bool]) -> Iterator[Test]:
    """With a guard column, most relations depend only on how far apart the positions are."""
    for exponent in (2, 1):
        verdicts: dict[int, bool] = {}
        if all(verdicts.setdefault((a - b) ** exponent, v) == v for (a, b), v in holds.items()):
            near = sorted(distance for distance, verdict in verdicts.items() if verdict)
            if len(near) <= _MOST_DISTANCES:
                yield partial(_is_among, near, exponent)
            return


def _is_among(distances: list[int], exponent: int, a: Node, b: Node) -> Node:
    return any_of(*[eq(power(sub(a, b), const(exponent)), const(d)) for d in distances])


def _by_lines(layout: Layout, holds: Mapping[tuple[int, int], bool]) -> Iterator[Test]:
    """The same row, the same column, or either; perhaps only from the first cell onwards."""
    pitch, shift = layout.stride * layout.scale, layout.offset * layout.scale

    def same_row(a: Node, b: Node) -> Node:
        return eq(*[div(scaled(each, 1, -shift), const(pitch)) for each in (a, b)])

    def same_column(a: Node, b: Node) -> Node:
        return eq(mod(sub(a, b), const(pitch)), const(0))

    lines: list[tuple[Test, Callable[[int, int], bool]]] = [
        (same_row, lambda a, b: (a - shift) // pitch == (b - shift) // pitch),
        (same_column, lambda a, b: (a - b) % pitch == 0),
    ]
    lines.append(
        (
            lambda a, b: any_of(same_row(a, b), same_column(a, b)),
            lambda a, b: lines[0][1](a, b) or lines[1][1](a, b),
        )
    )
    orders: list[tuple[Test, Callable[[int, int], bool]]] = [
        (lambda a, b: const(1), lambda a, b: True),
        (le, lambda a, b: a <= b),
        (lambda a, b: le(b, a), lambda a, b: b <= a),
    ]
    for line, on_line in lines:
        for order, in_order in orders:
            if all((on_line(a, b) and in_order(a, b)) == v for (a, b), v in holds.items()):
                yield lambda a, b, line=line, order=order: all_of(line(a, b), order(a, b))  # type: ignore[misc]


def _by_ellipse(layout: Layout, holds: Mapping[tuple[int, int], bool]) -> Iterator[Test]:
    """Distance in the sequence, plus a weight times distance between columns, under a limit."""
    pitch, shift = layout.stride * layout.scale, layout.offset * layout.scale
    cases = {
        ((a - b) ** 2, ((a - shift) % pitch - (b - shift) % pitch) ** 2, v)
        for (a, b), v in holds.items()
    }
    others = {case for case in cases if case[0]}
    excludes_itself = (0, 0, False) in cases
    for weight in range(_MOST_WEIGHT):
        inside = [along + weight * across for along, across, verdict in others if verdict]
        outside = [along + weight * across for along, across, verdict in others if not verdict]
        if inside and max(inside) < min(outside, default=max(inside) + 1):

            def test(a: Node, b: Node, weight: int = weight, limit: int = max(inside) + 1) -> Node:
                across = power(sub(layout.column(a), layout.column(b)), _TWO)
                near = lt(add(power(sub(a, b), _TWO), scaled(across, weight)), const(limit))
                return all_of(near, sub(a, b)) if excludes_itself else near

            yield test
            return
