"""Tumble: a click takes a block away, and those above it fall. Leave no two alike side by side."""

from golf import Board, Lost, Solved

W, H = 4, 4
GLYPHS = " abc"
START = Board.parse("abba/ccab/abcc/bbac")


def click(board, cell):
    if board[cell] == " ":
        return None
    while cell >= W:
        board = board.put(cell, board[cell - W])
        cell -= W
    return board.put(cell, " ")


def has_pair(board):
    for y in range(H):
        for x in range(W - 1):
            left, right = board[y * W + x], board[y * W + x + 1]
            if left != " " and left == right:
                return True
    return False


def result(board):
    if board.count(" ") > 4:
        return Lost("Too many gone")
    return None if has_pair(board) else Solved()
