"""`range`, as a loop over an array that is listed or only counted."""

from dataclasses import replace

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH, Span, length_between
from golf.compiler.direct.inference.types import (
    Type,
)
from golf.compiler.direct.library.numbers import integer, number, plain, selected
from golf.compiler.direct.values import (
    NOTHING,
    Long,
    Round,
    Stream,
    Value,
)
from golf.compiler.ir import arithmetic
from golf.compiler.ir.node import ZERO
from golf.compiler.ir.ranges import LONGEST, Bound
from golf.compiler.js import tree

LONGESTED = 10
# A counter is taken to be short if it still is after so many additions.
_LONG_GAME = 4096
# More than the product of two counters, such as the cells of a board that grows.
_ENDLESS = 2**72


def counting(ctx: Context, start: Value, stop: Value, by: Value) -> Stream:
    """`range(start, stop, by)`. Later assignments must not change `start` or `by`."""
    first, last, stride = (integer(ctx, each) for each in (start, stop, by))
    behind = arithmetic.div(arithmetic.sub(first, last), stride)
    ahead = arithmetic.div(
        arithmetic.scaled(arithmetic.add(arithmetic.sub(last, first), stride), 1, -1), stride
    )
    steps = ahead if stride.lo > 0 else arithmetic.scaled(behind, -1)
    item, index = ctx.temporary("item"), ctx.temporary("index")
    ctx.holds(index, Type(ints=ANY_LENGTH))
    length = length_between(steps.lo, steps.hi)
    source = ctx.js("[...Array($count)]", count=selected(ctx, arithmetic.greatest(steps, ZERO)))
    # A mangled query could make a count endless, and an array of that length throws instead.
    is_vast = steps.lo > LONGEST
    count = selected(ctx, steps) if steps.lo == steps.hi or is_vast else None
    round = Round(source, item, index, count=count, is_live=is_vast)
    is_long = steps.hi > LONGEST and max(_extent(start), _extent(stop)) > 2 * LONGEST
    makers = (Long(ctx.place),) if is_long or is_vast else ()
    if is_vast or steps.hi > _ENDLESS:
        ctx.facts.mark(Mark.ENDLESS, Long(ctx.place))
    if steps.hi <= 0:
        return Stream((round,), NOTHING, length)
    place = Value(Type(ints=Span(0, min(steps.hi, 1 << 30) - 1)), index)
    member = arithmetic.add(first, arithmetic.mul(integer(ctx, place), stride))
    lowest = first.lo if stride.lo >= 0 else min(first.lo, last.lo + 1)
    highest = (
        first.hi if stride.hi <= 0 else max(first.hi, last.hi - 1) if stride.lo < 0 else last.hi - 1
    )
    element = number(ctx, arithmetic.within(member, (lowest, highest)))
    is_short = steps.lo == steps.hi <= LONGESTED
    if is_short and (first.lo, stride.lo) == (first.hi, stride.hi) and element.js is not index:
        members = [ctx.constant(first.lo + n * stride.lo).js for n in range(steps.lo)]
        return Stream(
            (Round(tree.array(*members), item, index),), Value(element.type, item), length
        )
    return Stream((round,), replace(element, node=None), length, makers=makers)


def _extent(end: Value) -> Bound:
    span = plain(end).type.whole
    assert span
    return max(span.hi + span.up * _LONG_GAME, span.down * _LONG_GAME - span.lo)
