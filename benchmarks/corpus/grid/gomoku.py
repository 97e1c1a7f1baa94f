"""Gomoku: five in a row, on nine lines by nine."""

from golf import Board, Draw, Win

SIZE = 9
GLYPHS = "+XO"
PLAYERS = "XO"
START = Board.filled("+", width=SIZE, height=SIZE)


def click(board, cell):
    if board[cell] == "+":
        return board.put(cell, board.player)


def five_from(board, x, y, dx, dy):
    for i in range(5):
        nx, ny = x + dx * i, y + dy * i
        if not (0 <= nx < SIZE and 0 <= ny < SIZE) or board[ny * SIZE + nx] != board.opponent:
            return False
    return True


def result(board):
    for y in range(SIZE):
        for x in range(SIZE):
            for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]:
                if five_from(board, x, y, dx, dy):
                    return Win(board.opponent)
    if board.count("+") == 0:
        return Draw()
