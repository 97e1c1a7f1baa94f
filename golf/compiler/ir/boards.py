"""The board's vocabulary, before an encoding is chosen. A cell holds its glyph's index."""

from collections.abc import Sequence
from typing import NamedTuple

from golf.compiler.ir.arithmetic import within
from golf.compiler.ir.logic import cond, eq, table
from golf.compiler.ir.node import BOOLEAN, FALSE, TRUE, Node, Type, make, operation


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


class Stencil(NamedTuple):
    """A click that changes a fixed set of cells, each by its own glyph alone."""

    reach: tuple[frozenset[int] | None, ...]
    """For each cell, the cells that a click on it changes; None if it is never clicked."""
    change: tuple[int, ...]
    """What each glyph becomes."""


def _on_board(board: Node, cell: Node) -> Node:
    return within(cell, (0, board.type.longest - 1))


@operation("board")
def constant_board(value: tuple[Grid, tuple[int, ...]]) -> Node:
    return make("board", value[0].type, value=value)


def board_of(grid: Grid, cells: Sequence[int]) -> Node:
    return constant_board((grid, tuple(cells)))


@operation("get")
def get(board: Node, cell: Node) -> Node:
    cell = _on_board(board, cell)
    if board.op == "board":
        return table(cell, dict(enumerate(board.value[1])))
    if board.op == "put" and (same := eq(board.args[1], cell)).is_const:
        return board.args[2] if same is TRUE else get(board.args[0], cell)
    return make("get", board.type.element(), board, cell)


def get_through(board: Node, cell: Node) -> Node:
    """Like `get`, but in terms of the board that the puts were made on."""
    if board.op == "put":
        return cond(eq(board.args[1], cell), board.args[2], get_through(board.args[0], cell))
    return get(board, cell)


@operation("put")
def put(board: Node, cell: Node, glyph: Node) -> Node:
    glyph = within(glyph, (board.lo, board.hi))
    return make("put", board.type, board, _on_board(board, cell), glyph, risky=True)


@operation("sweep")
def sweep(board: Node, cell: Node, value: Stencil) -> Node:
    return make("sweep", board.type, board, cell, value=value)


@operation("has")
def has(board: Node, glyph: Node) -> Node:
    return make("has", BOOLEAN, board, glyph)


@operation("count")
def count(board: Node, glyph: Node) -> Node:
    return make("count", Type(0, board.type.longest), board, glyph)


@operation("find")
def find(board: Node, glyph: Node) -> Node:
    return make("find", Type(0, board.type.longest - 1), board, glyph)


@operation("line")
def line(board: Node, *glyphs: Node, value: int) -> Node:
    """Whether one of the glyphs runs for `value` cells."""
    return make("line", BOOLEAN, board, *glyphs, value=value) if glyphs else FALSE


@operation("same")
def same(board: Node, other: Node) -> Node:
    return TRUE if board is other else make("same", BOOLEAN, board, other)


@operation("landing")
def landing(board: Node, cell: Node) -> Node:
    """Where a glyph dropped at the cell comes to rest."""
    return make("landing", Type(0, board.type.longest - 1), board, _on_board(board, cell))


@operation("neighbours")
def neighbours(cell: Node, value: Grid) -> Node:
    cell = within(cell, (0, value.size - 1))
    return make("neighbours", Type(0, value.size - 1).listed(0, 4), cell, value=value)


@operation("adjacent")
def adjacent(cell: Node, other: Node, value: Grid) -> Node:
    cells = (within(each, (0, value.size - 1)) for each in (cell, other))
    return make("adjacent", BOOLEAN, *cells, value=value)


def beside(grid: Grid, cell: int, other: int) -> bool:
    (row, column), (other_row, other_column) = divmod(cell, grid.width), divmod(other, grid.width)
    return abs(row - other_row) + abs(column - other_column) == 1
