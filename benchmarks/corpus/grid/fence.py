"""Fence: wall up a square, and the sheep takes a step towards the edge. Shut it in."""

from golf import Board, Lost, Solved

GLYPHS = ".#S"
START = Board.parse(".#.#./...../#.S.#/...../.#.#.")


def on_edge(cell):
    return cell // 5 in (0, 4) or cell % 5 in (0, 4)


def ways_out(board):
    return [cell for cell in board.neighbours(board.index("S")) if board[cell] == "."]


def click(board, cell):
    if board[cell] != ".":
        return None
    board = board.put(cell, "#")
    ways = ways_out(board)
    if ways:
        board = board.swap(board.index("S"), ways[0])
    return board


def result(board):
    if on_edge(board.index("S")):
        return Lost("It got away")
    if not ways_out(board):
        return Solved("Penned")
