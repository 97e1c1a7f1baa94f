"""Isolation: move like a king, and the square that you leave is gone. Trap the other side."""

from golf import Board, Win

GLYPHS = ".AB#"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("A..../...../...../...../....B")


def free_squares(board):
    here = board.index(board.player)
    return [n for n in board.neighbours(here, diagonal=True) if board[n] == "."]


def click(board, cell):
    if cell not in free_squares(board):
        return None
    return board.put(board.index(board.player), "#").put(cell, board.player)


def result(board):
    if len(free_squares(board)) == 0:
        return Win(board.opponent)
    return None
