"""Lights Out: a click flips a light and its neighbours. Turn them all off."""

from golf import Board, Look, Solved

WIDTH = 5
HEIGHT = 5
GLYPHS = "⚪⚫"
LIT, OFF = GLYPHS[0], GLYPHS[1]
FONT_SIZE = "8em"
LOOK = Look(tiles={LIT: "gold", OFF: "#333"})
START = Board.filled(LIT, width=WIDTH, height=HEIGHT)


def click(board: Board, cell: int) -> Board:
    for light in [cell, *board.neighbours(cell)]:
        board = board.put(light, OFF if board[light] == LIT else LIT)
    return board


def result(board: Board) -> Solved | None:
    return None if LIT in board else Solved(background="black")
