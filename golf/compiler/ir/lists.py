"""Lists. A loop over a mapped or filtered list becomes one loop over its source."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import takewhile
from math import inf

from golf.compiler.ir.arithmetic import combination, mul, scaled, sub, within
from golf.compiler.ir.logic import all_of, any_of, cond, eq, le, lt, table, truth
from golf.compiler.ir.node import (
    BOOLEAN,
    FALSE,
    LONGEST_LIST,
    ONE,
    TRUE,
    ZERO,
    Node,
    Type,
    const,
    make,
    operation,
    var,
)

Body = Callable[[Node], Node]


@operation("list")
def items(*members: Node) -> Node:
    joined = members[0].type if members else Type(0, 0)
    for member in members:
        joined = joined.join(member.type)
    loose = joined.loose and joined.depth > 0
    return make("list", joined._replace(loose=loose).listed(len(members), len(members)), *members)


EMPTY = items()


def constants(values: Sequence[int]) -> Node:
    return items(*map(const, values))


@operation("indexes")
def indexes(count: Node) -> Node:
    """0 up to count - 1. The count is not negative."""
    if count.hi <= 0:
        return EMPTY
    longest = min(count.hi, LONGEST_LIST)
    listed = Type(0, longest - 1).listed(max(count.lo, 0), longest)
    return make("indexes", listed, count, risky=not count.is_const)


def known_members(source: Node) -> Sequence[Node] | None:
    """The members, if the list has a fixed length and they can be named one by one."""
    if source.op == "indexes" and source.args[0].is_const:
        return [const(number) for number in range(source.args[0].value)]
    if source.op == "map" and (inner := known_members(source.args[0])) is not None:
        return [source(member) for member in inner]
    return source.args if source.op == "list" else None


def member_of(source: Node) -> Node:
    """A new variable that stands for any member."""
    is_constant = source.op == "list" and all(member.is_const for member in source.args)
    domain = sorted({member.value for member in source.args}) if is_constant else ()
    return var("item", source.type.element(), domain)


def _bind(op: str, type: Type, source: Node, member: Node, body: Node) -> Node:
    return make(op, type, source, params=(member,), body=body)


@operation("concat")
def concat(*lists: Node) -> Node:
    parts = [part for each in lists for part in (each.args if each.op == "concat" else [each])]
    parts = [part for part in parts if part.type.longest]
    if all(part.op == "list" for part in parts):
        return items(*[member for part in parts for member in part.args])
    joined = parts[0].type
    for part in parts:
        joined = joined.join(part.type)
    longest = min(sum(part.type.longest for part in parts), LONGEST_LIST)
    joined = joined._replace(shortest=sum(part.type.shortest for part in parts), longest=longest)
    return make("concat", joined, *parts) if len(parts) > 1 else parts[0]


def either(test: Node, yes: Node, no: Node) -> Node:
    """`cond`, but a start that two lists share is kept once, or each `if` would double it."""
    if yes.type.kind != "list":
        return cond(test, yes, no)
    a, b = _segments(yes), _segments(no)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] is pair[1], zip(a, b, strict=False)))
    return concat(*a[:shared], cond(test, concat(*a[shared:]), concat(*b[shared:])))


def _segments(source: Node) -> list[Node]:
    if source.op == "concat":
        return [segment for part in source.args for segment in _segments(part)]
    return list(map(items, source.args)) if source.op == "list" else [source]


@operation("map")
def mapped(source: Node, body: Body) -> Node:
    if source.op == "map":
        return mapped(source.args[0], lambda x: body(source(x)))
    if not source.type.longest:
        return EMPTY
    result = body(member := member_of(source))
    if result is member:
        return source
    element = result.type._replace(loose=result.type.loose and result.type.depth > 0)
    return _bind("map", element.listed(*source.type[4:6]), source, member, result)


@operation("filter")
def filtered(source: Node, body: Body) -> Node:
    if source.op == "map":
        return mapped(filtered(source.args[0], lambda x: body(source(x))), source)
    if source.op == "filter":
        return filtered(source.args[0], lambda x: all_of(source(x), body(x)))
    if not source.type.longest:
        return EMPTY
    test = truth(body(member := member_of(source)))
    if test.is_const:
        return source if test is TRUE else EMPTY
    return _bind("filter", source.type._replace(shortest=0), source, member, test)


@operation("flat")
def flat_mapped(source: Node, body: Body) -> Node:
    if source.op == "map":
        return flat_mapped(source.args[0], lambda x: body(source(x)))
    if not source.type.longest:
        return EMPTY
    part = body(member := member_of(source))
    longest = min(source.type.longest * part.type.longest, LONGEST_LIST)
    return _bind("flat", part.type._replace(shortest=0, longest=longest), source, member, part)


@operation("some")
def some(source: Node, body: Body) -> Node:
    inner = source.args[0] if source.args else source
    match source.op:
        case "map":
            return some(inner, lambda x: body(source(x)))
        case "filter":
            return some(inner, lambda x: all_of(source(x), body(x)))
        case "flat":
            return some(inner, lambda x: some(source(x), body))
    if source.type.longest < 2 and (members := known_members(source)) is not None:
        return any_of(*map(body, members))
    test = truth(body(member := member_of(source)))
    if test is FALSE or (source.type.shortest and member not in test.free):
        return test
    return _bind("some", BOOLEAN, source, member, test)


@operation("first")
def first(source: Node, body: Body) -> Node:
    """The first member that passes. There is one."""
    if source.op == "map":
        return source(first(source.args[0], lambda x: body(source(x))))
    if source.op == "filter":
        return first(source.args[0], lambda x: all_of(source(x), body(x)))
    test = truth(body(member := member_of(source)))
    if test is TRUE:
        return index(source, ZERO)
    return _bind("first", source.type.element(), source, member, test)


@operation("total")
def total(source: Node, body: Body) -> Node:
    inner = source.args[0] if source.args else source
    match source.op:
        case "map":
            return total(inner, lambda x: body(source(x)))
        case "filter":
            return total(inner, lambda x: cond(source(x), body(x), ZERO))
        case "flat":
            return total(inner, lambda x: total(source(x), body))
    if source.type.longest < 2 and (members := known_members(source)) is not None:
        return combination((body(member), 1) for member in members)
    term = body(member := member_of(source))
    bounds = mul(term, var("count", Type(*source.type[4:6])))
    return _bind("total", Type(bounds.lo, bounds.hi), source, member, term)


@operation("length")
def length(source: Node) -> Node:
    if source.op == "map":
        return length(source.args[0])
    if source.op == "indexes":
        return source.args[0]
    if source.op == "filter":
        return total(source, lambda _: ONE)
    return make("length", Type(*source.type[4:6]), source)


@operation("index")
def index(source: Node, at: Node) -> Node:
    """The index is not negative."""
    at = within(at, (0, max(source.type.longest - 1, 0)))
    if source.op == "map":
        return source(index(source.args[0], at))
    if source.op == "indexes":
        return within(at, (source.lo, source.hi))
    if source.op == "filter" and at is ZERO:
        return first(source.args[0], source)
    if source.op == "list" and at.is_const and 0 <= at.value < len(source.args):
        return source.args[int(at.value)]
    if source.op == "list" and all(member.is_const for member in source.args):
        return table(at, {place: member.value for place, member in enumerate(source.args)})
    if source.op == "cond" and at.is_const and source.args[1].op == source.args[2].op == "list":
        return cond(source.args[0], index(source.args[1], at), index(source.args[2], at))
    element = source.type.element()
    if source.op == "list" and element.depth:  # The rows are at hand, so their lengths are known.
        element = reduce(Type.join, [row.type for row in source.args])
    return make("index", element, source, at, risky=source.type.depth > 1)


@operation("slice")
def sliced(source: Node, start: Node, stop: Node) -> Node:
    """As in Python, which JavaScript's slice() matches on negative and outlying ends."""
    if start.is_const and stop.is_const and source.type.shortest == source.type.longest:
        span = range(source.type.longest)[start.value : stop.value]
        return mapped(
            indexes(const(len(span))), lambda at: index(source, scaled(at, 1, span.start))
        )
    if source.op == "map" and start.lo >= 0 <= stop.lo and source.args[0].op == "indexes":
        count = sub(stop, start)
        if count.is_const and count.value >= 0 and stop.hi <= source.type.shortest:
            return mapped(indexes(count), lambda at: source(combination([(start, 1), (at, 1)])))
    if source.op == "map":
        return mapped(sliced(source.args[0], start, stop), source)
    return make("slice", source.type._replace(shortest=0), source, start, stop)


END = const(LONGEST_LIST)


@operation("reverse")
def reverse(source: Node) -> Node:
    if source.op == "map":
        return mapped(reverse(source.args[0]), source)
    if source.op == "indexes":
        return mapped(source, lambda at: scaled(sub(source.args[0], at), 1, -1))
    return (
        items(*source.args[::-1]) if source.op == "list" else make("reverse", source.type, source)
    )


@operation("sort")
def ascending(source: Node) -> Node:
    return make("sort", source.type, source)


@operation("position")
def position(source: Node, member: Node) -> Node:
    """Where the member first is. It is there."""
    if source.op == "map":
        return first(indexes(length(source)), lambda at: eq(index(source, at), member))
    return make("position", Type(0, max(source.type.longest - 1, 0)), source, member)


def contains(source: Node, member: Node) -> Node:
    if source.op == "indexes":
        return all_of(le(ZERO, member), lt(member, source.args[0]))
    if source.op == "concat":
        return any_of(*[contains(part, member) for part in source.args])
    if source.op == "filter":
        return all_of(contains(source.args[0], member), source(within(member, source.type[:2])))
    if source.op == "list" and len(source.args) < 3:
        return any_of(*[eq(member, other) for other in source.args])
    return some(source, lambda other: eq(other, member))


@operation("extreme")
def extreme(source: Node, value: str) -> Node:
    """The `min` or `max` of a list that is not empty."""
    assert inf not in (-source.lo, source.hi)
    return make("extreme", Type(source.lo, source.hi), source, value=value)
