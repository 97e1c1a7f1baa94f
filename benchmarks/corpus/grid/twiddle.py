"""Twiddle: a click turns the square of four that it is the top left of."""

from golf import Board, Solved

GLYPHS = "123456789"
START = Board.parse("284/165/739")


def click(board, cell):
    row, col = divmod(cell, 3)
    if row == 2 or col == 2:
        return None
    ring = [cell, cell + 1, cell + 4, cell + 3]
    old = [board[at] for at in ring]
    for i, at in enumerate(ring):
        board = board.put(at, old[i - 1])
    return board


def result(board):
    return Solved() if "".join(board) == "123456789" else None
