"""Claim cells. Closing a row earns another turn, and the most cells win."""

from golf import Board, Draw, Win

GLYPHS = "_AB"
PLAYERS = "AB"
START = Board.filled("_", width=3, height=2)


def click(board, cell):
    if board[cell] != "_":
        return None
    board = board.put(cell, board.player)
    first = cell - cell % board.width
    closed = all(board[first + n] != "_" for n in range(board.width))
    return board.keep_turn() if closed else board


def result(board):
    if "_" in board:
        return None
    lead = sum(1 if glyph == "A" else -1 for glyph in board)
    return Draw() if lead == 0 else Win("A") if lead > 0 else Win("B")
