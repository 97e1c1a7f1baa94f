"""Turning corners: flip a head, the top of its column, the first of its row, and the corner."""

from golf import Board, Win

W, H = 5, 4
GLYPHS = "TH"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("THTTH/HTHTT/TTHHT/HTTTH")


def flip(board, x, y):
    i = y * W + x
    return board.put(i, "H" if board[i] == "T" else "T")


def click(board, cell):
    if board[cell] != "H":
        return None
    x, y = cell % W, cell // W
    for cx, cy in {(x, y), (0, y), (x, 0), (0, 0)}:
        board = flip(board, cx, cy)
    return board


def result(board):
    if "H" not in board:
        return Win(board.opponent)
