"""Numbers as text, with the digits and the rounding that Python gives them."""

from collections.abc import Callable
from functools import partial
from string import digits

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import Type
from golf.compiler.direct.library import floats, text
from golf.compiler.direct.library.floats import as_double
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.library.numbers import integer, selected
from golf.compiler.direct.prelude import HELPERS
from golf.compiler.direct.values import Value
from golf.compiler.ir import arithmetic
from golf.compiler.ir.node import ONE, Node
from golf.compiler.ir.ranges import LONGEST
from golf.compiler.js import tree

_FLOAT_LETTERS = digits + ".e+-infa"
# JavaScript writes up to 100, and rounding a half needs a few more than are shown.
MOST_PLACES = 90


def digits_type(span: Span, base: int) -> Type:
    """Of a whole number in this range, as text."""
    reach, sign = span.reach, "-" if span.least < 0 else ""
    longest = LONGEST if reach > 1e300 else len(sign + format(reach, "b" if base < 10 else "d"))
    return text.made(tree.EMPTY, "0123456789abcdef"[:base] + sign, Span(1, longest)).type


def float_text(ctx: Context, value: Value) -> Value:
    """`str` of a number that may be a float."""
    if ints := value.type.ints:
        ctx.facts.mark(Mark.BOXED_FLOATS)
        code = _float_code(ctx, value, HELPERS["shortestDigits"])
        js = shared(ctx, f"($x) => $x[0] ? {code} : $x + ''", value)
        return text.made(js, _FLOAT_LETTERS, Span(1, max(24, digits_type(ints, 10).length.hi)))
    if floats.span_of(value).reach < 1e16 and not floats.are_boxed(ctx):
        return _signed(ctx, value, partial(_float_digits, ctx))
    return _any_float(ctx, value, HELPERS["shortestDigits"])


def _float_digits(ctx: Context, size: Value) -> Value:
    return text.made(ctx.helper(HELPERS["floatText"], x=size), digits + ".e-", Span(3, 24))


def _has_sign(ctx: Context, value: Value) -> bool:
    """Python shows the sign of -0.0, and JavaScript does not."""
    if floats.span_of(value).lo >= 0 and not ctx.facts.marked(Mark.NEGATIVE_FLOATS):
        return False
    ctx.facts.mark(Mark.SHOWN_SIGNS)
    return True


def _float_code(ctx: Context, value: Value, of_size: str) -> str:
    """Code for any float `$x`, from code for one that is finite and not negative."""
    code = f"(($x = Math.abs($x)) < 1 / 0 ? {of_size} : $x ? 'inf' : 'nan')"
    return f"($x < 0 | 1 / $x < 0 ? '-' : '') + {code}" if _has_sign(ctx, value) else code


def _any_float(ctx: Context, value: Value, of_size: str, places: Node | None = None) -> Value:
    params, more = ("$x", []) if places is None else ("$x, $places", [selected(ctx, places)])
    code = f"({params}) => {_float_code(ctx, value, of_size)}"
    js = shared(ctx, code, as_double(ctx, value), *more)
    return text.made(js, _FLOAT_LETTERS, Span(1, 24 if places is None else 400 + places.hi))


def _signed(ctx: Context, value: Value, show: Callable[[Value], Value]) -> Value:
    """A finite float as its sign and its size."""
    if not _has_sign(ctx, value):
        return show(value)
    size = Type(floats=Span(0, floats.span_of(value).reach))
    value = ctx.once(Value(value.type, as_double(ctx, value)))
    signs = ctx.constant("-").type | ctx.constant("").type
    sign = Value(signs, ctx.js("1 / $x < 0 ? '-' : ''", x=value))
    return text.concatenated(ctx, [sign, show(Value(size, ctx.js("Math.abs($x)", x=value)))])


def has_few_digits(value: Value, places: int) -> bool:
    """Whether the short way to a fixed number of places is exact."""
    return bool(floats.span_of(value).reach < 1e15 and places <= 9 and not value.type.is_wide)


def fraction(ctx: Context, value: Value, kind: str, places: Value | None) -> Value:
    """`kind` is a format's letter: `f`, `%`, `e`, `g` or none."""
    count = integer(ctx, places or ctx.constant(6))
    is_long = count.hi > MOST_PLACES
    if is_long and kind not in ("f", "%"):
        fix = f"use the format `f`, or write min(places, {MOST_PLACES})."
        raise Refusal(f"this format with what may be over {MOST_PLACES} places", fix)
    if kind == "e":
        return _any_float(ctx, value, "$exponentFormat($x, $places)", count)
    if kind in ("g", ""):
        code = f"$generalFormat($x, $places, {int(not kind)})"
        return _any_float(ctx, value, code, arithmetic.greatest(count, ONE))
    if count.lo == count.hi and has_few_digits(value, count.lo):
        fixed = partial(_fixed, ctx, places=count.lo, as_percent=kind == "%")
        return _signed(ctx, value, fixed) if value.type.floats else fixed(value)
    if kind == "%":
        value = floats.calculated(ctx, "*", value, ctx.constant(100))
    code = "$longFixedFormat($x, $places, 1n)" if is_long else HELPERS["fixedFormat"]
    body = _any_float(ctx, value, code, count)
    return text.concatenated(ctx, [body, ctx.constant("%")]) if kind == "%" else body


def _fixed(ctx: Context, value: Value, places: int, as_percent: bool) -> Value:
    double = floats.opened(ctx, value.js) if value.type.floats else as_double(ctx, value)
    if as_percent or value.type.bools:
        double = tree.binary("*", double, tree.number(100 if as_percent else 1))
    x = Value(value.type, double)
    # Python rounds an exact half to the even digit, and toFixed() rounds it up.
    even = (
        f"$x * {2 << places} % 2 == 1 ? Math.round($x * {10**places} / 2) * 2 / {10**places} : $x"
    )
    js = ctx.helper(f"({even if value.type.floats else '$x'}).toFixed({places})", x=x)
    body = text.made(js, digits + "-.", Span(1, 30))
    return text.concatenated(ctx, [body, ctx.constant("%")]) if as_percent else body
