"""Six queens: place them so that none attacks another. Click a queen to take it back."""

from golf import Board, Solved

N = 6
GLYPHS = ".Q"
START = Board.filled(".", width=N, height=N)


def attacks(a, b):
    row_a, col_a = divmod(a, N)
    row_b, col_b = divmod(b, N)
    return row_a == row_b or col_a == col_b or abs(row_a - row_b) == abs(col_a - col_b)


def click(board, cell):
    if board[cell] == "Q":
        return board.put(cell, ".")
    for other in range(N * N):
        if board[other] == "Q" and attacks(cell, other):
            return None
    return board.put(cell, "Q")


def result(board):
    if board.count("Q") == N:
        return Solved()
