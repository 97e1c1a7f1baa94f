"""The board's vocabulary, before an encoding is chosen. A cell holds its glyph's index."""

from collections.abc import Sequence
from typing import NamedTuple

from golf.compiler.ir.arithmetic import within
from golf.compiler.ir.logic import eq, table
from golf.compiler.ir.node import BOOLEAN, FALSE, TRUE, Const, Node, Rebuild, Type


class Grid(NamedTuple):
    width: int
    height: int
    glyphs: int

    @property
    def size(self) -> int:
        return self.width * self.height

    @property
    def type(self) -> Type:
        return Type(0, self.glyphs - 1, "board", 1, self.size, self.size)

    def beside(self, cell: int, other: int) -> bool:
        row, column = divmod(cell, self.width)
        other_row, other_column = divmod(other, self.width)
        return abs(row - other_row) + abs(column - other_column) == 1


class Stencil(NamedTuple):
    """A click that changes a fixed set of cells, each by its own glyph alone."""

    reach: tuple[frozenset[int] | None, ...]
    """For each cell, the cells that a click on it changes; None if it is never clicked."""
    change: tuple[int, ...]
    """What each glyph becomes."""


def _on_board(board: Node, cell: Node) -> Node:
    return within(cell, (0, board.type.longest - 1))


class FixedBoard(Node):
    grid: Grid
    cells: tuple[int, ...]

    def infer(self) -> Type:
        return self.grid.type

    def rebuilt(self, new: Rebuild) -> Node:
        return self


def board_of(grid: Grid, cells: Sequence[int]) -> Node:
    return FixedBoard(grid, tuple(cells))


class Get(Node):
    board: Node
    cell: Node

    def infer(self) -> Type:
        return self.board.type.element()

    def rebuilt(self, new: Rebuild) -> Node:
        return get(new(self.board), new(self.cell))

    def implied(self, value: Node) -> Sequence[Node]:
        """A glyph that is in a cell is on the board."""
        return [has(self.board, value)]


def get(board: Node, cell: Node) -> Node:
    cell = _on_board(board, cell)
    if isinstance(board, FixedBoard):
        return table(cell, dict(enumerate(board.cells)))
    if isinstance(board, Put) and isinstance(same := eq(board.cell, cell), Const):
        return board.glyph if same is TRUE else get(board.board, cell)
    return Get(board, cell)


class Put(Node):
    board: Node
    cell: Node
    glyph: Node

    def infer(self) -> Type:
        return self.board.type

    def rebuilt(self, new: Rebuild) -> Node:
        return put(new(self.board), new(self.cell), new(self.glyph))

    def may_throw(self) -> bool:
        return True


def put(board: Node, cell: Node, glyph: Node) -> Node:
    return Put(board, _on_board(board, cell), within(glyph, board.type.bounds))


class Sweep(Node):
    """The board after a click that is a `Stencil`."""

    board: Node
    cell: Node
    stencil: Stencil

    def infer(self) -> Type:
        return self.board.type

    def rebuilt(self, new: Rebuild) -> Node:
        return Sweep(new(self.board), new(self.cell), self.stencil)


class GlyphQuestion(Node):
    board: Node
    glyph: Node

    def rebuilt(self, new: Rebuild) -> Node:
        return self.__class__(new(self.board), new(self.glyph))


class Has(GlyphQuestion):
    def infer(self) -> Type:
        return BOOLEAN


class Count(GlyphQuestion):
    def infer(self) -> Type:
        return Type(0, self.board.type.longest)


class Find(GlyphQuestion):
    """The first cell that holds the glyph. There is one."""

    def infer(self) -> Type:
        return Type(0, self.board.type.longest - 1)


def has(board: Node, glyph: Node) -> Node:
    return Has(board, glyph)


def count(board: Node, glyph: Node) -> Node:
    return Count(board, glyph)


def find(board: Node, glyph: Node) -> Node:
    return Find(board, glyph)


class Line(Node):
    """Whether one of the glyphs runs for `length` cells."""

    board: Node
    glyphs: tuple[Node, ...]
    length: int

    def infer(self) -> Type:
        return BOOLEAN

    def rebuilt(self, new: Rebuild) -> Node:
        return line(new(self.board), list(map(new, self.glyphs)), self.length)


def line(board: Node, glyphs: Sequence[Node], length: int) -> Node:
    return Line(board, tuple(glyphs), length) if glyphs else FALSE


class Same(Node):
    board: Node
    other: Node

    def infer(self) -> Type:
        return BOOLEAN

    def rebuilt(self, new: Rebuild) -> Node:
        return same(new(self.board), new(self.other))


def same(board: Node, other: Node) -> Node:
    return TRUE if board is other else Same(board, other)


class Landing(Node):
    """Where a glyph dropped at the cell comes to rest."""

    board: Node
    cell: Node

    def infer(self) -> Type:
        return Type(0, self.board.type.longest - 1)

    def rebuilt(self, new: Rebuild) -> Node:
        return landing(new(self.board), new(self.cell))


def landing(board: Node, cell: Node) -> Node:
    return Landing(board, _on_board(board, cell))


class Neighbours(Node):
    cell: Node
    grid: Grid

    def infer(self) -> Type:
        return Type(0, self.grid.size - 1).listed(0, 4)

    def rebuilt(self, new: Rebuild) -> Node:
        return neighbours(new(self.cell), self.grid)


def neighbours(cell: Node, grid: Grid) -> Node:
    return Neighbours(within(cell, (0, grid.size - 1)), grid)


class Adjacent(Node):
    cell: Node
    other: Node
    grid: Grid

    def infer(self) -> Type:
        return BOOLEAN

    def rebuilt(self, new: Rebuild) -> Node:
        return adjacent(new(self.cell), new(self.other), self.grid)


def adjacent(cell: Node, other: Node, grid: Grid) -> Node:
    return Adjacent(within(cell, (0, grid.size - 1)), within(other, (0, grid.size - 1)), grid)


class Glyphs(Node):
    """The board as a list of glyph indexes, in reading order."""

    board: Node

    def infer(self) -> Type:
        return self.board.type._replace(kind="list", loose=True)

    def rebuilt(self, new: Rebuild) -> Node:
        return Glyphs(new(self.board))


class FromGlyphs(Node):
    """The inverse of `Glyphs`."""

    glyphs: Node
    grid: Grid

    def infer(self) -> Type:
        return self.grid.type

    def rebuilt(self, new: Rebuild) -> Node:
        return FromGlyphs(new(self.glyphs), self.grid)


# An encoding turns each of these into other operations.
BoardWord = (
    FixedBoard
    | Get
    | Put
    | Sweep
    | Has
    | Count
    | Find
    | Line
    | Same
    | Landing
    | Neighbours
    | Adjacent
    | Glyphs
    | FromGlyphs
)
