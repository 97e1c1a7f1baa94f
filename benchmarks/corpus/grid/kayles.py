"""Kayles: a ball knocks down a pin and the one on its right. The last to bowl wins."""

from golf import Board, Win

GLYPHS = "i."
PLAYERS = "AB"
SHOW_TURN = True
START = Board.filled("i", 12, 1)


def click(board, cell):
    if board[cell] != "i":
        return None
    board = board.put(cell, ".")
    if cell + 1 < len(board):
        board = board.put(cell + 1, ".")
    return board


def result(board):
    standing = [pin for pin in board if pin == "i"]
    if len(standing) == 0:
        return Win(board.opponent)
