"""Chinese rings: take all seven off the bar. The first is free; any other moves only just after the first one on."""

from golf import Board, Solved

GLYPHS = "O_"
START = Board.filled("O", width=7, height=1)


def click(board, cell):
    if cell == 0 or ("O" in board and board.index("O") == cell - 1):
        return board.put(cell, "_" if board[cell] == "O" else "O")


def result(board):
    return None if "O" in board else Solved()
