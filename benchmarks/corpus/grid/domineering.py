"""Domineering: V lays dominoes downwards and H to the right. Who cannot lay one loses."""

from golf import Board, Win

SIZE = 5
GLYPHS = ".VH"
PLAYERS = "VH"
SHOW_TURN = True
START = Board.filled(".", width=SIZE, height=SIZE)


def other_half(board, cell):
    row, col = cell // SIZE, cell % SIZE
    if board.player == "V":
        row += 1
    else:
        col += 1
    if row < SIZE and col < SIZE and board[cell] == "." and board[row * SIZE + col] == ".":
        return row * SIZE + col
    return None


def click(board, cell):
    half = other_half(board, cell)
    if half is None:
        return None
    return board.put(cell, board.player).put(half, board.player)


def result(board):
    if all(other_half(board, cell) is None for cell in range(SIZE * SIZE)):
        return Win(board.opponent)
