"""Clearing: click a group of two or more alike to remove it. Clear the board."""

from golf import Board, Solved

GLYPHS = "RGB."
START = Board.parse("RRGGBB/RBBGRB/GGBRRG/BGRRGG/BBGGBB")


def group(board, cell):
    found = {cell}
    todo = [cell]
    while todo:
        for n in board.neighbours(todo.pop()):
            if n not in found and board[n] == board[cell]:
                found.add(n)
                todo.append(n)
    return found


def click(board, cell):
    cells = group(board, cell)
    if board[cell] == "." or len(cells) < 2:
        return None
    for c in cells:
        board = board.put(c, ".")
    return board


def result(board):
    return Solved() if all(g == "." for g in board) else None
