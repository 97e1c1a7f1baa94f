"""Squares: be the first to fill a block of two by two."""

from golf import Board, Draw, Win

GLYPHS = "-XO"
PLAYERS = "XO"
START = Board.filled("-", width=5, height=5)


def click(board, cell):
    return board.put(cell, board.player) if board[cell] == "-" else None


def result(board):
    for y in range(4):
        for x in range(4):
            i = y * 5 + x
            if board[i] != "-" and board[i] == board[i + 1] == board[i + 5] == board[i + 6]:
                return Win(board[i])
    if all(cell != "-" for cell in board):
        return Draw()
    return None
