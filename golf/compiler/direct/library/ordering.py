"""`<`, and sorting."""

from functools import partial, reduce

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.types import NONE, SETS, Type, describe
from golf.compiler.direct.library import failures, floats, instances, records, streams
from golf.compiler.direct.library.equality import is_subset, size_of, truth
from golf.compiler.direct.library.numbers import compared, plain
from golf.compiler.direct.library.set_order import may_tie
from golf.compiler.direct.prelude import HELPERS, containers
from golf.compiler.direct.values import ALWAYS, Members, Stream, Test, Value
from golf.compiler.js import tree
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js

_DEEPEST = 6
_FEW_MEMBERS = 16


def less(ctx: Context, a: Value, b: Value, or_equal: bool) -> Test:
    a, b = plain(a), plain(b)
    if own := instances.is_less(ctx, a, b, or_equal):
        return truth(ctx, own)
    relation, opposite = ("<=", ">") if or_equal else ("<", ">=")
    if a.type.is_number and b.type.is_number:
        return compared(ctx, relation, a, b)
    if a.type.is_only(*SETS) and b.type.is_only(*SETS):
        a, b = ctx.once(a), ctx.once(b)
        is_smaller = (
            ALWAYS if or_equal else Test.of(tree.binary("<", size_of(ctx, a), size_of(ctx, b)))
        )
        return is_smaller & is_subset(ctx, streams.stream(ctx, a), b)
    left, right = a.js, b.js
    if not _is_ordered_alike(a.type | b.type):
        left, right = _sign(ctx, a, b, 0), tree.number(0)
    return Test.comparing(relation, opposite, left, right)


def _is_ordered_alike(type: Type) -> bool:
    """JavaScript puts the characters past U+FFFF before U+E000."""
    letters = type.text.letters if type.text else frozenset()
    is_mixed = any("\ue000" <= c <= "\uffff" for c in letters) and max(letters) > "\uffff"
    return not (type.sites or type.atoms or is_mixed)


def _is_ordered_as_text(type: Type) -> bool:
    """As `sort` orders them by itself. A number of one digit is."""
    span = type.ints
    is_digit = type == Type(ints=span) and bool(span and 0 <= span.least <= span.most <= 9)
    return is_digit or (type.is_text and _is_ordered_alike(type))


def _sign(ctx: Context, a: Value, b: Value, depth: int) -> Js:
    """A number that is below, at or above 0 as `a` is below, at or above `b`."""
    if not (a.type.present and b.type.present):
        return tree.number(0)
    a, b = plain(a), plain(b)
    both = a.type | b.type
    if instances.is_ordered_its_own_way(both):
        a, b = ctx.once(a), ctx.once(b)
        below, above = (
            ctx.whole_test(partial(less, ctx, x, y, False)) for x, y in ((a, b), (b, a))
        )
        return below.branch(tree.number(-1), above.branch(tree.number(1), tree.number(0)))
    if both.is_number and not (both.is_wide or both.floats):
        return tree.binary("-", a.js, b.js)
    if _is_ordered_alike(both):
        return ctx.js(HELPERS["compare"], a=a, b=b)
    if both.is_text:
        x, y = (Value(both, ctx.js(HELPERS["codePointKey"], text=each)) for each in (a, b))
        return ctx.js(HELPERS["compare"], a=x, b=y)
    is_sortable = all(issubclass(s.cls, list | tuple) or s.is_record for s in both.sites)
    if both.scalars or not is_sortable or depth > _DEEPEST:
        raise Refusal(f"ordering {describe(both)}", "give a key that is a number or a tuple.")
    ctx.need_order(both)
    if both.arity:
        pairs = zip(records.parts(ctx, a), records.parts(ctx, b), strict=True)
        signs = [_whole_sign(ctx, x, y, depth) for x, y in pairs]
        return reduce(lambda first, second: tree.binary("||", first, second), signs)
    a, b = ctx.once(a), ctx.once(b)
    item, index = ctx.temporary("item"), ctx.temporary("index")
    inner = _whole_sign(
        ctx, Value(a.type.members, item), Value(b.type.members, tree.index(b.js, index)), depth
    )
    return ctx.js(HELPERS["compareLists"], a=a, b=b, item=item, index=index, inner=inner)


def _whole_sign(ctx: Context, a: Value, b: Value, depth: int) -> Js:
    return tree.comma(*ctx.apart(lambda: _sign(ctx, a, b, depth + 1)))


class KeyHasEffects(Exception):
    """It may roll dice or raise, so it must be called once for each member, and in order."""


def sort_arguments(
    ctx: Context, members: Type, key: Value | None, reverse: Value | None
) -> list[Js]:
    """The comparison for `sort`, if it needs one. Equal members keep their order, as in Python."""
    if not members:
        return []
    first, second = (Value(members, ctx.temporary(stem)) for stem in ("first", "second"))
    x, y = first, second
    if key and key.type != NONE:
        before = len(ctx.frame.changes)
        item = Value(members, ctx.temporary("item"))
        rank = ctx.whole(lambda: ctx.call(key, item))
        if ctx.frame.changes[before:]:
            raise KeyHasEffects
        ranking = ctx.kept(Value(Type(), Arrow((item.js,), rank.js)))
        x, y = (Value(rank.type, tree.call(ranking.js, each.js)) for each in (first, second))
    backwards = truth(ctx, ctx.once(reverse)) if reverse else ~ALWAYS
    if x is first and _is_ordered_as_text(members) and backwards == ~ALWAYS:
        return []
    sign = backwards.branch(_whole_sign(ctx, y, x, 0), _whole_sign(ctx, x, y, 0))
    return [Arrow((first.js, second.js), sign)]


def in_order(
    ctx: Context, source: Stream, /, *, key: Members | None = None, reverse: Value | None = None
) -> Value:
    """`sorted`."""
    members = streams.members(ctx, source)
    try:
        array, how = members.js, sort_arguments(ctx, source.element.type, key, reverse)
    except KeyHasEffects:
        assert key
        given = members, streams.stored(ctx, key), reverse or ctx.constant(False)
        return ctx.call_library(containers.sorted_by_calls, *given)
    js = tree.method(array, "sort" if streams.is_new(array) else "toSorted", *how)
    js = array if ctx.bits.origin(array) and not (key or reverse) else js
    return ctx.made(list, js, source.element.type, source.length, source.unordered and may_tie(key))


def _ranks(ctx: Context, members: Value, key: Value) -> tuple[Value, Value] | None:
    """The members and their keys, where sorting would be slow: it works each key out many times."""
    if members.type.length.hi <= _FEW_MEMBERS or ctx.facts.any_marked(Mark.UNORDERED, members.type):
        return None
    before = len(ctx.frame.changes)
    with ctx.at((ctx.place, "ranks")):
        prefix, kept = ctx.apart(lambda: ctx.once(members))
        ranks = streams.mapped(ctx, streams.stream(ctx, kept), lambda each: ctx.call(key, each))
        if not ranks.element.type.is_int or ranks.element.type.is_wide:
            del ctx.frame.changes[before:]
            return None
        ctx.did(prefix)
        return kept, streams.members(ctx, ranks)


def _extreme_number(ctx: Context, numbers: Value, highest: bool) -> Js:
    """`Math.max` lets any NaN win, where Python keeps what it has until another is better."""
    member = Value(numbers.type.members, tree.EMPTY)
    if floats.may_be_nan(ctx, member) or not streams.can_be_spread(numbers.type.length):
        better = f"(best, item) => item {'>' if highest else '<'} best ? item : best"
        return ctx.js(f"$all.reduce({better}, $all[0])", all=numbers)
    best = tree.method(tree.raw("Math"), "max" if highest else "min", *streams.spread(numbers.js))
    return floats.boxed(ctx, best) if member.type.floats else best


def extreme(
    ctx: Context, source: Stream, highest: bool, key: Value | None, default: Value | None
) -> Value:
    """`max` or `min`: the first of the best."""
    type = source.element.type
    members = streams.members(ctx, source)
    if default:
        members = ctx.once(members)
    else:
        members = failures.filled(ctx, members, ValueError, lambda: (max if highest else min)([]))
    ranks = _ranks(ctx, members, key) if key and key.type != NONE else None
    is_exact = (type.is_int and not type.is_wide) or type == Type(floats=type.floats)
    if not key and (is_exact or (type.is_number and floats.may_be_nan(ctx, source.element))):
        best = _extreme_number(ctx, members, highest)
    elif ranks:
        kept, numbers = ranks[0], ctx.once(ranks[1])
        rank = _extreme_number(ctx, numbers, highest)
        best = ctx.js("$all[$ranks.indexOf($rank)]", all=kept, ranks=numbers, rank=rank)
    else:
        ordered = in_order(
            ctx, streams.stream(ctx, members), key=key, reverse=ctx.constant(highest)
        )
        ctx.need_order(ordered.type)
        best = tree.index(ordered.js, tree.number(0))
    if not default:
        return Value(type, best)
    return Value(type | default.type, truth(ctx, members).branch(best, default.js))
