"""Dots and boxes: close a box and move again."""

from golf import Board, Draw, Win

N = 3
S = 2 * N + 1
GLYPHS = "•_ ─│AB"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("/".join("•_" * N + "•" if y % 2 == 0 else "_ " * N + "_" for y in range(S)))


def click(board, cell):
    if board[cell] != "_":
        return None
    board = board.put(cell, "│" if cell // S % 2 else "─")
    scored = False
    for box in board.neighbours(cell):
        if board[box] == " " and all(board[e] != "_" for e in board.neighbours(box)):
            board = board.put(box, board.player)
            scored = True
    return board.keep_turn() if scored else board


def result(board):
    if "_" in board:
        return None
    a, b = board.count("A"), board.count("B")
    return Draw() if a == b else Win("A" if a > b else "B")
