"""Indexing, lookups, unpacking and division, as they are where their failure would be noticed."""

import operator
from collections import deque
from functools import partial
from typing import Any

from golf.compiler.code.nodes import Operator
from golf.compiler.code.operators import IN_PYTHON
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.spans import exactly
from golf.compiler.direct.inference.types import (
    SEQUENCES,
    TextType,
    Type,
    class_of,
    kinds,
    whole_between,
)
from golf.compiler.direct.library import dicts, exceptions, operators, sequences, streams
from golf.compiler.direct.library.equality import is_strict, is_truthy_alike, truth
from golf.compiler.direct.library.exceptions import message_of
from golf.compiler.direct.library.floats import is_float, span_of
from golf.compiler.direct.library.numbers import by_kind, compared, integer, plain, selected
from golf.compiler.direct.values import Unreachable, Value
from golf.compiler.ir.ranges import SAFE
from golf.compiler.js import tree
from golf.compiler.js.tree import Js

_IS_INSIDE = "$at < $members.length & $at >= -$members.length"
_MOST_KEYS = 300


def item(ctx: Context, owner: Value, key: Value) -> Value:
    if _may_be_outside(ctx, owner, key):
        owner = plain(owner)
        if owner.type.text and not owner.type.text.is_narrow:
            letters = streams.members(ctx, streams.stream(ctx, owner))
        else:
            letters = owner
        js = _if_inside(ctx, operator.getitem, "$members.at($at)", owner.type, letters, key)
        try:
            return Value(ctx.apart(lambda: operators.item(ctx, owner, key))[1].type, js)
        except Unreachable:
            raise Unreachable(js, is_explained=True) from None
    if not _may_be_missing(ctx, owner, key):
        return operators.item(ctx, owner, key)
    owner, keys = plain(owner), owner.type.members | key.type
    if owner.constant or not (keys.is_text or (keys.is_int and is_strict(keys, keys))):
        return operators.item(ctx, *with_key(ctx, owner, key))
    js = exceptions.checked(
        ctx,
        KeyError,
        "($pairs = new Map($pairs)).has($key)",
        "$pairs.get($key)",
        _any_text if keys.is_text else _any_number,
        pairs=owner,
        key=key,
    )
    streams.whole_dict(ctx, owner.type)
    return Value(ctx.apart(lambda: operators.item(ctx, owner, key))[1].type, js)


def _any_text(pairs: Js, key: Js) -> Value:
    return Value(Type(text=TextType.typed()), key)


def _any_number(pairs: Js, key: Js) -> Value:
    return Value(whole_between(-SAFE, SAFE), key)


def set_item(ctx: Context, owner: Value, key: Value, value: Value) -> Js:
    if not (_may_be_outside(ctx, owner, key) and owner.type.present.is_only(list, deque)):
        return operators.set_item(ctx, owner, key, value)
    ctx.apart(lambda: operators.set_item(ctx, owner, key, value))
    storing = "$members.splice($at, 1, $value)"
    return _if_inside(ctx, _store, storing, owner.type.present, owner, key, value=value)


def _store(members: Any, at: int) -> None:
    members[at] = 0


def delete(ctx: Context, owner: Value, key: Value) -> Value:
    owner = plain(owner)
    if owner.type.is_only(dict):
        return dicts.pop(ctx, owner, key)
    ctx.need_order(owner.type)
    if not _may_be_outside(ctx, owner, key):
        return sequences.taken_out(ctx, owner, key)
    ctx.change(owner.type, length=exactly(0))
    return ctx.did(
        _if_inside(ctx, operator.delitem, "$members.splice($at, 1)", owner.type, owner, key)
    )


def _may_be_outside(ctx: Context, owner: Value, key: Value) -> bool:
    type = owner.type.present
    if not (type and (type.is_text or type.is_only(*SEQUENCES)) and ctx.checks(IndexError)):
        return False
    places, size = plain(key).type.whole, type.length.lo
    return bool(places and not -size <= places.least <= places.most < size)


def _if_inside(
    ctx: Context, operation: Any, code: str, type: Type, members: Value, key: Value, **more: Value
) -> Js:
    cls = class_of(kinds(type)[0])
    empty: object = range(0) if cls is range else cls() if cls in (str, list, deque) else ()
    message = repr(message_of(lambda: operation(empty, 0)))
    at = Value(key.type, selected(ctx, integer(ctx, key)))
    return exceptions.checked(
        ctx, IndexError, _IS_INSIDE, code, message, members=members, at=at, **more
    )


def _may_be_missing(ctx: Context, owner: Value, key: Value) -> bool:
    type = owner.type.present
    if type.scalars or {site.cls for site in type.sites} != {dict} or not ctx.checks(KeyError):
        return False
    wanted = key.type.options(_MOST_KEYS)
    if owner.constant:
        return not (wanted and all(each in owner.constant[0] for each in wanted))
    for site in type.sites:  # One that never has fewer keys than it can have has them all.
        keys = Type(sites=(site,)).members.options(_MOST_KEYS) or []
        if not (wanted and site.length.lo >= len(keys) and all(each in keys for each in wanted)):
            return True
    return False


def with_key(ctx: Context, owner: Value, key: Value) -> tuple[Value, Value]:
    """The dict and the key, once it has been seen to be there."""
    if ctx.checks(KeyError):
        owner, key = ctx.once(owner), ctx.once(key)
        exceptions.require(ctx, KeyError, lambda: dicts.has_key(ctx, owner, key), lambda: key)
    return owner, key


def divisor(ctx: Context, op: Operator, left: Value, right: Value) -> Value:
    """The right operand, once it has been seen not to be a zero that is divided by."""
    if op == "**" and left.type.numbers and right.type.numbers:
        return _exponent(ctx, left, right)
    if op not in ("/", "//", "%") or left.type.text or not (span := right.type.numbers):
        return right
    if not (span.least <= 0 <= span.most and ctx.checks(ZeroDivisionError)):
        return right
    of_ints, of_floats = (message_of(partial(IN_PYTHON[op], 1, zero)) for zero in (0, 0.0))
    has_floats = left.type.floats or right.type.floats
    message: exceptions.Message = of_floats if has_floats else of_ints
    is_either = has_floats and left.type.whole and right.type.whole and of_ints != of_floats
    if is_either or right.known() or not is_truthy_alike(right.type):
        right = ctx.once(right)

        def by_operands() -> Value:
            has_float = is_float(ctx, plain(left)) | is_float(ctx, plain(right))
            return by_kind(
                ctx, has_float, *[partial(ctx.constant, it) for it in (of_floats, of_ints)]
            )

        message = by_operands if is_either else message
        exceptions.require(ctx, ZeroDivisionError, lambda: truth(ctx, right), message)
        return right
    failure = exceptions.raised(ctx, ZeroDivisionError, message)
    return ctx.kept(Value(right.type, tree.binary("||", right.js, failure)))


def _exponent(ctx: Context, base: Value, exponent: Value) -> Value:
    bases, exponents = span_of(base), span_of(exponent)
    is_whole = not exponent.type.floats or (exponent.known() or (0.5,))[0] % 1 == 0
    if bases.lo < 0 and not is_whole:
        raise Refusal(
            "a fractional power of what may be negative, which is a complex number",
            "write math.sqrt(x) or math.pow(x, y), which raise ValueError then, or abs(x) ** y.",
        )
    if bases.lo <= 0 <= bases.hi and exponents.lo < 0 and ctx.checks(ZeroDivisionError):
        exponent = ctx.once(exponent)
        has_answer = truth(ctx, base) | ~compared(ctx, "<", exponent, ctx.constant(0))
        exceptions.require(ctx, ZeroDivisionError, lambda: has_answer, message_of(lambda: 0**-1))
    return exponent


def unpacked(ctx: Context, members: Value, count: int, has_star: bool) -> Value:
    """The sequence, once it has been seen to have members enough, and without a star no more."""
    length = members.type.length
    if (length.lo >= count and (has_star or length.hi == count)) or not ctx.checks(ValueError):
        return members
    wanted = "at least ${$count}" if has_star else "${$count}"
    few = f"`not enough values to unpack (expected {wanted}, got ${{$members.length}})`"
    many = "`too many values to unpack (expected ${$count})`"
    js = exceptions.checked(
        ctx,
        ValueError,
        "$members.length >= $count" if has_star else "$members.length == $count",
        "$members",
        few if has_star else f"$members.length < $count ? {few} : {many}",
        members=members,
        count=ctx.constant(count),
    )
    return ctx.kept(Value(members.type, js))
