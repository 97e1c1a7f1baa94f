"""Egg drop: find the highest safe floor with two eggs and six drops. Luck is never on your side."""

from golf import Heading, Link, Lost, Solved

FLOORS = 21
START = (1, FLOORS, 2, 6)  # Lowest and highest floors in doubt, eggs, drops.


def drop(state, floor):
    low, high, eggs, drops = state
    testable = drops - 1 if eggs == 2 else 0
    if floor - low > testable or floor == high > low:
        return (low, floor - 1, eggs - 1, drops - 1)
    return (floor + 1, high, eggs, drops - 1)


def screen(state):
    low, high, eggs, drops = state
    pieces = [Heading("Egg drop"), f"Eggs: {eggs}  Drops: {drops}\n"]
    if low > high:
        return pieces + [Solved(f"Safe up to floor {high}")]
    if eggs == 0 or drops == 0:
        return pieces + [Lost(), Link("Try again", START)]
    for floor in range(low, high + 1):
        pieces += [Link(str(floor), drop(state, floor)), " "]
    return pieces
