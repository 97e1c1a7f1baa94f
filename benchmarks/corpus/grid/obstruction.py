"""Obstruction: a mark blocks the eight squares around it. The last to move wins."""

from golf import Board, Win

WIDTH, HEIGHT = 6, 5
GLYPHS = ".-XO"
PLAYERS = "XO"
START = Board.filled(".", width=WIDTH, height=HEIGHT)


def click(board, cell):
    if board[cell] != ".":
        return None
    row, col = divmod(cell, WIDTH)
    for r in range(max(row - 1, 0), min(row + 2, HEIGHT)):
        for c in range(max(col - 1, 0), min(col + 2, WIDTH)):
            board = board.put(r * WIDTH + c, "-")
    return board.put(cell, board.player)


def result(board):
    if not any(square == "." for square in board):
        return Win(board.opponent)
