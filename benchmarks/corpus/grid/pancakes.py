"""Pancakes: a click turns over the stack as far as that one. Put them in order."""

from golf import Board, Solved

GLYPHS = "1234567"
START = Board.parse("4716352")


def click(board, cell):
    if cell == 0:
        return None
    flipped = board
    for i in range(cell + 1):
        flipped = flipped.put(i, board[cell - i])
    return flipped


def result(board):
    if all(board[i] < board[i + 1] for i in range(len(board) - 1)):
        return Solved("Breakfast!")
