"""Islands: take turns to raise land. Whoever first makes an island of five or more loses."""

from golf import Board, Win

GLYPHS = "~#"
PLAYERS = ("Red", "Blue")
SHOW_TURN = True
START = Board.filled("~", 5, 4)


def click(board, cell):
    return board.put(cell, "#") if board[cell] == "~" else None


def island(board, first):
    found, edge = {first}, {first}
    while edge:
        edge = {n for cell in edge for n in board.neighbours(cell) if board[n] == "#"} - found
        found |= edge
    return found


def result(board):
    land = [cell for cell in range(len(board)) if board[cell] == "#"]
    if any(len(island(board, cell)) >= 5 for cell in land):
        return Win(board.player)
