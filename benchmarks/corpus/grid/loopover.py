"""Loopover: the left column shifts a row, and the rest of the top row shifts a column."""

from golf import Board, Solved

GLYPHS = "ABCDEFGHI"
START = Board.parse("EAC/DHB/GIF")
GOAL = Board.parse("ABC/DEF/GHI")


def shift(board, cells):
    new = board
    for i in range(len(cells)):
        new = new.put(cells[(i + 1) % len(cells)], board[cells[i]])
    return new


def click(board, cell):
    if cell % 3 == 0:
        return shift(board, [cell, cell + 1, cell + 2])
    if cell < 3:
        return shift(board, [cell, cell + 3, cell + 6])
    return None


def result(board):
    if board == GOAL:
        return Solved()
