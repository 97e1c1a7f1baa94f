"""Magic square: place 1 to 9 in order so that every line adds up to 15."""

from golf import Board, Lost, Solved

GLYPHS = "_123456789"
START = Board.filled("_", 3, 3)
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SOLUTION = [7, 2, 3, 0, 4, 8, 5, 6, 1]


def click(board, cell):
    if board[cell] != "_":
        return None
    return board.put(cell, str(10 - board.count("_")))


def result(board):
    if "_" in board:
        return None
    if all(sum(int(board[c]) for c in line) == 15 for line in LINES):
        return Solved("Magic")
    return Lost("Not magic")
