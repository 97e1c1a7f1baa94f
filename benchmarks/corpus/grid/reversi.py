"""Reversi on a small board. Trap a run of the other colour to turn it over."""

from golf import Board, Draw, Win

GLYPHS = ".XO"
PLAYERS = "XO"
SHOW_TURN = True
SIZE = 6
START = Board.parse("....../....../..OX../..XO../....../......")

DIRECTIONS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]


def captures(board, cell, player):
    """The discs that a move at `cell` would turn over."""
    if board[cell] != ".":
        return []
    found = []
    for dr, dc in DIRECTIONS:
        row, col = divmod(cell, SIZE)
        run = []
        while True:
            row, col = row + dr, col + dc
            if not (0 <= row < SIZE and 0 <= col < SIZE):
                break
            disc = board[row * SIZE + col]
            if disc == player:
                found.extend(run)
            if disc in (player, "."):
                break
            run.append(row * SIZE + col)
    return found


def can_move(board, player):
    return any(captures(board, cell, player) for cell in range(len(board)))


def click(board, cell):
    me, you = board.player, board.opponent
    turned = captures(board, cell, me)
    if not turned:
        return None
    for square in turned + [cell]:
        board = board.put(square, me)
    return board if can_move(board, you) else board.keep_turn()


def result(board):
    if can_move(board, "X") or can_move(board, "O"):
        return None
    lead = board.count("X") - board.count("O")
    if lead == 0:
        return Draw()
    return Win("X" if lead > 0 else "O")
