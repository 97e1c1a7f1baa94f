"""Crossfire: a click turns over its whole row and its whole column. Turn every coin to heads."""

from golf import Board, Solved

SIZE = 4
GLYPHS = "HT"
START = Board.parse("HTTH/TTHT/HHHT/THTT")
OTHER = {"H": "T", "T": "H"}


def click(board, cell):
    row, col = divmod(cell, SIZE)
    touched = {row * SIZE + x for x in range(SIZE)} | {y * SIZE + col for y in range(SIZE)}
    for place in touched:
        board = board.put(place, OTHER[board[place]])
    return board


def result(board):
    if set(board) == {"H"}:
        return Solved("All heads")
    return None
