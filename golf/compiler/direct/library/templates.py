"""`str.format` and `%`, which fill in the fields of a text."""

import itertools
import operator
import re
from collections.abc import Iterator
from functools import partial
from string import Formatter

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.library import failures, records, sequences, text
from golf.compiler.direct.library.formats import converted, for_each_text, formatted, formatted_with
from golf.compiler.direct.library.numbers import compared
from golf.compiler.direct.values import Value

_PERCENT = re.compile(
    r"%(?:\((?P<name>\w+)\))?(?P<flags>[-+ 0]*)(?P<width>\d*)(?P<places>\.\d+)?"
    r"(?P<kind>[srdicxXofFeEgG%])|%"
)
_CONVERTERS = {"s": str, "r": repr, **dict.fromkeys("fFeEgG", float)}
_FIELD = re.compile(r"(\w*)((?:\.\w+|\[\w+\])*)")


def format_method(ctx: Context, template: Value, /, *by_place: Value, **by_name: Value) -> Value:
    given = {
        **{str(n): ctx.once(v) for n, v in enumerate(by_place)},
        **{n: ctx.once(v) for n, v in by_name.items()},
    }
    return for_each_text(ctx, template, lambda source: _filled_in(ctx, source, given))


def format_spread(ctx: Context, template: Value, members: Value) -> Value:
    """`template.format(*members)`, where their number varies."""
    members = ctx.once(members)
    ctx.need_order(members.type)
    size = sequences.length(ctx, members)

    def filled(source: str) -> Value:
        fields = re.findall(r"{(\d*)(?=[.\[!:}])", source.replace("{{", ""))
        places = [int(field) if field else at for at, field in enumerate(fields)]
        is_in_turn = places == list(range(len(places)))
        for place in places[-1:] if is_in_turn else places:
            missing = size if is_in_turn else ctx.constant(place)
            failures.require(
                ctx,
                partial(compared, ctx, "<", ctx.constant(place), size),
                f"{{{failures.SAMPLE}}}".format,
                {failures.SAMPLE: partial(ctx.once, missing)},
            )
        given = {str(n): sequences.item(ctx, members, ctx.constant(n)) for n in places}
        return _filled_in(ctx, source, given)

    return for_each_text(ctx, template, filled)


def _filled_in(ctx: Context, source: str, given: dict[str, Value]) -> Value:
    places = itertools.count()

    def named(field: str) -> Value:
        found = _FIELD.fullmatch(field)
        if not found or (value := given.get(found[1] or str(next(places)))) is None:
            raise Refusal(f"the field {{{field}}} in .format()", "use an f-string.")
        for name, key in re.findall(r"\.(\w+)|\[(\w+)", found[2]):
            look = ctx.constant(getattr if name else operator.getitem)
            value = ctx.call(look, value, ctx.constant(int(key) if key.isdigit() else name or key))
        return value

    def spec_parts(spec: str) -> Iterator[Value]:
        for before, field, _, _ in Formatter().parse(spec):
            yield from [ctx.constant(before), *([] if field is None else [named(field)])]

    parts = []
    try:
        fields = list(Formatter().parse(source))
    except ValueError as error:
        raise Refusal(f"this template, of which Python says: {error}", "mend it.") from None
    for before, field, spec, conversion in fields:
        parts.append(ctx.constant(before))
        if field is not None:
            with ctx.at((ctx.place, len(parts))):
                value = named(field)
                value = converted(ctx, value, conversion, None) if conversion else value
                parts.append(formatted_with(ctx, value, list(spec_parts(spec or ""))))
    return text.concatenated(ctx, parts)


def percent(ctx: Context, template: Value, arguments: Value) -> Value:
    arguments = arguments if template.known() else ctx.once(arguments)
    return for_each_text(ctx, template, lambda source: _percent(ctx, source, arguments))


def _percent(ctx: Context, source: str, arguments: Value) -> Value:
    parts, done, values = [], 0, [arguments]
    if arguments.type.is_only(tuple):
        values = list(arguments.parts or records.parts(ctx, arguments))
    elif names := [found["name"] for found in _PERCENT.finditer(source) if found["name"]]:
        look, arguments = ctx.constant(operator.getitem), ctx.once(arguments)
        values = [ctx.call(look, arguments, ctx.constant(name)) for name in names]
    for found in _PERCENT.finditer(source):
        kind, flags = found["kind"], found["flags"]
        parts.append(ctx.constant(source[done : found.start() + (kind == "%")]))
        done = found.end()
        if kind == "%":
            continue
        if not (kind and values) or (found["places"] and kind not in _CONVERTERS):
            raise Refusal("this use of % on text", "use an f-string.")
        is_number = kind not in "src"
        sign = ("+" if "+" in flags else " " if " " in flags else "") if is_number else ""
        layout = (
            f"<{sign}" if "-" in flags else f"{sign}0" if "0" in flags and is_number else f">{sign}"
        )
        letter = {"i": "d", "r": "s", "c": "s"}.get(kind, kind)
        spec = ctx.constant(f"{layout}{found['width']}{found['places'] or ''}{letter}")
        with ctx.at((ctx.place, done)):
            value = values.pop(0)
            if kind == "c":
                value = value if value.type.is_text else ctx.call(ctx.constant(chr), value)
            else:
                value = ctx.call(ctx.constant(_CONVERTERS.get(kind, int)), value)
            parts.append(formatted(ctx, value, spec))
    return text.concatenated(ctx, [*parts, ctx.constant(source[done:])])
