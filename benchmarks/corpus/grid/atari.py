"""Atari go: the first to leave an enemy group with no free neighbour wins."""

from golf import Board, Win

GLYPHS = "+XO"
PLAYERS = "XO"
START = Board.filled("+", 5, 5)


def breathes(board, cell, seen):
    seen.add(cell)
    for other in board.neighbours(cell):
        if board[other] == "+":
            return True
        if board[other] == board[cell] and other not in seen and breathes(board, other, seen):
            return True
    return False


def click(board, cell):
    return board.put(cell, board.player) if board[cell] == "+" else None


def result(board):
    for loser, winner in ((board.player, board.opponent), (board.opponent, board.player)):
        for cell in range(25):
            if board[cell] == loser and not breathes(board, cell, set()):
                return Win(winner)
