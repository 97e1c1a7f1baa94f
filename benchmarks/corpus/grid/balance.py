"""Balance: hang the weights 1 to 4 in turn on the beam, so that it does not tip."""

from golf import Board, Lost, Solved

GLYPHS = "_^1234"
START = Board.parse("____^____")
PIVOT = 4


def click(board, cell):
    if board[cell] == "_" and "4" not in board:
        hung = [glyph for glyph in board if glyph.isdigit()]
        return board.put(cell, str(len(hung) + 1))
    return None


def result(board):
    if "4" not in board:
        return None
    torque = 0
    for cell, glyph in enumerate(board):
        if glyph.isdigit():
            torque += (cell - PIVOT) * int(glyph)
    if torque == 0:
        return Solved("Balanced")
    return Lost("It tips left" if torque < 0 else "It tips right")
