"""Find the way out of the maze, one step at a time."""

from golf import Board, Solved

GLYPHS = "#.@"
START = Board.parse("@.#..../#.#.##./..#..#./.###.#./.....#.")
EXIT = len(START) - 1


def click(board, cell):
    here = board.index("@")
    if board[cell] == "." and cell in board.neighbours(here):
        return board.swap(here, cell)


def result(board):
    if board[EXIT] == "@":
        return Solved("Out!")
