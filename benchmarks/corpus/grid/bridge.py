"""Crossway: X joins top and bottom, O joins left and right. Diagonals count."""

from golf import Board, Win

N = 5
GLYPHS = ".XO"
PLAYERS = "XO"
START = Board.filled(".", N, N)


def click(board, cell):
    if board[cell] == ".":
        return board.put(cell, board.player)


def joins(board, mark, starts, goals):
    stack = [c for c in starts if board[c] == mark]
    seen = set(stack)
    while stack:
        for n in board.neighbours(stack.pop(), diagonal=True):
            if board[n] == mark and n not in seen:
                seen.add(n)
                stack.append(n)
    return any(c in seen for c in goals)


def result(board):
    if joins(board, "X", range(N), range(N * N - N, N * N)):
        return Win("X")
    if joins(board, "O", range(0, N * N, N), range(N - 1, N * N, N)):
        return Win("O")
