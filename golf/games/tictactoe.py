"""Tic-tac-toe: three in a row wins."""

from golf import Board, Draw, Win

WIDTH = 3
HEIGHT = 3
LINE = 3
GLYPHS = "_XO"
PLAYERS = "XO"
FONT_SIZE = "9vh"
START = Board.filled("_", width=WIDTH, height=HEIGHT)


def click(board: Board, cell: int) -> Board | None:
    return board.put(cell, board.player) if board[cell] == "_" else None


def result(board: Board) -> Win | Draw | None:
    for player in PLAYERS:
        if board.has_line(player, LINE):
            return Win(player)
    return None if "_" in board else Draw()
