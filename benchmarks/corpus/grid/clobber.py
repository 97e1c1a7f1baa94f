"""Clobber: click a stone of yours, and then the neighbour that it takes. The last to take wins."""

from golf import Board, Win

GLYPHS = ".xoXO"
PLAYERS = "xo"
SHOW_TURN = True
START = Board.parse("xoxo/oxox/xoxo")


def victims(board, cell):
    return [n for n in board.neighbours(cell) if board[n] == board.opponent]


def click(board, cell):
    lifted = board.player.upper()
    if lifted in board:
        here = board.index(lifted)
        if cell in victims(board, here):
            return board.put(here, ".").put(cell, board.player)
    elif board[cell] == board.player and victims(board, cell):
        return board.put(cell, lifted).keep_turn()
    return None


def result(board):
    mine = [c for c in range(len(board)) if board[c].lower() == board.player]
    if not any(victims(board, c) for c in mine):
        return Win(board.opponent)
