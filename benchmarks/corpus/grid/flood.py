"""Flood-It: click a symbol to spread it from the top left corner, until one fills the board."""

from golf import Board, Solved

GLYPHS = "o+#="
START = Board.parse("""
    o+#=+o
    #=o+#=
    +o==o#
    =#+o++
    o+#=#o
    #=o+=#
""")


def region(board):
    seen = {0}
    todo = [0]
    while todo:
        here = todo.pop()
        for other in board.neighbours(here):
            if other not in seen and board[other] == board[0]:
                seen.add(other)
                todo.append(other)
    return seen


def click(board, cell):
    colour = board[cell]
    if colour == board[0]:
        return None
    for flooded in region(board):
        board = board.put(flooded, colour)
    return board


def result(board):
    return Solved("Flooded!") if len(set(board)) == 1 else None
