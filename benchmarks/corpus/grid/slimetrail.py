"""Slimetrail: both players move one snail, a king's step at a time, and it never crosses its own slime.

A player wins when the snail reaches their corner, or when they leave it with nowhere to go.
"""

from golf import Board, Win

GLYPHS = ".#@AB"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("......B/......./....@../......./......./......./A......")


def steps(board):
    snail = board.index("@")
    return [cell for cell in board.neighbours(snail, diagonal=True) if board[cell] != "#"]


def click(board, cell):
    if cell not in steps(board):
        return None
    return board.put(board.index("@"), "#").put(cell, "@")


def result(board):
    for player in PLAYERS:
        if player not in board:
            return Win(player)
    if not steps(board):
        return Win(board.opponent)
    return None
