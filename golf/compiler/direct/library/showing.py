"""`str` and `repr`."""

from dataclasses import fields, is_dataclass, replace
from functools import partial

from golf.compiler.code.refusal import Refusal
from golf.compiler.code.snapshot import is_of_the_rules
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import (
    ANY_LETTER,
    BOOL,
    NONE,
    TextType,
    Type,
    class_of,
    describe,
)
from golf.compiler.direct.library import instances, records, tables, text
from golf.compiler.direct.library.digits import digits_type, float_text
from golf.compiler.direct.library.equality import is_array, is_none, truth
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.prelude import boards, texts
from golf.compiler.direct.values import Handler, Test, Value
from golf.compiler.js import tree
from golf.rules.board import Board
from golf.rules.words import WORDS


def shown(ctx: Context, value: Value | None = None, /) -> Value:
    """`str`."""
    if value is None or value.type.is_text:
        return value or ctx.constant("")
    if own := instances.as_text(ctx, value, str):
        return own
    if value.type.atoms or value.known():
        return tables.tabulated(ctx, str, value) or _refuse(value)
    return tables.refined(ctx, _as_text(ctx, value), str, value)


def _as_text(ctx: Context, value: Value) -> Value:
    type = value.type
    if type == BOOL:
        words = ctx.constant("True"), ctx.constant("False")
        return Value(
            words[0].type | words[1].type, truth(ctx, value).branch(words[0].js, words[1].js)
        )
    if type.none or type.bools:
        value = ctx.once(value)
        if type.none:
            return either(ctx, is_none(ctx, value), value, NONE, type.present, shown)
        ctx.facts.mark(Mark.EXACT_BOOLS)
        word = ctx.constant(max(type.bools))
        rest = replace(type, bools=type.bools - word.type.bools)
        is_word = Test.of(tree.binary("===", value.js, word.js))
        return either(ctx, is_word, value, word.type, rest, shown)
    if type.sites and type.scalars:
        value = ctx.once(value)
        return either(ctx, is_array(value), value, type.objects, type.scalars, shown)
    if type.is_only(Board):
        return ctx.call_library(boards.board_text, value)
    if not type.scalars:
        return _container_text(ctx, value)
    if type.floats and type.text:
        value = ctx.once(value)
        rest = replace(type, text=None)
        return either(ctx, is_text(ctx, value), value, Type(text=type.text), rest, shown)
    if type.floats:
        return float_text(ctx, value)
    if not type.ints:
        return _refuse(value)
    written = digits_type(type.ints, 10) | Type(text=type.text)
    return Value(written, tree.binary("+", value.js, tree.string("")))


def _container_text(ctx: Context, value: Value) -> Value:
    cls, *others = {site.cls: None for site in value.type.sites}
    if ctx.facts.any_marked(Mark.VIEW, value.type):
        raise Refusal("showing a view of a dict", "show list(...) of it.")
    if not others and (written := texts.SHOWN.get(cls)):
        return ctx.call_library(written, value)
    if others:
        return ctx.by_kind(value, class_of, partial(represented, ctx))
    if cls in WORDS or (names := records.field_names(cls)) is None:
        return _refuse(value)
    method = records.special(value.type, "__repr__")
    # `dataclass` wraps the one that it writes.
    if method and is_of_the_rules(method) and not hasattr(method, "__wrapped__"):
        return ctx.call(ctx.constant(method), value)
    title, hidden = cls.__name__, []
    if is_dataclass(cls):
        if not cls.__dataclass_params__.repr:  # type: ignore[attr-defined]
            return _refuse(value)
        title, hidden = cls.__qualname__, [each.name for each in fields(cls) if not each.repr]
    parts: list[Value] = []
    for name, part in zip(names, records.parts(ctx, value), strict=True):
        if name not in hidden:
            with ctx.at((ctx.place, name)):
                parts += [ctx.constant(f"{', ' if parts else ''}{name}="), represented(ctx, part)]
    return text.concatenated(ctx, [ctx.constant(f"{title}("), *parts, ctx.constant(")")])


def is_text(ctx: Context, value: Value) -> Test:
    return Test.of(ctx.js("$it === $it + ''", it=value))


def either(ctx: Context, test: Test, value: Value, yes: Type, no: Type, show: Handler) -> Value:
    """What is made of a value that is of one type where the test holds, and another elsewhere."""
    first, second = (ctx.whole(partial(show, ctx, Value(type, value.js))) for type in (yes, no))
    return Value(first.type | second.type, test.branch(first.js, second.js))


def _refuse(value: Value) -> Value:
    raise Refusal(f"showing {describe(value.type)} as text", "show its parts one by one.")


def represented(ctx: Context, value: Value, /) -> Value:
    """`repr`."""
    if own := instances.as_text(ctx, value, repr):
        return own
    type, known = value.type, value.type.text
    if type.sites and not type.scalars and not type.is_only(Board):
        return _container_text(ctx, value)
    if type.sites and type.scalars:
        value = ctx.once(value)
        if type.none:
            return either(ctx, is_none(ctx, value), value, NONE, type.present, represented)
        return either(ctx, is_array(value), value, type.objects, type.scalars, represented)
    if not (known or type.atoms):
        return shown(ctx, value)
    if known and not (type.is_text or type.atoms):
        value, rest = ctx.once(value), replace(type, text=None)
        return either(ctx, is_text(ctx, value), value, Type(text=known), rest, represented)
    if known and type.is_text and all(len(repr(c)) == 3 and c != "'" for c in known.letters):
        return text.concatenated(ctx, [ctx.constant("'"), value, ctx.constant("'")])
    if table := tables.tabulated(ctx, repr, value):
        return table
    if type.atoms or not known:
        return _refuse(value)
    letters = known.letters.union("'\"", *map(repr, known.letters - {ANY_LETTER}))
    return text.made(
        shared(ctx, quoting_for(known), value), letters, Span(2, known.length.hi * 10 + 2)
    )


def quoting_for(known: TextType) -> str:
    """The function of the prelude that is `repr` for such text."""
    return "quotedPlainly" if "".join(known.letters - {ANY_LETTER}).isprintable() else "quoted"
