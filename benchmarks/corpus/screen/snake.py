"""Snake, a step at a time."""

import random
from typing import NamedTuple

from golf import Grid, Link, Lost

N = 8
STEPS = {
    "ArrowLeft": ("←", -1, 0),
    "ArrowUp": ("↑", 0, -1),
    "ArrowDown": ("↓", 0, 1),
    "ArrowRight": ("→", 1, 0),
}


class State(NamedTuple):
    body: tuple[int, ...]
    food: int
    alive: bool = True


START = State((27, 26), 30)


def step(state, dx, dy):
    y, x = divmod(state.body[0], N)
    x, y = x + dx, y + dy
    head = y * N + x
    if not (0 <= x < N and 0 <= y < N) or head in state.body[:-1]:
        return state._replace(alive=False)
    if head != state.food:
        return State((head,) + state.body[:-1], state.food)
    body = (head,) + state.body
    return State(body, random.choice([c for c in range(N * N) if c not in body]))


def screen(state):
    cells = ["O" if c in state.body else "*" if c == state.food else "." for c in range(N * N)]
    out = [Grid(cells, width=N), f"Length {len(state.body)}\n"]
    if not state.alive:
        return out + [Lost()]
    return out + [
        Link(arrow, step(state, dx, dy), key=key) for key, (arrow, dx, dy) in STEPS.items()
    ]
