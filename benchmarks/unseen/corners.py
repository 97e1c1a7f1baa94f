"""Corners: take turns to mark a cell. Whoever owns the four corners of a rectangle wins."""

from itertools import combinations

from golf import Board, Draw, Win

SIZE = 5
GLYPHS = ".XO"
PLAYERS = "XO"
SHOW_TURN = True
START = Board.filled(".", width=SIZE, height=SIZE)


def click(board, cell):
    if board[cell] != ".":
        return None
    return board.put(cell, board.player)


def has_rectangle(board, player):
    rows = [
        {col for col in range(SIZE) if board[row * SIZE + col] == player} for row in range(SIZE)
    ]
    return any(len(upper & lower) >= 2 for upper, lower in combinations(rows, 2))


def result(board):
    if has_rectangle(board, board.opponent):
        return Win(board.opponent)
    return None if "." in board else Draw()
