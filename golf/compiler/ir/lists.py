"""Lists. A loop over a mapped or filtered list becomes one loop over its source."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from itertools import takewhile
from typing import Literal, NamedTuple

from golf.compiler.ir.arithmetic import add, combination, linear, mul, scaled, sub, within
from golf.compiler.ir.logic import Cond, all_of, any_of, cond, eq, le, lt, negate, table, truth
from golf.compiler.ir.node import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Binder,
    Const,
    Node,
    Predicate,
    Rebuild,
    Scalar,
    Type,
    Var,
    builds,
    const,
    substitute,
    var,
    walk,
)
from golf.compiler.ir.ranges import LONGEST

Body = Callable[[Node], Node]
# Lists that are joined are written member by member if they have no more than this in all.
_MOST_WRITTEN_OUT = 5


class Loop(Binder):
    """The body runs for each member of the source, which is its first param."""

    source: Node

    def rebuilt(self, new: Rebuild) -> Node:
        return self.build(new(self.source), self.function(new))

    def over(self, source: Node) -> Node:
        """The same loop, over another list."""

        def new(node: Node, bindings: Mapping[Node, Node] | None = None) -> Node:
            return (
                substitute(node, bindings) if bindings else source if node is self.source else node
            )

        return self.rebuilt(new)


class OfList(Node):
    source: Node


def _as_member(held: Type) -> Type:
    """An integer is written exactly when it goes into a list."""
    return held._replace(loose=held.loose and held.depth > 0)


def _lengths(source: Node) -> Type:
    return Type(source.type.shortest, source.type.longest)


class Items(Node):
    members: tuple[Node, ...]

    def infer(self) -> Type:
        joined = reduce(Type.join, [member.type for member in self.members] or [Type(0, 0)])
        return _as_member(joined).listed(len(self.members), len(self.members))

    def rebuilt(self, new: Rebuild) -> Node:
        return items(*map(new, self.members))


def items(*members: Node) -> Node:
    return Items(members)


EMPTY = items()


def constants(values: Sequence[int]) -> Node:
    return items(*map(const, values))


def constant_members(source: Node) -> list[int] | None:
    """The numbers, if the list is written out and holds nothing else."""
    if not isinstance(source, Items):
        return None
    numbers = [member.value for member in source.members if isinstance(member, Const)]
    return numbers if len(numbers) == len(source.members) else None


class Region(Node):
    """A list of numbers that needs no search to tell whether it has one."""

    def has(self, number: Node) -> Node:
        raise NotImplementedError


class Indexes(Region):
    """0 up to count - 1. The count is not negative."""

    count: Node

    def infer(self) -> Type:
        longest = min(self.count.hi, LONGEST)
        return Type(0, longest - 1).listed(max(self.count.lo, 0), longest)

    def may_throw(self) -> bool:
        return not isinstance(self.count, Const)

    def has(self, number: Node) -> Node:
        return all_of(le(ZERO, number), lt(number, self.count))


@builds(Indexes)
def indexes(count: Node) -> Node:
    return Indexes(count) if count.hi > 0 else EMPTY


def known_members(source: Node) -> Sequence[Node] | None:
    """The members, if the list has a fixed length and they can be named one by one."""
    match source:
        case Indexes(Const(count)):
            return [const(number) for number in range(count)]
        case Map() if (inner := known_members(source.source)) is not None:
            return [source(member) for member in inner]
        case Items(members):
            return list(members)
    return None


def member_of(source: Node) -> Var:
    """A new variable that stands for any member."""
    return var("item", source.type.element(), sorted(set(constant_members(source) or ())))


def as_body(expression: Node, member: Node) -> Body:
    """The expression as a function of one of its variables."""
    return lambda value: substitute(expression, {member: value})


class Concat(Node):
    lists: tuple[Node, ...]

    def infer(self) -> Type:
        types = [part.type for part in self.lists]
        return reduce(Type.join, types)._replace(
            shortest=sum(each.shortest for each in types),
            longest=min(sum(each.longest for each in types), LONGEST),
        )

    def rebuilt(self, new: Rebuild) -> Node:
        return concat(*map(new, self.lists))


def concat(*lists: Node) -> Node:
    parts = [p for each in lists for p in (each.lists if isinstance(each, Concat) else [each])]
    parts = [part for part in parts if part.type.longest]
    is_short = sum(part.type.longest for part in parts) <= _MOST_WRITTEN_OUT
    known = [
        known_members(part)
        if (is_short and part.type.depth == 1) or isinstance(part, Items)
        else None
        for part in parts
    ]
    if None not in known:
        return items(*[member for members in known for member in members or ()])
    return Concat(tuple(parts)) if len(parts) > 1 else parts[0]


def either(test: Node, yes: Node, no: Node) -> Node:
    """`cond`, but a start that two lists share is kept once, or each `if` would double it."""
    if yes.type.kind != "list":
        return cond(test, yes, no)
    if isinstance(yes, Filter) and isinstance(no, Filter) and yes.source is no.source:
        return filtered(yes.source, lambda x: cond(test, yes(x), no(x)))
    a, b = _segments(yes), _segments(no)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], zip(a, b, strict=False)))
    return concat(*a[:shared], cond(test, concat(*a[shared:]), concat(*b[shared:])))


def _segments(source: Node) -> list[Node]:
    if isinstance(source, Concat):
        return [segment for part in source.lists for segment in _segments(part)]
    return list(map(items, source.members)) if isinstance(source, Items) else [source]


class Map(Loop):
    def infer(self) -> Type:
        return _as_member(self.body.type).listed(*_lengths(self.source).bounds)


@builds(Map)
def mapped(source: Node, body: Body) -> Node:
    if isinstance(source, Map):
        return mapped(source.source, lambda x: body(source(x)))
    if not source.type.longest:
        return EMPTY
    if isinstance(source, Items) and len(source.members) == 1:
        return items(body(*source.members))
    result = body(member := member_of(source))
    return source if result is member else Map((member,), result, source)


def by_offsets(source: Node) -> Node:
    """`[(y - 1, x), (y, x + 1)]` as a loop over steps from `(y, x)`, which cases can see into."""

    def member(column: Sequence[Node], at: Node) -> Node | None:
        if all(isinstance(row, Items) and len(row.args) == len(column[0].args) for row in column):
            parts = [member(each, at) for each in zip(*(row.args for row in column), strict=True)]
            return None if None in parts else items(*filter(None, parts))
        if any(each.type.kind != "int" for each in column):
            return None
        steps = {place: linear(each)[1] for place, each in enumerate(column)}
        origins = {scaled(each, 1, -steps[place]) for place, each in enumerate(column)}
        return add(origins.pop(), table(at, steps)) if len(origins) == 1 else None

    if not (isinstance(source, Items) and source.free and len(source.members) > 1):
        return source
    places = indexes(const(len(source.members)))
    body = member(source.members, place := member_of(places))
    return Map((place,), body, places) if body else source


class Filter(Loop):
    def infer(self) -> Type:
        return self.source.type._replace(shortest=0)


@builds(Filter)
def filtered(source: Node, body: Body) -> Node:
    match source:
        case Map():
            return mapped(filtered(source.source, lambda x: body(source(x))), source)
        case Filter():
            return filtered(source.source, lambda x: all_of(source(x), body(x)))
    if not source.type.longest:
        return EMPTY
    test = truth(body(member := member_of(source)))
    return source if test is TRUE else EMPTY if test is FALSE else Filter((member,), test, source)


class FlatMap(Loop):
    def infer(self) -> Type:
        longest = min(self.source.type.longest * self.body.type.longest, LONGEST)
        return self.body.type._replace(shortest=0, longest=longest)


@builds(FlatMap)
def flat_mapped(source: Node, body: Body) -> Node:
    if isinstance(source, Map):
        return flat_mapped(source.source, lambda x: body(source(x)))
    if not source.type.longest:
        return EMPTY
    result = body(member := member_of(source))
    match result:
        case Items([only]):
            return mapped(source, as_body(only, member))
        case Cond(test, yes, no) if EMPTY in (yes, no):
            is_kept, added = (test, yes) if no is EMPTY else (negate(test), no)
            return flat_mapped(filtered(source, as_body(is_kept, member)), as_body(added, member))
    return FlatMap((member,), result, source) if result.type.longest else EMPTY


class Candidates(NamedTuple):
    """A list as the numbers below `size` that pass a test, each turned into a member."""

    size: int
    is_kept: Body
    member: Body


def candidates(source: Node) -> Candidates | None:
    if isinstance(source, Map | Filter) and (inner := candidates(source.source)):
        size, is_kept, member = inner
        if isinstance(source, Map):
            return Candidates(size, is_kept, lambda n: source(member(n)))
        return Candidates(size, lambda n: all_of(is_kept(n), source(member(n))), member)
    if source.type.shortest == source.type.longest:
        return Candidates(source.type.longest, lambda _: TRUE, partial(index, source))
    return None


class Some(Loop, Predicate):
    """Whether any member passes."""


@builds(Some)
def some(source: Node, body: Body) -> Node:
    match source:
        case Map():
            return some(source.source, lambda x: body(source(x)))
        case Filter():
            return some(source.source, lambda x: all_of(source(x), body(x)))
        case FlatMap():
            return some(source.source, lambda x: some(source(x), body))
        case Distinct() | Sort():
            return some(source.source, body)
        case Cond(test, yes, no) if EMPTY in (yes, no):
            return cond(test, some(yes, body), some(no, body))
    if source.type.longest < 2 and (members := known_members(source)) is not None:
        return any_of(*map(body, members))
    test = truth(body(member := member_of(source)))
    if test is FALSE or (source.type.shortest and member not in test.free):
        return test
    # A test such as `member == cell` is short enough to ask of each part of a list.
    if all(isinstance(part, Scalar | Index | Var) for part in walk(test) if member in part.free):
        passes = as_body(test, member)
        match source:
            case Concat(parts):
                return any_of(*[some(part, passes) for part in parts])
            case Cond(choice, yes, no):
                return cond(choice, some(yes, passes), some(no, passes))
            case Items(members) if len(members) < 3 or any(isinstance(m, Cond) for m in members):
                return any_of(*map(passes, members))
    return truth(length(source)) if test is TRUE else Some((member,), test, source)


class First(Loop):
    """The first member that passes. There is one."""

    def infer(self) -> Type:
        return self.source.type.element()


@builds(First)
def first(source: Node, body: Body) -> Node:
    match source:
        case Map():
            return source(first(source.source, lambda x: body(source(x))))
        case Filter():
            return first(source.source, lambda x: all_of(source(x), body(x)))
        case FlatMap():
            return first(source(first(source.source, lambda x: some(source(x), body))), body)
    test = truth(body(member := member_of(source)))
    return index(source, ZERO) if test is TRUE else First((member,), test, source)


class Total(Loop):
    def infer(self) -> Type:
        return Type(*mul(self.body, var("count", _lengths(self.source))).type.bounds)


@builds(Total)
def total(source: Node, body: Body) -> Node:
    match source:
        case Map():
            return total(source.source, lambda x: body(source(x)))
        case Filter():
            return total(source.source, lambda x: cond(source(x), body(x), ZERO))
        case FlatMap():
            return total(source.source, lambda x: total(source(x), body))
    if source.type.longest < 2 and (members := known_members(source)) is not None:
        return combination((body(member), 1) for member in members)
    member = member_of(source)
    return Total((member,), body(member), source)


def written_out(root: Node, most: int) -> Node:
    """With each search or sum over at most so many known members as a plain expression."""

    def expand(loop: Node, new: Rebuild) -> Node | None:
        if not isinstance(loop, Some | First | Total) or loop.source.type.longest > most:
            return None
        if not (members := known_members(new(loop.source))):
            return None
        values = list(map(loop.function(new), members))
        if isinstance(loop, First):
            earlier = list(zip(values, members, strict=True))[-2::-1]
            return reduce(lambda later, pair: cond(pair[0], pair[1], later), earlier, members[-1])
        return any_of(*values) if isinstance(loop, Some) else combination((v, 1) for v in values)

    return substitute(root, {}, expand)


class Length(OfList):
    def infer(self) -> Type:
        return _lengths(self.source)


@builds(Length)
def length(source: Node) -> Node:
    match source:
        case Map():
            return length(source.source)
        case Indexes(count):
            return count
        case Filter():
            return total(source, lambda _: ONE)
    return Length(source)


class Index(OfList):
    at: Node
    """Not negative."""

    def infer(self) -> Type:
        element = self.source.type.element()
        if isinstance(self.source, Items) and element.depth:  # The rows' lengths are known.
            return reduce(Type.join, [row.type for row in self.source.members])
        return element

    def may_throw(self) -> bool:
        return self.source.type.depth > 1


@builds(Index)
def index(source: Node, at: Node) -> Node:
    at = within(at, (0, max(source.type.longest - 1, 0)))
    match source:
        case Map():
            return source(index(source.source, at))
        case Indexes():
            return within(at, source.type.bounds)
        case Filter() if at is ZERO:
            return first(source.source, source)
        case Items(members) if isinstance(at, Const) and 0 <= at.value < len(members):
            return members[at.value]
        case Items() if (numbers := constant_members(source)) is not None:
            return table(at, dict(enumerate(numbers)))
        case Cond(test, Items() as yes, Items() as no) if isinstance(at, Const):
            return cond(test, index(yes, at), index(no, at))
    return Index(source, at)


class Slice(OfList):
    """As in Python, which JavaScript's slice() matches on negative and outlying ends."""

    start: Node
    stop: Node

    def infer(self) -> Type:
        return self.source.type._replace(shortest=0)


@builds(Slice)
def sliced(source: Node, start: Node, stop: Node) -> Node:
    fixed = source.type.shortest == source.type.longest
    if fixed and isinstance(start, Const) and isinstance(stop, Const):
        span = range(source.type.longest)[start.value : stop.value]
        places = indexes(const(len(span)))
        return mapped(places, lambda at: index(source, scaled(at, 1, span.start)))
    if not isinstance(source, Map):
        return Slice(source, start, stop)
    if start.lo >= 0 <= stop.lo and isinstance(source.source, Indexes):
        count = sub(stop, start)
        if isinstance(count, Const) and count.value >= 0 and stop.hi <= source.type.shortest:
            return mapped(indexes(count), lambda at: source(combination([(start, 1), (at, 1)])))
    return mapped(sliced(source.source, start, stop), source)


END = const(LONGEST)


class Reverse(OfList):
    def infer(self) -> Type:
        return self.source.type


@builds(Reverse)
def reverse(source: Node) -> Node:
    match source:
        case Map():
            return mapped(reverse(source.source), source)
        case Indexes(count):
            return mapped(source, lambda at: scaled(sub(count, at), 1, -1))
        case Items(members):
            return items(*members[::-1])
    return Reverse(source)


class Sort(OfList):
    def infer(self) -> Type:
        return self.source.type


@builds(Sort)
def ascending(source: Node) -> Node:
    return Sort(source)


class Distinct(OfList):
    """The first of each member, which is an integer or a list of a fixed number of them."""

    def infer(self) -> Type:
        held = self.source.type
        return held._replace(shortest=min(held.shortest, 1), loose=False)


@builds(Distinct)
def distinct(source: Node) -> Node:
    return Distinct(source) if source.type.longest > 1 else source


class IndexOf(OfList):
    """`list.index`, for a member that is sure to be there."""

    member: Node

    def infer(self) -> Type:
        return Type(0, max(self.source.type.longest - 1, 0))


@builds(IndexOf)
def position(source: Node, member: Node) -> Node:
    if isinstance(source, Map):
        return first(indexes(length(source)), lambda at: eq(index(source, at), member))
    return IndexOf(source, member)


def contains(source: Node, member: Node) -> Node:
    match source:
        case Region():
            return source.has(member)
        case Concat(parts):
            return any_of(*[contains(part, member) for part in parts])
        case Filter():
            kept = source(within(member, source.type.bounds))
            return all_of(contains(source.source, member), kept)
    return some(source, lambda other: eq(member, other))


class Extreme(OfList):
    """`min` or `max` of a list that is not empty."""

    which: Literal["min", "max"]

    def infer(self) -> Type:
        return Type(*self.source.type.bounds)


@builds(Extreme)
def extreme(source: Node, which: Literal["min", "max"]) -> Node:
    if isinstance(source, Map) and isinstance(kept := source.source, Filter):
        worst = const(source.lo if which == "max" else source.hi)
        return Extreme(mapped(kept.source, lambda x: cond(kept(x), source(x), worst)), which)
    return Extreme(source, which)
