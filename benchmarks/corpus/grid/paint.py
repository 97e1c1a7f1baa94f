"""Paint: click a patch to give it the next colour. Make the whole board one colour."""

from golf import Board, Solved

COLOURS = "rgb"
GLYPHS = COLOURS
START = Board.parse("rgbrg/gbrrb/brggr/rbgbg")


def fill(board, cell, old, new):
    if board[cell] != old:
        return board
    board = board.put(cell, new)
    for other in board.neighbours(cell):
        board = fill(board, other, old, new)
    return board


def click(board, cell):
    old = board[cell]
    return fill(board, cell, old, COLOURS[(COLOURS.index(old) + 1) % 3])


def result(board):
    if len(set(board)) == 1:
        return Solved()
