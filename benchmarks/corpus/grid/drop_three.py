"""Drop three: click a column, and the disc falls. Three in a row or a column win."""

from golf import Board, Draw, Win

ROWS, COLS = 4, 5
GLYPHS = ".RY"
PLAYERS = "RY"
START = Board.filled(".", width=COLS, height=ROWS)


def click(board, cell):
    col = cell % COLS
    for row in reversed(range(ROWS)):
        if board[row * COLS + col] == ".":
            return board.put(row * COLS + col, board.player)
    return None


def result(board):
    rows = ["".join(board[r * COLS + c] for c in range(COLS)) for r in range(ROWS)]
    cols = ["".join(board[r * COLS + c] for r in range(ROWS)) for c in range(COLS)]
    for player in PLAYERS:
        if any(player * 3 in line for line in rows + cols):
            return Win(player)
    if "." not in board:
        return Draw()
