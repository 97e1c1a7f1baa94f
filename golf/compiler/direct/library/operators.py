"""Python's operators, each sent to the code for the types that it meets."""

import operator
from collections import Counter, deque
from dataclasses import replace

from golf.compiler.code.nodes import Operator, Relation
from golf.compiler.code.operators import IN_PYTHON
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import SEQUENCES, SETS, Type, describe
from golf.compiler.direct.library import (
    boards,
    bounds,
    dicts,
    numbers,
    sequences,
    sets,
    splices,
    streams,
    tables,
    templates,
    text,
)
from golf.compiler.direct.library.equality import equal, has, identical, truth
from golf.compiler.direct.library.numbers import boolean, plain
from golf.compiler.direct.library.ordering import less
from golf.compiler.direct.prelude import containers
from golf.compiler.direct.values import NOT_EVER, Cut, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js

_MOST_LISTED = 3


def operate(ctx: Context, op: Operator, left: Value, right: Value) -> Value:
    left, right = _operand(ctx, left), _operand(ctx, right)
    if op == "%" and left.type.is_text:
        return templates.percent(ctx, left, right)
    if (left.type.atoms and right.type.atoms and op in "|&^") or (
        left.type.atoms and right.type.none
    ):
        return tables.tabulated(ctx, IN_PYTHON[op], left, right) or _refuse(op, left, right)
    a, b = plain(left), plain(right)
    if op not in ("*", "%"):
        a, b = _matching(a, b.type), _matching(b, a.type)
    x, y = a.type, b.type
    if x.is_number and y.is_number:
        return numbers.calculated(ctx, op, a, b)
    if op == "*" and (x.is_whole or y.is_whole):
        many, times = (b, a) if x.is_whole else (a, b)
        if many.type.is_text:
            return tables.refined(ctx, text.repeated(ctx, many, times), operator.mul, many, times)
        if many.type.is_only(list, tuple):
            return sequences.repeated(ctx, many, times)
    if op == "+" and a.cut and ((x | y).is_text or (x | y).is_only(list, tuple)):
        return splices.added(ctx, a.cut, b, lambda: operate(ctx, op, replace(a, cut=None), b))
    if op == "+" and (x | y).is_only(list, tuple, deque):
        return sequences.joined(ctx, a, b)
    if op in "|&-^" and (x | y).is_only(*SETS):
        return sets.combined(ctx, op, a, b)
    if op in "+-&|" and (x | y).is_only(Counter):
        return ctx.call_library(containers.combined_counts, a, b, ctx.constant(op))
    if op == "|" and {site.cls for site in (x | y).sites} == {dict}:
        return dicts.merged(ctx, a, b)
    return _of_mixed(ctx, op, a, b)


def _operand(ctx: Context, value: Value) -> Value:
    """A dict's keys and items act as sets."""
    if value.stream and value.stream.is_view and value.stream.has_own_keys:
        with ctx.at((ctx.place, value.stream.walked)):
            return sets.collected(ctx, set, value.stream)
    streams.refuse_kept_view(ctx, value.type)
    return streams.stored(ctx, value, is_brief=True)


def _matching(value: Value, other: Type) -> Value:
    """The kinds of the value that go with the other operand. On the rest, Python would raise."""
    type = value.type
    if other.is_number:
        fitting = Type(bools=type.bools, ints=type.ints, floats=type.floats)
    else:
        fitting = Type(text=type.text) if other.is_text else type
    return value if fitting == type or not fitting else Value(fitting, value.js)


def _of_mixed(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    """Python raises unless both are text or both are numbers."""
    x, y = a.type, b.type
    if x.sites or y.sites or x.atoms or y.atoms or (op in "*%" and (x.text or y.text)):
        return _refuse(op, a, b)
    are_texts = op == "+" and x.text and y.text
    if not (x.numbers and y.numbers):
        if not are_texts:
            raise Unreachable
        return text.concatenated(ctx, [a, b])
    total = numbers.calculated(ctx, op, *[Value(replace(v.type, text=None), v.js) for v in (a, b)])
    if are_texts and (total.type.is_wide or total.type.floats):
        return _refuse(op, a, b)
    if not are_texts:
        return total
    return Value(total.type | text.concatenated(ctx, [a, b]).type, tree.binary("+", a.js, b.js))


def _refuse(op: str, *operands: Value) -> Value:
    kinds = " and ".join(describe(each.type) for each in operands)
    raise Refusal(f"`{op}` on {kinds}", "give each operand one type that has this operation.")


def update(ctx: Context, op: Operator, old: Value, new: Value) -> Value | None:
    """`old op= new`. None if that changed the object in place."""
    if op not in ("*", "%") and new.type.is_number:
        old = _matching(plain(old), new.type) if old.type.present.numbers else old
    type = old.type.present
    if not any(issubclass(site.cls, (list, deque, set, dict)) for site in type.sites):
        return operate(ctx, op, old, new)
    owner = replace(old, type=type)
    if op == "+" and type.is_only(list, deque):
        sequences.extend(ctx, owner, streams.stream(ctx, new))
    elif op == "*" and type.is_only(list):
        owner = ctx.once(owner)
        sequences.set_slice(
            ctx, owner, None, None, streams.stream(ctx, sequences.repeated(ctx, owner, new))
        )
    elif op in "|&-^" and type.is_only(set):
        sets.update_with(ctx, op, owner, streams.members(ctx, streams.stream(ctx, new)))
    elif op == "|" and {site.cls for site in type.sites} == {dict}:
        dicts.update(ctx, owner, streams.stored(ctx, new))
    else:
        _refuse(op + "=", old, new)
    return None


def item(ctx: Context, owner: Value, key: Value, /) -> Value:
    owner = plain(owner)
    type = owner.type
    if type.is_only(dict):
        return dicts.item(ctx, owner, key)
    if (owner.constant and key.known()) or type.atoms:
        return tables.tabulated(ctx, operator.getitem, owner, key) or _refuse("[]", owner)
    if type.text and (not type.sites):
        owner = Value(Type(text=type.text), owner.js, constant=owner.constant)
        return tables.refined(ctx, text.item(ctx, owner, key), operator.getitem, owner, key)
    if type.sites and not type.text and type.objects.is_only(dict):
        return dicts.item(ctx, replace(owner, type=type.objects), key)
    if not (type.sites and type.objects.is_only(*SEQUENCES)) or (
        type.text and not type.text.is_narrow
    ):
        return _refuse("[]", owner)
    found = sequences.item(ctx, replace(owner, type=type.objects), key)
    if owner.constant and key.type.is_whole:
        return replace(found, entry=(owner, key))
    return Value(found.type | streams.letters_of(type), found.js) if type.text else found


def sliced(
    ctx: Context, owner: Value, start: Value | None, stop: Value | None, by: Value | None
) -> Value:
    owner = plain(owner)
    if owner.type.is_text:
        ends = [end or ctx.constant(None) for end in (start, stop, by)]
        made = tables.refined(ctx, text.sliced(ctx, owner, start, stop, by), _slice, owner, *ends)
    elif owner.type.is_only(*SEQUENCES):
        made = sequences.sliced(ctx, owner, start, stop, by)
    else:
        return _refuse("[:]", owner)
    may_splice = owner.path and not (by or made.parts)
    return replace(made, cut=Cut(owner, start, stop) if may_splice else None)


def _slice(whole: str, start: int | None, stop: int | None, by: int | None) -> str:
    return whole[start:stop:by]


def set_item(ctx: Context, owner: Value, key: Value, value: Value) -> Js:
    owner = replace(owner, type=Type(sites=plain(owner).type.sites) or owner.type)
    if owner.type.is_only(dict):
        return dicts.set_item(ctx, owner, key, value)
    if not owner.type.is_only(list, deque):
        _refuse("[] =", owner)
    bounds.note_index(ctx, owner.type, key)
    return sequences.set_item(ctx, owner, key, value)


def contains(ctx: Context, container: Value, member: Value) -> Test:
    if container.stream:
        if container.stream.bounds and member.type.is_whole:
            (start, stop), member = container.stream.bounds, ctx.once(member)
            return less(ctx, start, member, or_equal=True) & less(ctx, member, stop, or_equal=False)
        if container.stream.is_view and streams.is_long(container.stream):
            raise streams.long_range()
        return has(ctx, container.stream, member)
    container = plain(container)
    if container.type.is_text:
        test = Test.of(tree.method(container.js, "includes", member.js))
    elif container.type.text:
        return truth(ctx, _refuse("in", member, container))
    elif container.type.is_only(dict):
        test = dicts.has_key(ctx, container, member)
    elif container.parts is not None and len(container.parts) < _MOST_LISTED:
        member, test = ctx.once(member), NOT_EVER
        for part in container.parts:
            test |= ctx.whole_test(lambda: equal(ctx, member, part))  # noqa: B023
    else:
        test = has(ctx, streams.stream(ctx, container), member)
        test = boards.searched(test, container, member) if ctx.is_terse else test
    return truth(ctx, tables.refined(ctx, boolean(ctx, test), operator.contains, container, member))


def relate(ctx: Context, relation: Relation, a: Value, b: Value) -> Test:
    """The relation is no negation."""
    a = _operand(ctx, a)
    if relation == "in":
        return contains(ctx, b, a)
    b = _operand(ctx, b)
    if relation in ("==", "is"):
        return (equal if relation == "==" else identical)(ctx, a, b)
    a, b = _matching(plain(a), plain(b).type), _matching(plain(b), plain(a).type)
    low, high = (a, b) if relation[0] == "<" else (b, a)
    return less(ctx, low, high, or_equal=len(relation) > 1)
