"""Picross: fill cells until each row and column has as many as its number says."""

from golf import Board, Solved

GLYPHS = " .#1234"
START = Board.parse(" 2413/3..../2..../4..../1....")


def click(board, cell):
    flip = {".": "#", "#": "."}
    if board[cell] in flip:
        return board.put(cell, flip[board[cell]])


def result(board):
    for i in range(1, 5):
        row = [board[i * 5 + j] for j in range(1, 5)]
        column = [board[j * 5 + i] for j in range(1, 5)]
        if row.count("#") != int(board[i * 5]) or column.count("#") != int(board[i]):
            return None
    return Solved()
