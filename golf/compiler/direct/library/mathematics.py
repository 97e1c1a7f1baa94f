"""The module `math`. JavaScript has most of it, though an engine may differ in the last digit."""

import math
from collections.abc import Callable
from functools import reduce
from math import inf

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import Type
from golf.compiler.direct.library import conversions, failures, floats, records, tables
from golf.compiler.direct.library.equality import truth
from golf.compiler.direct.library.floats import ANY, as_double
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.library.numbers import boolean, calculated, compared, plain
from golf.compiler.direct.prelude import numerals
from golf.compiler.direct.values import Handler, Test, Value
from golf.compiler.js import tree

_UNIT, _ANGLE, _POSITIVE = Span(-1.0, 1.0), Span(-3.15, 3.15), Span(0.0, inf)
# Those that `Math` has by the same name, each with a range that holds its answers.
_ALIKE = {
    **dict.fromkeys(["sin", "cos", "tanh"], _UNIT),
    **dict.fromkeys(["asin", "acos", "atan", "atan2"], _ANGLE),
    **dict.fromkeys(["exp", "cosh", "acosh"], _POSITIVE),
    **dict.fromkeys(["sinh", "asinh", "atanh", "expm1", "cbrt"], ANY),
    **dict.fromkeys(["log", "log2", "log10", "log1p"], ANY),
    "tan": Span(-1e19, 1e19),
}
# What each takes: the least, how that and the greatest stand to the argument, and the greatest.
_DOMAINS: dict[str, tuple[int, str, float]] = {
    **dict.fromkeys(["sqrt", "isqrt"], (0, "<=", inf)),
    **dict.fromkeys(["log", "log2", "log10"], (0, "<", inf)),
    **dict.fromkeys(["asin", "acos"], (-1, "<=", 1)),
    "log1p": (-1, "<", inf),
    "acosh": (1, "<=", inf),
    "atanh": (-1, "<", 1),
}


def _within(ctx: Context, name: str, value: Value) -> Value:
    """The argument, once it has been seen to be one that the function takes."""
    value, (least, relation, most) = plain(value), _DOMAINS[name]
    span = floats.span_of(value)
    is_above = least < span.lo or (least == span.lo and relation == "<=")
    if (is_above and (most == inf or span.hi < most)) or not ctx.checks(ValueError):
        return value
    value = ctx.once(value)

    def holds() -> Test:
        """As the opposite of being outside, since NaN is taken."""
        beyond = "<" if relation == "<=" else "<="
        test = ~compared(ctx, beyond, value, ctx.constant(least))
        return test if most == inf else test & ~compared(ctx, beyond, ctx.constant(most), value)

    failures.require(
        ctx, holds, lambda: getattr(math, name)(-failures.SAMPLE), {-failures.SAMPLE: lambda: value}
    )
    return value


def _not_infinite(ctx: Context, value: Value, failing: Callable[[], object]) -> Value:
    if floats.may_be_infinite(ctx, value):
        value = ctx.once(value)
        failures.require(ctx, lambda: ~truth(ctx, is_infinite(ctx, value)), failing)
    return value


def _alike(name: str) -> Handler:
    def call(ctx: Context, /, *given: Value) -> Value:
        if name in _DOMAINS:
            given = (_within(ctx, name, given[0]),)
        if name in ("sin", "cos", "tan"):
            given = (_not_infinite(ctx, given[0], lambda: math.sin(inf)),)
        doubles = [as_double(ctx, plain(each)) for each in given]
        span = _ALIKE[name]
        if name.startswith("log") and floats.span_of(given[0]).hi < inf:
            span = Span(0.0 if floats.span_of(given[0]).lo >= 1 else -1075.0, 1025.0)
        found = floats.made(ctx, tree.method(tree.raw("Math"), name, *doubles), span, *given)
        return tables.refined(ctx, found, getattr(math, name), *given)

    return call


def logarithm(ctx: Context, value: Value, base: Value | None = None, /) -> Value:
    found = _alike("log")(ctx, value)
    if not base:
        return found
    with ctx.at((ctx.place, "base")):
        return calculated(ctx, "/", found, _alike("log")(ctx, base))


def square_root(ctx: Context, value: Value, /) -> Value:
    value = _within(ctx, "sqrt", value)
    js = ctx.js("Math.sqrt($x)", x=as_double(ctx, value))
    return floats.made(ctx, js, Span(0, math.sqrt(max(floats.span_of(value).hi, 0))))


def whole_root(ctx: Context, value: Value, /) -> Value:
    value = _within(ctx, "isqrt", value)
    if value.type.is_wide:
        return ctx.call_library(numerals.whole_root, value)
    js = ctx.js("Math.sqrt($x)", x=value)
    root = Value(Type(floats=Span(0, math.sqrt(max(floats.span_of(value).hi, 0)))), js)
    return conversions.rounding("floor")(ctx, root)


def hypotenuse(ctx: Context, first: Value, /, *others: Value) -> Value:
    """The squares of small whole numbers are exact, so every engine then gives the same."""
    sides = [ctx.once(plain(each)) for each in (first, *others)]
    if all(each.type.is_whole and floats.span_of(each).reach < 2**24 for each in sides):
        squares = [calculated(ctx, "**", each, ctx.constant(2)) for each in sides]
        return square_root(ctx, reduce(lambda a, b: calculated(ctx, "+", a, b), squares))
    js = tree.method(tree.raw("Math"), "hypot", *[as_double(ctx, each) for each in sides])
    return floats.made(ctx, js, Span(0.0, sum(floats.span_of(each).reach for each in sides) + 1))


def distance(ctx: Context, a: Value, b: Value, /) -> Value:
    if not (a.type.arity and a.type.arity == b.type.arity):
        raise Refusal("dist() of what is no pair of tuples", "write hypot(x1 - x2, y1 - y2).")
    pairs = zip(records.parts(ctx, a), records.parts(ctx, b), strict=True)
    return hypotenuse(ctx, *[calculated(ctx, "-", plain(x), plain(y)) for x, y in pairs])


def power(ctx: Context, base: Value, exponent: Value, /) -> Value:
    base, exponent, zero = plain(base), plain(exponent), ctx.constant(0)
    bases, exponents = floats.span_of(base), floats.span_of(exponent)
    has_roots, has_poles = bases.lo < 0 and exponent.type.floats, bases.lo <= 0 > exponents.lo
    if (has_roots or has_poles) and ctx.checks(ValueError):
        base, exponent = ctx.once(base), ctx.once(exponent)
        is_root = Test.of(ctx.js("$x < 0 && $y % 1", x=base, y=as_double(ctx, exponent)))
        is_pole = ~truth(ctx, base) & compared(ctx, "<", exponent, zero)
        failures.require(ctx, lambda: ~(is_root | is_pole), lambda: math.pow(-1, 0.5))
    return floats.calculated(ctx, "**", base, exponent)


def _scaling(factor: float) -> Handler:
    def scale(ctx: Context, angle: Value, /) -> Value:
        return floats.calculated(ctx, "*", plain(angle), ctx.constant(factor))

    return scale


def size(ctx: Context, value: Value, /) -> Value:
    js = ctx.js("Math.abs($x)", x=as_double(ctx, plain(value)))
    return floats.made(ctx, js, Span(0.0, floats.span_of(value).reach))


def remainder(ctx: Context, a: Value, b: Value, /) -> Value:
    reach = floats.span_of(b).reach
    a, b = _not_infinite(ctx, a, lambda: math.fmod(inf, 1)), ctx.once(b)
    failures.require(ctx, lambda: truth(ctx, b), lambda: math.fmod(1, 0))
    js = tree.binary("%", as_double(ctx, plain(a)), as_double(ctx, plain(b)))
    return floats.made(ctx, js, Span(-reach, reach), a, b)


def with_sign(ctx: Context, value: Value, sign: Value, /) -> Value:
    ctx.facts.mark(Mark.SHOWN_SIGNS)
    reach = floats.span_of(value).reach or 1.0
    js = shared(ctx, "copySign", as_double(ctx, plain(value)), as_double(ctx, plain(sign)))
    return floats.made(ctx, js, Span(-reach, reach))


def is_finite(ctx: Context, value: Value, /) -> Value:
    if plain(value).type.is_whole:
        return ctx.constant(True)
    return boolean(ctx, Test.of(shared(ctx, "isFinite", as_double(ctx, plain(value)))))


def is_infinite(ctx: Context, value: Value, /) -> Value:
    return boolean(ctx, compared(ctx, "==", size(ctx, value), ctx.constant(inf)))


def is_nan(ctx: Context, value: Value, /) -> Value:
    return boolean(ctx, Test.of(shared(ctx, "isNan", as_double(ctx, plain(value)))))


FUNCTIONS: dict[object, Handler] = {
    **{getattr(math, name): _alike(name) for name in _ALIKE},
    math.log: logarithm,
    math.floor: conversions.rounding("floor"),
    math.ceil: conversions.rounding("ceil"),
    math.trunc: conversions.rounding("trunc"),
    math.sqrt: square_root,
    math.isqrt: whole_root,
    math.hypot: hypotenuse,
    math.dist: distance,
    math.pow: power,
    math.radians: _scaling(math.pi / 180),
    math.degrees: _scaling(180 / math.pi),
    math.fabs: size,
    math.fmod: remainder,
    math.copysign: with_sign,
    math.isfinite: is_finite,
    math.isinf: is_infinite,
    math.isnan: is_nan,
}
