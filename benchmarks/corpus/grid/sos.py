"""SOS: a click writes S, and a click on an S makes it O. Whoever spells SOS in a row wins."""

from golf import Board, Draw, Win

GLYPHS = "-SO"
PLAYERS = "12"
SHOW_TURN = True
START = Board.filled("-", 5, 3)
NEXT = {"-": "S", "S": "O"}


def rows(board):
    letters = "".join(board)
    return [letters[y * board.width : (y + 1) * board.width] for y in range(board.height)]


def click(board, cell):
    if board[cell] in NEXT:
        return board.put(cell, NEXT[board[cell]])


def result(board):
    if any("SOS" in row for row in rows(board)):
        return Win(board.opponent)
    if board.count("O") == len(board):
        return Draw()
