"""A board as bit fields of one 32-bit number. Needs every slot to fit in 31 bits."""

from collections.abc import Sequence
from functools import reduce

from golf.compiler.choices import Choices, flag, require
from golf.compiler.encodings.board import BoardEncoding, pick_codes
from golf.compiler.encodings.encoding import Encodings
from golf.compiler.encodings.layout import Layout, pick_layout
from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import (
    bit_and,
    bit_or,
    bit_xor,
    div,
    scaled,
    shl,
    shr,
    within,
    word,
)
from golf.compiler.ir.boards import Stencil, Sweep
from golf.compiler.ir.logic import eq, table, truth
from golf.compiler.ir.node import ZERO, Const, Node, Type, const, walk
from golf.compiler.program import Program

# A mask need not be cut to the board if the bits that are no cell's may hold anything.
SPILL = flag("spill over the edges")


class Bits(BoardEncoding):
    def __init__(
        self,
        layout: Layout,
        codes: Sequence[int],
        choices: Choices,
        spills: bool = False,
        keeps_spare_bits: bool = False,
    ) -> None:
        require(max(layout.positions) + layout.scale <= 31)
        self._spills, self.clean = spills, not (spills or keeps_spare_bits)
        self._field = (1 << layout.scale) - 1
        self._lowest_bits = sum(1 << position for position in layout.positions)
        super().__init__(layout, codes, choices)

    @classmethod
    def pick(cls, field: str, program: Program, held: Encodings, choices: Choices) -> Encodings:
        grid = program.grid
        layout = pick_layout(grid, choices, scale=max(grid.glyphs - 1, 1).bit_length())
        codes = pick_codes(grid, choices)
        sweeps = any(isinstance(node, Sweep) for node in walk(program.click.after[field]))
        spills = sweeps and choices.pick(SPILL, prefer=layout.guard)
        return {**held, field: cls(layout, codes, choices, spills)}

    def with_spare_bits_kept(self) -> "Bits":
        """For another field to live in."""
        return Bits(self.layout, self.codes, self.choices, keeps_spare_bits=True)

    def held(self) -> Type:
        if self.clean:
            return Type(0, (1 << max(self.layout.positions) + self.layout.scale) - 1)
        return Type(-(2**31), 2**31 - 1)

    def constant(self, cells: Sequence[int]) -> Node:
        fields = zip(cells, self.layout.positions, strict=True)
        return const(sum(self.codes[glyph] << position for glyph, position in fields))

    def get(self, board: Node, position: Node) -> Node:
        field = bit_and(shr(board, within(position, self.layout.type.bounds)), const(self._field))
        return within(field, (0, max(self.codes)))

    def put(self, board: Node, position: Node, code: Node, old: Node | None) -> Node:
        position = within(position, self.layout.type.bounds)
        change = shl(bit_xor(old or self.get(board, position), code), position)
        return within((bit_or if old is ZERO else bit_xor)(board, change), self.value.type.bounds)

    def sweep(self, board: Node, position: Node, stencil: Stencil) -> Node:
        """One mask for the whole move: the cells in reach are flipped, set or cleared together."""
        changes = {self.codes[old]: self.codes[new] for old, new in enumerate(stencil.change)}
        if len(flips := {old ^ new for old, new in changes.items()}) == 1:
            return word(bit_xor(board, self._mask(position, stencil, flips.pop())))
        require(set(changes.values()) in ({0}, {self._field}))
        mask = self._mask(position, stencil, self._field)
        return word(
            bit_or(board, mask) if any(changes.values()) else bit_and(board, scaled(mask, -1, -1))
        )

    def has(self, board: Node, code: Node) -> Node:
        if not isinstance(code, Const):
            return super().has(board, code)
        if self.clean and self.layout.scale == 1:
            return truth(board if code.value else bit_xor(board, const(self._lowest_bits)))
        return truth(self._cells_with(board, code.value))

    def same(self, board: Node, other: Node) -> Node:
        if self.clean:
            return eq(board, other)
        return eq(bit_and(bit_xor(board, other), const(self._lowest_bits * self._field)), ZERO)

    def line(self, board: Node, codes: Sequence[Node], length: int) -> Node:
        """A run is the board anded with itself shifted. The guard column stops it at the edge."""
        layout, stride = self.layout, self.layout.stride
        steps = [step * layout.scale for step in dict.fromkeys((1, stride - 1, stride, stride + 1))]
        wanted = set(lists.constant_members(lists.items(*codes)) or ())
        if not (layout.guard and max(steps) * (length - 1) < 32 and wanted):
            return super().line(board, codes, length)
        # If each mark is one bit and nothing else has any, the board is its own set of marks.
        one_hot = all(c & c - 1 == 0 for c in wanted) and set(self.codes) - wanted == {0}
        sets = (
            [board]
            if self.clean and one_hot
            else [self._cells_with(board, c) for c in sorted(wanted)]
        )

        def runs(marks: Node, step: Node) -> Node:
            return reduce(bit_and, [shr(marks, scaled(step, n)) for n in range(length)])

        return lists.some(
            lists.items(*sets), lambda m: lists.some(lists.constants(steps), lambda d: runs(m, d))
        )

    def _cells_with(self, board: Node, code: int) -> Node:
        """The lowest bit of each cell that holds the code."""
        planes = [div(board, const(1 << bit)) for bit in range(self.layout.scale)]
        telling = [
            bit
            for bit in range(self.layout.scale)
            if [c for c in self.codes if c >> bit & 1] == [code]
        ]
        bits = telling[:1] or range(self.layout.scale)
        matching = [planes[bit] if code >> bit & 1 else scaled(planes[bit], -1, -1) for bit in bits]
        return reduce(bit_and, [*matching, const(self._lowest_bits)])

    def _mask(self, position: Node, stencil: Stencil, field: int) -> Node:
        places = self.layout.positions
        masks = {
            places[cell]: sum(field << places[other] for other in reach)
            for cell, reach in enumerate(stencil.reach)
            if reach is not None
        }
        # One pattern, shifted to the cell, does if what falls outside the board lands on no cell.
        cells, top = self._lowest_bits * self._field, max(places)
        pattern = reduce(int.__or__, [mask << top >> at for at, mask in masks.items()])
        if any((pattern << at >> top) & cells != mask for at, mask in masks.items()):
            require(not self._spills)
            return table(position, masks)
        drop = min((pattern & -pattern).bit_length() - 1, top)
        shifted = shl(const(pattern >> drop), position)
        shifted = word(div(shifted, const(1 << top - drop)))
        return shifted if self._spills else bit_and(shifted, const(cells))
