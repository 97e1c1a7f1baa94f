"""Squava: four in a row wins, but three in a row without a fourth loses."""

from golf import Board, Draw, Win

GLYPHS = ".XO"
PLAYERS = "XO"
SHOW_TURN = True
START = Board.filled(".", width=5, height=5)


def click(board, cell):
    if board[cell] != ".":
        return None
    return board.put(cell, board.player)


def result(board):
    mover = board.opponent
    if board.has_line(mover, 4):
        return Win(mover)
    if board.has_line(mover, 3):
        return Win(board.player)
    if "." not in board:
        return Draw()
    return None
