"""Sowing: empty a pit of your row, one seed to each pit that follows. Empty your row to win."""

from golf import Board, Win

GLYPHS = "0123456789"
PLAYERS = ["North", "South"]
SHOW_TURN = True
START = Board.parse("1111/1111")
RING = [0, 1, 2, 3, 7, 6, 5, 4]


def own_pits(player):
    return range(4) if player == "North" else range(4, 8)


def click(board, cell):
    seeds = int(board[cell])
    if cell not in own_pits(board.player) or seeds == 0:
        return None
    board = board.put(cell, "0")
    at = RING.index(cell)
    for _ in range(seeds):
        at = (at + 1) % 8
        board = board.put(RING[at], str(int(board[RING[at]]) + 1))
    return board


def result(board):
    for player in PLAYERS:
        if sum(int(board[pit]) for pit in own_pits(player)) == 0:
            return Win(player)
