"""A board as a string of digits or an array. Neither has a limit of size."""

from collections.abc import Sequence
from typing import Literal

from golf.compiler.choices import Choices, require
from golf.compiler.encodings.encoding import Encoding
from golf.compiler.encodings.layout import Layout
from golf.compiler.encodings.relations import tests_for
from golf.compiler.ir import lists, sequences
from golf.compiler.ir.arithmetic import bit_xor, scaled, within
from golf.compiler.ir.boards import Stencil
from golf.compiler.ir.logic import cond, eq, table
from golf.compiler.ir.node import Const, Node, Type, const
from golf.compiler.spell.lists import any_characters


class SequenceEncoding(Encoding):
    """A string needs codes, and the spare slots' filler, of one digit each."""

    def __init__(
        self,
        layout: Layout,
        codes: Sequence[int],
        choices: Choices,
        kind: Literal["string", "list"],
    ) -> None:
        super().__init__(layout, codes, choices)
        self.kind = kind
        self._filler = max(codes) + 1
        self._highest = self._filler if layout.slots > self.grid.size else max(codes)
        self.single_digits = self._highest <= 9
        require(self.single_digits or kind == "list")

    @property
    def type(self) -> Type:
        return Type(
            0, self._highest, self.kind, 1, self.layout.slots, self.layout.slots, loose=True
        )

    def slots_of(self, cells: Sequence[int]) -> list[int]:
        codes = dict(zip(self.layout.positions, cells, strict=True))
        return [
            self.codes[codes[slot]] if slot in codes else self._filler
            for slot in range(self.layout.slots)
        ]

    def constant(self, cells: Sequence[int]) -> Node:
        if not self.single_digits:
            return lists.constants(self.slots_of(cells))
        string = sequences.Digits("".join(map(str, self.slots_of(cells))))
        return string if self.kind == "string" else sequences.Spread(string)

    def get(self, board: Node, position: Node) -> Node:
        return within(lists.index(board, position), (0, max(self.codes)))

    def holds(self, board: Node, position: Node, code: Node) -> Node:
        return sequences.Holds(board, position, code)

    def put(self, board: Node, position: Node, code: Node, old: Node | None) -> Node:
        if not self.choices.flag("put by mapping"):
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
            in_reach = self.relation("reach", pairs, position, at)
            if changes == {0: 1, 1: 0}:
                return within(bit_xor(code, in_reach), self.type.bounds)
            return cond(in_reach, table(code, changes), code)

        return sequences.remap(board, change)

    def has(self, board: Node, code: Node) -> Node:
        if self.single_digits and (isinstance(code, Const) or self.kind == "string"):
            return sequences.matches(board, ("", ""), [code])
        return lists.some(board, lambda member: eq(member, code))

    def count(self, board: Node, code: Node) -> Node:
        if self.kind == "string":
            return within(scaled(sequences.Occurrences(board, code), 1, -1), (0, self.grid.size))
        return within(lists.total(board, lambda member: eq(member, code)), (0, self.grid.size))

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

        if self.choices.flag("line by loop"):
            return lists.some(
                lists.constants(gaps), lambda gap: found(["(.{", f"}}\\1){{{length - 1}}}"], gap)
            )
        steps = [any_characters(gap) + "\\1" for gap in gaps]
        runs = [min(step * (length - 1), f"({step}){{{length - 1}}}", key=len) for step in steps]
        return found([f"({'|'.join(runs)})"])
