"""Three men's morris: place three pieces, then slide them into a line."""

from typing import NamedTuple, Optional

from golf import Board, Grid, Turn, Win

MARKS = "XO"


class State(NamedTuple):
    board: Board
    turn: int = 0
    held: Optional[int] = None


START = State(Board.filled(".", width=3, height=3))


def click(state, cell):
    board, turn, held = state
    mark = MARKS[turn]
    if board.count(mark) < 3:
        if board[cell] == ".":
            return State(board.put(cell, mark), 1 - turn)
        return None
    if board[cell] == mark:
        return State(board, turn, cell)
    if held is not None and board[cell] == "." and cell in board.neighbours(held):
        return State(board.swap(held, cell), 1 - turn)
    return None


def screen(state):
    for mark in MARKS:
        if state.board.has_line(mark, 3):
            return [Grid(state.board), Win(mark)]
    cells = [
        glyph.lower() if cell == state.held else glyph for cell, glyph in enumerate(state.board)
    ]
    return [Grid(cells, lambda cell: click(state, cell), width=3), Turn(MARKS[state.turn])]
