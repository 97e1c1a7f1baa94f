"""Firebreak: cut one tree, and the fire spreads to every tree beside it. Save the house."""

from golf import Board, Lost, Solved

GLYPHS = "T*.H"
START = Board.parse("*TTTT/TTTTT/TTTTT/TTTTT/TTTTH")


def burning(board, cell):
    return any(board[n] == "*" for n in board.neighbours(cell))


def click(board, cell):
    if board[cell] != "T":
        return None
    before = after = board.put(cell, ".")
    for i in range(len(board)):
        if before[i] in "TH" and burning(before, i):
            after = after.put(i, "*")
    return after


def result(board):
    if "H" not in board:
        return Lost("Burnt")
    if not any(board[i] in "TH" and burning(board, i) for i in range(len(board))):
        return Solved("Saved")
