"""What a string of digits and an array have in common. Neither has a limit of size."""

from collections.abc import Sequence
from functools import cached_property

from golf.compiler.choices import Choice, flag, require
from golf.compiler.encodings.board import BoardEncoding
from golf.compiler.encodings.relations import Formula, tests_for
from golf.compiler.ir import lists, sequences
from golf.compiler.ir.arithmetic import bit_xor, within
from golf.compiler.ir.boards import Stencil
from golf.compiler.ir.logic import cond, eq, table
from golf.compiler.ir.node import Node, Type, const
from golf.compiler.spell.lists import any_characters

PUT_BY_MAPPING = flag("put by mapping")
LINE_BY_LOOP = flag("line by loop")
REACH = Choice("test for being in reach", tuple(Formula))


class SequenceEncoding(BoardEncoding):
    """Spare slots hold a filler, which is one more than the highest code."""

    @cached_property
    def _highest(self) -> int:
        return max(self.codes) + (self.layout.slots > self.grid.size)

    @property
    def single_digits(self) -> bool:
        return self._highest <= 9

    def held(self) -> Type:
        slots = self.layout.slots
        return Type(0, self._highest, "list", 1, slots, slots, loose=True)

    def slots_of(self, cells: Sequence[int]) -> list[int]:
        codes = dict(zip(self.layout.positions, cells, strict=True))
        return [
            self.codes[codes[slot]] if slot in codes else self._highest
            for slot in range(self.layout.slots)
        ]

    def digits(self, cells: Sequence[int]) -> Node:
        return sequences.Digits("".join(map(str, self.slots_of(cells))))

    def glyphs(self, board: Node) -> Node:
        if not self._holds_only_glyphs:
            return super().glyphs(board)
        return self._in_order(board if board.type.kind == "list" else sequences.Spread(board))

    def from_glyphs(self, glyphs: Node) -> Node:
        require(self._holds_only_glyphs)
        ordered = self._in_order(glyphs)
        return ordered if self.value.type.kind == "list" else sequences.joined(ordered)

    @property
    def _holds_only_glyphs(self) -> bool:
        return self.layout.slots == self.grid.size and list(self.codes) == sorted(self.codes)

    def _in_order(self, members: Node) -> Node:
        return lists.reverse(members) if self.layout.backwards else members

    def get(self, board: Node, position: Node) -> Node:
        return within(lists.index(board, position), (0, max(self.codes)))

    def holds(self, board: Node, position: Node, code: Node) -> Node:
        return sequences.Holds(board, position, code)

    def put(self, board: Node, position: Node, code: Node, old: Node | None) -> Node:
        if not self.choices.pick(PUT_BY_MAPPING):
            return sequences.With(board, position, code)
        if isinstance(board, sequences.Remap):  # One pass makes several puts.
            return sequences.remap(
                board.sequence, lambda v, at: cond(eq(at, position), code, board(v, at))
            )
        return sequences.remap(board, lambda v, at: cond(eq(at, position), code, v))

    def sweep(self, board: Node, position: Node, stencil: Stencil) -> Node:
        places = self.layout.positions
        pairs = frozenset(
            ((places[cell], slot), slot in slots)
            for cell, reach in enumerate(stencil.reach)
            if reach is not None
            for slots in [{places[other] for other in reach}]
            for slot in range(self.layout.slots)
        )
        require(tests_for(self.layout, pairs))
        changes = {self.codes[old]: self.codes[new] for old, new in enumerate(stencil.change)}

        def change(code: Node, at: Node) -> Node:
            in_reach = self.relation(REACH, pairs, position, at)
            if changes == {0: 1, 1: 0}:
                return within(bit_xor(code, in_reach), self.value.type.bounds)
            return cond(in_reach, table(code, changes), code)

        return sequences.remap(board, change)

    def find(self, board: Node, code: Node) -> Node:
        if self.layout.backwards:
            return super().find(board, code)
        slots = lists.indexes(const(self.layout.slots))
        return self.layout.cell(lists.first(slots, lambda at: eq(lists.index(board, at), code)))

    def same(self, board: Node, other: Node) -> Node:
        return sequences.Equal(board, other)

    def line(self, board: Node, codes: Sequence[Node], length: int) -> Node:
        """A pattern: the mark, then a gap and the mark again. A guard column ends each row."""
        if not self.single_digits or length == 1:
            return super().line(board, codes, length)
        if not self.layout.guard:
            require(not self.layout.offset)
            board = sequences.Spaced(sequences.joined(board), self.grid.width)
        pitch = 2 if board.type.kind == "list" else 1  # An array is matched with its commas.
        stride = self.grid.width + 1
        gaps = [step * pitch - 1 for step in dict.fromkeys((1, stride - 1, stride, stride + 1))]
        opening = ["([", *[""] * (len(codes) - 1), "])"] if len(codes) > 1 else ["(", ")"]

        def found(pattern: list[str], *holes: Node) -> Node:
            texts = (*opening[:-1], opening[-1] + pattern[0], *pattern[1:])
            return sequences.matches(board, texts, [*codes, *holes])

        if self.choices.pick(LINE_BY_LOOP):
            return lists.some(
                lists.constants(gaps), lambda gap: found(["(.{", f"}}\\1){{{length - 1}}}"], gap)
            )
        steps = [any_characters(gap) + "\\1" for gap in gaps]
        runs = [min(step * (length - 1), f"({step}){{{length - 1}}}", key=len) for step in steps]
        return found([f"({'|'.join(runs)})"])
