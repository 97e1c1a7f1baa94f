"""Flood: paint the corner's patch in the colour that you click."""

from golf import Board, Solved

GLYPHS = "abcd"
START = Board.parse("abcda/cabbd/dcadb/bdcab")


def click(board, cell):
    old, new = board[0], board[cell]
    if old == new:
        return None
    stack = [0]
    while stack:
        at = stack.pop()
        if board[at] == old:
            board = board.put(at, new)
            stack.extend(board.neighbours(at))
    return board


def result(board):
    return Solved() if board.count(board[0]) == len(board) else None
