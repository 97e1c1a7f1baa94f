"""What every encoding of a board shares: the board's vocabulary in terms of `get` and `put`."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count, permutations
from typing import assert_never

from golf.compiler.choices import Choice, Choices, Inapplicable, TooMuchWork, flag
from golf.compiler.encodings.encoding import Encoding, Encodings, Lower, Stored
from golf.compiler.encodings.layout import CellAt, Layout, pick_layout
from golf.compiler.encodings.relations import Formula, Pairs, tests_for
from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import absolute, add, div, mod, mul, scaled, sub
from golf.compiler.ir.boards import Grid, Stencil
from golf.compiler.ir.logic import Facts, all_of, eq, le, lt, negate, table
from golf.compiler.ir.loops import repeat
from golf.compiler.ir.node import ONE, Node, Rebuild, Type, const, substitute, var
from golf.compiler.program import BOARD, Program

# A code is what is stored for a glyph. Which glyph gets which code is itself worth bytes.
CODES: Choice[tuple[int, ...]] = Choice("codes")
BESIDE = Choice("test for being beside", tuple(Formula))
NEIGHBOURS_BY_OFFSET = flag("neighbours by offset")
_LARGEST_RELATION_BOARD = 130
_MOST_LOWERED = 8000


class BoardEncoding(Encoding):
    """Methods take lowered boards, positions (see `Layout`) and codes."""

    def __init__(self, layout: Layout, codes: Sequence[int], choices: Choices) -> None:
        self.layout, self.grid, self.codes, self.choices = layout, layout.grid, codes, choices
        self.value = self.variable = var(BOARD, self.held())

    @classmethod
    def suits(cls, field: str, program: Program, held: Encodings) -> bool:
        return field == BOARD

    @classmethod
    def pick(cls, field: str, program: Program, held: Encodings, choices: Choices) -> Encodings:
        layout = pick_layout(program.grid, choices)
        return {**held, field: cls(layout, pick_codes(program.grid, choices), choices)}

    def write(self, stored: Stored, old: Node, new: Node, lower: Lower) -> Stored:
        return {**stored, BOARD: lower(new)}

    @abstractmethod
    def held(self) -> Type:
        """The type of what JavaScript holds."""

    @abstractmethod
    def constant(self, cells: Sequence[int]) -> Node:
        """A board from its glyph indexes."""

    @abstractmethod
    def get(self, board: Node, position: Node) -> Node: ...

    @abstractmethod
    def put(self, board: Node, position: Node, code: Node, old: Node | None) -> Node:
        """`old` is the code that is there, if it is known."""

    @abstractmethod
    def sweep(self, board: Node, position: Node, stencil: Stencil) -> Node: ...

    def lower(self, node: Node, bindings: Mapping[Node, Node], known: Facts | None = None) -> Node:
        """The node without board operations. `known` holds wherever it is evaluated."""
        facts, visits = known or {}, count()

        def lower_boards(old: Node, new: Rebuild) -> Node | None:
            if next(visits) > _MOST_LOWERED:
                raise TooMuchWork
            if old in facts:
                return facts[old]
            return self._lowered(old, new, facts) if isinstance(old, boards.BoardWord) else None

        def expand_cells(old: Node, new: Rebuild) -> Node | None:
            return self.layout.expanded(new(old.position)) if isinstance(old, CellAt) else None

        return substitute(substitute(node, bindings, lower_boards), {}, expand_cells)

    def code(self, glyph: Node) -> Node:
        return table(glyph, dict(enumerate(self.codes)))

    def glyph(self, code: Node) -> Node:
        return table(code, {stored: glyph for glyph, stored in enumerate(self.codes)})

    def glyphs(self, board: Node) -> Node:
        return lists.mapped(self._cells(), lambda cell: self.glyph(self._at(board, cell)))

    def from_glyphs(self, glyphs: Node) -> Node:
        raise Inapplicable

    def has(self, board: Node, code: Node) -> Node:
        return lists.some(self._cells(), lambda cell: eq(self._at(board, cell), code))

    def count(self, board: Node, code: Node) -> Node:
        return lists.total(self._cells(), lambda cell: eq(self._at(board, cell), code))

    def find(self, board: Node, code: Node) -> Node:
        """A cell, not a position."""
        return lists.first(self._cells(), lambda cell: eq(self._at(board, cell), code))

    def same(self, board: Node, other: Node) -> Node:
        return negate(
            lists.some(self._cells(), lambda c: sub(self._at(board, c), self._at(other, c)))
        )

    def line(self, board: Node, codes: Sequence[Node], length: int) -> Node:
        width, reach = self.grid.width, length - 1

        def runs(code: Node, start: Node, direction: Node) -> Node:
            across = table(direction, {0: 1, 1: 0, 2: 1, 3: -1})
            step = table(direction, {0: 1, 1: width, 2: width + 1, 3: width - 1})
            last_column = add(mod(start, const(width)), scaled(across, reach))
            fits = lt(add(start, scaled(step, reach)), const(self.grid.size))

            def differs(n: Node) -> Node:
                return sub(self._at(board, add(start, mul(n, step))), code)

            unbroken = negate(lists.some(lists.indexes(const(length)), differs))
            return all_of(lists.contains(lists.indexes(const(width)), last_column), fits, unbroken)

        def has_run(code: Node) -> Node:
            directions = lists.indexes(const(4))
            return lists.some(
                self._cells(), lambda c: lists.some(directions, lambda d: runs(code, c, d))
            )

        return lists.some(lists.items(*codes), has_run)

    def holds(self, board: Node, position: Node, code: Node) -> Node:
        """Whether a position, which may lie past the last row, has the code."""
        lo, hi = self.layout.type.bounds
        inside = le(const(lo), position) if self.layout.backwards else le(position, const(hi))
        return all_of(inside, eq(self.get(board, position), code))

    def relation(self, choice: Choice[Formula], pairs: Pairs, a: Node, b: Node) -> Node:
        tests = tests_for(self.layout, pairs)
        return tests[self.choices.pick(choice, list(tests))](a, b)

    def _cells(self) -> Node:
        return lists.indexes(const(self.grid.size))

    def _at(self, board: Node, cell: Node) -> Node:
        return self.get(board, self.layout.position(cell))

    def _lowered(self, word: boards.BoardWord, new: Rebuild, known: Facts) -> Node:
        def position(cell: Node) -> Node:
            return self.layout.position(new(cell))

        def code(glyph: Node) -> Node:
            return self.code(new(glyph))

        match word:
            case boards.FixedBoard(_, cells):
                return self.constant(cells)
            case boards.Get(board, cell):
                return self.glyph(self.get(new(board), position(cell)))
            case boards.Put(board, cell, glyph):
                old = self._known_code(board, cell, known)
                return self.put(new(board), position(cell), code(glyph), old)
            case boards.Sweep(board, cell, stencil):
                return self.sweep(new(board), position(cell), stencil)
            case boards.Has(board, glyph):
                return self.has(new(board), code(glyph))
            case boards.Count(board, glyph):
                return self.count(new(board), code(glyph))
            case boards.Find(board, glyph):
                return self.find(new(board), code(glyph))
            case boards.Line(board, wanted, length):
                return self.line(new(board), list(map(code, wanted)), length)
            case boards.Same(board, other):
                return self.same(new(board), new(other))
            case boards.Landing(board, cell):
                empty = self._known_code(board, cell, known) or self.get(new(board), position(cell))
                return self.layout.cell(self._landing(new(board), position(cell), empty))
            case boards.Adjacent(cell, other):
                return self._adjacent(new(cell), new(other))
            case boards.Neighbours(cell):
                return self._neighbours(new(cell))
            case boards.Glyphs(board):
                return self.glyphs(new(board))
            case boards.FromGlyphs(listed):
                return self.from_glyphs(new(listed))
        assert_never(word)

    def _known_code(self, board: Node, cell: Node, known: Facts) -> Node | None:
        if isinstance(cell, boards.Landing) and cell.board is board:
            cell = cell.cell
        glyph = known.get(boards.get(board, cell))
        return None if glyph is None else self.code(glyph)

    def _landing(self, board: Node, position: Node, empty: Node) -> Node:
        def fall(carried: list[Node]) -> list[Node]:
            below = scaled(carried[0], 1, self.layout.step * self.layout.stride)
            return [below, self.holds(board, below, empty)]

        return repeat([position], fall, most_rounds=self.grid.height)[0]

    def _adjacent(self, cell: Node, other: Node) -> Node:
        pairs = _beside(self.layout) if self.grid.size <= _LARGEST_RELATION_BOARD else None
        if pairs and tests_for(self.layout, pairs):
            return self.relation(BESIDE, pairs, *map(self.layout.position, (cell, other)))
        width = const(self.grid.width)
        rows, columns = (
            absolute(sub(part(cell, width), part(other, width))) for part in (div, mod)
        )
        return eq(add(rows, columns), ONE)

    def _neighbours(self, cell: Node) -> Node:
        candidates, width = self._cells(), self.grid.width
        if width > 1 and self.choices.pick(NEIGHBOURS_BY_OFFSET):
            near = lists.mapped(lists.constants([-width, -1, 1, width]), lambda d: add(cell, d))
            candidates = lists.filtered(near, lambda other: lists.contains(self._cells(), other))
        return lists.filtered(candidates, lambda other: self._adjacent(cell, other))


def board_encoding(held: Encodings) -> BoardEncoding:
    board = held[BOARD]
    assert isinstance(board, BoardEncoding)
    return board


def pick_codes(grid: Grid, choices: Choices) -> tuple[int, ...]:
    """Every order of a few glyphs; for more, each in turn gets the code 0."""
    plain = range(grid.glyphs)
    if grid.glyphs <= 3:
        return choices.pick(CODES, list(permutations(plain)))
    swaps = [tuple({0: other, other: 0}.get(g, g) for g in plain) for other in plain[:8]]
    return choices.pick(CODES, [*swaps, tuple(plain[::-1])])


@cache
def _beside(layout: Layout) -> Pairs:
    places = list(enumerate(layout.positions))
    return frozenset(((p, q), layout.grid.beside(a, b)) for a, p in places for b, q in places)
