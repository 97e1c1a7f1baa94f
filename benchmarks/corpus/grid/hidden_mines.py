"""Hidden mines: open every safe square. A number counts the mines around it."""

from golf import Board, Lost, Solved

MINES = {3, 8, 16, 19, 27, 31}
GLYPHS = "#*012345678"
START = Board.filled("#", width=6, height=6)


def click(board, cell):
    if board[cell] != "#":
        return None
    if cell in MINES:
        return board.put(cell, "*")
    near = len([n for n in board.neighbours(cell, diagonal=True) if n in MINES])
    return board.put(cell, str(near))


def result(board):
    if "*" in board:
        return Lost("Boom")
    if board.count("#") == len(MINES):
        return Solved()
