"""Pawn race: click the square that a pawn steps to. Reach the far row to win."""

from golf import Board, Win

SIZE = 5
GLYPHS = ".wb"
PLAYERS = "wb"
SHOW_TURN = True
START = Board.parse("bbbbb/...../...../...../wwwww")


def click(board, cell):
    row, col = divmod(cell, SIZE)
    back = row + 1 if board.player == "w" else row - 1
    if not 0 <= back < SIZE or board[cell] == board.player:
        return None
    columns = [col] if board[cell] == "." else [col - 1, col + 1]
    for c in columns:
        if 0 <= c < SIZE and board[back * SIZE + c] == board.player:
            return board.put(back * SIZE + c, ".").put(cell, board.player)
    return None


def result(board):
    if any(board[c] == "w" for c in range(SIZE)):
        return Win("w")
    if any(board[len(board) - 1 - c] == "b" for c in range(SIZE)):
        return Win("b")
    return None
