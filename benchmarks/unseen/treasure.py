"""Treasure hunt: each hole tells how many steps away the gold is. You have four digs."""

import random

from golf import Board, Lost, Solved

SIZE = 5
DIGS = 4
GLYPHS = "#T$12345678"
LABELS = {"T": "#"}  # Buried treasure looks like any other sand.


def bury():
    return Board.filled("#", SIZE, SIZE).put(random.randrange(SIZE * SIZE), "T")


START = bury


def click(board, cell):
    if board[cell] == "T":
        return board.put(cell, "$")
    if board[cell] != "#" or "$" in board:
        return None
    row, col = divmod(cell, SIZE)
    gold_row, gold_col = divmod(board.index("T"), SIZE)
    return board.put(cell, str(abs(row - gold_row) + abs(col - gold_col)))


def result(board):
    if "$" in board:
        return Solved("Rich!")
    holes = sum(glyph.isdigit() for glyph in board)
    return Lost() if holes >= DIGS else None
