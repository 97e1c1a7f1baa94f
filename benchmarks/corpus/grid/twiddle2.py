"""Twiddle: put the numbers in order. A click turns the 2x2 block below and to the right of it clockwise."""

import random

from golf import Board, Solved

GLYPHS = "123456789"
GOAL = Board.parse("123/456/789")
CORNERS = [0, 1, 3, 4]


def turn(board, cell):
    return board.swap(cell, cell + 1).swap(cell, cell + 4).swap(cell, cell + 3)


def scramble():
    board = GOAL
    for _ in range(5):
        board = turn(board, random.choice(CORNERS))
    return board


START = scramble


def click(board, cell):
    return turn(board, cell) if cell in CORNERS else None


def result(board):
    return Solved() if board == GOAL else None
