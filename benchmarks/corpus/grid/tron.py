"""Tron: step to a free cell and leave a wall behind. Whoever cannot move loses."""

from golf import Board, Win

GLYPHS = ".#AB"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("A..../...../...../...../....B")


def free(board):
    head = board.index(board.player)
    return [n for n in board.neighbours(head) if board[n] == "."]


def click(board, cell):
    if cell in free(board):
        head = board.index(board.player)
        return board.put(head, "#").put(cell, board.player)


def result(board):
    if not free(board):
        return Win(board.opponent)
