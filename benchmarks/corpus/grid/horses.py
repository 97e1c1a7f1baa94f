"""Peaceful knights: place eight so that none attacks another. A click takes one back."""

from golf import Board, Solved

N = 4
GLYPHS = "-N"
START = Board.filled("-", N, N)
JUMPS = {(1, 2), (2, 1)}


def knights(board):
    return [divmod(cell, N) for cell, glyph in enumerate(board) if glyph == "N"]


def click(board, cell):
    if board[cell] == "N":
        return board.put(cell, "-")
    row, col = divmod(cell, N)
    for r, c in knights(board):
        if (abs(r - row), abs(c - col)) in JUMPS:
            return None
    return board.put(cell, "N")


def result(board):
    return Solved() if len(knights(board)) == 8 else None
