"""Knight's tour: visit every square once."""

from golf import Board, Lost, Solved

GLYPHS = ".#N"
START = Board.parse("N..../...../...../...../.....")


def jumps(board):
    row, col = divmod(board.index("N"), 5)
    return [c for c in range(25) if board[c] == "." and abs(c // 5 - row) * abs(c % 5 - col) == 2]


def click(board, cell):
    if cell not in jumps(board):
        return None
    return board.put(board.index("N"), "#").put(cell, "N")


def result(board):
    if "." not in board:
        return Solved()
    if not jumps(board):
        return Lost("Stuck")
    return None
