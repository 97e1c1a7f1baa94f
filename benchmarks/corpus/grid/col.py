"""Col: colour a square, but never beside one of your own. Who cannot, loses."""

from golf import Board, Win

W, H = 5, 4
GLYPHS = ".RB"
PLAYERS = "RB"
SHOW_TURN = True
START = Board.filled(".", W, H)


def at(board, x, y):
    if x < 0 or y < 0 or x >= W or y >= H:
        return None
    return board[y * W + x]


def click(board, cell):
    x, y = cell % W, cell // W
    around = [at(board, x - 1, y), at(board, x + 1, y), at(board, x, y - 1), at(board, x, y + 1)]
    if board[cell] == "." and board.player not in around:
        return board.put(cell, board.player)


def result(board):
    moves = [cell for cell in range(W * H) if click(board, cell) is not None]
    if not moves:
        return Win(board.opponent)
