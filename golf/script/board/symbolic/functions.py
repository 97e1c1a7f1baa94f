"""Python's built-in functions, on values."""

import builtins
import collections
import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Literal

from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import (
    Max,
    Min,
    absolute,
    add,
    div,
    greatest,
    least,
    mod,
    mul,
    scaled,
    sub,
    within,
)
from golf.compiler.ir.logic import all_of, cond, lt, negate
from golf.compiler.ir.loops import fold
from golf.compiler.ir.node import ONE, ZERO, Const, Node, const
from golf.compiler.ir.ranges import LONGEST
from golf.script.board.symbolic.sequences import Sequences
from golf.script.board.symbolic.shapes import has_order, is_number
from golf.script.board.symbolic.values import (
    Flag,
    Iterated,
    ListValue,
    OutsideSubset,
    Value,
    as_node,
    flag,
    is_constant,
    is_integer,
    kept,
    kind_of,
    settled,
)

_MISSING = object()
# Of so few members, the best by a key is found without a loop.
_MOST_COMPARED = 2


class Functions:
    """Each method `py_NAME` stands in for the function NAME. Any other is tabulated."""

    def __init__(self, values: Sequences, call: Callable[..., Value]) -> None:
        self._values, self._call = values, call

    def stand_in(self, function: object) -> Callable[..., Value] | None:
        name = getattr(function, "__name__", "")
        is_standard = any(
            getattr(module, name, None) is function for module in (builtins, collections, itertools)
        )
        return getattr(self, f"py_{name}", None) if is_standard else None

    def py_len(self, value: Value) -> Value:
        return self._values.length(self._values.unordered(value))

    def py_abs(self, value: Value) -> Value:
        return absolute(as_node(value))

    def py_divmod(self, a: Value, b: Value) -> Value:
        return settled(div(as_node(a), as_node(b))), settled(mod(as_node(a), as_node(b)))

    def py_bool(self, value: Value) -> Value:
        return flag(self._values.truth(value))

    def py_int(self, value: Value, *base: Value) -> Value:
        if is_integer(value) and not base:
            return as_node(value)
        return self._values.tabulate(int, value, *base)

    def py_isinstance(self, value: Value, kinds: Value) -> Value:
        # A frozen set is held as a set, and a named tuple may be held as a tuple.
        kind = kind_of(value)
        if kind in (None, set, Sequence) or (kind is tuple and not issubclass(tuple, kinds)):
            return self._values.tabulate(isinstance, value, kinds)
        return issubclass(kind, kinds)

    def py_any(self, members: Value) -> Value:
        return flag(self._values.some(self._values.unordered(members), self._values.truth))

    def py_all(self, members: Value) -> Value:
        values = self._values
        return flag(
            negate(values.some(values.unordered(members), lambda m: negate(values.truth(m))))
        )

    def py_sum(self, members: Value, start: Value = 0) -> Value:
        source = self._values.iterable(self._values.unordered(members))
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
        match start, stop, step:
            case Max(), Min(), Const(1):  # A window that is cut off at the edges.
                for low, high in itertools.product(start.args, stop.args):
                    if low.free and isinstance(sub(high, low), Const):
                        return _between(self.py_range(low, high).node, start.args, stop.args)
        side = max(self._values.grid.width, self._values.grid.height)
        if step is ONE and start.free and start.lo >= 0 < stop.hi <= side:  # Rows or columns.
            return _between(lists.indexes(const(stop.hi)), [start], [stop])
        steps = greatest(scaled(div(sub(start, stop), step), -1), ZERO)
        if steps.hi > LONGEST:
            raise OutsideSubset("a range that may be too long to list")
        numbers = lists.mapped(lists.indexes(steps), lambda n: add(start, mul(n, step)))
        return ListValue(numbers, ZERO, range)

    def py_enumerate(self, members: Value, start: Value = 0) -> Value:
        return self._by_index([members], lambda at, m: (settled(add(at, as_node(start))), m))

    def py_zip(self, *sequences: Value, strict: bool = False) -> Value:
        return self._by_index(list(sequences), lambda _, *members: members)

    def py_reversed(self, members: Value) -> Value:
        return Iterated(self._backwards(members))

    def py_sorted(self, members: Value, reverse: Value = False) -> Value:
        source = self._values.listed(self._values.unordered(members))
        if is_number(source.shape):
            ordered = ListValue(lists.ascending(source.node), source.shape)
        else:
            options = getattr(source.shape, "options", None)
            if options is None or not all(isinstance(option, str | tuple) for option in options):
                raise OutsideSubset("sorted() of anything but numbers or glyphs")
            shape = replace(source.shape, options=tuple(sorted(options)))
            ordered = ListValue(lists.ascending(self._values.repacked(source, shape)), shape)
        return self._values.merge(self._values.truth(reverse), self._backwards(ordered), ordered)

    def py_list(self, members: Value) -> Value:
        return self._converted(members, list)

    def py_tuple(self, members: Value) -> Value:
        return self._converted(members, tuple)

    def py_deque(self, members: Value) -> Value:
        """Only a flood fill can take from one."""
        return replace(self._values.listed(self._values.ordered(members)), kind=collections.deque)

    def py_set(self, members: Value) -> Value:
        return self._values.distinct(self._values.unordered(members))

    py_frozenset = py_set

    def py_dict(self, pairs: Value) -> Value:
        known = None if kind_of(pairs) is dict else self._values.known(self._values.ordered(pairs))
        if known and all(type(pair) is tuple and is_constant(pair[0]) for pair in known):
            return dict(known)
        return self._values.tabulate(dict, pairs)

    def py_iter(self, members: Value) -> Value:
        listed = self._converted(members, list)
        return Iterated(self._values.unordered(listed), True, has_order(members))

    def py_map(self, function: Value, members: Value) -> Value:
        values = self._values
        results = values.map(values.unordered(members), lambda m: kept(self._call(function, m)))
        return Iterated(results, True, has_order(members))

    def py_filter(self, function: Value, members: Value) -> Value:
        def passes(member: Value) -> Node:
            return self._values.truth(member if function is None else self._call(function, member))

        return Iterated(
            self._values.select(self._values.unordered(members), passes), True, has_order(members)
        )

    def py_product(self, first: Value, second: Value) -> Value:
        values = self._values
        first, second = values.ordered(first), values.ordered(second)
        pairs = values.pairs(first, second)
        return Iterated(
            pairs or values.flat_map(first, lambda a: values.map(second, lambda b: (a, b)))
        )

    def py_combinations(self, members: Value, size: Value) -> Value:
        if size != 2:
            raise OutsideSubset("combinations() of other than two")
        values, source = self._values, self._values.listed(self._values.ordered(members))

        def with_later_ones(at: Value) -> Value:
            later = values.slice(source, scaled(as_node(at), 1, 1), None, None)
            return values.map(later, lambda other: (values.subscript(source, at), other))

        places = ListValue(lists.indexes(lists.length(source.node)), ZERO)
        return Iterated(values.flat_map(places, with_later_ones))

    def py_next(self, members: Value, default: Value = _MISSING) -> Value:
        members = self._converted(self._values.ordered(members), list)
        first = self._values.subscript(members, 0) if members != [] else default
        if default is _MISSING:
            return first
        return self._values.merge(self._values.truth(members), first, default)

    def _backwards(self, members: Value) -> Value:
        return self._values.slice(self._converted(members, list), None, None, -1)

    def _converted(self, members: Value, kind: type) -> Value:
        if not has_order(members):
            return Iterated(self._values.unordered(members), is_lazy=False, is_ordered=False)
        members = self._values.unordered(members)
        if isinstance(members, tuple | list):
            return kind(members)
        return replace(self._values.listed(members), kind=kind)

    def _by_index(self, sequences: list[Value], combine: Callable[..., Value]) -> Value:
        values = self._values
        sources = [values.iterable(values.ordered(sequence)) for sequence in sequences]
        count = reduce(least, [as_node(values.length(source)) for source in sources])

        def member(at: Value) -> Value:
            return combine(as_node(at), *[values.subscript(source, at) for source in sources])

        if isinstance(count, Const) and any(isinstance(source, list) for source in sources):
            return Iterated([member(at) for at in range(count.value)])
        return Iterated(values.map(ListValue(lists.indexes(count), ZERO), member))

    def _extreme(
        self, which: Literal["min", "max"], given: tuple[Value, ...], key: Value, default: Value
    ) -> Value:
        values = self._values
        # Of several that are best by a key, the first wins.
        opened = values.ordered if key else values.unordered
        members = opened(given[0]) if len(given) == 1 else list(given)
        if members == []:
            return default
        is_known = isinstance(members, dict | tuple | list | str)
        if key and is_known and len(members) <= _MOST_COMPARED:
            return reduce(partial(self._better, which, key), members)
        if isinstance(members, tuple | list) and not key and all(map(is_integer, members)):
            best = reduce(least if which == "min" else greatest, map(as_node, members))
            kinds = set(map(kind_of, members))
            return best if kinds == {int} else Flag(best, kinds == {bool})
        source = values.listed(members)
        if is_number(source.shape) and not key:
            best = values.unpack(lists.extreme(source.node, which), source.shape)
        else:
            best = values.unpack(self._best_member(which, source, key), source.shape)
        return best if default is _MISSING else values.merge(values.truth(source), best, default)

    def _better(self, which: Literal["min", "max"], key: Value, best: Value, other: Value) -> Value:
        low, high = (other, best) if which == "min" else (best, other)
        is_better = self._values.less(self._call(key, low), self._call(key, high), False)
        return self._values.merge(is_better, other, best)

    def _best_member(self, which: Literal["min", "max"], source: ListValue, key: Value) -> Node:
        """The first of the best, as in Python."""

        def rank(member: Node) -> Value:
            value = self._values.unpack(member, source.shape)
            return self._call(key, value) if key else value

        def keep_better(member: Node, best: list[Node]) -> list[Node]:
            low, high = (member, best[0]) if which == "min" else (best[0], member)
            return [cond(self._values.less(rank(low), rank(high), False), member, best[0])]

        return fold(source.node, [lists.index(source.node, ZERO)], keep_better)[0]


def _between(numbers: Node, starts: Sequence[Node], stops: Sequence[Node]) -> ListValue:
    """A range as those of a fixed count of numbers that are in it, so that loops can be joined."""

    def fits(n: Node) -> Node:
        above = [lt(scaled(start, 1, -1), n) for start in starts]
        return all_of(*above, *[lt(n, stop) for stop in stops])

    bounds = max(start.lo for start in starts), min(stop.hi for stop in stops) - 1
    inside = lists.mapped(lists.filtered(numbers, fits), lambda n: within(n, bounds))
    return ListValue(inside, ZERO, range)
