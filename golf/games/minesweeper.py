"""Minesweeper: open every square that is not a mine. A number counts the mines around it."""

import random
from typing import NamedTuple

from golf import Board, Grid, Link, Look, Lost, Solved

WIDTH = 9
HEIGHT = 9
MINES = 10
FONT_SIZE = "5vh"
CLOSED, FLAG, MINE = "#", "F", "*"
LOOK = Look(
    tiles={CLOSED: "#89a", FLAG: "gold", MINE: "#c22"},
    colours={CLOSED: "#89a", ".": "#ddd", 1: "#00c", 2: "#060", 3: "#b00"},
    undo=False,
)


class State(NamedTuple):
    shown: Board
    mines: frozenset[int] = frozenset()
    flagging: bool = False


START = State(Board.filled(CLOSED, WIDTH, HEIGHT))


def reveal(shown: Board, mines: frozenset[int], cell: int) -> Board:
    """Open a square, and all around it for as long as no mine is near."""
    waiting = [cell]
    for square in waiting:
        if shown[square] == CLOSED:
            around = shown.neighbours(square, diagonal=True)
            count = sum(near in mines for near in around)
            shown = shown.put(square, str(count) if count else ".")
            if not count:
                waiting += around
    return shown


def dig(state: State, cell: int) -> State | None:
    shown, mines, _ = state
    if shown[cell] != CLOSED:
        return None
    if not mines:  # They are laid at the first dig, which is therefore safe.
        elsewhere = [square for square in range(len(shown)) if square != cell]
        mines = frozenset(random.sample(elsewhere, MINES))
    if cell not in mines:
        return State(reveal(shown, mines, cell), mines)
    for mine in sorted(mines):
        shown = shown.put(mine, MINE)
    return State(shown, mines)


def flag(state: State, cell: int) -> State | None:
    if state.shown[cell] not in (CLOSED, FLAG):
        return None
    mark = FLAG if state.shown[cell] == CLOSED else CLOSED
    return state._replace(shown=state.shown.put(cell, mark))


def screen(state: State) -> list[object]:
    shown, _, flagging = state
    if MINE in shown:
        return [Grid(shown), Lost("Boom")]
    if shown.count(CLOSED) + shown.count(FLAG) == MINES:
        return [Grid(shown), Solved()]
    return [
        Grid(shown, lambda cell: flag(state, cell) if flagging else dig(state, cell)),
        f"Mines {MINES - shown.count(FLAG)}\nMode: ",
        Link("Flagging" if flagging else "Digging", state._replace(flagging=not flagging), key="f"),
    ]
