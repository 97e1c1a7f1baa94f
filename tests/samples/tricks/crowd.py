"""Eleven players take a seat each."""

from golf import Board

PLAYERS = "ABCDEFGHIJK"
GLYPHS = "_" + PLAYERS
START = Board.filled("_", width=2, height=2)


def click(board, cell):
    return board.put(cell, board.player) if board[cell] == "_" else None
