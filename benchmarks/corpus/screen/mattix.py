"""Mattix: Row takes a number from the star's row, Column from its column, and the star moves there.

The game ends when the player to move has nothing to take. The higher total wins.
"""

from typing import NamedTuple

from golf import Board, Draw, Grid, Turn, Win


class State(NamedTuple):
    board: Board
    row_score: int = 0
    column_score: int = 0
    player: str = "Row"


START = State(Board.parse("38152/64927/15*83/72461/29534"))


def choices(state):
    row, column = divmod(state.board.index("*"), 5)
    line = range(row * 5, row * 5 + 5) if state.player == "Row" else range(column, 25, 5)
    return [cell for cell in line if state.board[cell].isdigit()]


def take(state, cell):
    if cell not in choices(state):
        return None
    points = int(state.board[cell])
    board = state.board.put(state.board.index("*"), ".").put(cell, "*")
    if state.player == "Row":
        return State(board, state.row_score + points, state.column_score, "Column")
    return State(board, state.row_score, state.column_score + points, "Row")


def screen(state):
    pieces = [
        Grid(state.board, lambda cell: take(state, cell)),
        f"Row {state.row_score}, Column {state.column_score}",
    ]
    if choices(state):
        return pieces + [Turn(state.player)]
    if state.row_score == state.column_score:
        return pieces + [Draw()]
    return pieces + [Win("Row" if state.row_score > state.column_score else "Column")]
