"""Mu Torere, the Maori blocking game.

Slide a stone round the ring, or into or out of the centre. A stone may enter
the centre only if it stands beside an enemy. If you cannot move, you lose.
"""

from golf import Board, Win

GLYPHS = "_BW"
PLAYERS = "BW"
SHOW_TURN = True
START = Board.parse("BBB/W_B/WWW")
CENTRE = 4
RING = [0, 1, 2, 5, 8, 7, 6, 3]


def beside(cell):
    place = RING.index(cell)
    return RING[place - 1], RING[(place + 1) % len(RING)]


def can_move(board, cell):
    if board[cell] != board.player:
        return False
    if cell == CENTRE:
        return True
    gap = board.index("_")
    if gap == CENTRE:
        return any(board[other] == board.opponent for other in beside(cell))
    return gap in beside(cell)


def click(board, cell):
    return board.swap(cell, board.index("_")) if can_move(board, cell) else None


def result(board):
    if not any(can_move(board, cell) for cell in range(len(board))):
        return Win(board.opponent)
    return None
