"""Python's built-in functions, on values."""

import builtins
import itertools
from collections.abc import Callable
from dataclasses import replace
from functools import reduce
from typing import Literal

from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import (
    absolute,
    add,
    div,
    greatest,
    least,
    mod,
    mul,
    scaled,
    sub,
)
from golf.compiler.ir.logic import cond, negate
from golf.compiler.ir.loops import fold
from golf.compiler.ir.node import ZERO, Const, Node, const
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import (
    BoardValue,
    ListValue,
    OutsideSubset,
    Value,
    as_node,
    is_integer,
    settled,
    tabulate,
)
from golf.rules.board import Board

_MISSING = object()


class Functions:
    """Each method `py_NAME` stands in for the function NAME. Any other is tabulated."""

    def __init__(self, values: Sequences, call: Callable[..., Value]) -> None:
        self._values, self._call = values, call

    def stand_in(self, function: object) -> Callable[..., Value] | None:
        name = getattr(function, "__name__", "")
        is_standard = any(
            getattr(module, name, None) is function for module in (builtins, itertools)
        )
        is_known = is_standard or function == Board.parse
        return getattr(self, f"py_{name}", None) if is_known else None

    def py_len(self, value: Value) -> Value:
        return self._values.length(value)

    def py_abs(self, value: Value) -> Value:
        return absolute(as_node(value))

    def py_divmod(self, a: Value, b: Value) -> Value:
        return settled(div(as_node(a), as_node(b))), settled(mod(as_node(a), as_node(b)))

    def py_bool(self, value: Value) -> Value:
        return self._values.truth(value)

    def py_int(self, value: Value, *base: Value) -> Value:
        return value if is_integer(value) and not base else tabulate(int, value, *base)

    def py_str(self, value: Value) -> Value:
        if not isinstance(value, BoardValue):
            return tabulate(str, value)
        values, width = self._values, self._values.grid.width
        if any(len(glyph) > 1 for glyph in values.glyphs):
            raise OutsideSubset("str() of a board whose glyphs have several code points")

        def letter(at: Node) -> Value:
            row, column = self.py_divmod(at, width + 1)
            cell = sub(as_node(at), as_node(row))
            return values.merge(values.equal(column, width), "/", values.subscript(value, cell))

        places = range(values.grid.size + values.grid.height - 1)
        return replace(values.listed(values.map(values.listed(places), letter)), kind=str)

    def py_any(self, members: Value) -> Value:
        return self._values.some(members, self._values.truth)

    def py_all(self, members: Value) -> Value:
        return negate(self._values.some(members, lambda m: negate(self._values.truth(m))))

    def py_sum(self, members: Value, start: Value = 0) -> Value:
        source = self._values.iterable(members)
        if isinstance(source, list):
            return reduce(add, map(as_node, source), as_node(start))
        total = lists.total(source.node, lambda x: as_node(self._values.unpack(x, source.shape)))
        return add(total, as_node(start))

    def py_min(self, *members: Value, key: Value = None, default: Value = _MISSING) -> Value:
        return self._extreme("min", members, key, default)

    def py_max(self, *members: Value, key: Value = None, default: Value = _MISSING) -> Value:
        return self._extreme("max", members, key, default)

    def py_range(self, *ends: Value) -> Value:
        start, stop, step = map(as_node, (0, *ends, 1) if len(ends) == 1 else (*ends, 1)[:3])
        steps = greatest(scaled(div(sub(start, stop), step), -1), ZERO)
        numbers = lists.mapped(lists.indexes(steps), lambda n: add(start, mul(n, step)))
        return ListValue(numbers, ZERO)

    def py_enumerate(self, members: Value, start: Value = 0) -> Value:
        return self._by_index([members], lambda at, m: (settled(add(at, as_node(start))), m))

    def py_zip(self, *sequences: Value, strict: bool = False) -> Value:
        return self._by_index(list(sequences), lambda _, *members: members)

    def py_reversed(self, members: Value) -> Value:
        return self.py_list(self._values.slice(members, None, None, -1))

    def py_sorted(self, members: Value, reverse: bool = False) -> Value:
        source = self._values.listed(members)
        if source.shape is ZERO:
            ordered = ListValue(lists.ascending(source.node), ZERO)
        else:
            options = getattr(source.shape, "options", None)
            if options is None:
                raise OutsideSubset("sorted() of anything but numbers or glyphs")
            shape = replace(source.shape, options=tuple(sorted(options)))
            ordered = ListValue(lists.ascending(self._values.repacked(source, shape)), shape)
        return self.py_reversed(ordered) if reverse else ordered

    def py_list(self, members: Value) -> Value:
        return self._converted(members, list)

    def py_tuple(self, members: Value) -> Value:
        return self._converted(members, tuple)

    def py_set(self, members: Value) -> Value:
        return self._values.distinct(members)

    py_frozenset = py_set
    py_iter = py_list

    def py_map(self, function: Value, members: Value) -> Value:
        return self._values.map(members, lambda member: self._call(function, member))

    def py_filter(self, function: Value, members: Value) -> Value:
        def passes(member: Value) -> Node:
            return self._values.truth(member if function is None else self._call(function, member))

        return self._values.select(members, passes)

    def py_product(self, first: Value, second: Value) -> Value:
        return self._values.flat_map(first, lambda a: self._values.map(second, lambda b: (a, b)))

    def py_combinations(self, members: Value, size: Value) -> Value:
        if size != 2:
            raise OutsideSubset("combinations() of other than two")
        values, source = self._values, self._values.listed(members)

        def with_later_ones(at: Value) -> Value:
            later = values.slice(source, scaled(as_node(at), 1, 1), None, None)
            return values.map(later, lambda other: (values.subscript(source, at), other))

        return values.flat_map(
            ListValue(lists.indexes(lists.length(source.node)), ZERO), with_later_ones
        )

    def py_parse(self, text: Value) -> BoardValue:
        """`Board.parse`. The text has a board's size, or the rules would be refused."""
        values, grid = self._values, self._values.grid

        def fill(cell: Node, board: list[Node]) -> list[Node]:
            letter = values.subscript(text, add(cell, div(cell, const(grid.width))))
            return [boards.put(board[0], cell, values.glyph(letter)[1])]

        blank = boards.board_of(grid, [0] * grid.size)
        return BoardValue(fold(lists.indexes(const(grid.size)), [blank], fill)[0], ZERO)

    def py_next(self, members: Value, default: Value = _MISSING) -> Value:
        first = self._values.subscript(members, 0) if members != [] else default
        if default is _MISSING:
            return first
        return self._values.merge(self._values.truth(members), first, default)

    def _converted(self, members: Value, kind: type) -> Value:
        if isinstance(members, tuple | list):
            return kind(members)
        return replace(self._values.listed(members), kind=kind)

    def _by_index(self, sequences: list[Value], combine: Callable[..., Value]) -> Value:
        values = self._values
        sources = [values.iterable(sequence) for sequence in sequences]
        count = reduce(least, [as_node(values.length(source)) for source in sources])

        def member(at: Value) -> Value:
            return combine(as_node(at), *[values.subscript(source, at) for source in sources])

        if isinstance(count, Const) and any(isinstance(source, list) for source in sources):
            return [member(at) for at in range(count.value)]
        return values.map(ListValue(lists.indexes(count), ZERO), member)

    def _extreme(
        self, which: Literal["min", "max"], given: tuple[Value, ...], key: Value, default: Value
    ) -> Value:
        values = self._values
        members = given[0] if len(given) == 1 else list(given)
        if members == []:
            return default
        if isinstance(members, tuple | list) and not key and all(map(is_integer, members)):
            return reduce(least if which == "min" else greatest, map(as_node, members))
        source = values.listed(members)
        if source.shape is ZERO and not key:
            best = settled(lists.extreme(source.node, which))
        else:
            best = values.unpack(self._best_member(which, source, key), source.shape)
        return best if default is _MISSING else values.merge(values.truth(source), best, default)

    def _best_member(self, which: Literal["min", "max"], source: ListValue, key: Value) -> Node:
        """The first of the best, as in Python."""

        def rank(member: Node) -> Value:
            value = self._values.unpack(member, source.shape)
            return self._call(key, value) if key else value

        def keep_better(member: Node, best: list[Node]) -> list[Node]:
            low, high = (member, best[0]) if which == "min" else (best[0], member)
            return [cond(self._values.less(rank(low), rank(high), False), member, best[0])]

        return fold(source.node, [lists.index(source.node, ZERO)], keep_better)[0]
