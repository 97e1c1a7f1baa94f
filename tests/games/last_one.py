"""Take a coin, and its right-hand neighbour with it. Whoever leaves exactly one wins."""

from golf import Board, Win

GLYPHS = "o-"
PLAYERS = "AB"
START = Board.filled("o", width=6, height=1)


def click(board, cell):
    if board[cell] == "o":
        return board.put(cell, "-").put(min(cell + 1, 5), "-")
    return None


def result(board):
    return Win(board.opponent) if board.count("o") == 1 else None
