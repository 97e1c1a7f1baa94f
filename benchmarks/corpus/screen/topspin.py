"""Top Spin: slide the loop of counters round, and turn over the four in the window, to sort them."""

from collections import namedtuple

from golf import Link, Solved

WINDOW = 4
Puzzle = namedtuple("Puzzle", "loop spins")
START = Puzzle((3, 7, 1, 6, 2, 8, 5, 4), 0)


def slide(puzzle, by):
    return puzzle._replace(loop=puzzle.loop[by:] + puzzle.loop[:by])


def spin(puzzle):
    loop = puzzle.loop
    return Puzzle(loop[:WINDOW][::-1] + loop[WINDOW:], puzzle.spins + 1)


def show(counters):
    return " ".join(str(n) for n in counters)


def screen(puzzle):
    loop, spins = puzzle
    track = f"({show(loop[:WINDOW])}) {show(loop[WINDOW:])}\n"
    if list(loop) == sorted(loop):
        return [track, Solved(f"Sorted in {spins} spins")]
    return [
        track,
        Link("Left", slide(puzzle, 1)),
        " | ",
        Link("Spin", spin(puzzle)),
        " | ",
        Link("Right", slide(puzzle, -1)),
        f"\nSpins: {spins}",
    ]
