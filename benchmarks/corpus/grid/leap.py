"""Leapfrog: click a frog, and it hops right over one frog, which is taken. Leave just one."""

from golf import Board, Lost, Solved

GLYPHS = ("🐸", "🌊")
FROG, WATER = GLYPHS
START = Board.parse("🌊🐸🐸🌊🐸🌊🐸🌊🐸🐸🌊")


def hop(board, cell):
    for step in (1, -1):
        over, to = cell + step, cell + 2 * step
        if to in range(len(board)) and (board[cell], board[over], board[to]) == (FROG, FROG, WATER):
            return over, to
    return None


def click(board, cell):
    if not (found := hop(board, cell)):
        return None
    over, to = found
    return board.swap(cell, to).put(over, WATER)


def result(board):
    frogs = board.count(FROG)
    if frogs == 1:
        return Solved()
    if all(hop(board, cell) is None for cell in range(len(board))):
        return Lost("No more hops")
