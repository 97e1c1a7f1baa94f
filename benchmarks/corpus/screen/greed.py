"""Greed: jump as far as the digit beside you says."""

import random
from typing import NamedTuple

from golf import Grid, Link, Lost

W, H = 8, 5
WAYS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}


class State(NamedTuple):
    field: tuple
    x: int
    y: int


def deal():
    field = [random.randint(1, 3) for _ in range(W * H)]
    field[2 * W + 4] = 0
    return State(tuple(field), 4, 2)


START = deal


def at(field, x, y):
    return field[y * W + x] if 0 <= x < W and 0 <= y < H else 0


def jump(state, dx, dy):
    field, x, y = list(state.field), state.x, state.y
    distance = at(field, x + dx, y + dy)
    if not distance:
        return None
    for _ in range(distance):
        x, y = x + dx, y + dy
        if not at(field, x, y):
            return None
        field[y * W + x] = 0
    return State(tuple(field), x, y)


def screen(state):
    cells = [str(n) if n else " " for n in state.field]
    cells[state.y * W + state.x] = "@"
    page = [Grid(cells, width=W), f"Eaten: {state.field.count(0)}\n"]
    links = []
    for name, way in WAYS.items():
        after = jump(state, *way)
        if after:
            links += [Link(name, after), " "]
    return page + (links or [Lost("Stuck")])
