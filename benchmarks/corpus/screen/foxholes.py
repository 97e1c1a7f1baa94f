"""A fox hides in one of five holes and moves next door each night. Search one hole a day, and catch it in six days."""

from golf import Link, Lost, Solved

HOLES = range(1, 6)
START = (1, frozenset(HOLES))


def screen(state):
    day, possible = state
    if not possible:
        return [Solved("Caught!")]
    if day > 6:
        return [Lost("The fox got away"), Link("Try again", START)]
    pieces = [f"Day {day}. Search hole"]
    for hole in HOLES:
        tomorrow = frozenset(
            h + step for h in possible - {hole} for step in (-1, 1) if h + step in HOLES
        )
        pieces += [" ", Link(str(hole), (day + 1, tomorrow))]
    return pieces
