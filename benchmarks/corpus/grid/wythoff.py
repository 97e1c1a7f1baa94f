"""Corner the queen: move her left, down or diagonally. Whoever reaches the corner wins."""

from golf import Board, Win

GLYPHS = ".Q"
PLAYERS = ["Left", "Right"]
SHOW_TURN = True
START = Board.filled(".", width=8, height=8).put(6, "Q")


def click(board, cell):
    queen = board.index("Q")
    left = queen % 8 - cell % 8
    down = cell // 8 - queen // 8
    if left < 0 or down < 0 or cell == queen:
        return None
    if left == 0 or down == 0 or left == down:
        return board.swap(queen, cell)


def result(board):
    if board[56] == "Q":
        return Win(board.opponent)
