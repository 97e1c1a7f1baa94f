"""Three men's morris: place three men each, then lift one and put it on any free point."""

from golf import Board, Win

GLYPHS = ".XO"
PLAYERS = "XO"
SHOW_TURN = True
START = Board.filled(".", 3, 3)


def click(board, cell):
    me = board.player
    if board.count(me) == 3:
        if board[cell] == me:
            return board.put(cell, ".").keep_turn()
        return None
    if board[cell] == ".":
        return board.put(cell, me)
    return None


def result(board):
    for player in PLAYERS:
        if board.has_line(player, 3):
            return Win(player)
    return None
