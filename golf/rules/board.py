"""The immutable grid that rules files work on."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from textwrap import dedent

from golf.rules.glyphs import split_glyphs

MAX_CELLS = 4096


class Board:
    """A grid of glyphs. Cells are numbered row by row from the top left."""

    __slots__ = ("_cells", "_keeps_turn", "_players", "_width")

    def __init__(
        self,
        cells: tuple[str, ...],
        width: int,
        players: tuple[str, ...] = (),
        keeps_turn: bool = False,
    ) -> None:
        """Rules use `filled` or `parse`. `players` is the order of play from this turn on."""
        self._cells = cells
        self._width = width
        self._players = players
        self._keeps_turn = keeps_turn

    @classmethod
    def filled(cls, glyph: str, width: int, height: int) -> Board:
        _check_size(width, height)
        return cls((glyph,) * (width * height), width)

    @classmethod
    def parse(cls, text: str, pad: str | None = None) -> Board:
        """Rows are split at `/` or a line end. An indented block of text is unindented.

        `pad` is a glyph that fills up short rows.
        """
        text = text.replace("\r\n", "\n")
        if text.startswith("\n"):
            text = dedent(text)
        rows = [split_glyphs(row) for row in re.split("[/\n]", text.strip("\n"))]
        if pad is not None:
            if not (isinstance(pad, str) and len(split_glyphs(pad)) == 1):
                raise ValueError(f'pad is one glyph, such as " ", not {pad!r:.80}')
            longest = max(map(len, rows))
            rows = [row + (pad,) * (longest - len(row)) for row in rows]
        width = len(rows[0])
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise ValueError(
                    f"ragged rows: row {number} has {len(row)} cells and row 1 has {width}; "
                    f"make every row the same length, spaces included ({''.join(rows[0])!r:.80} "
                    f"and {''.join(row)!r:.80})"
                )
        _check_size(width, len(rows))
        return cls(tuple(glyph for row in rows for glyph in row), width)

    @property
    def width(self) -> int:
        return self._width

    @property
    def height(self) -> int:
        return len(self._cells) // self._width

    @property
    def player(self) -> str:
        """The mark whose turn it is."""
        return self._order_of_play()[0]

    @property
    def opponent(self) -> str:
        """The mark whose turn comes before this one."""
        return self._order_of_play()[-1]

    def count(self, glyph: str) -> int:
        return self._cells.count(glyph)

    def index(self, glyph: str) -> int:
        """The first cell that shows the glyph."""
        if glyph not in self._cells:
            raise ValueError(f"{glyph!r} is not on the board")
        return self._cells.index(glyph)

    def neighbours(self, cell: int, diagonal: bool = False) -> list[int]:
        """The four cells around this one, or the eight, that are on the board, in reading order."""
        return list(_neighbours(self._width, len(self._cells), diagonal)[cell])

    def has_line(self, glyph: str, length: int) -> bool:
        """Whether the glyph runs for `length` cells in a row, a column or a diagonal."""
        if length < 1:
            raise ValueError(f"a line needs a length of 1 or more, not {length}")
        cells, run = self._cells, (glyph,) * length
        if cells.count(glyph) < length:
            return False
        return run in map(cells.__getitem__, _lines(self._width, self.height, length))

    def put(self, cell: int, glyph: str) -> Board:
        cells = list(self._cells)
        try:
            cells[cell] = glyph
        except IndexError:
            raise self._off_the_board(cell) from None
        return Board(tuple(cells), self._width, self._players, self._keeps_turn)

    def swap(self, first: int, second: int) -> Board:
        return self.put(first, self[second]).put(second, self[first])

    def drop(self, cell: int, glyph: str) -> Board:
        """Put a glyph that falls from `cell` for as long as the cell below looks like `cell`."""
        empty = self[cell]
        cell %= len(self)
        while cell + self._width < len(self) and self[cell + self._width] == empty:
            cell += self._width
        return self.put(cell, glyph)

    def keep_turn(self) -> Board:
        """Returned from `click`, this board lets the same player move again."""
        return Board(self._cells, self._width, self._players, keeps_turn=True)

    def with_players(self, players: Sequence[str]) -> Board:
        """For calling rules by hand: the board with this order of play, the first to move."""
        marks = split_glyphs(players) if isinstance(players, str) else tuple(players)
        return Board(self._cells, self._width, marks)

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, cell: int) -> str:
        try:
            return self._cells[cell]
        except IndexError:
            raise self._off_the_board(cell) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._cells)

    def __contains__(self, glyph: object) -> bool:
        return glyph in self._cells

    def __eq__(self, other: object) -> bool:
        """Turns count only where both boards have one, so that `board == GOAL` works."""
        if not isinstance(other, Board):
            return NotImplemented
        same_turn = self._players == other._players or not (self._players and other._players)
        return same_turn and (self._cells, self._width) == (other._cells, other._width)

    def __hash__(self) -> int:
        return hash(self._cells)

    def __str__(self) -> str:
        starts = range(0, len(self), self._width)
        return "/".join("".join(map(str, self._cells[at : at + self._width])) for at in starts)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _order_of_play(self) -> tuple[str, ...]:
        if not self._players:
            raise ValueError(
                "this board has no turn: define PLAYERS, and ask the board that click() or "
                'result() was given. To call them yourself, pass board.with_players("XO")'
            )
        return self._players

    def _off_the_board(self, cell: int) -> IndexError:
        return IndexError(f"cell {cell} is off the board, whose cells are 0 to {len(self) - 1}")


def _check_size(width: int, height: int) -> None:
    if not (isinstance(width, int) and isinstance(height, int) and width > 0 < height):
        raise ValueError(
            f"a board needs a whole width and height above 0, not {width!r}×{height!r}"
        )
    if width * height > MAX_CELLS:
        raise ValueError(f"a board may have {MAX_CELLS:,} cells, and {width}×{height} has more")


@cache
def _neighbours(width: int, size: int, diagonal: bool) -> list[tuple[int, ...]]:
    steps = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
    return [
        tuple(
            cell + down * width + across
            for down, across in steps
            if diagonal or not (down and across)
            if 0 <= cell + down * width < size and 0 <= cell % width + across < width
        )
        for cell in range(size)
    ]


@cache
def _lines(width: int, height: int, length: int) -> list[slice]:
    reach = length - 1
    return [
        slice(start, start + step * reach + 1, step or 1)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        for step in [down * width + across]
        for start in range(width * (height - down * reach))
        if 0 <= start % width + across * reach < width
    ]
