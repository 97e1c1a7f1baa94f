"""Triples: put down a 1. With two or more like it beside it, they join into one number higher."""

from golf import Board, Lost, Solved

GLYPHS = ".1234"
START = Board.filled(".", 4, 3)


def click(board, cell):
    if board[cell] != ".":
        return None
    value = 1
    while True:
        alike = [other for other in board.neighbours(cell) if board[other] == str(value)]
        if len(alike) < 2 or value == 4:
            break
        for other in alike:
            board = board.put(other, ".")
        value += 1
    return board.put(cell, str(value))


def result(board):
    if "3" in board:
        return Solved("You made a 3")
    if "." not in board:
        return Lost("Full")
