"""Maze: walk to every coin, one step at a time."""

from golf import Board, Solved

GLYPHS = "#.@$"
START = Board.parse("""
    #########
    #@..#..$#
    ###.#.###
    #$..#...#
    #.###.#.#
    #.....#$#
    #########
""")


def click(board, cell):
    me = board.index("@")
    x, y = cell % board.width, cell // board.width
    my_x, my_y = me % board.width, me // board.width
    if abs(x - my_x) + abs(y - my_y) != 1 or board[cell] == "#":
        return None
    return board.put(me, ".").put(cell, "@")


def result(board):
    if board.count("$") == 0:
        return Solved("All coins found")
