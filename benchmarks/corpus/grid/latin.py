"""Latin square: click the open cells until each row and column has 1 to 4."""

from golf import Board, Solved

GLYPHS = "_1234"
START = Board.parse("1__4/__1_/_4__/3__2")


def click(board, cell):
    if START[cell] != "_":
        return None
    following = (GLYPHS.index(board[cell]) + 1) % len(GLYPHS)
    return board.put(cell, GLYPHS[following])


def result(board):
    for i in range(4):
        row = {board[i * 4 + j] for j in range(4)}
        column = {board[j * 4 + i] for j in range(4)}
        if row != set("1234") or column != set("1234"):
            return None
    return Solved()
