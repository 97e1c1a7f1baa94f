"""Infection: grow into an empty cell that touches one of your germs, even at a corner.

The new germ converts the enemies that share an edge with it. When the player
to move cannot grow, the game ends and the larger colony wins.
"""

from golf import Board, Draw, Win

EMPTY = "."
GLYPHS = ".XO"
PLAYERS = "XO"
SHOW_TURN = True
START = Board.parse("""
    X...O
    .....
    .....
    .....
    O...X
""")


def can_grow(board, cell):
    around = board.neighbours(cell, diagonal=True)
    return board[cell] == EMPTY and any(board[other] == board.player for other in around)


def click(board, cell):
    if not can_grow(board, cell):
        return None
    after = board.put(cell, board.player)
    for other in board.neighbours(cell):
        if board[other] == board.opponent:
            after = after.put(other, board.player)
    return after


def result(board):
    if any(can_grow(board, cell) for cell in range(len(board))):
        return None
    lead = board.count("X") - board.count("O")
    if lead == 0:
        return Draw()
    return Win("X" if lead > 0 else "O")
