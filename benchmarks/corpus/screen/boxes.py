"""Dots and boxes on 2x3 boxes. Closing a box gives another move."""

from golf import Board, Draw, Win

GLYPHS = "+. -|AB"
PLAYERS = "AB"
SHOW_TURN = True
START = Board.parse("+.+.+.+/. . . ./+.+.+.+/. . . ./+.+.+.+")


def click(board, cell):
    if board[cell] != ".":
        return None
    me = board.player
    row = cell // board.width
    board = board.put(cell, "|" if row % 2 else "-")
    closed = [
        box
        for box in board.neighbours(cell)
        if board[box] == " " and all(board[side] != "." for side in board.neighbours(box))
    ]
    for box in closed:
        board = board.put(box, me)
    return board.keep_turn() if closed else board


def result(board):
    if "." in board:
        return None
    scores = {player: board.count(player) for player in PLAYERS}
    if len(set(scores.values())) == 1:
        return Draw()
    return Win(max(scores, key=scores.get))
