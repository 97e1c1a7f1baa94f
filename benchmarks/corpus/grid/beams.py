"""Beams: your lamp lights the empty squares in line with it. Who has lit more, wins."""

from golf import Board, Draw, Win

SIZE = 5
GLYPHS = ".#xo"
PLAYERS = "xo"
START = Board.parse("..#../#..../...#./.#.../....#")
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def click(board, cell):
    if board[cell] != ".":
        return None
    for dx, dy in DIRECTIONS.values():
        x, y = cell % SIZE + dx, cell // SIZE + dy
        while 0 <= x < SIZE and 0 <= y < SIZE and board[y * SIZE + x] == ".":
            board = board.put(y * SIZE + x, board.player)
            x, y = x + dx, y + dy
    return board.put(cell, board.player)


def result(board):
    if "." in board:
        return None
    scores = {player: board.count(player) for player in PLAYERS}
    if scores["x"] == scores["o"]:
        return Draw()
    return Win(max(scores, key=scores.get))
