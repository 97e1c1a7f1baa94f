"""Infection: grow beside one of your own cells, and convert every enemy around the new one."""

from golf import Board, Draw, Win

GLYPHS = ".RB"
PLAYERS = "RB"
START = Board.parse("R...B/...../...../...../B...R")


def can_play(board, cell):
    return board[cell] == "." and any(board[n] == board.player for n in board.neighbours(cell))


def click(board, cell):
    if not can_play(board, cell):
        return None
    for n in board.neighbours(cell, diagonal=True):
        if board[n] == board.opponent:
            board = board.put(n, board.player)
    return board.put(cell, board.player)


def result(board):
    for cell in range(len(board)):
        if can_play(board, cell):
            return None
    red, blue = board.count("R"), board.count("B")
    if red == blue:
        return Draw()
    return Win("R") if red > blue else Win("B")
