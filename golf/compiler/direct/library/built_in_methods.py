"""The methods of Python's own classes, each found by the type of its owner."""

import re
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import SETS, AllocationSite, describe, only
from golf.compiler.direct.library import (
    boards,
    dicts,
    formats,
    patterns,
    records,
    sequences,
    sets,
    templates,
    text,
)
from golf.compiler.direct.library.invoking import fits, invoke
from golf.compiler.direct.library.numbers import boolean, calculated, compared, integer, number
from golf.compiler.direct.prelude import boards as board_prelude
from golf.compiler.direct.prelude import containers, texts
from golf.compiler.direct.values import Handler, Value
from golf.compiler.ir import arithmetic
from golf.rules.board import Board


def bit_count(ctx: Context, value: Value, /) -> Value:
    return text.count(ctx, _bits(ctx, value), ctx.constant("1"))


def bit_length(ctx: Context, value: Value, /) -> Value:
    return sequences.length(ctx, text.METHODS["lstrip"](ctx, _bits(ctx, value), ctx.constant("0")))


def is_integer(ctx: Context, value: Value, /) -> Value:
    rest = calculated(ctx, "%", value, ctx.constant(1))
    return boolean(ctx, compared(ctx, "==", rest, ctx.constant(0)))


def _bits(ctx: Context, value: Value) -> Value:
    size = number(ctx, arithmetic.absolute(integer(ctx, value)))
    return formats.formatted(ctx, size, ctx.constant("b"))


_TEXT_METHODS = text.METHODS | {"format": templates.format_method}
_FLOAT_METHODS: dict[str, Handler] = {"is_integer": is_integer}
_INT_METHODS: dict[str, Handler] = _FLOAT_METHODS | {
    "bit_count": bit_count,
    "bit_length": bit_length,
}
# The first class that fits decides.
_METHODS: list[tuple[type | tuple[type, ...], Mapping[str, Handler]]] = [
    (Board, boards.METHODS),
    (re.Match, patterns.MATCH_METHODS),
    (list, sequences.LIST_METHODS),
    (deque, sequences.DEQUE_METHODS),
    ((tuple, range), {**sequences.READERS, "_replace": records.replaced}),
    (SETS, sets.METHODS),
    (Counter, dicts.COUNTER_METHODS),
    (dict, dicts.METHODS),
]
_IN_PRELUDE = containers.METHODS | texts.METHODS | board_prelude.METHODS


def call_built_in(
    ctx: Context, owner: Value, name: str, arguments: Sequence[Value], named: Mapping[str, Value]
) -> Value:
    """Python raises unless the owner is of a class that has the method."""
    type = owner.type
    usable = only(type, lambda site: hasattr(site.cls, name))
    owners = {site.cls for site in usable.sites}
    handlers = {_methods(site).get(name) for site in usable.sites}
    has_patterns = any(isinstance(atom, re.Pattern) for atom in type.atoms)
    for cls, methods, held in (
        (str, _TEXT_METHODS, type.text),
        (int, _INT_METHODS, type.whole),
        (float, _FLOAT_METHODS, type.floats),
        (re.Pattern, patterns.PATTERN_METHODS, has_patterns),
    ):
        if held and hasattr(cls, name):
            owners, handlers = owners | {cls}, handlers | {methods.get(name)}
    given = [replace(owner, type=usable or type.scalars), *arguments]
    handler = handlers.pop() if len(handlers) == 1 else None
    written = {_IN_PRELUDE.get((cls, name)) for cls in owners}
    function = written.pop() if len(written) == 1 else None
    if function and not (handler and fits(handler, given, named)):
        return ctx.call_library(function, *given, **named)
    if not handler:
        fix = "do it with the methods that docs/python.md lists."
        raise Refusal(f"`.{name}()` of {describe(type)}", fix)
    return invoke(ctx, handler, "." + name, given, named)


def _methods(site: AllocationSite) -> Mapping[str, Handler]:
    return next((methods for cls, methods in _METHODS if issubclass(site.cls, cls)), {})
