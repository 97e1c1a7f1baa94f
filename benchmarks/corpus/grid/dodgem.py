"""Dodgem: drive all your cars off the far side. E drives east and N north; both may also move sideways.

Click a car, then an empty square. Click a car on its last line again to drive it off.
A player who cannot move wins, so you may not box the other one in.
"""

from golf import Board, Win

GLYPHS = ".ENen"
PLAYERS = "EN"
SHOW_TURN = True
SIZE = 4
START = Board.parse("E.../E.../E.../.NNN")


def at_exit(cell, player):
    return cell % SIZE == SIZE - 1 if player == "E" else cell < SIZE


def targets(board, cell, player):
    backwards = cell - 1 if player == "E" else cell + SIZE
    return [other for other in board.neighbours(cell) if other != backwards and board[other] == "."]


def can_move(board, cell, player):
    return at_exit(cell, player) or len(targets(board, cell, player)) > 0


def click(board, cell):
    player = board.player
    chosen = player.lower()
    if chosen not in board:
        if board[cell] == player and can_move(board, cell, player):
            return board.put(cell, chosen).keep_turn()
        return None
    car = board.index(chosen)
    if cell == car and at_exit(car, player):
        return board.put(car, ".")
    if cell in targets(board, car, player):
        return board.put(car, ".").put(cell, player)
    return None


def cars(board, player):
    return [cell for cell in range(len(board)) if board[cell].upper() == player]


def result(board):
    if not cars(board, board.opponent):
        return Win(board.opponent)
    if not any(can_move(board, car, board.player) for car in cars(board, board.player)):
        return Win(board.player)
    return None
