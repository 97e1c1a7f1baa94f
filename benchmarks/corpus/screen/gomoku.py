"""Five in a row, on a board of nine by nine."""

from golf import Draw, Grid, Turn, Win

N = 9
PLAYERS = ("X", "O")
START = ("." * (N * N), "X")


def winner(board):
    for r in range(N):
        for c in range(N):
            for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1)):
                line = [(r + dr * k, c + dc * k) for k in range(5)]
                if all(0 <= y < N and 0 <= x < N for y, x in line):
                    marks = {board[y * N + x] for y, x in line}
                    if len(marks) == 1 and "." not in marks:
                        return board[r * N + c]
    return None


def screen(state):
    board, player = state
    won = winner(board)

    def place(i):
        if board[i] == "." and not won:
            return board[:i] + player + board[i + 1 :], "O" if player == "X" else "X"

    status = Win(won) if won else Turn(player) if "." in board else Draw()
    return [Grid(board, place, width=N), status]
