"""Python's operators in full: a class's special methods first, then `operators`, with checks."""

import operator
from collections import deque
from collections.abc import Callable
from enum import EnumType
from functools import partial
from typing import Any

from golf.compiler.code.nodes import Operator, Relation
from golf.compiler.code.operators import IN_PYTHON
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import BOOL, NONE, Type, kinds
from golf.compiler.direct.library import checks, enums, instances, numbers, operators, streams
from golf.compiler.direct.library.dispatch import for_any_types
from golf.compiler.direct.library.equality import truth
from golf.compiler.direct.library.numbers import boolean
from golf.compiler.direct.values import Test, Value
from golf.compiler.js.tree import Js

# Each with the one that means the same with its sides exchanged.
_ORDERS: dict[str, tuple[Any, Any]] = {
    "<": (operator.lt, operator.gt),
    "<=": (operator.le, operator.ge),
    ">": (operator.gt, operator.lt),
    ">=": (operator.ge, operator.le),
}
_SIGNS: dict[str, Any] = {"-": operator.neg, "+": operator.pos, "~": operator.invert}


def _name(function: Any, prefix: str = "") -> str:
    return f"__{prefix}{function.__name__.rstrip('_')}__"


def _two_sided(
    ctx: Context, names: tuple[str, str], a: Value, b: Value, built_in: Callable[..., Value]
) -> Value:
    """The left operand's method, or else the right one's."""

    def reflected(left: Value, right: Value) -> Value:
        return instances.overridden(ctx, names[1], right, [left], lambda y, x: built_in(x, y))

    return instances.overridden(ctx, names[0], a, [b], reflected)


def operate(ctx: Context, op: Operator, left: Value, right: Value, in_place: bool = False) -> Value:
    function = IN_PYTHON[op]

    def calculated(a: Value, b: Value) -> Value:
        return operators.operate(ctx, op, a, checks.divisor(ctx, op, a, b))

    def built_in(a: Value, b: Value) -> Value:
        in_python = getattr(operator, _name(function, "i" if in_place else ""))
        is_template = a.type.text and op == "%"
        return for_any_types(ctx, [a, b], calculated, None if is_template else in_python)

    return _two_sided(ctx, (_name(function), _name(function, "r")), left, right, built_in)


def update(ctx: Context, op: Operator, old: Value, new: Value) -> Value | None:
    """`old op= new`. None if that changed the object in place."""
    if _changes_in_place(old.type.present):
        return operators.update(ctx, op, old, new)

    def built_in(whole: Value, other: Value) -> Value:
        is_arithmetic = op not in ("*", "%") and other.type.is_number
        if is_arithmetic or not any(map(_changes_in_place, kinds(whole.type))):
            return operate(ctx, op, whole, other, in_place=True)
        other = ctx.once(streams.stored(ctx, other, is_brief=True))

        def updated(part: Value) -> Value:
            if not _changes_in_place(part.type):
                return operate(ctx, op, part, other, in_place=True)
            return operators.update(ctx, op, part := ctx.once(part), other) or part

        return ctx.by_kind(whole, _changes_in_place, updated)

    return instances.overridden(ctx, _name(IN_PYTHON[op], "i"), old, [new], built_in)


def _changes_in_place(type: Type) -> bool:
    return type.is_only(list, deque, set, dict)


def signed(ctx: Context, sign: str, operand: Value) -> Value:
    def built_in(value: Value) -> Value:
        value = numbers.plain(value)
        if sign == "-":
            return numbers.negated(ctx, value)
        if sign == "~":
            return numbers.calculated(ctx, "-", ctx.constant(-1), value)
        return numbers.calculated(ctx, "*", value, ctx.constant(1))

    return instances.overridden(ctx, _name(_SIGNS[sign]), operand, [], built_in)


def relate(ctx: Context, relation: Relation, a: Value, b: Value) -> Test:
    """The relation is no negation."""
    if relation in ("==", "is"):
        return operators.relate(ctx, relation, a, b)

    def tested(x: Value, y: Value) -> Value:
        test = operators.relate(ctx, relation, x, y)
        return Value(BOOL, boolean(ctx, test).js, test=test)

    if relation == "in":

        def among(container: Value, member: Value) -> Value:
            return for_any_types(
                ctx, [container, member], lambda y, x: tested(x, y), operator.contains
            )

        return truth(ctx, instances.overridden(ctx, "__contains__", b, [a], among))
    function, mirrored = _ORDERS[relation]

    def built_in(x: Value, y: Value) -> Value:
        return for_any_types(ctx, [x, y], tested, function)

    return truth(ctx, _two_sided(ctx, (_name(function), _name(mirrored)), a, b, built_in))


def item(ctx: Context, owner: Value, key: Value) -> Value:
    def built_in(members: Value, at: Value) -> Value:
        if (known := members.known()) and isinstance(known[0], EnumType) and ctx.is_watched:
            return enums.by_name(ctx, known[0], at)
        return for_any_types(ctx, [members, at], partial(checks.item, ctx), operator.getitem)

    return instances.overridden(ctx, "__getitem__", owner, [key], built_in)


def sliced(ctx: Context, owner: Value, *ends: Value | None) -> Value:
    return for_any_types(
        ctx, [owner], lambda whole: operators.sliced(ctx, whole, *ends), lambda whole: whole[:]
    )


def set_item(ctx: Context, owner: Value, key: Value, value: Value) -> Js:
    def stored(*given: Value) -> Value:
        return Value(NONE, checks.set_item(ctx, *given))

    def built_in(*given: Value) -> Value:
        return for_any_types(ctx, given, stored, operator.setitem)

    return instances.overridden(ctx, "__setitem__", owner, [key, value], built_in).js


def delete(ctx: Context, owner: Value, key: Value) -> Js:
    return instances.overridden(ctx, "__delitem__", owner, [key], partial(checks.delete, ctx)).js
