"""Between whole numbers, floats and their digits: `int`, `float` and `round`."""

import math
import string
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf, nan

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span, exactly
from golf.compiler.direct.inference.types import ANY_LETTER, TextType, Type, describe
from golf.compiler.direct.library import exceptions, floats, formats, showing, tables
from golf.compiler.direct.library.digits import MOST_PLACES, fraction, has_few_digits
from golf.compiler.direct.library.floats import as_double, is_float
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.library.numbers import by_kind, integer, number, plain, selected
from golf.compiler.direct.prelude import HELPERS, numerals
from golf.compiler.direct.values import Handler, Value
from golf.compiler.ir import arithmetic
from golf.compiler.ir.node import const
from golf.compiler.js import tree
from golf.compiler.js.tree import Js

_DIGITS = string.digits + string.ascii_lowercase
# No float has a digit that matters beyond this place.
_LAST_PLACE = 400
_WHOLE = r"\d(_?\d)*"
_FRACTION = r"(inf|infinity|nan|(?=\.?\d)(\d(_?\d)*)?\.?(\d(_?\d)*)?(e[+-]?\d(_?\d)*)?)"


def rounding(method: str) -> Handler:
    def rounded(ctx: Context, value: Value, /) -> Value:
        value = plain(value)
        if not value.type.floats:
            return _as_whole(ctx, value)
        if not value.type.is_wide:
            return _rounded_double(ctx, method, value)
        value = ctx.once(value)
        double = Value(Type(floats=value.type.floats), value.js)
        of_floats = partial(_rounded_double, ctx, method, double)
        return by_kind(ctx, is_float(ctx, value), of_floats, partial(_as_whole, ctx, value))

    return rounded


def _as_whole(ctx: Context, value: Value) -> Value:
    return number(ctx, integer(ctx, floats.whole_part(value)), value.type.whole)


def _outward(span: Span) -> Span:
    ends = (span.lo, math.floor), (span.hi, math.ceil)
    return Span(*[end if abs(end) == inf else way(end) for end, way in ends])


def _rounded_double(ctx: Context, method: str, value: Value) -> Value:
    whole = _outward(floats.span_of(value))
    x = Value(value.type, floats.opened(ctx, value.js))
    if floats.may_be_nan(ctx, x):
        x = _checked(ctx, x, "$x + 0 == $x", nan)
    if floats.may_be_infinite(ctx, x):
        x = _checked(ctx, x, HELPERS["isFinite"], inf)
    is_cut = method == "trunc" or (method == "floor" and whole.lo >= 0)
    if method == "round":
        js = ctx.helper(HELPERS["roundHalfEven"], x=x)
    elif is_cut and -(2**31) <= whole.lo <= whole.hi < 2**31:
        js = tree.binary("|", x.js, tree.number(0))
    else:
        js = tree.method(tree.raw("Math"), method, x.js)
    return Value(Type(ints=whole), tree.call(tree.raw("BigInt"), js) if whole.is_wide else js)


def _checked(ctx: Context, x: Value, test: str, failing: float) -> Value:
    """The float, once it has been seen not to be one that no whole number is near."""
    error = exceptions.error_of(lambda: int(failing))
    if not ctx.route(type(error)).is_seen:
        return x
    js = exceptions.checked(ctx, type(error), test, "$x", repr(str(error)), x=x)
    return ctx.kept(Value(x.type, js))


def rounded_to(ctx: Context, value: Value, /, ndigits: Value | None = None) -> Value:
    """`round`."""
    if not ndigits or ndigits.known() == (None,):
        return rounding("round")(ctx, value)
    value, places = plain(value), integer(ctx, ndigits)
    if ndigits.type.none:
        raise Refusal(
            "round() to places that may be None", "round in each of the two ways by itself."
        )
    if places.lo < 0 and value.type.floats:
        return ctx.call_library(numerals.rounded_fraction, value, ndigits)
    places = arithmetic.least(places, const(_LAST_PLACE))
    if places.lo < 0:
        return ctx.call_library(numerals.rounded_whole, value, ndigits)
    if not value.type.floats:
        return _as_whole(ctx, value)
    span = _outward(floats.span_of(value))
    if has_few_digits(value, places.hi) and places.lo == places.hi and not value.type.whole:
        digits = formats.formatted(ctx, value, ctx.constant(f".{places.lo}f"))
        return floats.made(ctx, tree.unary("+", digits.js), span)
    value = ctx.once(value) if value.type.whole else value
    if places.hi > MOST_PLACES:
        js = shared(ctx, "parseFloat", fraction(ctx, value, "f", number(ctx, places)))
    else:
        js = shared(ctx, "roundToPlaces", floats.opened(ctx, value.js), selected(ctx, places))
    if not (value.type.is_wide or floats.are_boxed(ctx)):
        return Value(Type(ints=value.type.whole, floats=span), js)
    of_floats = partial(floats.made, ctx, js, span)
    return by_kind(ctx, is_float(ctx, value), of_floats, partial(_as_whole, ctx, value))


def as_int(ctx: Context, value: Value | None = None, /, base: Value | None = None) -> Value:
    value = plain(value or ctx.constant(0))
    if not (known := value.type.text):
        return rounding("trunc")(ctx, value)
    if not value.type.is_text and (
        value.type.floats or "_" in known.letters or ctx.checks(ValueError)
    ):
        return _of_text_or_number(ctx, value, as_int)
    may_fail = ctx.checks(ValueError) and not _all_pass(known, int)
    has_rare_digits = any(c.isdigit() and not c.isascii() for c in known.letters)
    if base and (radix := base.known()) and radix[0] and not has_rare_digits:
        digits = _DIGITS[: radix[0]] + _DIGITS[: radix[0]].upper()
        is_plain = known.letters <= set(digits) and (known.length.lo or not ctx.checks(ValueError))
        reading = numerals.whole_in_base if is_plain else numerals.any_whole_in_base
        return ctx.call_library(reading, value, ctx.constant(radix[0]))
    if base or has_rare_digits:
        table = tables.unless_it_raises(ctx, int, value, *[base] if base else ())
        return table or too_many_cases("int", value)
    reach = 10**known.length.hi - 1 if known.length.hi < 16 else inf
    span = Span(-reach if "-" in known.letters else 0, reach) | (value.type.whole or exactly(0))
    if may_fail:
        js = _parsed(ctx, value, _WHOLE, "BigInt($text.replace(/_/g, ''))", lambda: int("?"))
        js = js if span.is_wide else tree.call(tree.raw("Number"), js)
    else:
        js = value.js
        if "_" in known.letters:
            js = ctx.js("$text.replace(/_/g, '')", text=value)
        js = tree.call(tree.raw("BigInt"), js) if span.is_wide else tree.unary("+", js)
    return tables.refined(ctx, Value(Type(ints=span), js), int, value)


def _all_pass(known: TextType, convert: Callable[[str], object]) -> bool:
    if not known.values:
        return bool(known.length.lo) and known.letters <= set(string.digits)
    try:
        return bool([convert(each) for each in known.values])
    except ValueError:
        return False


def _parsed(
    ctx: Context, text: Value, pattern: str, code: str, failing: Callable[[], object]
) -> Js:
    """The code, or the `ValueError` that quotes the text."""
    known = text.type.text
    assert known
    has_other_spaces = any(c.isspace() or c == ANY_LETTER for c in known.letters - {" "})
    spaces = r"\s" if has_other_spaces else " "
    words = exceptions.message_of(failing).removesuffix("'?'")
    quoting = showing.quoting_for(known)

    def message(text: Js) -> Value:
        js = tree.binary("+", tree.string(words), shared(ctx, quoting, text))
        return Value(Type(text=TextType.typed()), js)

    test = f"/^{spaces}*[+-]?{pattern}{spaces}*$/{'i' if 'e' in pattern else ''}.test($text)"
    said = ctx.for_pass((words, quoting), lambda: message)  # One, so that all places share it.
    return exceptions.checked(ctx, ValueError, test, code, said, text=text)


def as_float(ctx: Context, value: Value | None = None, /) -> Value:
    value = plain(value or ctx.constant(0))
    if (known := value.type.text) and not value.type.numbers:
        if table := tables.unless_it_raises(ctx, float, value):
            return table
        if any(letter.isdigit() and not letter.isascii() for letter in known.letters):
            too_many_cases("float", value)
        if not known.letters.isdisjoint("eEnN"):  # As in "1e999", "inf" and "nan".
            ctx.facts.mark(Mark.INFINITIES)
            ctx.facts.mark(Mark.NANS)
        span = floats.ANY if "-" in known.letters else Span(0.0, inf)
        if ctx.checks(ValueError) and not _all_pass(known, float):
            js = _parsed(ctx, value, _FRACTION, HELPERS["parseFloat"], lambda: float("?"))
            return floats.made(ctx, js, span)
        return floats.made(ctx, shared(ctx, "parseFloat", value), span)
    if value.type.text:
        return _of_text_or_number(ctx, value, as_float)
    if not value.type.whole:
        return Value(Type(floats=floats.span_of(value)), value.js)
    js = as_double(ctx, value)
    return floats.made(ctx, tree.unary("+", js) if value.type.bools else js, floats.span_of(value))


def _of_text_or_number(ctx: Context, value: Value, convert: Handler) -> Value:
    value = ctx.once(value)
    types = Type(text=value.type.text), replace(value.type, text=None)
    return showing.either(ctx, showing.is_text(ctx, value), value, *types, convert)


def too_many_cases(name: str, value: Value) -> Value:
    raise Refusal(
        f"{name}() of {describe(value.type)} with this many cases",
        "work it out with plainer operations.",
    )
