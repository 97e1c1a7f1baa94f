"""Toads and frogs: step or hop forwards into the gap until the sides have changed places."""

from golf import Board, Lost, Solved

GLYPHS = "><_"
START = Board.parse(">>>_<<<")
GOAL = Board.parse("<<<_>>>")


def click(board, cell):
    if board[cell] == "_":
        return None
    step = 1 if board[cell] == ">" else -1
    for distance in (1, 2):
        target = cell + step * distance
        if 0 <= target < len(board) and board[target] == "_":
            return board.swap(cell, target)
    return None


def result(board):
    if board == GOAL:
        return Solved()
    if not any(click(board, cell) for cell in range(len(board))):
        return Lost("Stuck")
    return None
