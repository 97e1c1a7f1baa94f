"""Small sudoku: click an open cell to count it up. Rows, columns and boxes hold 1 to 4."""

from golf import Board, Solved

GLYPHS = ".1234"
START = Board.parse("1..4/.4../..4./4..1")
SOLUTION = [1, 1, 2, 2, 2, 4, 4, 4, 6, 7, 7, 8, 8, 9, 11, 11, 11, 13, 13, 13, 14, 14]
ROWS = [[4 * r + c for c in range(4)] for r in range(4)]
COLUMNS = [[4 * r + c for r in range(4)] for c in range(4)]
BOXES = [[corner + step for step in (0, 1, 4, 5)] for corner in (0, 2, 8, 10)]


def click(board, cell):
    if START[cell] != ".":
        return None
    value = 0 if board[cell] == "." else int(board[cell])
    return board.put(cell, str(value % 4 + 1))


def result(board):
    for group in ROWS + COLUMNS + BOXES:
        if {board[cell] for cell in group} != set("1234"):
            return None
    return Solved()
