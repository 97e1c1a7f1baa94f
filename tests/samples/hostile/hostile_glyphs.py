"""Glyphs that mean something in markup, side by side in every order. A click moves one on."""

from golf import Board

GLYPHS = ["<", "a", "&", "#", "é", "1", ";", "_", '"']
START = Board.parse("<&é/<&é")


def click(board, cell):
    if cell not in (1, 5):
        return None
    other = 2 if cell == 1 else 4
    following = GLYPHS[(GLYPHS.index(board[other]) + 1) % len(GLYPHS)]
    return board.put(other, following).put(3, board[other] if cell == 5 else board[3])
