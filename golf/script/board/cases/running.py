"""Running IR on a whole set of boards at once, until it needs to know which one it is on."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from golf.compiler.ir import boards, lists
from golf.compiler.ir.logic import All, Cond, OneOf
from golf.compiler.ir.loops import Bundle, Fold, While
from golf.compiler.ir.node import Binder, Const, Node, Scalar
from golf.compiler.ir.sequences import With

# A set of boards: for each cell in turn, a bit for each glyph that it may hold.
Boards = int
# A number, a `ByGlyph`, a tuple for a list, or for a board a dict of the cells that have changed.
Value = Any
Scope = dict[Node, Value]

# A step is the work of evaluating one node. So many of these are as much.
_SETS_PER_STEP, _MEMBERS_PER_STEP = 10, 30
# A set with this many bits takes twice as long to handle as a short one.
_BITS_PER_SET = 2000


class ByGlyph(NamedTuple):
    """A number that depends on what one cell holds."""

    cell: int
    values: tuple[int | None, ...]


class Split(Exception):
    """The answer differs among the boards. `parts` are smaller sets that make them up."""

    def __init__(self, parts: Sequence[Boards]) -> None:
        self.parts = parts


class Raises(Exception):
    """Python would have raised on these boards."""


class NoProof(Exception):
    """There are too many cases, or an operation that is not understood."""


class Runner:
    def __init__(self, grid: boards.Grid, steps: int) -> None:
        self.grid, self.steps = grid, steps
        self.any_glyph = (1 << grid.glyphs) - 1
        self.everything: Boards = (1 << grid.size * grid.glyphs) - 1
        self._on = self.everything

    def glyphs_at(self, on: Boards, cell: int) -> int:
        return on >> cell * self.grid.glyphs & self.any_glyph

    def narrowed(self, on: Boards, cell: int, glyphs: int) -> Boards:
        return on & ~((self.any_glyph & ~glyphs) << cell * self.grid.glyphs)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise NoProof

    def spend_on_sets(self, count: int) -> None:
        """Charges for looking at so many sets, which are longer on a larger board."""
        self.spend(count * (1 + self.everything.bit_length() // _BITS_PER_SET) // _SETS_PER_STEP)

    def _sized(self, members: Value) -> Value:
        """A list or a board, which has just been copied or is about to be."""
        self.spend(len(members) // _MEMBERS_PER_STEP)
        return members

    def outcomes(self, node: Node, scope: Scope, on: Boards) -> Iterator[tuple[Boards, Value]]:
        """Parts of the set, with the node's value on each. None is where Python would raise."""
        waiting = [on]
        while waiting:
            self._on = on = waiting.pop()
            try:
                value = self._value(node, dict(scope))
                value = self._decided(value) if node.type.kind == "int" else value
            except Split as split:
                self.spend_on_sets(len(split.parts))
                waiting += split.parts
                continue
            except Raises:
                value = None
            yield on, value

    def _value(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Const):
            return node.value
        if node not in scope:
            self.spend(1)
            work = self._scalar if isinstance(node, Scalar) else self._other
            scope[node] = value = work(node, scope)
            if isinstance(value, tuple | dict):
                self._sized(value.values if isinstance(value, ByGlyph) else value)
        return scope[node]

    def _number(self, node: Node, scope: Scope) -> int:
        return self._decided(self._value(node, scope))

    def _decided(self, value: int | ByGlyph | None) -> int:
        if isinstance(value, ByGlyph):
            groups: dict[int | None, int] = {}
            possible = self.glyphs_at(self._on, value.cell)
            for glyph, result in enumerate(value.values):
                if possible >> glyph & 1:
                    groups[result] = groups.get(result, 0) | 1 << glyph
            if len(groups) > 1:
                raise Split([self.narrowed(self._on, value.cell, g) for g in groups.values()])
            [value] = groups
        if value is None:
            raise Raises
        return value

    def _scalar(self, node: Any, scope: Scope) -> Value:
        if isinstance(node, All):
            return int(all(self._number(part, scope) for part in node.conditions))
        if isinstance(node, Cond):
            test = self._value(node.test, scope)
            if isinstance(test, ByGlyph) and (merged := self._merged(node, test, scope)):
                return merged[0]
            return self._value(node.yes if self._decided(test) else node.no, scope)
        args = [self._value(arg, scope) for arg in node.args]
        cell = next((arg.cell for arg in reversed(args) if isinstance(arg, ByGlyph)), None)
        if cell is None:
            return self._decided(node.compute(*args))
        rows = [
            self._by_glyph(arg, cell) or [self._decided(arg)] * self.grid.glyphs for arg in args
        ]
        return ByGlyph(cell, tuple(map(node.apply, zip(*rows, strict=True))))

    def _by_glyph(self, value: Value, cell: int) -> tuple[int | None, ...] | None:
        if isinstance(value, ByGlyph):
            return value.values if value.cell == cell else None
        return (value,) * self.grid.glyphs

    def _merged(self, node: Cond, test: ByGlyph, scope: Scope) -> list[Value]:
        """Both branches as one value, if they differ only by the cell that is tested."""

        def merged(yes: Value, no: Value) -> ByGlyph:
            rows = self._by_glyph(yes, test.cell), self._by_glyph(no, test.cell)
            if not (rows[0] and rows[1]):
                raise Raises
            cases = zip(test.values, rows[0], rows[1], strict=True)
            return ByGlyph(test.cell, tuple(map(node.apply, cases)))

        try:
            yes, no = self._value(node.yes, scope), self._value(node.no, scope)
            if node.type.kind != "board":
                return [merged(yes, no)] if node.type.kind == "int" else []
            pairs = {c: (self._held(yes, c), self._held(no, c)) for c in {**yes, **no}}
            self.spend(len(pairs) // 2)
            return [{c: a if a == b else merged(a, b) for c, (a, b) in pairs.items()}]
        except (Split, Raises):
            return []

    def _held(self, board: dict[int, Value], cell: int) -> Value:
        return board[cell] if cell in board else ByGlyph(cell, tuple(range(self.grid.glyphs)))

    def _cell(self, node: Node, scope: Scope) -> int:
        if not 0 <= (cell := self._number(node, scope)) < self.grid.size:
            raise Raises
        return cell

    def _other(self, node: Any, scope: Scope) -> Value:
        def of(part: Node) -> Value:
            return self._value(part, scope)

        match node:
            case boards.Get(board, cell):
                return self._held(of(board), self._cell(cell, scope))
            case Binder():
                return self._loop(node, scope)
            case boards.Put(board, cell, glyph):
                return {**of(board), self._cell(cell, scope): of(glyph)}
            case OneOf(options):
                return of(options[0])
            case boards.ConstantBoard(_, cells):
                return dict(enumerate(cells))
            case boards.Find(board, glyph) if not of(board):
                return self._find(1 << self._number(glyph, scope))
            case boards.Neighbours(cell, grid, steps):
                return grid.around(self._cell(cell, scope), steps)
            case lists.Items(members) | Bundle(members):
                return tuple(map(of, members))
            case lists.Indexes(count):
                self.spend(length := self._number(count, scope))
                return tuple(range(length))
            case lists.Concat(parts):
                return tuple(member for part in parts for member in of(part))
            case lists.Length(source):
                return len(of(source))
            case lists.Index(source, at) | With(source, at):
                members, place = of(source), self._number(at, scope)
                if not 0 <= place < len(members):
                    raise Raises
                if isinstance(node, With):
                    return (*members[:place], of(node.member), *members[place + 1 :])
                return members[place]
            case lists.Slice(source, start, stop):
                return of(source)[self._number(start, scope) : self._number(stop, scope)]
            case lists.Reverse(source):
                return of(source)[::-1]
            case lists.Distinct(source) if source.type.depth == 1:
                return tuple(dict.fromkeys(map(self._decided, of(source))))
            case lists.Distinct(source):
                return tuple(dict.fromkeys(tuple(map(self._decided, row)) for row in of(source)))
            case lists.Sort(source):
                return tuple(sorted(map(self._decided, of(source))))
        raise NoProof

    def _find(self, glyph: int) -> int:
        """One split tells apart all the cells where it may first be."""
        parts, rest, first = [], self._on, None
        self.spend_on_sets(self.grid.size)
        for cell in range(self.grid.size):
            if (possible := self.glyphs_at(rest, cell)) & glyph:
                first = cell if first is None else first
                parts.append(self.narrowed(rest, cell, glyph))
                if possible == glyph:
                    break
                rest = self.narrowed(rest, cell, ~glyph)
        else:
            parts.append(rest)
        if len(parts) > 1:
            raise Split(parts)
        return self._decided(first)

    def _loop(self, node: Binder, scope: Scope) -> Value:
        def run(*values: Value, part: Node = node.body) -> Value:
            self.spend(1)
            given: Scope = dict(zip(node.params, values, strict=True))
            return self._value(part, {**self._sized(scope), **given})

        if isinstance(node, While):
            carried = [self._value(start, scope) for start in node.starts]
            while self._decided(run(*carried, part=node.body.args[-1])):
                carried = run(*carried)[:-1]
            return carried[node.wanted]
        members = self._value(node.args[0], scope)
        passing = (member for member in members if self._decided(run(member)))
        match node:
            case lists.Some():
                return int(next(passing, None) is not None)
            case lists.First():
                return self._decided(None) if (found := next(passing, None)) is None else found
            case lists.Filter():
                return tuple(passing)
            case lists.Map():
                return tuple(map(run, members))
            case lists.FlatMap():
                return tuple(inner for member in members for inner in run(member))
            case lists.Total():
                return sum(self._decided(run(member)) for member in members)
            case Fold():
                carried = [self._value(start, scope) for start in node.starts]
                for member in members:
                    carried = run(member, *carried)
                return carried[node.wanted]
        raise NoProof
