"""Checkers: click a piece, then where it goes."""

from golf import Board, Win

# r/b men, R/B kings, s/S a selected man/king
GLYPHS = "_rbRBsS"
PLAYERS = "rb"
SHOW_TURN = True
LABELS = {"r": "🔴", "b": "⚫", "R": "🟥", "B": "⬛", "s": "🟡", "S": "🟨"}
START = Board.parse("""
    _b_b_b_b
    b_b_b_b_
    _b_b_b_b
    ________
    ________
    r_r_r_r_
    _r_r_r_r
    r_r_r_r_
""")


def moves(board, cell, piece):
    """{target: captured cell or None}"""
    y, x = divmod(cell, 8)
    found = {}
    for dy in (-1, 1) if piece.isupper() else (-1,) if piece == "r" else (1,):
        for dx in (-1, 1):
            if 0 <= x + dx < 8 and 0 <= y + dy < 8:
                step = cell + dy * 8 + dx
                if board[step] == "_":
                    found[step] = None
                elif board[step].lower() == board.opponent:
                    on_board = 0 <= x + 2 * dx < 8 and 0 <= y + 2 * dy < 8
                    if on_board and board[2 * step - cell] == "_":
                        found[2 * step - cell] = step
    return found


def click(board, cell):
    selected = next((i for i, g in enumerate(board) if g in "sS"), None)
    if selected is None:
        if board[cell].lower() == board.player and moves(board, cell, board[cell]):
            return board.put(cell, "S" if board[cell].isupper() else "s").keep_turn()
        return None
    piece = board.player.upper() if board[selected] == "S" else board.player
    if cell == selected:
        return board.put(cell, piece).keep_turn()
    options = moves(board, selected, piece)
    if cell not in options:
        return None
    if cell // 8 in (0, 7):
        piece = piece.upper()
    board = board.put(selected, "_").put(cell, piece)
    if options[cell] is not None:
        board = board.put(options[cell], "_")
    return board


def result(board):
    if "s" in board or "S" in board:
        return None
    if not any(g.lower() == board.player and moves(board, i, g) for i, g in enumerate(board)):
        return Win(board.opponent)
    return None
