"""Number path: write 2 to 9 in order, each beside the one before, around the rocks."""

from golf import Board, Lost, Solved

GLYPHS = "_#123456789"
START = Board.parse("_1_#/_#__/#___")


def last(board):
    return max(int(glyph) for glyph in board if glyph.isdigit())


def free_cells(board):
    head = board.index(str(last(board)))
    return [cell for cell in board.neighbours(head, diagonal=True) if board[cell] == "_"]


def click(board, cell):
    if cell in free_cells(board):
        return board.put(cell, str(last(board) + 1))
    return None


def result(board):
    if "_" not in board:
        return Solved()
    if not free_cells(board):
        return Lost("Dead end")
