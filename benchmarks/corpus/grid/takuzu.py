"""Binary puzzle: two of each digit in every row and column. The corners are given."""

from golf import Board, Solved

GLYPHS = ".01"
START = Board.parse("1..0/..../..../0..0")
GIVEN = (0, 3, 12, 15)
SOLUTION = [1, 2, 2, 4, 5, 5, 6, 7, 7, 8, 8, 9, 10, 11, 11, 13, 13, 14, 14]


def click(board, cell):
    if cell in GIVEN:
        return None
    following = GLYPHS[(GLYPHS.index(board[cell]) + 1) % 3]
    return board.put(cell, following)


def result(board):
    text = "".join(board)
    rows = [text[start : start + 4] for start in range(0, 16, 4)]
    columns = [text[start::4] for start in range(4)]
    for line in rows + columns:
        if line.count("0") != 2 or line.count("1") != 2:
            return None
    return Solved()
