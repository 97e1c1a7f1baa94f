"""Rows: a click shifts its row one place to the right, round the end. Line up the colours."""

from golf import Board, Solved

GLYPHS = "abcd"
START = Board.parse("abcd/cdab/bcda/dabc")


def click(board, cell):
    first = cell // 4 * 4
    row = [board[first + i] for i in range(4)]
    row = row[-1:] + row[:-1]
    for i, glyph in enumerate(row):
        board = board.put(first + i, glyph)
    return board


def result(board):
    if all(board[i] == board[i % 4] for i in range(16)):
        return Solved()
