"""Racetrack: drive round the bend to the flag in as few moves as you can.

The car keeps its velocity, and each move may change it by one in each
direction. The cells that it can land on are marked with a plus.
"""

from typing import NamedTuple

from golf import Board, Grid, Link, Lost, Solved

TRACK = Board.parse("""
    .........#
    ..........
    #######...
    #######...
    F.........
    F........#
""")


class Car(NamedTuple):
    x: int = 0
    y: int = 0
    dx: int = 0
    dy: int = 0
    moves: int = 0


START = Car()


def drive(car, cell):
    """The car after it lands on a cell, or None if it cannot."""
    y, x = divmod(cell, TRACK.width)
    dx, dy = x - car.x, y - car.y
    if TRACK[cell] == "#" or abs(dx - car.dx) > 1 or abs(dy - car.dy) > 1:
        return None
    return Car(x, y, dx, dy, car.moves + 1)


def screen(car):
    here = car.y * TRACK.width + car.x
    view = TRACK.put(here, "@")
    if TRACK[here] == "F":
        return [Grid(view), Solved(f"Finished in {car.moves} moves")]
    targets = [cell for cell in range(len(TRACK)) if drive(car, cell)]
    if not targets:
        return [Grid(view), Lost("Crashed"), Link("Restart", START)]
    for cell in targets:
        if cell != here:
            view = view.put(cell, "+")
    return [Grid(view, lambda cell: drive(car, cell)), f"Moves: {car.moves}"]
