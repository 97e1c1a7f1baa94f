"""A click turns a whole row and column one colour on."""

from golf import Board, Solved

N = 4
GLYPHS = "RGB"
START = Board.parse("RGRR/GGGG/RGRR/RGRR")


def click(board, cell):
    row, col = divmod(cell, N)
    for other in range(N * N):
        if other // N == row or other % N == col:
            board = board.put(other, GLYPHS[(GLYPHS.index(board[other]) + 1) % 3])
    return board


def result(board):
    return Solved() if len({board[i] for i in range(len(board))}) == 1 else None
