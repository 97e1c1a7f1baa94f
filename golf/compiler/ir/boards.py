"""The board's vocabulary, before an encoding is chosen. A cell holds its glyph's index."""

from collections.abc import Sequence
from typing import NamedTuple

from golf.compiler.ir.arithmetic import within
from golf.compiler.ir.lists import Region, contains, indexes
from golf.compiler.ir.logic import all_of, eq, table
from golf.compiler.ir.node import (
    FALSE,
    TRUE,
    Const,
    Node,
    Predicate,
    Rebuild,
    Scalar,
    Type,
    builds,
    const,
)

# From one cell to another: down and across.
Direction = tuple[int, int]
# Each is the steps from its first cell to all of its cells, in reading order.
Shapes = tuple[tuple[Direction, ...], ...]

BESIDE = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND = tuple((down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across)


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

    @property
    def cells(self) -> Node:
        """The list of every cell's number."""
        return indexes(const(self.size))

    def step(self, cell: int, other: int) -> Direction:
        return other // self.width - cell // self.width, other % self.width - cell % self.width

    def around(self, cell: int, steps: Sequence[Direction]) -> tuple[int, ...]:
        """The cells at these steps from one, as far as they are on the board."""
        row, column = divmod(cell, self.width)
        return tuple(
            cell + down * self.width + across
            for down, across in steps
            if 0 <= row + down < self.height and 0 <= column + across < self.width
        )

    def steps_of(self, rows: Sequence[Sequence[int] | None]) -> tuple[Direction, ...] | None:
        """The steps for which `around` gives these rows, one for each cell."""
        found = [[self.step(cell, other) for other in row or ()] for cell, row in enumerate(rows)]
        for steps in (max(found, key=len), sorted({step for row in found for step in row})):
            fits = all(row == [*self.around(cell, steps)] for cell, row in enumerate(rows))
            if steps and fits and len(rows) == self.size:
                return tuple(steps)
        return None

    def placed(self, shapes: Shapes) -> list[tuple[int, ...]]:
        """The cells of each shape, wherever it fits."""
        found = ((self.around(cell, shape), shape) for shape in shapes for cell in range(self.size))
        return [cells for cells, shape in found if len(cells) == len(shape)]


def straight(length: int) -> Shapes:
    """A row, a column and the two diagonals."""
    steps = (0, 1), (1, -1), (1, 0), (1, 1)
    return tuple(
        dict.fromkeys(
            tuple((down * n, across * n) for n in range(length)) for down, across in steps
        )
    )


class Stencil(NamedTuple):
    """A click that changes a fixed set of cells, each by its own glyph alone."""

    reach: tuple[frozenset[int] | None, ...]
    """For each cell, the cells that a click on it changes; None if it is never clicked."""
    changes: tuple[tuple[int, ...], ...]
    """What each glyph becomes, for each turn or for all."""
    is_written_over: bool = False
    """Whether it does not matter what becomes of the clicked cell."""


def _on_board(board: Node, cell: Node) -> Node:
    return within(cell, (0, board.type.longest - 1))


class ConstantBoard(Node):
    grid: Grid
    cells: tuple[int, ...]

    def infer(self) -> Type:
        return self.grid.type

    def rebuilt(self, new: Rebuild) -> Node:
        return self


def board_of(grid: Grid, cells: Sequence[int]) -> Node:
    return ConstantBoard(grid, tuple(cells))


class Get(Node):
    board: Node
    cell: Node

    def infer(self) -> Type:
        return self.board.type.element()

    def implied(self, value: Node) -> Sequence[Node]:
        """A glyph that is in a cell is on the board."""
        return [has(self.board, value)]


@builds(Get)
def get(board: Node, cell: Node) -> Node:
    cell = _on_board(board, cell)
    if isinstance(board, ConstantBoard):
        return table(cell, dict(enumerate(board.cells)))
    if isinstance(board, Put) and isinstance(same := eq(board.cell, cell), Const):
        return board.glyph if same is TRUE else get(board.board, cell)
    return Get(board, cell)


class Peek(Node):
    """The glyph at a position of some layout, or one more than the last if no cell is there."""

    board: Node
    position: Node

    def infer(self) -> Type:
        return Type(0, self.board.hi + 1)


class Put(Node):
    board: Node
    cell: Node
    glyph: Node

    def infer(self) -> Type:
        return self.board.type

    def may_throw(self) -> bool:
        return True


@builds(Put)
def put(board: Node, cell: Node, glyph: Node) -> Node:
    return Put(board, _on_board(board, cell), within(glyph, board.type.bounds))


class Sweep(Node):
    """The board after a click that is a `Stencil`."""

    board: Node
    cell: Node
    turn: Node
    stencil: Stencil

    def infer(self) -> Type:
        return self.board.type


class GlyphQuestion(Node):
    board: Node
    glyph: Node


class Has(GlyphQuestion, Predicate):
    """Whether any cell holds the glyph."""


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


class Line(Predicate):
    """Whether one of the glyphs fills one of the shapes, somewhere."""

    board: Node
    glyphs: tuple[Node, ...]
    shapes: Shapes


@builds(Line)
def line(board: Node, glyphs: Sequence[Node], shapes: Shapes) -> Node:
    return Line(board, tuple(glyphs), shapes) if glyphs else FALSE


class Pattern(Predicate):
    """Whether one of the shapes fits somewhere, with each of its cells holding what it should."""

    board: Node
    shapes: Shapes
    wanted: tuple[tuple[frozenset[int], ...], ...]
    """For each cell of each shape, the glyphs that will do."""


class Same(Predicate):
    board: Node
    other: Node


@builds(Same)
def same(board: Node, other: Node) -> Node:
    return TRUE if board is other else Same(board, other)


class Landing(Node):
    """Where a glyph dropped at the cell comes to rest."""

    board: Node
    cell: Node

    def infer(self) -> Type:
        return Type(0, self.board.type.longest - 1)


@builds(Landing)
def landing(board: Node, cell: Node) -> Node:
    return Landing(board, _on_board(board, cell))


class Neighbours(Region):
    cell: Node
    grid: Grid
    steps: tuple[Direction, ...]

    def infer(self) -> Type:
        return Type(0, self.grid.size - 1).listed(0, len(self.steps))

    def has(self, number: Node) -> Node:
        is_beside = adjacent(self.cell, number, self.grid, self.steps)
        return all_of(contains(self.grid.cells, number), is_beside)


@builds(Neighbours)
def neighbours(cell: Node, grid: Grid, steps: tuple[Direction, ...] = BESIDE) -> Node:
    return Neighbours(within(cell, (0, grid.size - 1)), grid, steps)


class Adjacent(Scalar, Predicate):
    """Whether the other is among the cell's `Neighbours`."""

    cell: Node
    other: Node
    grid: Grid
    steps: tuple[Direction, ...]

    def compute(self, *args: int) -> int:
        return int(self.grid.step(*args) in self.steps)


@builds(Adjacent)
def adjacent(cell: Node, other: Node, grid: Grid, steps: tuple[Direction, ...] = BESIDE) -> Node:
    if isinstance(cell, Const) and isinstance(other, Const):
        return TRUE if grid.step(cell.value, other.value) in steps else FALSE
    cell, other = (within(each, (0, grid.size - 1)) for each in (cell, other))
    return Adjacent(cell, other, grid, steps)


class Glyphs(Node):
    """The board as a list of glyph indexes, in reading order."""

    board: Node

    def infer(self) -> Type:
        return self.board.type._replace(kind="list", loose=True)


class FromGlyphs(Node):
    """The inverse of `Glyphs`."""

    glyphs: Node
    grid: Grid

    def infer(self) -> Type:
        return self.grid.type


# An encoding turns each of these into other operations.
BoardWord = (
    ConstantBoard
    | Get
    | Peek
    | Put
    | Sweep
    | Has
    | Count
    | Find
    | Line
    | Pattern
    | Same
    | Landing
    | Neighbours
    | Adjacent
    | Glyphs
    | FromGlyphs
)
