"""Two players pick numbers from a grid, one along rows and one along columns."""

import random
from typing import NamedTuple

from golf import Draw, Grid, Turn, Win

N = 5
NAMES = ("Rows", "Columns")


class State(NamedTuple):
    cells: tuple
    marker: int
    turn: int = 0
    scores: tuple = (0, 0)


def deal():
    cells = [random.randint(1, 9) for _ in range(N * N)]
    cells[12] = 0
    return State(tuple(cells), 12)


START = deal


def choices(state):
    row, col = divmod(state.marker, N)
    if state.turn == 0:
        line = [row * N + c for c in range(N)]
    else:
        line = [r * N + col for r in range(N)]
    return [cell for cell in line if state.cells[cell]]


def take(state, cell):
    if cell not in choices(state):
        return None
    scores = list(state.scores)
    scores[state.turn] += state.cells[cell]
    cells = state.cells[:cell] + (0,) + state.cells[cell + 1 :]
    return State(cells, cell, 1 - state.turn, tuple(scores))


def screen(state):
    labels = ["*" if i == state.marker else n or "." for i, n in enumerate(state.cells)]
    page = [Grid(labels, lambda cell: take(state, cell), width=N)]
    page += [f"{name}: {score}\n" for name, score in zip(NAMES, state.scores)]
    if choices(state):
        return page + [Turn(NAMES[state.turn])]
    a, b = state.scores
    return page + [Draw() if a == b else Win(NAMES[0] if a > b else NAMES[1])]
