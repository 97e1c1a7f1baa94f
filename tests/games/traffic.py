"""Traffic lights: step a cell from green to amber to red. Three alike in a row win."""

from golf import Board, Win

GLYPHS = "⬜🟢🟡🔴"
PLAYERS = ["Ann", "Bo"]
SHOW_TURN = True
START = Board.filled("⬜", width=4, height=3)
NEXT = {"⬜": "🟢", "🟢": "🟡", "🟡": "🔴"}


def click(board, cell):
    if board[cell] not in NEXT:
        return None
    return board.put(cell, NEXT[board[cell]])


def result(board):
    if any(board.has_line(colour, 3) for colour in GLYPHS[1:]):
        return Win(board.opponent)
    return None
