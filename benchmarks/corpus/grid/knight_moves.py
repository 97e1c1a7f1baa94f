"""Knight's tour: start anywhere, then visit every square exactly once."""

from typing import Optional

from golf import Board, Lost, Solved

SIDE = 5
GLYPHS = "-xN"
START = Board.filled("-", SIDE, SIDE)
SOLUTION = [
    0,
    7,
    4,
    13,
    24,
    17,
    20,
    11,
    2,
    9,
    18,
    21,
    10,
    1,
    8,
    19,
    22,
    15,
    6,
    3,
    14,
    23,
    12,
    5,
    16,
]


def is_jump(a: int, b: int) -> bool:
    dx = abs(a % SIDE - b % SIDE)
    dy = abs(a // SIDE - b // SIDE)
    return {dx, dy} == {1, 2}


def targets(board: Board) -> list[int]:
    free = [i for i, square in enumerate(board) if square == "-"]
    if "N" not in board:
        return free
    knight = board.index("N")
    return [i for i in free if is_jump(knight, i)]


def click(board: Board, cell: int) -> Optional[Board]:
    if cell not in targets(board):
        return None
    if "N" in board:
        board = board.put(board.index("N"), "x")
    return board.put(cell, "N")


def result(board: Board):
    if "-" not in board:
        return Solved("Tour complete")
    if not targets(board):
        return Lost("Dead end")
    return None
