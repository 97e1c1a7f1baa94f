"""My game: take turns to place a mark. Three in a row wins."""

# With --polished, that line is the page's title and its help.

from golf import Board, Draw, Look, Win

# Any constant can be changed for one build, as in --set WIDTH=4.
WIDTH = 3
HEIGHT = 3
LINE = 3

# Everything that a cell can hold, and how each is shown. Emoji line up in any browser.
GLYPHS = "_XO"
LABELS = {"_": "🔲", "X": "❌", "O": "⭕"}

# The turn passes after each click. Leave PLAYERS out for a puzzle.
PLAYERS = "XO"
SHOW_TURN = True

# Optional. Pages without CSS ignore it.
FONT_SIZE = "9vh"

# Optional. With --polished, the colour of each glyph's tile.
LOOK = Look(tiles={"X": "#fdd", "O": "#def"})

# Or draw the board: Board.parse("X__/_O_/___").
START = Board.filled("_", width=WIDTH, height=HEIGHT)


def click(board: Board, cell: int) -> Board | None:
    """The board after a click, or None where the cell is no move.

    Cells are numbered row by row from the top left. A board never changes: put, swap and drop
    return a new one. board.neighbours(cell) lists the cells beside a cell.
    """
    if board[cell] != "_":
        return None
    return board.put(cell, board.player)


def result(board: Board) -> Win | Draw | None:
    """How the game has ended, or None while it goes on. A puzzle returns Solved()."""
    for player in PLAYERS:
        if board.has_line(player, LINE):
            return Win(player)
    return None if "_" in board else Draw()
