"""Sets, held as arrays without repeats. Their order is not Python's, so nothing may see it."""

from dataclasses import replace

from golf.compiler.code.nodes import Operator
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH, Span, exactly
from golf.compiler.direct.inference.types import SETS, AllocationSite, Type, union
from golf.compiler.direct.library import failures, sequences, streams
from golf.compiler.direct.library.equality import as_bits, has, is_strict, is_subset, prints_apart
from golf.compiler.direct.library.numbers import boolean
from golf.compiler.direct.values import Handler, Stream, Test, Value
from golf.compiler.js import tree
from golf.compiler.js.demands import IS_FIRST
from golf.compiler.js.expressions import Array, Spread, Variable
from golf.compiler.js.tree import Js

_ON_BITS = {"|": "$a | $b", "&": "$a & $b", "^": "$a ^ $b", "-": "$a & ~$b"}


def distinct(ctx: Context, source: Stream) -> Js:
    """The first of each run of equal members, wherever they stand."""
    type = source.element.type
    members = streams.members(ctx, source)
    if ctx.bits.origin(members.js):
        return members.js
    if source.length.hi < 2:
        return tree.array(*streams.spread(members.js))
    if is_strict(type, type):
        return ctx.js("[...new Set($members)]", members=members)
    if (type.arity or 0) > 1 and prints_apart(ctx, type):  # With a comma, it is no index.
        return tree.method(streams.unshared(members.js), "filter", IS_FIRST)
    members = ctx.once(members)
    each = streams.stream(ctx, members)

    def is_first(member: Value) -> Test:
        at, index = sequences.position(ctx, members, member), each.rounds[0].index
        return Test.comparing("==", "<", at, index)

    return streams.array(ctx, streams.filtered(ctx, replace(each, unordered=False), is_first))


def _has_no_repeats(ctx: Context, site: AllocationSite) -> bool:
    is_as_made = ctx.facts.marked(Mark.DISTINCT, site) and not ctx.any_changed([site])
    return is_as_made or issubclass(site.cls, SETS)


def collected(ctx: Context, cls: type, source: Stream) -> Value:
    sites = source.walked
    has_no_repeats = sites and all(_has_no_repeats(ctx, site) for site in sites)
    [round, *inner] = source.rounds
    only_filters = source.element.js is round.item and not (inner or round.is_live)
    if source.is_view is range or (only_filters and has_no_repeats):
        return streams.collected(ctx, cls, replace(source, unordered=True))
    length = Span(min(source.length.lo, 1), source.length.hi)
    return ctx.made(cls, distinct(ctx, source), source.element.type, length, unordered=True)


def _like(ctx: Context, model: Value, js: Js, members: Type, length: Span) -> Value:
    classes = dict.fromkeys(s.cls if s.cls in SETS else set for s in model.type.sites)
    made = [ctx.made(cls, js, members, length, True) for cls in classes]
    type = union(each.type for each in made)
    ctx.facts.packing.note(type)
    ctx.facts.packing.note_operation(type, model.type)
    return Value(type, made[0].js if made else js)


def _kept(ctx: Context, a: Value, b: Value, if_shared: bool) -> Stream:
    def keeps(member: Value) -> Test:
        is_shared = has(ctx, streams.stream(ctx, b), member)
        return is_shared if if_shared else ~is_shared

    return streams.filtered(ctx, streams.stream(ctx, a), keeps)


def _only_member(members: Value) -> Value | None:
    match members.js:
        case Array([only]) if not isinstance(only, Spread):
            return Value(members.type.members, only)
    return None


def _may_be_shared(ctx: Context, members: Value) -> bool:
    is_array = isinstance(members.js, Variable) and not ctx.bits.hold(members.type)
    return is_array and not ctx.any_changed(members.type.sites)


def combined(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    """`|`, `&`, `-` or `^`. `b` is a set, or any array."""
    prefix, made = ctx.apart(lambda: _as_arrays(ctx, op, a, b))
    ctx.facts.packing.note_operation(made.type, b.type)
    if ctx.bits.hold(made.type) and (both := as_bits(ctx, a, b)):
        return Value(made.type, ctx.js(_ON_BITS[op], a=both[0], b=both[1]))
    ctx.did(prefix)
    return made


def _as_arrays(ctx: Context, op: Operator, a: Value, b: Value) -> Value:
    length = Span(0, a.type.length.plus(b.type.length).hi if op in "|^" else a.type.length.hi)
    both = a.type.members | b.type.members
    if op == "|" and (member := _only_member(b)) and _may_be_shared(ctx, a):
        member = ctx.once(member)
        is_there = has(ctx, streams.stream(ctx, a), member)
        grown = _like(
            ctx, a, is_there.branch(a.js, tree.array(tree.spread(a.js), member.js)), both, length
        )
        if not ctx.any_changed(grown.type.sites):
            return grown
    if op == "|":
        together = tree.array(
            *streams.spread(streams.unpacked(ctx, a)), *streams.spread(streams.unpacked(ctx, b))
        )
        with ctx.at((ctx.place, op)):
            listed = ctx.made(list, together, both, length)
        return _like(ctx, a, distinct(ctx, streams.stream(ctx, listed)), both, length)
    a, b = (ctx.once(a) if op == "^" else a), ctx.once(b)
    js = streams.array(ctx, _kept(ctx, a, b, op == "&"))
    if op == "^":
        js = tree.array(
            *streams.spread(js), *streams.spread(distinct(ctx, _kept(ctx, b, a, False)))
        )
    js = js if streams.is_new(js) else tree.copy(js)
    # Of two equal members, such as 1 and True, Python may keep either.
    has_both = op == "^" or (op == "&" and both.bools)
    return _like(ctx, a, js, both if has_both else a.type.members, length)


def update_with(ctx: Context, op: Operator, owner: Value, other: Value) -> Value:
    owner = ctx.once(owner)
    result = combined(ctx, op, owner, other)
    ctx.facts.packing.note(result.type | owner.type)
    _change(ctx, owner, result.type.members)
    return ctx.did(
        tree.method(
            owner.js, "splice", tree.number(0), tree.number(10**7), *streams.spread(result.js)
        )
    )


def _change(ctx: Context, owner: Value, members: Type) -> None:
    ctx.change(owner.type, members, ANY_LENGTH)
    for site in owner.type.sites:
        ctx.facts.mark(Mark.UNORDERED, site)


def add(ctx: Context, owner: Value, member: Value, /) -> Value:
    _change(ctx, owner, member.type)
    owner, member = ctx.once(owner), ctx.once(member)
    is_there = has(ctx, streams.stream(ctx, owner), member)
    return ctx.did((~is_there).then(tree.method(owner.js, "push", member.js)))


def discard(ctx: Context, owner: Value, member: Value, /) -> Value:
    owner = ctx.once(owner)
    at = sequences.position(ctx, owner, member)
    ctx.change(owner.type, length=exactly(0))
    return ctx.did(ctx.js("$set.splice($at >>> 0, 1)", set=owner, at=at))


def pop(ctx: Context, owner: Value, /) -> Value:
    if owner.type.length.hi > 1 and not ctx.is_single(owner):
        fix = "keep what is left to do in a list, or take min(...) of the set and remove that."
        raise Refusal("`.pop()` of a set, which depends on its order", fix)
    return sequences.taken_out(ctx, failures.filled(ctx, owner, KeyError, set().pop), None)


def copy(ctx: Context, owner: Value, /) -> Value:
    return _like(
        ctx, owner, tree.copy(streams.unpacked(ctx, owner)), owner.type.members, owner.type.length
    )


def _method(op: Operator, in_place: bool) -> Handler:
    def method(ctx: Context, owner: Value, first: Stream, /, *others: Stream) -> Value:
        result = owner = ctx.once(owner) if in_place else owner
        for at, other in enumerate((first, *others)):
            with ctx.at((ctx.place, at)):
                members = streams.members(ctx, other)
                if in_place:
                    result = update_with(ctx, op, owner, members)
                else:
                    result = combined(ctx, op, result, members)
        return result

    return method


def is_subset_of(ctx: Context, owner: Stream, other: Stream, /) -> Value:
    return boolean(ctx, is_subset(ctx, owner, streams.members(ctx, other)))


def is_superset_of(ctx: Context, owner: Value, other: Stream, /) -> Value:
    return boolean(ctx, is_subset(ctx, other, owner))


def is_disjoint(ctx: Context, owner: Value, other: Stream, /) -> Value:
    owner = ctx.once(owner)
    return boolean(
        ctx, ~streams.some(ctx, other, lambda m: has(ctx, streams.stream(ctx, owner), m))
    )


_OPERATORS: dict[str, Operator] = {
    "intersection": "&",
    "difference": "-",
    "symmetric_difference": "^",
}
METHODS: dict[str, Handler] = {
    **{name: _method(op, False) for name, op in _OPERATORS.items()},
    **{f"{name}_update": _method(op, True) for name, op in _OPERATORS.items()},
    "union": _method("|", False),
    "update": _method("|", True),
    "add": add,
    "discard": discard,
    "remove": sequences.remove,
    "pop": pop,
    "clear": sequences.clear,
    "copy": copy,
    "issubset": is_subset_of,
    "issuperset": is_superset_of,
    "isdisjoint": is_disjoint,
}
