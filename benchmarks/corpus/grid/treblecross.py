"""Treblecross: both sides put crosses on one strip. The third in a row wins."""

from golf import Board, Win

GLYPHS = "-X"
PLAYERS = "12"
SHOW_TURN = True
START = Board.parse("-" * 13)


def click(board, cell):
    if board[cell] == "X":
        return None
    return board.put(cell, "X")


def result(board):
    if "XXX" in "".join(board):
        return Win(board.opponent)
    return None
