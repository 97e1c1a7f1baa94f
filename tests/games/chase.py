"""Step along a ring, and land on the other side's mark to win. Positions repeat."""

from golf import Board, Win

GLYPHS = "_AB"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("A___B__")


def click(board, cell):
    here = board.index(board.player)
    if (cell - here) % len(board) not in (1, 2):
        return None
    return board.put(here, "_").put(cell, board.player)


def result(board):
    return None if board.player in board else Win(board.opponent)
