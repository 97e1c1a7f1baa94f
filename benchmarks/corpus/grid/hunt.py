"""Treasure hunt: each hole shows how many steps away the gold is. You have four digs."""

from golf import Board, Lost, Solved

WIDTH, HEIGHT = 6, 5
GOLD = (4, 1)
DIGS = 4
GLYPHS = "~$1234567"
START = Board.filled("~", WIDTH, HEIGHT)


def click(board, cell):
    if board[cell] != "~":
        return None
    x, y = cell % WIDTH, cell // WIDTH
    steps = abs(x - GOLD[0]) + abs(y - GOLD[1])
    return board.put(cell, str(steps) if steps else "$")


def result(board):
    if "$" in board:
        return Solved("Rich!")
    dug = sum(1 for glyph in board if glyph != "~")
    if dug >= DIGS:
        return Lost("Out of digs")
