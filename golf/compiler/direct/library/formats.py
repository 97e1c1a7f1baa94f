"""`format`, and what follows the colon in an f-string's field, as in `{x:>6.1f}`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from string import digits

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import Type, describe
from golf.compiler.direct.library import failures, floats, instances, tables, text
from golf.compiler.direct.library.digits import digits_type, fraction
from golf.compiler.direct.library.numbers import compared, integer, number, plain
from golf.compiler.direct.library.showing import represented, shown
from golf.compiler.direct.prelude import HELPERS
from golf.compiler.direct.values import NOTHING, Test, Unreachable, Value
from golf.compiler.ir import arithmetic
from golf.compiler.js import tree

_SPEC = re.compile(
    r"(?:(?P<fill>.)?(?P<side>[<>^=]))?(?P<sign>[-+ ])?(?P<prefix>#)?(?P<zero>0)?(?P<width>\d+)?"
    r"(?P<commas>[,_])?(?:\.(?P<places>\d+))?(?P<kind>[sdcbxXofFeEgG%]?)",
    re.DOTALL,
)
_MOST_TEMPLATES = 40
_BASES = {"b": 2, "o": 8, "x": 16}


def formatted(ctx: Context, value: Value, spec: Value | None = None, /) -> Value:
    """`format`."""
    spec = spec or ctx.constant("")
    if (
        ctx.is_program
        and value.type.atoms
        and instances.overrides(value.type, "__str__")
        and not instances.overrides(value.type, "__format__")
    ):
        return ctx.by_kind(
            value,
            lambda kind: bool(instances.method_of(kind, "__str__")),
            lambda part: formatted(
                ctx, shown(ctx, part) if instances.overrides(part.type, "__str__") else part, spec
            ),
        )
    if instances.overrides(value.type if ctx.is_program else value.type.objects, "__format__"):
        return instances.overridden(ctx, "__format__", value, [spec], partial(formatted, ctx))
    known = spec.known()
    found = _SPEC.fullmatch(known[0]) if known else None
    if value.type.atoms or value.known() or not found:
        if table := tables.tabulated(ctx, format, value, spec):
            return table
        if not known and spec.type.options(_MOST_TEMPLATES):
            it = ctx.once(value)
            return for_each_text(ctx, spec, lambda each: formatted(ctx, it, ctx.constant(each)))
        if value.type.atoms or not found:
            fix = "use a constant one such as {x:>3}, {x:02d} or {x:.1f}, or .rjust(width)."
            raise Refusal("this format", fix)
    if not found[0]:
        return shown(ctx, value)
    width = ctx.constant(int(found["width"] or 0))
    return tables.refined(ctx, _with_spec(ctx, plain(value), found, width), format, value, spec)


def formatted_with(ctx: Context, value: Value, parts: Sequence[Value]) -> Value:
    """`{value:>{width}.{places}f}`, where the parts of the format are texts and numbers."""
    spec, holes = "", {}
    for part in parts:
        if part.type.is_int and not part.known():
            holes[len(spec), len(spec) + 1] = part
        spec += str((part.known() or ["1" if part.type.is_int else "?"])[0])
    found = _SPEC.fullmatch(spec) if holes and not value.type.atoms else None
    if not (found and holes.keys() <= {found.span("width"), found.span("places")}):
        return formatted(ctx, value, text.concatenated(ctx, [shown(ctx, each) for each in parts]))
    width = holes.get(found.span("width")) or ctx.constant(int(found["width"] or 0))
    # A minus before the width is taken for the sign's option.
    size = number(ctx, arithmetic.absolute(integer(ctx, width)))
    places = holes.get(found.span("places"))
    if places and integer(ctx, places).lo < 0:
        places = ctx.once(places)
        is_count = partial(compared, ctx, "<=", ctx.constant(0), places)
        failures.require(ctx, is_count, lambda: format(0.5, ".-1f"))
    return _with_spec(ctx, plain(value), found, ctx.once(size), places)


def for_each_text(ctx: Context, value: Value, then: Callable[[str], Value]) -> Value:
    """For a template or a format that is one of a few."""
    options = value.type.present.options(_MOST_TEMPLATES) if value.type.present.is_text else None
    if not options or len(options) == 1:
        return then(text.constant_text(plain(value), "a template"))
    value, result = ctx.once(value), NOTHING
    for option in options:
        with ctx.at((ctx.place, option)):
            answer = ctx.whole(partial(then, option))
        is_it = Test.of(tree.binary("==", value.js, tree.string(option)))
        js = answer.js if result is NOTHING else is_it.branch(answer.js, result.js)
        result = Value(result.type | answer.type, js)
    return result


def _with_spec(
    ctx: Context, value: Value, spec: re.Match[str], width: Value, places: Value | None = None
) -> Value:
    places = places or (ctx.constant(int(spec["places"])) if spec["places"] else None)
    type = value.type
    if not (type := type.scalars):  # Python has no formats for the rest.
        raise Unreachable
    value = replace(value, type=type)
    is_plain = (
        not any(spec[part] for part in ("sign", "commas", "zero", "places"))
        and spec["kind"] in "sd"
    )
    fill = ctx.constant(spec["fill"] or spec["zero"] or " ")
    is_short = type.is_int and type.ints and 0 <= type.ints.least <= type.ints.most < 100
    if is_short and re.fullmatch("(.?>|0)?2d?", spec[0]):
        js = ctx.js("($number > 9 ? '' : $fill) + $number", number=value, fill=fill)
        return text.made(js, digits + text.constant_text(fill, "a fill"), Span(2, 2))
    if type.is_text:
        body = text.sliced(ctx, value, None, places, None) if places else value
    elif not type.text:
        body = _numeral(ctx, value, spec, places)
    elif is_plain and not type.bools and (spec["side"] or not spec["width"]):
        body = shown(ctx, value)
    else:
        raise Refusal(f"this format of {describe(type)}", "give a side, as in {x:>3}.")
    if spec["side"] == "=" or (spec["zero"] and not (spec["side"] or type.is_text)):
        if spec["commas"] and fill.known() == ("0",):
            raise Refusal("this format", "pad with spaces instead of zeros.")
        if spec["sign"] == " " or spec["prefix"] or spec["side"]:
            return text.filled_after(ctx, "/^[ +-]?(0[xXob])?/", body, width, fill)
        return text.zero_filled(ctx, body, width)
    sides: dict[str, text.Side] = {"<": "<", ">": ">", "^": "^"}
    return text.padded(
        ctx, body, width, fill, sides.get(spec["side"], "<" if type.is_text else ">")
    )


def _numeral(ctx: Context, value: Value, spec: re.Match[str], places: Value | None) -> Value:
    kind, span = spec["kind"].lower(), value.type.numbers
    assert span
    if spec["prefix"] and kind not in _BASES:
        raise Refusal("`#` in this format", "leave it out.")
    if value.type.floats and not (kind or places):
        body = shown(
            ctx, replace(value, type=Type(ints=value.type.whole, floats=value.type.floats))
        )
    elif kind in ("f", "%", "e", "g") or (value.type.floats and not kind):
        body = fraction(ctx, value, kind, places)
    elif not value.type.whole or (spec["commas"] and kind in _BASES):
        raise Refusal("this format of a number", "use one such as {x:,} or {x:.1f}.")
    elif kind == "c":
        body = ctx.call(ctx.constant(chr), value)
    elif spec["prefix"]:
        body = ctx.call(ctx.constant({"b": bin, "o": oct, "x": hex}[kind]), value)
    else:
        whole, base = number(ctx, integer(ctx, floats.whole_part(value))), _BASES.get(kind, 10)
        js = ctx.js("$n + ''" if base == 10 else f"$n.toString({base})", n=whole)
        body = Value(digits_type(span, base), js)
    body = text.upper(ctx, body) if spec["kind"].isupper() else body
    known = text.text_of(body)
    if mark := spec["commas"]:
        js = ctx.js(HELPERS["withCommas"].replace("','", repr(mark)), digits=body)
        body = text.made(js, known.letters | {mark}, Span(known.length.lo, known.length.hi * 2))
    if plus := (spec["sign"] or "").strip("-"):
        known = text.text_of(body)
        js = ctx.js("$digits.replace(/^\\b/, $plus)", digits=body, plus=ctx.constant(plus))
        body = text.made(js, known.letters | {plus}, Span(known.length.lo, known.length.hi + 1))
    return body


def converted(ctx: Context, value: Value, conversion: str | None, spec: Value | None) -> Value:
    if conversion == "a":
        raise Refusal("the conversion !a", "use !r or !s.")
    if conversion:
        value = (shown if conversion == "s" else represented)(ctx, value)
    return formatted(ctx, value, spec)
