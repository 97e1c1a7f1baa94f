# Toads and frogs: get the two teams past each other.
# Toads only go right and frogs only go left, by a step or by a hop over one of the other kind.
from golf import Board, Lost, Solved

N = 4
GLYPHS = "TF_"
START = Board.parse("T" * N + "_" + "F" * N)
GOAL = Board.parse("F" * N + "_" + "T" * N)
HEADING = {"T": 1, "F": -1}


def click(board, cell):
    animal = board[cell]
    if animal == "_":
        return None
    gap = board.index("_")
    step = HEADING[animal]
    if cell + step == gap:
        return board.swap(cell, gap)
    if cell + 2 * step == gap and board[cell + step] != animal:
        return board.swap(cell, gap)
    return None


def result(board):
    if board == GOAL:
        return Solved()
    if all(click(board, i) is None for i in range(len(board))):
        return Lost("Stuck")
