"""Bloxorz: tip the tall block across the tiles until it stands on the hole."""

from golf import Grid, Link, Solved

LEVEL = [
    "...       ",
    "......    ",
    "......... ",
    " .........",
    "     ..O..",
    "      ... ",
]
WIDTH = len(LEVEL[0])
FLOOR = {(x, y) for y, row in enumerate(LEVEL) for x, tile in enumerate(row) if tile != " "}
HOLE = (7, 4)
KEYS = {"Left": (-1, 0), "Up": (0, -1), "Down": (0, 1), "Right": (1, 0)}

# The block's corner, and how far it reaches across and down.
START = (1, 1, 1, 1)


def covered(block):
    x, y, w, h = block
    return {(x + i, y + j) for i in range(w) for j in range(h)}


def roll(block, dx, dy):
    x, y, w, h = block
    tall = 2 if w == h else 1
    if dx:
        return (x + w if dx > 0 else x - tall, y, tall, h)
    return (x, y + h if dy > 0 else y - tall, w, tall)


def screen(block):
    under = covered(block)
    cells = [
        "#" if (x, y) in under else tile
        for y, row in enumerate(LEVEL)
        for x, tile in enumerate(row)
    ]
    pieces = [Grid(cells, width=WIDTH)]
    if under == {HOLE}:
        return pieces + [Solved("Level clear")]
    for name, (dx, dy) in KEYS.items():
        moved = roll(block, dx, dy)
        if covered(moved) <= FLOOR:
            pieces += [Link(name, moved, key="Arrow" + name), " "]
    return pieces
