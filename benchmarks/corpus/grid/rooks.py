"""Rook's run: slide along a row or a column over empty squares to take a pawn. Take them all."""

from golf import Board, Lost, Solved

GLYPHS = ".pR"
START = Board.parse("p..p./.p..p/R.p../.p.p./p.p.p")


def targets(board):
    y, x = divmod(board.index("R"), 5)
    for dy, dx in (0, 1), (0, -1), (1, 0), (-1, 0):
        for distance in range(1, 5):
            ny, nx = y + dy * distance, x + dx * distance
            if ny not in range(5) or nx not in range(5):
                break
            if board[ny * 5 + nx] == "p":
                yield ny * 5 + nx
                break


def click(board, cell):
    if cell in targets(board):
        return board.put(board.index("R"), ".").put(cell, "R")


def result(board):
    if "p" not in board:
        return Solved()
    if not list(targets(board)):
        return Lost("No pawn in sight")
