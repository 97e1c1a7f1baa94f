"""Hitori: shade cells until no number appears twice in a row or a column.

Shaded cells may not share an edge, and the others must stay in one piece.
Click a shaded cell to clear it.
"""

from golf import Board, Solved

SHADED = "#"
GLYPHS = "1234" + SHADED
START = Board.parse("""
    1132
    3214
    3423
    2324
""")
SOLUTION = [0, 7, 8, 14]


def click(board, cell):
    if board[cell] == SHADED:
        return board.put(cell, START[cell])
    if any(board[other] == SHADED for other in board.neighbours(cell)):
        return None
    return board.put(cell, SHADED)


def lines(board):
    cells = list(board)
    for index in range(board.width):
        yield cells[index * board.width : (index + 1) * board.width]
        yield cells[index :: board.width]


def has_repeat(line):
    numbers = [glyph for glyph in line if glyph != SHADED]
    return len(set(numbers)) < len(numbers)


def in_one_piece(board):
    clear = {cell for cell in range(len(board)) if board[cell] != SHADED}
    todo = [clear.pop()]
    while todo:
        for other in board.neighbours(todo.pop()):
            if other in clear:
                clear.remove(other)
                todo.append(other)
    return not clear


def result(board):
    if any(has_repeat(line) for line in lines(board)) or not in_one_piece(board):
        return None
    return Solved()
