"""Reversi: trap a line of the other side's discs to turn them over."""

from golf import Board, Draw, Win

SIZE = 6
GLYPHS = ".XO"
PLAYERS = "XO"
DIRECTIONS = [(dr, dc) for dr in (-1, 0, 1) for dc in (-1, 0, 1) if dr or dc]
MIDDLE = SIZE // 2 * (SIZE + 1)
START = Board.filled(".", width=SIZE, height=SIZE)
START = START.put(MIDDLE, "O").put(MIDDLE - SIZE - 1, "O")
START = START.put(MIDDLE - 1, "X").put(MIDDLE - SIZE, "X")


def trapped(board, cell, player):
    found = []
    for dr, dc in DIRECTIONS:
        row, col = divmod(cell, SIZE)
        row, col, run = row + dr, col + dc, []
        while 0 <= row < SIZE and 0 <= col < SIZE and board[row * SIZE + col] != ".":
            if board[row * SIZE + col] == player:
                found.extend(run)
                break
            run.append(row * SIZE + col)
            row += dr
            col += dc
    return found


def click(board, cell):
    if board[cell] != ".":
        return None
    flips = trapped(board, cell, board.player)
    if not flips:
        return None
    for spot in [cell, *flips]:
        board = board.put(spot, board.player)
    return board


def result(board):
    if any(board[c] == "." and trapped(board, c, board.player) for c in range(len(board))):
        return None
    x, o = board.count("X"), board.count("O")
    return Draw() if x == o else Win("X" if x > o else "O")
