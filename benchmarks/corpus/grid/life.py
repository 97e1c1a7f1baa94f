"""Still life: every click turns a cell on or off. Make six cells that would stay as they are."""

from golf import Board, Solved

GLYPHS = ".#"
START = Board.filled(".", width=6, height=5)


def click(board, cell):
    return board.put(cell, "#" if board[cell] == "." else ".")


def lives_on(board, cell):
    around = sum(board[n] == "#" for n in board.neighbours(cell, diagonal=True))
    return around == 3 or (around == 2 and board[cell] == "#")


def result(board):
    if board.count("#") != 6:
        return None
    for cell, glyph in enumerate(board):
        if lives_on(board, cell) != (glyph == "#"):
            return None
    return Solved("Still")
