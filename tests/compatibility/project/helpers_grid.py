"""A board game whose own names are words that golf has since come to use."""

from golf import Board, Draw, Win

GLYPHS = "_XO"
PLAYERS = "XO"
LABELS = {"_": "."}
SHOW_TURN = True
FONT_SIZE = "2em"
START = Board.filled("_", width=3, height=1)
KEYS = (0, 1)
LOOK = "_"


def Grid(board, cell):
    return board.put(cell, board.player)


def view(board):
    return [board[key] for key in KEYS if board[key] == board[key + 1] != LOOK]


def click(board, cell):
    return Grid(board, cell) if board[cell] == LOOK else None


def result(board):
    if view(board):
        return Win(view(board)[0])
    return None if LOOK in board else Draw()
