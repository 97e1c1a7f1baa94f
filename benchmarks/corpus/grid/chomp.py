"""Chomp: bite off a square with all below and right of it. The corner is poisoned."""

from golf import Board, Win

ROWS, COLS = 4, 7
CHOCOLATE, POISON, EATEN = "#", "!", "."

GLYPHS = [CHOCOLATE, POISON, EATEN]
PLAYERS = "AB"
SHOW_TURN = True
START = Board.filled(CHOCOLATE, width=COLS, height=ROWS).put(0, POISON)


def click(board, cell):
    if board[cell] != CHOCOLATE:
        return None
    top, left = divmod(cell, COLS)
    for row in range(top, ROWS):
        for col in range(left, COLS):
            board = board.put(row * COLS + col, EATEN)
    return board


def result(board):
    # Whoever is left with only the poison has lost.
    if CHOCOLATE not in board:
        return Win(board.opponent)
    return None
