"""Noughts and crosses with the winning lines written out."""

from golf import Board, Draw, Win

GLYPHS = " XO"
PLAYERS = "XO"
START = Board.filled(" ", width=3, height=3)
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def click(board, cell):
    if board[cell] == " ":
        return board.put(cell, board.player)


def result(board):
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return Win(board[a])
    if all(board[i] != " " for i in range(9)):
        return Draw()
