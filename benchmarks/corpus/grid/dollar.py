"""Silver dollar: click a gap, and the next coin on its right slides there. The last move wins."""

from golf import Board, Win

GLYPHS = "-o"
PLAYERS = ["Ann", "Bob"]
SHOW_TURN = True
START = Board.parse("--o-o---o--o-o")


def click(board, cell):
    strip = "".join(board)
    coin = strip.find("o", cell)
    if coin <= cell:
        return None
    return board.swap(cell, coin)


def result(board):
    strip = "".join(board)
    if "-o" not in strip:
        return Win(board.opponent)
    return None
