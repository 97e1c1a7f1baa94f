"""Akari: place lamps to light every square. No lamp may shine on another, and a number counts the lamps beside it."""

from golf import Board, Solved

GLYPHS = ".+*#0123"
START = Board.parse("""
    ..1...
    ....#.
    .3...2
    #...2.
    .#....
    ...1..
""")
WALLS = "#0123"


def in_sight(board, cell):
    """The squares that a lamp on this cell shines on."""
    seen = []
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        x, y = cell % board.width + dx, cell // board.width + dy
        while (
            0 <= x < board.width
            and 0 <= y < board.height
            and board[y * board.width + x] not in WALLS
        ):
            seen.append(y * board.width + x)
            x, y = x + dx, y + dy
    return seen


def relight(board):
    for cell in range(len(board)):
        if board[cell] in ".+":
            lit = any(board[other] == "*" for other in in_sight(board, cell))
            board = board.put(cell, "+" if lit else ".")
    return board


def click(board, cell):
    if board[cell] == ".":
        return relight(board.put(cell, "*"))
    if board[cell] == "*":
        return relight(board.put(cell, "."))
    return None


def result(board):
    for cell, glyph in enumerate(board):
        if glyph.isdigit() and sum(board[other] == "*" for other in board.neighbours(cell)) != int(
            glyph
        ):
            return None
    return None if "." in board else Solved()
