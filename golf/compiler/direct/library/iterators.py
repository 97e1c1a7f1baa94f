"""The functions that give iterators.

Each is a stream where it is used on the spot. Once it is found to be kept, or to see changes
while it runs, its place is marked, and the next pass makes it a generator from `prelude`.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import prod
from typing import Any

from golf.compiler.code.nodes import Call, Comprehension, Conditional, Constant, Expression
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context, set_order
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH, Span
from golf.compiler.direct.inference.types import ITERATOR, NEVER, NONE, SEQUENCES, Type
from golf.compiler.direct.library import exceptions, failures, records, sequences, streams
from golf.compiler.direct.library.equality import truth
from golf.compiler.direct.library.numbers import calculated, compared, integer, number
from golf.compiler.direct.library.ranges import counting
from golf.compiler.direct.prelude import iterating
from golf.compiler.direct.values import (
    ALWAYS,
    NOTHING,
    Handler,
    Long,
    Members,
    Stream,
    Unreachable,
    Value,
)
from golf.compiler.ir import arithmetic
from golf.compiler.js import tree

# So many tuples are listed in no time.
_FEW_TUPLES = 10_000
# More loops inside each other are longer than the code that backtracks.
_MOST_LOOPS = 5


def _lazily(ctx: Context, function: Callable[..., Any], *arguments: Value) -> Value:
    given = [streams.stored(ctx, streams.unlisted(ctx, each)) for each in arguments]
    return ctx.call_library(function, *given)


def _must_not_list(ctx: Context) -> bool:
    return ctx.facts.marked(Mark.LAZY, Long(ctx.place))


def _is_lazy(ctx: Context) -> bool:
    return ctx.facts.marked(Mark.LAZY, ctx.place)


def _made(ctx: Context, source: Stream, *others: Stream) -> Value:
    makers = (*source.makers, *[maker for other in others for maker in other.makers], ctx.place)
    return streams.as_value(replace(source, makers=makers, is_view=None, bounds=None))


def _indexed(ctx: Context, members: Value) -> Stream:
    source = streams.stream(ctx, members)
    if source.unordered:
        raise set_order()
    if source.has_effects or not streams.is_plain(source):
        ctx.facts.mark(Mark.LAZY, ctx.place)
        raise Unreachable
    return source


def _place(source: Stream) -> Value:
    return Value(Type(ints=Span(0, max(source.length.hi - 1, 0))), source.rounds[0].index)


def numbers(
    ctx: Context, first: Value, stop: Value | None = None, by: Value | None = None, /
) -> Value:
    """`range`."""
    start, stop = (first, stop) if stop else (ctx.constant(0), first)
    if by and ctx.checks(ValueError):
        by = step = ctx.once(by)
        failures.require(ctx, lambda: truth(ctx, step), lambda: range(0, 1, 0))
    if _must_not_list(ctx):
        return ctx.call_library(iterating.stepping, start, stop, by or ctx.constant(1))
    count = arithmetic.sub(integer(ctx, stop), integer(ctx, start))
    if by and by.path and by.path == start.path:  # As one unknown, the two cancel in the count.
        by = start = number(ctx, integer(ctx, ctx.fixed(start)), start.type.ints)
    else:
        start, by = ctx.fixed(start), by and ctx.fixed(by)
    is_steady = count.lo == count.hi and not start.type.is_wide
    start = number(ctx, integer(ctx, start), start.type.ints) if is_steady else start
    if is_steady:
        stop = calculated(ctx, "+", start, ctx.constant(count.lo))
    elif not by:  # `reversed` counts down from it.
        stop = ctx.fixed(stop)
    source = counting(ctx, start, stop, by or ctx.constant(1))
    return streams.as_value(replace(source, is_view=range, bounds=None if by else (start, stop)))


def enumerated(ctx: Context, members: Members, /, start: Value | None = None) -> Value:
    first = ctx.fixed(start or ctx.constant(0))
    if _is_lazy(ctx):
        return _lazily(ctx, iterating.enumerated, members, first)
    source = _indexed(ctx, members)

    def numbered(member: Value) -> Value:
        count = calculated(ctx, "+", _place(source), first) if start else _place(source)
        return ctx.made_of(tuple, [count, member])

    return _made(ctx, streams.mapped(ctx, source, numbered))


def zipped(ctx: Context, first: Members, /, *others: Members, strict: Value | None = None) -> Value:
    if _is_lazy(ctx):
        if len(others) not in (1, 2):
            raise Refusal("this zip() of iterators", "turn them into lists first.")
        function = iterating.zipped if len(others) == 1 else iterating.zipped_three
        return _lazily(ctx, function, first, *others)
    source, *sources = [_indexed(ctx, each) for each in (first, *others)]
    for each in (source, *sources):
        streams.may_stop_early(ctx, each)
    place, test, length, parts = _place(source), ALWAYS, source.length, []
    for at, (given, other) in enumerate(zip(others, sources, strict=True)):
        is_text = given.type.is_text and given.type.text and given.type.text.is_narrow
        with ctx.at((ctx.place, at)):
            array = ctx.fixed(given if is_text else streams.members(ctx, other))
        if other.length.lo < source.length.hi:
            test &= compared(ctx, "<", place, sequences.length(ctx, array))
        length = Span(min(length.lo, other.length.lo), min(length.hi, other.length.hi))
        source = replace(source, copied=source.copied + other.copied)
        if other.element.js is other.rounds[0].item:
            source = replace(source, walked=source.walked + other.walked)
        else:
            source = replace(source, copied=source.copied + other.walked + other.seen)
        parts.append(Value(other.element.type, tree.index(array.js, place.js)))
    source = streams.passing(source, test, source.element)
    if unreached := [part for part in parts if not part.type]:
        source = replace(source, element=unreached[0])
    source = streams.mapped(ctx, source, lambda member: ctx.made_of(tuple, [member, *parts]))
    return _made(ctx, replace(source, length=length), *sources)


def backwards(ctx: Context, members: Members, /) -> Value:
    counted = members.stream
    if counted and counted.bounds and (streams.is_long(counted) or not _is_lazy(ctx)):
        stop, start = (calculated(ctx, "-", end, ctx.constant(1)) for end in counted.bounds)
        if _must_not_list(ctx) or _is_lazy(ctx):
            return ctx.call_library(iterating.stepping, start, stop, ctx.constant(-1))
        return _made(ctx, counting(ctx, start, stop, ctx.constant(-1)))
    if _is_lazy(ctx):
        whole = ctx.once(streams.stored(ctx, members))
        if not (whole.type.is_text or whole.type.is_only(*SEQUENCES)):
            whole = streams.members(ctx, streams.stream(ctx, whole))
        return _lazily(ctx, iterating.backwards, whole, sequences.length(ctx, whole))
    source = _indexed(ctx, members)
    streams.check_listable(ctx, source)
    array = streams.members(ctx, source)
    turned = replace(
        array, js=tree.method(array.js, "reverse" if streams.is_new(array.js) else "toReversed")
    )
    return _made(ctx, replace(streams.stream(ctx, turned), copied=source.walked))


def mapped(ctx: Context, function: Members, first: Members, /, *others: Members) -> Value:
    if others:
        if _is_lazy(ctx):
            raise Refusal("keeping a map() of several sequences", "use a list comprehension.")
        with ctx.at((ctx.place, "zip")):
            pairs = streams.stream(ctx, zipped(ctx, first, *others))
        return _made(
            ctx, streams.mapped(ctx, pairs, lambda p: ctx.call(function, *records.parts(ctx, p)))
        )
    if _is_lazy(ctx):
        return _lazily(ctx, iterating.mapped, function, first)
    function = streams.callable_later(ctx, function)
    return _made(
        ctx, streams.mapped(ctx, streams.stream(ctx, first), lambda m: ctx.call(function, m))
    )


def filtered(ctx: Context, function: Members, members: Members, /) -> Value:
    function = ctx.constant(bool) if function.type == NONE else function
    if _is_lazy(ctx):
        return _lazily(ctx, iterating.filtered, function, members)
    function, source = streams.callable_later(ctx, function), streams.stream(ctx, members)
    return _made(ctx, streams.filtered(ctx, source, lambda m: truth(ctx, ctx.call(function, m))))


def iterator(ctx: Context, members: Members, /) -> Value:
    """`iter`."""
    if not _is_lazy(ctx):
        return _made(ctx, streams.stream(ctx, members))
    members = streams.stored(ctx, streams.unlisted(ctx, members))
    if members.type.is_only(ITERATOR):
        return members
    if any(site.cls is ITERATOR for site in members.type.sites):
        return ctx.call_library(iterating.chained, members)
    source = streams.stream(ctx, members)
    js = tree.method(streams.array(ctx, source), "values")
    return ctx.made(ITERATOR, js, source.element.type, ANY_LENGTH, source.unordered)


def as_source(ctx: Context, node: Expression) -> Expression:
    """Lists each side of `reversed(row) if test else row`, so a loop needs no real iterator."""

    def listed(side: Expression) -> Expression:
        match side:
            case Call(Constant(function)) if any(function is f for f in (reversed, enumerate, zip)):
                return Call(Constant(_listed_if_steady, line=side.line), (side,), line=side.line)
            case Call(Constant(function)) if function is range:
                return Call(Constant(_unlisted, line=side.line), (side,), line=side.line)
        return as_source(ctx, side)

    if not isinstance(node, Conditional):
        return node
    made = Conditional(node.test, listed(node.yes), listed(node.no), line=node.line)
    return ctx.facts.remembered((node, "source"), lambda: made)


def _unlisted(ctx: Context, members: Members, /) -> Value:
    return streams.unlisted(ctx, members)


def _listed_if_steady(ctx: Context, members: Members, /) -> Value:
    if not (source := streams.unlisted(ctx, members).stream):
        return members
    is_late = source.has_effects or any(isinstance(each, Comprehension) for each in source.makers)
    if is_late or ctx.any_changed(source.walked + source.copied + source.seen):
        return members
    return streams.collected(ctx, tuple, source)


def following(ctx: Context, members: Stream, default: Value | None = None, /) -> Value:
    """`next`."""
    if not default and ctx.checks(StopIteration):
        default = Value(NEVER, exceptions.raised(ctx, StopIteration))
    return streams.first(ctx, members, default)


def _listed(ctx: Context, function: Callable[..., Any], *arguments: Value) -> Value:
    """An iterator whose members are all worked out at once."""
    with ctx.at((ctx.place, "listed")):
        members = ctx.call_library(function, *arguments)
    return iterator(ctx, members)


def product(ctx: Context, /, *sources: Stream, repeat: Value | None = None) -> Value:
    if not (times := repeat.known() if repeat else (1,)) or not 0 < len(sources) * times[0] < 9:
        raise Refusal("product() of this many sequences", "use nested loops.")
    arrays = []
    for at, source in enumerate(sources):
        with ctx.at((ctx.place, at)):
            arrays.append(ctx.fixed(streams.collected(ctx, tuple, source)))
    pools = arrays * times[0]
    if _is_lazy(ctx) and prod(pool.type.length.hi for pool in pools) > _FEW_TUPLES:
        rows = ctx.constant(((),))
        for at, pool in enumerate(pools):
            with ctx.at((ctx.place, "pool", at)):
                rows = ctx.call_library(iterating.extended, rows, pool)
        return rows
    return _tuples(ctx, [streams.stream(ctx, pool) for pool in pools])


def _tuples(ctx: Context, loops: Sequence[Stream]) -> Value:
    """The loops inside each other, with a tuple of their members for each round."""
    parts, length = [loop.element for loop in loops], Span(1, 1)
    for loop in loops:
        length = Span(length.lo * loop.length.lo, length.hi * loop.length.hi)
    element = ctx.made_of(tuple, parts) if all(part.type for part in parts) else NOTHING
    rounds = tuple(loop.rounds[0] for loop in loops)
    whole = Stream(rounds, element, length, any(loop.unordered for loop in loops))
    if not _is_lazy(ctx):
        return _made(ctx, whole)
    return iterator(ctx, streams.members(ctx, whole))


def _choices(ctx: Context, members: Stream, r: Value | None, barred: str) -> Value:
    """A loop for each member of a short tuple. Other tuples are found by backtracking.

    `barred` is how a member's place may not compare with those of the members before it.
    """
    if members.unordered:
        raise set_order()
    pool = ctx.fixed(streams.collected(ctx, tuple, members))
    size = r if r and r.type != NONE else sequences.length(ctx, pool)
    count = integer(ctx, size).hi
    is_short = 0 < integer(ctx, size).lo == count <= _MOST_LOOPS
    if not is_short or (_is_lazy(ctx) and pool.type.length.hi**count > _FEW_TUPLES):
        return ctx.call_library(iterating.choices, pool, size, ctx.constant(barred))
    loops: list[Stream] = []
    for _ in range(int(count)):
        loop, test = streams.stream(ctx, pool), ALWAYS
        for outer in loops if barred == "==" else loops[-1:]:
            test &= ~compared(ctx, barred, _place(loop), _place(outer))
        loops.append(streams.passing(loop, test, loop.element))
    return _tuples(ctx, loops)


def combinations_with_repeats(ctx: Context, members: Stream, /, r: Value) -> Value:
    return _choices(ctx, members, r, "<")


def combinations(ctx: Context, members: Stream, /, r: Value) -> Value:
    return _choices(ctx, members, r, "<=")


def permutations(ctx: Context, members: Stream, /, r: Value | None = None) -> Value:
    return _choices(ctx, members, r, "==")


def transposed(ctx: Context, rows: Value) -> Value:
    """`zip(*rows)`."""
    return _listed(ctx, iterating.transposed, rows)


def first_few(ctx: Context, members: Members, count: Value, /) -> Value:
    return _lazily(ctx, iterating.first_few, members, count)


FUNCTIONS: dict[object, Handler] = {
    _unlisted: _unlisted,
    _listed_if_steady: _listed_if_steady,
    range: numbers,
    enumerate: enumerated,
    zip: zipped,
    reversed: backwards,
    map: mapped,
    filter: filtered,
    iter: iterator,
    next: following,
    itertools.product: product,
    itertools.combinations: combinations,
    itertools.combinations_with_replacement: combinations_with_repeats,
    itertools.permutations: permutations,
    itertools.islice: first_few,
}
