"""Silver dollar: click a gap to slide the next coin left into it. The last player to move wins."""

from golf import Board, Win

GLYPHS = "_$"
PLAYERS = "AB"
START = Board.parse("__$_$___$__$")


def click(board, cell):
    coins = [spot for spot in range(cell, len(board)) if board[spot] == "$"]
    return board.swap(cell, coins[0]) if coins and board[cell] == "_" else None


def result(board):
    return None if "_$" in str(board) else Win(board.opponent)
