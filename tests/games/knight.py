"""Knight's tour: visit every square once."""

from golf import Board, Solved

W, H = 5, 5
GLYPHS = ".♞x"
START = Board.filled(".", width=W, height=H).put(0, "♞")


def is_leap(a, b):
    dx, dy = abs(a % W - b % W), abs(a // W - b // W)
    return min(dx, dy) == 1 and max(dx, dy) == 2


def click(board, cell):
    here = [i for i in range(W * H) if board[i] == "♞"][0]  # noqa: RUF015
    if board[cell] == "." and is_leap(here, cell):
        return board.put(here, "x").put(cell, "♞")
    return None


def result(board):
    return Solved("Toured") if "." not in board else None
