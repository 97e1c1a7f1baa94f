"""Broken calculator: reach the target with the few keys that work."""

from golf import Link, Lost, Solved

TARGET = 93
MOVES = 7
KEYS = {
    "+3": lambda n: n + 3,
    "*2": lambda n: n * 2,
    "-5": lambda n: n - 5,
}
START = (1, MOVES)


def screen(state):
    value, left = state
    display = f"{value} -> {TARGET}\n"
    if value == TARGET:
        return [display, Solved()]
    if left == 0:
        return [display, Link("Reset", START), Lost("Out of moves")]
    pieces = [display, f"{left} moves:"]
    for name, op in KEYS.items():
        pieces += [" ", Link(name, (op(value), left - 1))]
    return pieces
