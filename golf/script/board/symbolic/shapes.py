"""Taking values apart into IR nodes, so that they can be merged, carried round a loop or listed.

A shape describes every value that one variable may hold. It is itself a value, whose nodes are
only placeholders; `Among` options and the nesting are what count.
"""

from collections import deque
from collections.abc import Iterator, MappingView, Sequence
from dataclasses import replace
from enum import EnumType
from functools import reduce

from golf.compiler.code.order import has_fixed_order
from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.boards import Grid, board_of
from golf.compiler.ir.logic import all_of, table, truth
from golf.compiler.ir.node import FALSE, TRUE, ZERO, Const, Node, const
from golf.rules.board import Board
from golf.script.board.symbolic.budget import Budget
from golf.script.board.symbolic.concrete import Concrete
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
    kind_of,
    lookup,
    position_among,
    same_constant,
    settled,
)

Shape = Value
# The shape of the members of an empty list.
UNKNOWN = Among(ZERO, ())
_COLLECTIONS = (list, tuple, str, range, set, frozenset, dict, MappingView, deque, bytes, Board)


class Unordered(list[Value]):
    """The kind of a list whose members are known, but not their order."""


class Shapes:
    def __init__(self, grid: Grid, glyphs: Sequence[str]) -> None:
        self.grid, self.glyphs = grid, tuple(glyphs)
        self.budget = Budget()
        self.concrete = Concrete(self.budget)
        self.tabulate = self.concrete.tabulate

    def of(self, value: Value) -> Shape:
        if type(value) is int or isinstance(value, Node):
            return ZERO
        if isinstance(value, bool | Flag):
            return Flag(ZERO, isinstance(value, bool) or value.is_bool)
        if isinstance(value, Truth):
            return Truth(ZERO)
        if value is None or isinstance(value, Maybe):
            return Maybe(ZERO, UNKNOWN if value is None else self.of(value.value))
        if isinstance(value, BoardValue | Board):
            return BoardValue(ZERO, ZERO, isinstance(value, Board) or value.is_readable)
        if type(value) is tuple:
            return tuple(map(self.of, value))
        if isinstance(value, list | set | frozenset | range | ListValue):
            return replace(self.as_list(value), node=ZERO)
        if isinstance(value, Among):
            if kind_of(value) in (tuple, list):
                return self.of(self._opened(value))
            return Among(ZERO, value.options)
        if is_constant(value):
            return Among(ZERO, (value,))
        raise OutsideSubset(f"{describe(value)} that depends on a condition or a loop")

    def join(self, a: Shape, b: Shape) -> Shape:
        if a is UNKNOWN or b is UNKNOWN or a is b:
            return b if a is UNKNOWN else a
        if isinstance(a, Truth) or isinstance(b, Truth):
            return Truth(ZERO)
        if isinstance(a, Maybe) or isinstance(b, Maybe):
            a, b = (each.value if isinstance(each, Maybe) else each for each in (a, b))
            inner = self.join(a, b)
            if isinstance(inner, Among) and inner is not UNKNOWN:
                return self.join(inner, Among(ZERO, (None,)))
            return Maybe(ZERO, inner)
        if is_number(a) and is_number(b):
            return Flag(ZERO, all(isinstance(each, Flag) and each.is_bool for each in (a, b)))
        if isinstance(a, Among) != isinstance(b, Among):
            a, b = map(self._as_sequence, (a, b))
        match a, b:
            case Among(), Among():
                options = list(a.options)
                for option in b.options:
                    position_among(options, option)
                return a if len(options) == len(a.options) else Among(ZERO, tuple(options))
            case BoardValue(), BoardValue():
                return b if a.is_readable else a
            case tuple(), tuple() if len(a) == len(b):
                return tuple(map(self.join, a, b))
            case (ListValue() | tuple(), ListValue() | tuple()):
                a, b = self._as_list_shape(a), self._as_list_shape(b)
                if a.kind is b.kind or {a.kind, b.kind} == {list, Unordered}:
                    kind = b.kind if a.kind is list else a.kind
                    return ListValue(ZERO, self.join(a.shape, b.shape), kind)
                if {a.kind, b.kind} <= {list, tuple, range, Sequence}:
                    return ListValue(ZERO, self.join(a.shape, b.shape), Sequence)
            case (ListValue(), Among()) | (Among(), ListValue()):
                text, choice = (a, b) if isinstance(a, ListValue) else (b, a)
                if text.kind is str and all(isinstance(o, str) for o in choice.options):
                    letters = Among(ZERO, tuple(dict.fromkeys("".join(choice.options))))
                    return replace(text, shape=self.join(text.shape, letters))
        raise OutsideSubset(f"a value that may be {describe(a)} or {describe(b)}")

    def flatten(self, value: Value, shape: Shape) -> list[Node | None]:
        """One node for each placeholder of the shape; None where the value has nothing."""
        if isinstance(shape, Maybe):
            if isinstance(value, Among) and None in value.options:
                value = Maybe(as_node(self.tabulate(lambda v: v is not None, value)), value)
            if value is None:
                return [FALSE, *[None] * self.width(shape.value)]
            present, inner = (
                (value.present, value.value) if isinstance(value, Maybe) else (TRUE, value)
            )
            return [present, *self.flatten(inner, shape.value)]
        if shape is UNKNOWN or isinstance(shape, Truth):
            return [] if shape is UNKNOWN else [self.truth(value)]
        if isinstance(shape, Among):
            given = value if isinstance(value, Among) else Among(ZERO, (value,))
            options = list(shape.options)
            places = {n: position_among(options, option) for n, option in enumerate(given.options)}
            return [table(given.index, {n: p for n, p in places.items() if p < len(shape.options)})]
        if isinstance(shape, BoardValue):
            board = self.as_board(value)
            return [board.cells, board.keeps_turn]
        if isinstance(shape, tuple):
            members = self._opened(value) if isinstance(value, Among) else value
            return [n for m, s in zip(members, shape, strict=True) for n in self.flatten(m, s)]
        if isinstance(shape, ListValue):
            return [self.repacked(self.as_list(value), shape.shape)]
        return [as_node(value)]

    def unflatten(self, nodes: Iterator[Node], shape: Shape) -> Value:
        if isinstance(shape, Maybe):
            present = next(nodes)
            inner = self.unflatten(nodes, shape.value)
            return None if shape.value is UNKNOWN else settled(Maybe(present, inner))
        if isinstance(shape, Among):
            return 0 if shape is UNKNOWN else settled(Among(next(nodes), shape.options))
        if isinstance(shape, Truth):
            return Truth(next(nodes))
        if isinstance(shape, BoardValue):
            return BoardValue(next(nodes), next(nodes), shape.is_readable)
        if isinstance(shape, tuple):
            return tuple(self.unflatten(nodes, member) for member in shape)
        node = next(nodes)
        return settled(replace(shape, node=node) if isinstance(shape, ListValue | Flag) else node)

    def blanks(self, shape: Shape) -> list[Node]:
        """Nodes of the right types, to stand where a value has nothing."""
        if isinstance(shape, Maybe):
            return [FALSE, *self.blanks(shape.value)]
        if isinstance(shape, BoardValue):
            return [board_of(self.grid, [0] * self.grid.size), FALSE]
        if isinstance(shape, tuple):
            return [node for member in shape for node in self.blanks(member)]
        return [] if shape is UNKNOWN else [lists.EMPTY if isinstance(shape, ListValue) else ZERO]

    def width(self, shape: Shape) -> int:
        return len(self.blanks(shape))

    def filled(self, value: Value, shape: Shape) -> list[Node]:
        pairs = zip(self.flatten(value, shape), self.blanks(shape), strict=True)
        return [node or blank for node, blank in pairs]

    def merge(self, test: Node, yes: Value, no: Value) -> Value:
        """`yes if test else no`."""
        are_same = yes is no or (is_constant([yes, no]) and same_constant(yes, no))
        if are_same or isinstance(test, Const):
            return no if test is FALSE else yes
        if type(yes) is list and type(no) is list and len(yes) == len(no):
            return [self.merge(test, a, b) for a, b in zip(yes, no, strict=True)]
        try:
            shape = self.join(self.of(yes), self.of(no))
        except OutsideSubset:
            if is_constant([yes, no]):
                return lookup(test, {0: no, 1: yes})
            raise
        parts = zip(
            self.flatten(yes, shape), self.flatten(no, shape), self.blanks(shape), strict=True
        )
        nodes = (lists.either(test, a, b) if a and b else a or b or blank for a, b, blank in parts)
        return self.unflatten(nodes, shape)

    def truth(self, value: Value) -> Node:
        match value:
            case Node() | Flag():
                return truth(as_node(value))
            case Iterated():
                return TRUE if value.is_lazy else self.truth(value.members)
            case Truth():
                return value.holds
            case Maybe():
                return all_of(value.present, self.truth(value.value))
            case Among():
                return as_node(self.tabulate(bool, value))
            case ListValue():
                return lists.some(value.node, lambda _: TRUE)
        return const(self.concrete.run(bool, value) if is_constant(value) else bool(value))

    def pack(self, value: Value, shape: Shape) -> Node:
        """A list's member: one node as it is, several as an inner list."""
        nodes = self.filled(value, shape)
        if any(node.type.kind == "board" for node in nodes):
            raise OutsideSubset("a list of boards whose length is not fixed")
        if len({node.type.depth for node in nodes}) > 1:
            raise OutsideSubset("a list whose members mix numbers and lists")
        if any(node.is_big for node in nodes):
            raise OutsideSubset("a list of numbers that may pass 2**52")
        return nodes[0] if len(nodes) == 1 else lists.items(*nodes)

    def unpack(self, member: Node, shape: Shape) -> Value:
        width = self.width(shape)
        nodes = [member] if width == 1 else [lists.index(member, const(n)) for n in range(width)]
        return self.unflatten(iter(nodes), shape)

    def repacked(self, value: ListValue, shape: Shape) -> Node:
        if outline(value.shape) == outline(shape) or (is_number(value.shape) and is_number(shape)):
            return value.node
        return lists.mapped(value.node, lambda x: self.pack(self.unpack(x, value.shape), shape))

    def as_board(self, value: Value) -> BoardValue:
        if isinstance(value, Maybe):
            return self.as_board(value.value)
        if isinstance(value, BoardValue):
            return value
        if not isinstance(value, Board):
            raise OutsideSubset(f"{describe(value)} where a board is needed")
        if (value.width, value.height) != self.grid[:2] or not set(value) <= set(self.glyphs):
            raise OutsideSubset("a board with another size or other glyphs than START")
        cells = board_of(self.grid, [self.glyphs.index(glyph) for glyph in value])
        return BoardValue(cells, const(value._keeps_turn))

    def as_list(self, value: Value) -> ListValue:
        if isinstance(value, ListValue | Maybe):
            return value if isinstance(value, ListValue) else self.as_list(value.value)
        if isinstance(value, Among):
            opened = self._opened(value)
            return self.as_list(opened)
        members = members_of(value)
        kind: type = next((k for k in (str, tuple) if isinstance(value, k)), type(value))
        kind = set if kind is frozenset else kind
        if is_constant(members) and not all(type(m) in (int, bool) for m in members):
            places = lists.indexes(const(len(members)))
            return ListValue(places, Among(ZERO, tuple(members)), kind)
        if len(members) > 2 and all(type(member) is int for member in members):
            first, step = members[0], members[1] - members[0]
            is_long_range = isinstance(value, range) and len(members) > 6
            if is_long_range or members == list(range(len(members))):
                places = lists.indexes(const(len(members)))
                return ListValue(lists.mapped(places, lambda n: scaled(n, step, first)), ZERO, kind)
        shape = self._joined(list(map(self.of, members)))
        return ListValue(lists.items(*[self.pack(m, shape) for m in members]), shape, kind)

    def _joined(self, shapes: Sequence[Shape]) -> Shape:
        return reduce(self.join, shapes, UNKNOWN)

    def _as_sequence(self, shape: Shape) -> Shape:
        """A choice among tuples or lists, as the shape that holds any of them."""
        if isinstance(shape, Among) and all(type(o) in (tuple, list) for o in shape.options):
            return self._joined(list(map(self.of, shape.options)))
        return shape

    def _as_list_shape(self, shape: Shape) -> ListValue:
        return (
            shape if isinstance(shape, ListValue) else ListValue(ZERO, self._joined(shape), tuple)
        )

    def _opened(self, choice: Among) -> Value:
        """One of several sequences, as a sequence of choices."""
        rows = {n: members_of(o) for n, o in enumerate(choice.options) if o is not None}
        if len({type(choice.options[n]) for n in rows}) != 1:
            raise OutsideSubset(f"a loop over {describe(choice)}")
        example = choice.options[next(iter(rows))]
        lengths = {len(row) for row in rows.values()}
        if len(lengths) == 1 and isinstance(example, tuple | list | str):
            columns = range(lengths.pop())
            members = [
                lookup(choice.index, {n: row[c] for n, row in rows.items()}) for c in columns
            ]
            if isinstance(example, str):
                return replace(self.as_list(members), kind=str)
            return tuple(members) if isinstance(example, tuple) else members
        everything = [member for row in rows.values() for member in row]
        shape: Shape = ZERO
        if not all(type(member) is int for member in everything):
            shape = self._joined([Among(ZERO, (member,)) for member in everything])
        packed = [
            [self.pack(m, shape) for m in rows.get(n, [])] for n in range(len(choice.options))
        ]
        node = lists.index(lists.items(*[lists.items(*row) for row in packed]), choice.index)
        return ListValue(node, shape, self.as_list(example).kind)


def members_of(constant: Value) -> list[Value]:
    """A constant's members. A set of strings has no fixed order in Python, so it is sorted."""
    is_class = isinstance(constant, EnumType)
    if not (is_class or isinstance(constant, _COLLECTIONS)):
        raise OutsideSubset(f"a loop over {describe(constant)}")
    return list(constant) if has_order(constant) else sorted(constant, key=repr)


def has_order(value: Value) -> bool:
    """Whether the members come in an order that is known. That of numbers in a real set is."""
    match value:
        case set() | frozenset():
            return has_fixed_order(value)
        case Iterated():
            return value.is_ordered
        case ListValue():
            return value.kind not in (set, Unordered) or value.node.type.longest < 2
        case Maybe():
            return has_order(value.value)
        case Among():
            return not any(isinstance(option, set | frozenset) for option in value.options)
    return True


def is_number(shape: Shape) -> bool:
    return shape is ZERO or isinstance(shape, Flag)


def outline(shape: Shape) -> object:
    """Equal for equal shapes."""
    if isinstance(shape, tuple):
        return tuple(map(outline, shape))
    match shape:
        case Maybe(_, inner) | ListValue(_, inner):
            return type(shape), kind_of(shape), outline(inner)
        case Flag(_, certain) | BoardValue(_, _, certain):
            return type(shape), certain
        case Among(_, options):
            return [(type(option), option) for option in options]
    return type(shape)
