"""Python's sequences and comparisons, on values."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import add, div, mod, scaled, within
from golf.compiler.ir.evaluate import bounds_where
from golf.compiler.ir.logic import all_of, any_of, cond, eq, facts_of, le, lt, negate, table
from golf.compiler.ir.node import FALSE, TRUE, ZERO, Const, Node, const
from golf.rules.board import Board
from golf.script.board.symbolic.shapes import (
    UNKNOWN,
    Shape,
    Shapes,
    has_order,
    is_number,
    members_of,
)
from golf.script.board.symbolic.values import (
    Among,
    BoardValue,
    Flag,
    Iterated,
    ListValue,
    Maybe,
    OutsideSubset,
    Truth,
    Value,
    as_node,
    describe,
    is_constant,
    is_integer,
    kind_of,
    settled,
)

Function = Callable[[Value], Value]
_INDEXED = (list, tuple, str, range, Board)
# Lists of at most so many members are compared without a loop.
_MOST_COMPARED = 4


class Sequences(Shapes):
    """`unroll` is the longest known sequence whose loops are written out member by member."""

    def __init__(self, grid: boards.Grid, glyphs: Sequence[str], unroll: int) -> None:
        super().__init__(grid, glyphs)
        self.unroll = unroll
        self.path: list[Node] = []
        """The conditions that hold where the compiler is now."""

    def under(self, condition: Node, action: Callable[[], Value]) -> Value:
        self.path.append(condition)
        try:
            return action()
        finally:
            self.path.pop()

    def holds(self, condition: Node) -> bool:
        """Whether the condition is sure to hold where the compiler is now."""
        return condition is TRUE or bool(bounds_where(condition, self.path)[0])

    def narrowed(self, value: Value) -> Value:
        """With the range that the conditions here leave it. A work list needs that to settle."""
        if type(value) is tuple:
            return tuple(map(self.narrowed, value))
        if not (isinstance(value, Node) and self.path):
            return value
        size = self.grid.size
        tested = (node for condition in self.path for node in facts_of(condition))
        cells = {node.cell for node in tested if isinstance(node, boards.Get)}
        if within(self.offset(value, const(size)), (0, size - 1)) in cells:
            value = within(value, (-size, size - 1))  # Python would have raised otherwise.
        return within(value, bounds_where(value, self.path))

    def unordered(self, value: Value) -> Value:
        """The members of anything that can be gone through, for a use that ignores their order."""
        return value.members if isinstance(value, Iterated) else value

    def ordered(self, value: Value) -> Value:
        if not has_order(value):
            raise OutsideSubset("something that depends on the order of a set")
        return self.unordered(value)

    def iterable(self, value: Value) -> list[Value] | ListValue:
        """Known members if they are few or cannot be packed, and a packed list otherwise."""
        value = value.value if isinstance(value, Maybe) else value
        if isinstance(value, Among):
            value = self._opened(value)
        if isinstance(value, BoardValue):
            cells = self.grid.cells
            glyphs = lists.mapped(cells, lambda cell: boards.get(value.read(), cell))
            value = ListValue(glyphs, Among(ZERO, self.glyphs))
        if isinstance(value, ListValue):
            short = value.node.type.longest <= self.unroll
            return (short and self.known(value)) or value
        members = members_of(value)
        if len(members) > self.unroll and not any(map(callable, members)):
            try:
                packed = self.as_list(value)
                return replace(packed, node=lists.by_offsets(packed.node))
            except OutsideSubset:
                pass
        return members

    def listed(self, value: Value) -> ListValue:
        if isinstance(value, ListValue):
            return value
        return self.as_list(self.iterable(value) if isinstance(value, BoardValue) else value)

    def known(self, value: Value) -> list[Value] | None:
        """The members one by one, if their number is fixed."""
        if isinstance(value, tuple | list | str | range):
            return list(value)
        if isinstance(value, Among | Maybe):
            return self.known(self._opened(value) if isinstance(value, Among) else value.value)
        source = self.listed(value)
        if source.node.type.shortest != source.node.type.longest:
            return None
        places = map(const, range(source.node.type.longest))
        return [self.unpack(lists.index(source.node, place), source.shape) for place in places]

    def map(self, value: Value, function: Function) -> Value:
        source = self.iterable(value)
        if isinstance(source, list):
            return [function(member) for member in source]
        member, result = self._for_any_member(source, function)
        if isinstance(result.value if isinstance(result, Maybe) else result, BoardValue):
            result = Truth(self.truth(result))  # Enough for `any`, and no list can hold more.
        shape = Among(ZERO, result.options) if isinstance(result, Among) else self.of(result)
        packed = self.pack(result, shape)
        return ListValue(lists.mapped(source.node, lists.as_body(packed, member)), shape)

    def flat_map(self, value: Value, function: Function) -> Value:
        source = self.iterable(value)
        if isinstance(source, list):
            return self.concat([function(member) for member in source])
        member, result = self._for_any_member(source, function)
        part = self.listed(result)
        members = lists.flat_mapped(source.node, lists.as_body(part.node, member))
        return ListValue(members, part.shape)

    def pairs(self, first: Value, second: Value) -> ListValue | None:
        """Rows and columns as one loop over the cells, or steps along both as one of directions."""
        if not (_lists_numbers(first) and _lists_numbers(second)):
            return None
        outer, inner = (lists.by_offsets(self.listed(each).node) for each in (first, second))
        if not ((rows := lists.candidates(outer)) and (columns := lists.candidates(inner))):
            return None
        width, count = columns.size, rows.size * columns.size
        sides = zip((outer, inner), (self.grid.height, self.grid.width), strict=True)
        is_board = all(lists.known_members(each) == [*map(const, range(n))] for each, n in sides)
        if not (is_board or rows.size == width in (2, 3)):
            return None

        def apart(n: Node) -> tuple[Node, Node]:
            if is_board:
                return div(n, const(width)), mod(n, const(width))
            row, column = zip(*[divmod(k, width) for k in range(count)], strict=True)
            return table(n, dict(enumerate(row))), table(n, dict(enumerate(column)))

        def is_kept(n: Node) -> Node:
            row, column = apart(n)
            return all_of(rows.is_kept(row), columns.is_kept(column))

        def pair(n: Node) -> Node:
            row, column = apart(n)
            return lists.items(rows.member(row), columns.member(column))

        kept = lists.filtered(lists.indexes(const(count)), is_kept)
        return ListValue(lists.mapped(kept, pair), (ZERO, ZERO))

    def select(self, value: Value, test: Callable[[Value], Node]) -> Value:
        source = self.iterable(value)
        if isinstance(source, list):
            tests = [test(member) for member in source]
            if all(isinstance(each, Const) for each in tests):
                return [m for m, each in zip(source, tests, strict=True) if each is TRUE]
            source = self.as_list(source)
        member, passes = self._for_any_member(source, test)
        return ListValue(lists.filtered(source.node, lists.as_body(passes, member)), source.shape)

    def some(self, value: Value, test: Callable[[Value], Node]) -> Node:
        source = self.iterable(value)
        if isinstance(source, list):
            return any_of(*map(test, source))
        return lists.some(source.node, lambda x: test(self.unpack(x, source.shape)))

    def _for_any_member(self, source: ListValue, function: Function) -> tuple[Node, Value]:
        """A variable that stands for any member, and what the function makes of it."""
        member = lists.member_of(source.node)
        return member, function(self.unpack(member, source.shape))

    def concat(self, parts: Sequence[Value], kind: type = list) -> Value:
        if kind is not str and all(isinstance(part, tuple | list) for part in parts):
            return kind(member for part in parts for member in part)
        packed = [self.listed(part) for part in parts]
        shape = self._joined([part.shape for part in packed])
        return ListValue(lists.concat(*[self.repacked(p, shape) for p in packed]), shape, kind)

    def length(self, value: Value) -> Value:
        if isinstance(value, Among):
            return self.tabulate(len, value)
        if isinstance(value, BoardValue | Maybe):
            return self.length(value.value) if isinstance(value, Maybe) else self.grid.size
        return settled(lists.length(value.node)) if isinstance(value, ListValue) else len(value)

    def position(self, value: Value, wanted: Value) -> Node:
        source = self.listed(value)
        if is_number(source.shape) and isinstance(wanted, int | Node | Flag):
            return lists.position(source.node, as_node(wanted))
        places = lists.indexes(lists.length(source.node))
        return lists.first(places, lambda at: self.equal(self.subscript(source, at), wanted))

    def offset(self, at: Value, length: Node) -> Node:
        """An index counted from the start. Python counts negative ones from the end."""
        node = as_node(at)
        if node.lo >= 0:
            return node
        if node.hi < 0 or bounds_where(node, self.path)[0] >= 0:
            return add(node, length) if node.hi < 0 else within(node, (0, node.hi))
        return mod(within(node, (-length.hi, length.hi - 1)), length)

    def subscript(self, value: Value, at: Value) -> Value:
        value = value.value if isinstance(value, Maybe) else value
        if isinstance(value, tuple | list) and isinstance(at, int):
            return value[at]
        if isinstance(value, BoardValue):
            cell = self.offset(at, const(self.grid.size))
            return Among(boards.get(value.read(), cell), self.glyphs)
        if is_constant(value) and is_integer(at) and isinstance(value, _INDEXED):
            place = self.offset(at, const(len(value)))
            return self.tabulate(operator.getitem, value, within(place, (0, len(value) - 1)))
        if isinstance(value, ListValue | tuple | list):
            source = self.listed(value)
            place = self.offset(at, lists.length(source.node))
            return self.unpack(lists.index(source.node, place), source.shape)
        if type(value) is dict and isinstance(at, Node) and is_constant(value):
            keys = [key for key in value if isinstance(key, int)]
            at = within(at, (min(keys), max(keys)))  # Any other key would have raised.
        if isinstance(value, dict) and not is_constant(value):
            *others, (_, found) = value.items()
            for key, entry in others:
                found = self.merge(self.equal(at, key), entry, found)
            return found
        return self.tabulate(operator.getitem, value, at)

    def slice(self, value: Value, start: Value, stop: Value, step: Value) -> Value:
        ends = [start, stop, step]
        if is_constant(ends) and isinstance(value, tuple | list | str | range):
            return value[start:stop:step]
        if is_constant(ends) and isinstance(value, Among):
            return self.tabulate(lambda each: each[start:stop:step], value)
        if not all(end is None or isinstance(end, int | Node | Flag) for end in ends):
            raise OutsideSubset("a slice whose end may be None")
        source = self.listed(value)
        kind = tuple if isinstance(value, BoardValue | Board) else source.kind
        if ends == [None, None, -1]:
            return ListValue(lists.reverse(source.node), source.shape, kind)
        if step is not None and step != 1:
            if source.node.type.shortest != source.node.type.longest:
                raise OutsideSubset("a slice with a step, of a list whose length is not fixed")
            places = self.tabulate(
                lambda *e: list(range(source.node.type.longest)[slice(*e)]), *ends
            )
            return replace(
                self.listed(self.map(places, lambda at: self.subscript(source, at))), kind=kind
            )
        first = ZERO if start is None else as_node(start)
        last = lists.END if stop is None else as_node(stop)
        return ListValue(lists.sliced(source.node, first, last), source.shape, kind)

    def glyph(self, value: Value) -> tuple[Node, Node]:
        """Whether a value is one of the glyphs, and if so, which."""
        if isinstance(value, Maybe):
            valid, index = self.glyph(value.value)
            return all_of(value.present, valid), index
        if not isinstance(value, Among):
            if not is_constant(value):
                value = self.tabulate(lambda each: each, value)
            value = value if isinstance(value, Among) else Among(ZERO, (value,))
        places = {n: self.glyphs.index(o) for n, o in enumerate(value.options) if o in self.glyphs}
        valid = table(value.index, {n: n in places for n in range(len(value.options))})
        return valid, table(value.index, places)

    def equal(self, a: Value, b: Value) -> Node:
        if isinstance(b, Maybe) and not isinstance(a, Maybe):
            a, b = b, a
        if isinstance(a, Maybe):
            return cond(a.present, self.equal(a.value, b), self.equal(None, b))
        if is_constant([a, b]):
            return const(self.concrete.run(operator.eq, a, b))
        if unclear := [each for each in (a, b) if isinstance(each, Truth | Iterated)]:
            if None in (a, b) and isinstance(unclear[0], Iterated):
                return FALSE
            raise OutsideSubset(f"comparing {describe(unclear[0])}")
        for one, other in ((a, b), (b, a)):
            is_whole = isinstance(other, ListValue | BoardValue)
            if is_whole and isinstance(one, Among) and kind_of(one) is not kind_of(other):
                return self._for_options(one, partial(self.equal, other))
        if is_integer(a) and is_integer(b):
            return eq(as_node(a), as_node(b))
        if isinstance(a, BoardValue) or isinstance(b, BoardValue):
            if kind_of(a) is not kind_of(b):
                return FALSE
            return boards.same(self.as_board(a).read(), self.as_board(b).read())
        if isinstance(a, Among) and isinstance(b, Among):
            few, many = sorted([a, b], key=lambda choice: len(choice.options))
            if all(isinstance(option, str | None) for option in (*a.options, *b.options)):
                shape = self.join(
                    Among(ZERO, tuple(dict.fromkeys(many.options))), Among(ZERO, few.options)
                )
                return eq(self.filled(a, shape)[0], self.filled(b, shape)[0])
        if a is None or b is None:
            other = a if b is None else b
            if not isinstance(other, Among):
                return FALSE
        alike = any(isinstance(a, kind) and isinstance(b, kind) for kind in (tuple, list))
        if alike or isinstance(a, ListValue) or isinstance(b, ListValue):
            return self._equal_sequences(a, b)
        return as_node(self.tabulate(operator.eq, a, b))

    def _equal_sequences(self, a: Value, b: Value) -> Node:
        if is_integer(a) or is_integer(b):
            return FALSE
        if isinstance(a, tuple | list) and isinstance(b, tuple | list):
            return all_of(*map(self.equal, a, b)) if len(a) == len(b) else FALSE
        left, right = self.listed(a), self.listed(b)
        if not {left.kind, right.kind} <= {list, tuple, str, range, set}:
            raise OutsideSubset(f"comparing {describe(left)} and {describe(right)}")
        if left.kind is not right.kind:
            return FALSE
        if left.kind is set:
            for full, other in ((left, right), (right, left)):
                if full.node.type.shortest >= other.node.type.longest:  # It has room for no more.
                    return self.subset(full, other)
            return all_of(self.subset(left, right), self.subset(right, left))

        def differ(at: Node) -> Node:
            return negate(self.equal(self.subscript(left, at), self.subscript(right, at)))

        length = lists.length(left.node)
        same_length = eq(length, lists.length(right.node))
        if same_length is FALSE:
            return FALSE
        is_written_out = any(isinstance(each, tuple | list) for each in (a, b))
        if is_written_out and same_length is TRUE and length.hi <= _MOST_COMPARED:
            return all_of(*[negate(differ(const(at))) for at in range(length.hi)])
        return all_of(same_length, negate(lists.some(lists.indexes(length), differ)))

    def identical(self, a: Value, b: Value) -> Node:
        """`a is b`, where one of them is None, True or False."""
        if a is None or isinstance(a, bool):
            a, b = b, a
        if not (b is None or isinstance(b, bool)):
            raise OutsideSubset("`is` with anything but None, True or False")
        if isinstance(a, Maybe):
            return cond(a.present, self.identical(a.value, b), const(b is None))
        if is_constant(a) or isinstance(a, Among):
            return as_node(self.tabulate(operator.is_, a, b))
        if b is None or kind_of(a) is bool:
            return self.equal(a, b)
        if kind_of(a) is None:
            raise OutsideSubset(f"`is {b}` on {describe(a)}")
        return FALSE

    def subset(self, small: Value, large: Value) -> Node:
        return negate(self.some(small, lambda member: negate(self.contains(large, member))))

    def less(self, a: Value, b: Value, or_equal: bool) -> Node:
        if is_integer(a) and is_integer(b):
            return (le if or_equal else lt)(as_node(a), as_node(b))
        if or_equal and any(isinstance(v, ListValue) and v.kind is set for v in (a, b)):
            return self.subset(a, b)
        return as_node(self.tabulate(operator.le if or_equal else operator.lt, a, b))

    def contains(self, container: Value, member: Value) -> Node:
        container = container.value if isinstance(container, Maybe) else self.unordered(container)
        if isinstance(container, BoardValue):
            valid, glyph = self.glyph(member)
            return valid if valid is FALSE else all_of(valid, boards.has(container.read(), glyph))
        if isinstance(container, dict) and not is_constant(container):
            container = tuple(container)
        if isinstance(container, range) and container.step == 1 and isinstance(member, Node):
            return all_of(le(const(container.start), member), lt(member, const(container.stop)))
        if isinstance(container, ListValue) and container.kind is str:
            return self._has_substring(container, member)
        if is_constant(container) or isinstance(container, Among):
            try:
                return as_node(self.tabulate(operator.contains, container, member))
            except OutsideSubset:
                if self.as_list(container).kind is str:
                    return self._has_substring(self.as_list(container), member)
        has_numbers = isinstance(container, ListValue) and is_number(container.shape)
        if has_numbers and isinstance(member, int | Node | Flag):
            return lists.contains(container.node, as_node(member))
        return self.some(container, lambda other: self.equal(other, member))

    def _for_options(self, choice: Among, test: Callable[[Value], Node]) -> Node:
        found = list(map(test, choice.options))
        return any_of(*[all_of(eq(choice.index, const(n)), f) for n, f in enumerate(found)])

    def _has_substring(self, text: ListValue, part: Value) -> Node:
        if isinstance(part, Among):
            return self._for_options(part, partial(self._has_substring, text))
        letters = self.known(part)
        if letters is None:
            raise OutsideSubset("a search for text whose length is not fixed")
        length = lists.length(text.node)

        def starts_at(at: Node) -> Node:
            tests = [lt(scaled(at, 1, len(letters) - 1), length)]
            for ahead, letter in enumerate(letters):
                tests.append(self.equal(self.subscript(text, scaled(at, 1, ahead)), letter))
            return all_of(*tests)

        return lists.some(lists.indexes(length), starts_at) if letters else TRUE

    def distinct(self, value: Value) -> ListValue:
        """A set, held as a list without repeats."""
        source = self.listed(value)
        if source.kind is set or source.shape is UNKNOWN:
            return replace(source, kind=set)
        if not _is_packed_one_way(source.shape):
            raise OutsideSubset(f"a set that holds {describe(source.shape)}")
        return ListValue(lists.distinct(source.node), source.shape, set)


def _lists_numbers(value: Value) -> bool:
    if isinstance(value, ListValue):
        return value.shape is ZERO
    return isinstance(value, tuple | list | range) and all(kind_of(each) is int for each in value)


def _is_packed_one_way(shape: Shape) -> bool:
    """Whether members that are equal in Python are packed as the same numbers."""
    if isinstance(shape, tuple):
        return bool(shape) and all(map(_is_packed_one_way, shape))
    if isinstance(shape, Among):
        return all(a != b for a, b in combinations(shape.options, 2))
    return is_number(shape)
