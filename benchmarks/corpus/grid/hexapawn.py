"""Pawns: click one to move it on, taking to the left or right if it can. Reach the far row."""

from golf import Board, Win

GLYPHS = ".WB"
PLAYERS = "WB"
SHOW_TURN = True
START = Board.parse("BBBB/..../..../WWWW")


def click(board, cell):
    if board[cell] != board.player:
        return None
    ahead = cell - 4 if board.player == "W" else cell + 4
    for side in (-1, 1):
        if 0 <= cell % 4 + side < 4 and board[ahead + side] == board.opponent:
            return board.put(cell, ".").put(ahead + side, board.player)
    if board[ahead] == ".":
        return board.swap(cell, ahead)
    return None


def result(board):
    if "W" in [board[i] for i in range(4)]:
        return Win("W")
    if "B" in [board[i] for i in range(12, 16)]:
        return Win("B")
    if all(click(board, i) is None for i in range(16)):
        return Win(board.opponent)
