"""Three in a row: pick a cell, then confirm it."""

from typing import NamedTuple

from golf import Board, Draw, Grid, Heading, Link, Turn, Win

SIZE = 3
PLAYERS = "XO"


class State(NamedTuple):
    board: Board
    turn: int = 0
    picked: int | None = None


START = State(Board.filled(".", SIZE, SIZE))


def screen(state):
    board, turn, picked = state
    for player in PLAYERS:
        if board.has_line(player, 3):
            return [Grid(board), Win(player)]
    if "." not in board:
        return [Grid(board), Draw()]
    if picked is None:
        grid = Grid(board, lambda cell: State(board, turn, cell) if board[cell] == "." else None)
        return [Heading("Pick <a> cell"), grid, Turn(PLAYERS[turn])]
    return [
        Grid(board.put(picked, "?")),
        Turn(PLAYERS[turn]),
        Link("Back", State(board, turn), key="Escape"),
        " ",
        Link("Confirm", State(board.put(picked, PLAYERS[turn]), 1 - turn), key="Enter"),
    ]
