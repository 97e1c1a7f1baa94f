"""Hex on a slanted board: X joins top and bottom, and O joins left and right."""

from golf import Board, Win

N = 5
GLYPHS = ".XO"
PLAYERS = "XO"
START = Board.filled(".", width=N, height=N)
STEPS = [(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)]


def click(board, cell):
    return board.put(cell, board.player) if board[cell] == "." else None


def joined(board, player, starts, ends):
    todo = [cell for cell in starts if board[cell] == player]
    seen = set(todo)
    while todo:
        row, col = divmod(todo.pop(), N)
        for dr, dc in STEPS:
            r, c = row + dr, col + dc
            if 0 <= r < N and 0 <= c < N and board[r * N + c] == player and r * N + c not in seen:
                seen.add(r * N + c)
                todo.append(r * N + c)
    return any(cell in seen for cell in ends)


def result(board):
    if joined(board, "X", range(N), range(N * N - N, N * N)):
        return Win("X")
    if joined(board, "O", range(0, N * N, N), range(N - 1, N * N, N)):
        return Win("O")
