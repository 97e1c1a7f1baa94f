"""Floats. Both languages use doubles, but JavaScript has no 1.0 that differs from 1.

Where the rules can tell the two apart, as by showing a number that may be either, every float is
boxed: it is a `Number` object, on which arithmetic and `<` work as before. Other pages pay nothing.
"""

from dataclasses import replace
from math import inf, isnan

from golf.compiler.code.nodes import Operator
from golf.compiler.code.operators import IN_PYTHON
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import SIGNED_ZERO, Span
from golf.compiler.direct.inference.types import Type, describe
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.prelude import HELPERS
from golf.compiler.direct.values import ALWAYS, NOT_EVER, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.expressions import KnownCall
from golf.compiler.js.tree import Js

ANY = Span(-inf, inf)
_LARGEST = 1.7e308


def are_boxed(ctx: Context) -> bool:
    return ctx.facts.marked(Mark.BOXED_FLOATS)


def boxed(ctx: Context, double: Js) -> Js:
    """A plain JavaScript number, as this page holds a float."""
    return shared(ctx, "box", double) if are_boxed(ctx) else double


def made(ctx: Context, double: Js, span: Span = ANY, *operands: Value) -> Value:
    """`span` need not allow for a NaN among the `operands`, which the result then is too."""
    if may_be_nan(ctx, *operands):
        span = Span(min(span.lo, 0), inf)
    if span.lo < 0:
        ctx.facts.mark(Mark.NEGATIVE_FLOATS)
    return Value(Type(floats=span), boxed(ctx, double))


def may_be_nan(ctx: Context, *values: Value) -> bool:
    spans = (each.type.floats for each in values)
    return ctx.facts.marked(Mark.NANS) and any(span and span.hi == inf for span in spans)


def may_be_infinite(ctx: Context, *values: Value) -> bool:
    spans = (each.type.floats for each in values)
    return ctx.facts.marked(Mark.INFINITIES) and any(span and span.reach == inf for span in spans)


def opened(ctx: Context, js: Js) -> Js:
    """Without a box that has only just been put around it."""
    is_call = are_boxed(ctx) and isinstance(js, KnownCall)
    return js.kids[-1] if is_call and js is boxed(ctx, js.kids[-1]) else js


def unboxed(ctx: Context, value: Value) -> Value:
    """For `==` or a test of truth, which would look at a box and not into it."""
    if not (value.type.floats and are_boxed(ctx)):
        return value
    if value.type.is_number and not value.type.is_wide:
        js = opened(ctx, value.js)
        return Value(value.type, tree.unary("+", js) if js is value.js else js)
    return Value(value.type, shared(ctx, "unbox", value))


def is_float(ctx: Context, number: Value) -> Test:
    if not (number.type.floats and number.type.whole):
        return ALWAYS if number.type.floats else NOT_EVER
    ctx.facts.mark(Mark.BOXED_FLOATS)
    return Test.of(tree.index(number.js, tree.number(0)))


def whole_part(number: Value) -> Value:
    """For code that runs only where the number is no float."""
    return Value(replace(number.type, floats=None), number.js) if number.type.floats else number


def span_of(number: Value) -> Span:
    """Its range as a float."""
    if not (span := number.type.numbers):
        raise Refusal(
            f"{describe(number.type)} where a number is needed", "convert it with float()."
        )
    lo = float(min(span.least, _LARGEST)) if span.least > -_LARGEST else -inf
    return Span(lo, float(max(span.most, -_LARGEST)) if span.most < _LARGEST else inf)


def as_double(ctx: Context, number: Value) -> Js:
    """An operand for JavaScript's arithmetic. It may be a box or a bool, but is no BigInt."""
    ints, js = number.type.ints, opened(ctx, number.js)
    may_be_0 = ints and ints.least <= 0 <= ints.most and not number.known()
    may_be_minus_0 = may_be_0 and ctx.facts.marked(Mark.SHOWN_SIGNS)
    if may_be_minus_0 and number.type.floats:
        ctx.facts.mark(Mark.BOXED_FLOATS)
        return shared(ctx, "toDouble", number)
    js = tree.call(tree.raw("Number"), js) if number.type.is_wide else js
    return tree.binary("+", js, tree.number(0)) if may_be_minus_0 else js


def calculated(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    """Both operands as floats. Except for `**`, each language gives the nearest double."""
    left, right = span_of(a), span_of(b)
    x, y = (Value(each.type, as_double(ctx, each)) for each in (a, b))
    has_sign = min(left.lo, right.lo) < 0
    if has_sign:
        ctx.facts.mark(Mark.NEGATIVE_FLOATS)
    is_plain = not (has_sign or ctx.facts.marked(Mark.SHOWN_SIGNS))
    if op in ("+", "-", "*", "/"):
        js, span = tree.binary(op, x.js, y.js), _corners(op, left, right, b.type.is_whole)
    elif op in ("%", "//") and not is_plain:
        js = shared(ctx, "floatRemainder" if op == "%" else "floatQuotient", x, y)
        span = Span(min(right.lo, 0), max(right.hi, 0)) if op == "%" else _quotients(left, right)
    elif op == "%":
        js, span = tree.binary("%", x.js, y.js), Span(0, right.hi)
    elif op == "//":
        js, span = ctx.js(HELPERS["floorDivide"], x=x, y=y), _quotients(left, right)
    elif op == "**" and b.known() == (2,):
        js, span = ctx.js("$x * $x", x=x), _corners("*", left, left, False)._replace(lo=0)
    elif op == "**":
        js, span = shared(ctx, "floatPower", x, y), _powers(left, right)
    else:
        raise Refusal(f"`{op}` on floats", "use whole numbers here.")
    if may_be_infinite(ctx, a, b) and not _is_always_defined(op, left, right):
        ctx.facts.mark(Mark.NANS)
        span = Span(min(span.lo, 0), inf)
    return made(ctx, js, SIGNED_ZERO if span.lo == span.hi == 0 and has_sign else span, a, b)


def _is_always_defined(op: Operator, a: Span, b: Span) -> bool:
    """Whether it gives no NaN for an infinite operand, as `inf - inf` and `inf * 0` do."""
    if op == "*":
        return any(span.reach < inf and not span.lo <= 0 <= span.hi for span in (a, b))
    if op in ("%", "//"):
        return bool(a.reach < inf)
    return op == "**" or any(span.reach < inf for span in (a, b))


def _corners(op: Operator, a: Span, b: Span, whole_divisor: bool) -> Span:
    ends = [b.lo, b.hi]
    if op == "/" and b.lo <= 0 <= b.hi:
        if not whole_divisor:
            return Span(0 if a.lo >= 0 <= b.lo else -inf, inf)
        ends = [end for end in (*ends, -1, 1) if end and b.lo <= end <= b.hi]
    results = [IN_PYTHON[op](x, y) for x in (a.lo, a.hi) for y in ends]
    results = [0.0 if isnan(result) else result for result in results]
    if not results:
        raise Unreachable
    return Span(min(results), max(results))


def _quotients(a: Span, b: Span) -> Span:
    exact = _corners("/", a, b, False)
    return Span(0 if exact.lo >= 0 else exact.lo - 2, exact.hi + 1)


def _powers(base: Span, exponent: Span) -> Span:
    """With room for an engine whose last digit differs."""
    if exponent.lo < 0 and base.lo < 1:
        most = inf
    else:
        try:
            most = max(base.reach, 1.0) ** max(exponent.hi, 0) * 1.001
        except OverflowError:
            most = inf
    is_root = exponent.lo == exponent.hi and exponent.lo % 2 != 1
    return Span(0 if base.lo >= 0 or is_root else -most, most)
