"""Loading rules that a test has written."""

from golf.rules.load import load_game


def rules_from(folder, text, **settings):
    (folder / "game.py").write_text(text, "utf-8")
    return load_game(folder / "game.py", settings)


TICTACTOE_AS_SCREENS = """from golf import Board, Draw, Grid, Turn, Win
PLAYERS = "XO"
START = (Board.filled("_", 3, 3), "X")
def click(board, player, cell):
    if board[cell] == "_":
        return board.put(cell, player), "O" if player == "X" else "X"
def screen(state):
    board, player = state
    for mark in PLAYERS:
        if board.has_line(mark, 3):
            return [Grid(board), Win(mark)]
    if "_" not in board:
        return [Grid(board), Draw()]
    return [Grid(board, lambda cell: click(board, player, cell)), Turn(player)]
"""
