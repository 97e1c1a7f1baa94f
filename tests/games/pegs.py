"""Pegs: click a hole, and the first peg that can jumps into it."""

from golf import Board, Solved

GLYPHS = "o. "
START = Board.parse(" ooo /ooooo/oo.oo/ooooo/ ooo ")


def click(board, cell):
    if board[cell] != ".":
        return None
    for over in board.neighbours(cell):
        source = 2 * over - cell
        if source in board.neighbours(over) and board[over] == board[source] == "o":
            return board.put(source, ".").put(over, ".").put(cell, "o")
    return None


def result(board):
    return Solved("One left!") if board.count("o") == 1 else None
