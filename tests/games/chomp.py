"""Chomp: eat a square and all below and to its right. The top left one is poison."""

from golf import Board, Win

WIDTH = 6
HEIGHT = 4
GLYPHS = "#."
PLAYERS = "12"
START = Board.filled("#", width=WIDTH, height=HEIGHT)


def click(board, cell):
    if board[cell] == ".":
        return None
    for y in range(cell // WIDTH, HEIGHT):
        for x in range(cell % WIDTH, WIDTH):
            board = board.put(y * WIDTH + x, ".")
    return board


def result(board):
    if board[0] == ".":
        return Win(board.player)
