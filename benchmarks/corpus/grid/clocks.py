"""Clocks: a click moves on that clock and all that touch it. Set them all to twelve."""

from golf import Board, Solved

HANDS = ["12", "3", "6", "9"]
GLYPHS = HANDS
START = Board.filled("6", 3, 3)


def advance(hand):
    return HANDS[(HANDS.index(hand) + 1) % len(HANDS)]


def click(board, cell):
    for other in range(9):
        rows_apart = abs(other // 3 - cell // 3)
        columns_apart = abs(other % 3 - cell % 3)
        if max(rows_apart, columns_apart) <= 1:
            board = board.put(other, advance(board[other]))
    return board


def result(board):
    if all(hand == "12" for hand in board):
        return Solved("Noon")
