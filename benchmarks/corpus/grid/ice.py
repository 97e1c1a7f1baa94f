"""Ice: click beside the skater, who slides until a rock or the edge. Stop on the flag."""

from golf import Board, Solved

GLYPHS = ".O@F"
START = Board.parse("@...O../......./.O...../.....O./..O.F../O......")
W, H = START.width, START.height


def click(board, cell):
    start = board.index("@")
    if cell not in board.neighbours(start) or board[cell] == "O":
        return None
    dx, dy = cell % W - start % W, cell // W - start // W
    x, y = cell % W, cell // W
    while 0 <= x + dx < W and 0 <= y + dy < H and board[(y + dy) * W + x + dx] != "O":
        x += dx
        y += dy
    return board.put(start, ".").put(y * W + x, "@")


def result(board):
    return None if "F" in board else Solved()
