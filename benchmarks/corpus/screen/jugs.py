"""Jugs: pour until two jugs hold 6 litres each."""

from itertools import permutations

from golf import Link, Solved

SIZES = (12, 7, 5)
START = ((12, 0, 0), 0)


def pour(jugs, source, target):
    amount = min(jugs[source], SIZES[target] - jugs[target])
    after = list(jugs)
    after[source] -= amount
    after[target] += amount
    return tuple(after)


def screen(state):
    jugs, moves = state
    page = [f"{'#' * level}{'.' * (size - level)}\n" for level, size in zip(jugs, SIZES)]
    if jugs.count(6) == 2:
        return page + [Solved(f"Solved in {moves}")]
    for a, b in permutations(range(3), 2):
        if jugs[a] > 0 and jugs[b] < SIZES[b]:
            page += [Link(f"{a + 1} to {b + 1}", (pour(jugs, a, b), moves + 1)), "\n"]
    return page
