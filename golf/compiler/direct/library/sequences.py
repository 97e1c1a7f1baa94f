"""Lists, tuples and deques."""

from collections import deque
from dataclasses import replace
from functools import partial

from golf.compiler.direct.context import Context, set_order
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH, Span, exactly, length_between
from golf.compiler.direct.inference.types import BOOL, NONE, Type, union
from golf.compiler.direct.library import exceptions, failures, records, streams
from golf.compiler.direct.library.equality import equal, is_strict
from golf.compiler.direct.library.helpers import shared
from golf.compiler.direct.library.numbers import integer, selected, tested
from golf.compiler.direct.library.ordering import KeyHasEffects, in_order, sort_arguments
from golf.compiler.direct.library.set_order import may_tie, note_in_order
from golf.compiler.direct.prelude import HELPERS, containers
from golf.compiler.direct.values import Handler, Members, Stream, Test, Unreachable, Value
from golf.compiler.ir import arithmetic, logic
from golf.compiler.ir.node import ZERO
from golf.compiler.ir.ranges import LONGEST
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.compiler.selection import forms


def like(
    ctx: Context, model: Type, js: Js, members: Type, length: Span, unordered: bool = False
) -> Value:
    """A new sequence of the model's class. That of a board or a named tuple is a tuple."""
    classes = dict.fromkeys(s.cls if s.cls in (list, deque, range) else tuple for s in model.sites)
    return Value(union(ctx.made(cls, js, members, length, unordered).type for cls in classes), js)


def length(ctx: Context, value: Value) -> Value:
    span = value.type.present.length
    if span.lo == span.hi:
        return ctx.constant(span.lo)
    if ctx.bits.hold(value.type):
        return Value(Type(ints=span), shared(ctx, "countBits", value))
    text = value.type.text
    owner = tree.array(tree.spread(value.js)) if text and not text.is_narrow else value.js
    return Value(Type(ints=span), tree.member(owner, "length"))


def member_at(ctx: Context, array: Js, key: Value, size: Span) -> Js:
    at = integer(ctx, key)
    if at.lo >= 0:
        return tree.index(array, selected(ctx, at, forms.PRINTABLE))
    ways = [tree.method(array, "at", selected(ctx, at, forms.OPERAND))]
    if at.hi < 0 and size.lo == size.hi:
        ways.append(tree.index(array, selected(ctx, arithmetic.scaled(at, 1, size.lo))))
    return tree.shortest(*ways)


def item(ctx: Context, owner: Value, key: Value) -> Value:
    ctx.need_order(owner.type)
    arity, known = owner.type.arity, key.known()
    if arity is not None and known and isinstance(known[0], int):
        if known[0] < 0:
            records.check_sequence(ctx, owner.type)
        if not -arity <= known[0] < arity:
            raise Unreachable
        return records.part(ctx, owner, known[0] % arity)
    records.check_sequence(ctx, owner.type)
    is_known = known and isinstance(known[0], int)
    members = owner.type.at(known[0]) if known and is_known else owner.type.members
    return Value(members, member_at(ctx, owner.js, key, owner.type.length))


def slice_ends(
    ctx: Context, start: Value | None, stop: Value | None, size: Span
) -> tuple[list[Js], Span]:
    """The arguments of `slice`, which treats them as Python does, and the length that it gives."""
    ends = []
    for end, default in ((start, 0), (stop, LONGEST)):
        if end and end.type.none and end.type.present:
            ctx.facts.mark(Mark.EXACT_NONE)
            other = ctx.constant(default)
            end = Value(end.type.present | other.type, tree.binary("??", end.js, other.js))
        ends.append(integer(ctx, end if end and end.type != NONE else ctx.constant(default)))
    first, last = ends
    span = Span(0, size.hi)
    if (first.lo, last.lo) == (first.hi, last.hi):
        lengths = [len(range(n)[first.lo : last.lo]) for n in (size.lo, size.hi)]
        is_steady = first.lo >= 0 or last.lo == LONGEST or size.lo == size.hi
        span = Span(min(lengths), max(lengths)) if is_steady else span
    elif first.lo >= 0 <= last.lo:
        width = arithmetic.sub(last, first)
        span = length_between(width.lo if last.hi <= size.lo else 0, min(width.hi, size.hi))
    given = ends if last.lo != LONGEST else ends[:1] if first is not ZERO else []
    return [selected(ctx, end, forms.OPERAND) for end in given], span


def sliced(
    ctx: Context, owner: Value, start: Value | None, stop: Value | None, by: Value | None
) -> Value:
    ctx.need_order(owner.type)
    records.check_sequence(ctx, owner.type)
    known = [end.known() if end else (None,) for end in (start, stop, by)]
    if owner.type.arity is not None and all(known):
        kept = range(owner.type.arity)[slice(*[end[0] for end in known if end])]
        if len(kept) < 4:
            parts = records.parts(ctx, owner)
            return ctx.made_of(tuple, [parts[place] for place in kept])
    js, size = stepped(ctx, owner, start, stop, by)
    return like(ctx, owner.type, js, owner.type.members, size)


def stepped(
    ctx: Context, owner: Value, start: Value | None, stop: Value | None, by: Value | None
) -> tuple[Js, Span]:
    """A slice of an array, and its length."""
    size, stride = owner.type.length, (by.known() if by else (1,))
    if stride == (-1,) and not (start or stop):
        return tree.method(owner.js, "toReversed"), size
    if stride and (stride[0] or 1) > 0:
        ends, size = slice_ends(ctx, start, stop, size)
        js = tree.method(owner.js, "slice", *ends) if ends else tree.copy(owner.js)
        if (every := stride[0] or 1) == 1:
            return js, size
        kept = ctx.js(
            "$all.filter((member, at) => at % $every < 1)",
            all=js if ends else owner.js,
            every=tree.number(every),
        )
        return kept, Span(-(-size.lo // every), -(-size.hi // every))
    ends_ = [end or ctx.constant(None) for end in (start, stop, by)]
    return ctx.call_library(containers.sliced, owner, *ends_).js, Span(0, size.hi)


def joined(ctx: Context, a: Value, b: Value) -> Value:
    both = a.type | b.type
    records.check_sequence(ctx, both)
    if a.parts is not None and b.parts is not None and both.is_only(tuple):
        return ctx.made_of(tuple, [*a.parts, *b.parts])
    js = tree.array(*streams.spread(a.js), *streams.spread(b.js))
    unordered = ctx.facts.any_marked(Mark.UNORDERED, both)
    return like(ctx, a.type, js, both.members, a.type.length.plus(b.type.length), unordered)


def repeated(ctx: Context, members: Value, times: Value) -> Value:
    count = arithmetic.greatest(integer(ctx, times), ZERO)
    size, unordered = members.type.length, ctx.facts.any_marked(Mark.UNORDERED, members.type)
    copies = selected(ctx, count)
    if members.parts and len(members.parts) == 1:
        js = ctx.js("Array($count).fill($member)", count=copies, member=members.parts[0])
    else:
        js = ctx.js("Array($count).fill($members).flat()", count=copies, members=members)
    span = length_between(size.lo * count.lo, size.hi and size.hi * count.hi)
    return like(ctx, members.type, js, members.type.members, span, unordered)


def _grown(owner: Value, more: Span) -> Span:
    """A list that can grow at all may do so again and again."""
    return Span(owner.type.length.hi, LONGEST if more.hi else owner.type.length.hi)


def set_item(ctx: Context, owner: Value, key: Value, value: Value) -> Js:
    ctx.need_order(owner.type)
    ctx.change(owner.type, value.type)
    at = integer(ctx, key)
    if at.lo >= 0:
        return tree.assign(tree.index(owner.js, selected(ctx, at, forms.PRINTABLE)), value.js)
    return ctx.js("$list.splice($at, 1, $value)", list=owner, at=selected(ctx, at), value=value)


def set_slice(
    ctx: Context, owner: Value, start: Value | None, stop: Value | None, members: Stream | None
) -> Value:
    """`owner[start:stop] = members`, or without members, `del owner[start:stop]`."""
    ctx.need_order(owner.type)
    if members and members.unordered:
        raise set_order()
    owner, start = ctx.once(owner), start and ctx.once(start)
    ends, _ = slice_ends(ctx, start, stop, owner.type.length)
    new = streams.array(ctx, members) if members else tree.array()
    ctx.change(owner.type, members.element.type if members else None, ANY_LENGTH)
    count = tree.member(tree.method(owner.js, "slice", *ends), "length")
    first = ends[0] if ends else tree.number(0)
    if not members or streams.can_be_spread(members.length):
        return ctx.did(tree.method(owner.js, "splice", first, count, *streams.spread(new)))
    count = ctx.kept(Value(Type(), count)).js
    return ctx.did(ctx.js(HELPERS["longSplice"], list=owner, at=first, count=count, new=new))


def append(ctx: Context, owner: Value, member: Value, /) -> Value:
    ctx.change(owner.type, member.type, _grown(owner, exactly(1)))
    return ctx.did(tree.method(owner.js, "push", member.js))


def append_left(ctx: Context, owner: Value, member: Value, /) -> Value:
    ctx.change(owner.type, member.type, _grown(owner, exactly(1)))
    return ctx.did(tree.method(owner.js, "unshift", member.js))


def extend(ctx: Context, owner: Value, members: Stream, /) -> Value:
    # Python adds each member before it works out the next, which may look at the list.
    if any(site in members.seen for site in owner.type.sites):
        owner = ctx.fixed(owner)
        source = streams.mapped(ctx, members, lambda member: append(ctx, owner, member))
        return ctx.did(streams.array(ctx, source))
    for site in owner.type.sites if members.unordered else ():
        ctx.facts.mark(Mark.UNORDERED, site)
    owner = ctx.fixed(owner) if members.has_effects else owner
    new = streams.array(ctx, members)
    ctx.change(owner.type, members.element.type, _grown(owner, members.length))
    if streams.can_be_spread(members.length):
        return ctx.did(tree.method(owner.js, "push", *streams.spread(new)))
    return ctx.did(ctx.js("$new.map(item => $list.push(item))", new=new, list=owner))


def insert(ctx: Context, owner: Value, at: Value, member: Value, /) -> Value:
    ctx.change(owner.type, member.type, _grown(owner, exactly(1)))
    place = selected(ctx, integer(ctx, at))
    return ctx.did(ctx.js("$list.splice($at, 0, $new)", list=owner, at=place, new=member))


def pop(ctx: Context, owner: Value, at: Value | None = None, /) -> Value:
    ctx.need_order(owner.type)
    if ctx.checks(IndexError):
        owner, at = ctx.once(owner), at and ctx.once(at)
        _require_place(ctx, owner, at)
    return taken_out(ctx, owner, at)


def _require_place(ctx: Context, owner: Value, at: Value | None) -> None:
    empty = failures.empty_like(owner)
    failures.filled(ctx, owner, IndexError, empty.pop)
    if at and at.known() not in ((0,), (-1,)):
        place, size = integer(ctx, at), integer(ctx, length(ctx, owner))
        is_inside = logic.all_of(
            logic.lt(place, size), logic.le(arithmetic.scaled(size, -1), place)
        )
        failures.require(ctx, lambda: tested(ctx, is_inside), lambda: [0].pop(1))


def taken_out(ctx: Context, owner: Value, at: Value | None) -> Value:
    """`pop`, of a member that is there."""
    ctx.change(owner.type, length=exactly(0))
    if not at or at.known() == (-1,):
        js = tree.method(owner.js, "pop")
    elif at.known() == (0,):
        js = tree.method(owner.js, "shift")
    else:
        js = ctx.js("$list.splice($at, 1)[0]", list=owner, at=selected(ctx, integer(ctx, at)))
    return Value(owner.type.members, js)


def pop_left(ctx: Context, owner: Value, /) -> Value:
    return pop(ctx, owner, ctx.constant(0))


def position(ctx: Context, owner: Value, wanted: Value) -> Js:
    """-1 if it is not there."""
    members = owner.type.members
    if is_strict(members, wanted.type) and not (members.none or wanted.type.none):
        return tree.method(owner.js, "indexOf", wanted.js)
    wanted, member = ctx.once(wanted), Value(members, ctx.temporary("item"))
    test = ctx.whole_test(lambda: equal(ctx, member, wanted))
    return tree.method(owner.js, "findIndex", tree.arrow([member.js], test.yes))


def index(ctx: Context, owner: Value, wanted: Value, /) -> Value:
    ctx.need_order(owner.type)
    at = _found(ctx, owner, wanted, "index")
    if not owner.type.length.hi:
        raise Unreachable
    return Value(Type(ints=Span(0, owner.type.length.hi - 1)), at)


def _found(ctx: Context, owner: Value, wanted: Value, method: str) -> Js:
    """The position, for a method that raises if there is none."""
    empty = failures.empty_like(owner)
    if not ctx.checks(KeyError if isinstance(empty, set) else ValueError):
        return position(ctx, owner, wanted)
    wanted = ctx.once(wanted)
    at = ctx.kept(Value(Type(ints=Span(-1, LONGEST)), position(ctx, owner, wanted))).js
    is_there = partial(Test.of, tree.unary("~", at))
    if isinstance(empty, set):
        exceptions.require(ctx, KeyError, is_there, lambda: wanted)
    else:
        failing = partial(getattr(empty, method), failures.SAMPLE)
        failures.require(ctx, is_there, failing, {failures.SAMPLE: lambda: wanted})
    return at


def remove(ctx: Context, owner: Value, member: Value, /) -> Value:
    owner = ctx.once(owner)
    at = _found(ctx, owner, member, "remove")
    ctx.change(owner.type, length=exactly(0))
    return ctx.did(ctx.js("$list.splice($at, 1)", list=owner, at=at))


def count(ctx: Context, members: Stream, wanted: Value, /) -> Value:
    wanted = ctx.once(wanted)
    return counted(ctx, streams.filtered(ctx, members, lambda member: equal(ctx, member, wanted)))


def counted(ctx: Context, source: Stream) -> Value:
    if not source.has_effects:
        source = replace(source, element=Value(BOOL, source.rounds[-1].item))
    return length(ctx, streams.members(ctx, source))


def clear(ctx: Context, owner: Value, /) -> Value:
    ctx.change(owner.type, length=exactly(0))
    return ctx.did(ctx.js("$list.length = 0", list=owner))


def copy(ctx: Context, owner: Value, /) -> Value:
    unordered = ctx.facts.any_marked(Mark.UNORDERED, owner.type)
    js = tree.copy(owner.js)
    return like(ctx, owner.type, js, owner.type.members, owner.type.length, unordered)


def reverse(ctx: Context, owner: Value, /) -> Value:
    ctx.change(owner.type)
    return ctx.did(tree.method(owner.js, "reverse"))


def sort(
    ctx: Context, owner: Value, /, *, key: Members | None = None, reverse: Value | None = None
) -> Value:
    try:
        how = sort_arguments(ctx, owner.type.members, key, reverse)
    except KeyHasEffects:
        owner = ctx.once(owner)
        ordered = ctx.kept(in_order(ctx, streams.stream(ctx, owner), key=key, reverse=reverse))
        ctx.change(owner.type)
        return ctx.did(ctx.js("Object.assign($list, $ordered)", list=owner, ordered=ordered))
    ctx.change(owner.type)
    if ctx.facts.any_marked(Mark.UNORDERED, owner.type) and not may_tie(key):
        for site in note_in_order(ctx, owner).sites:
            ctx.facts.mark(Mark.FROM_SET, site)  # A draw from it still sorts it first.
    return ctx.did(tree.method(owner.js, "sort", *how))


READERS: dict[str, Handler] = {"index": index, "count": count}
LIST_METHODS: dict[str, Handler] = READERS | {
    "append": append,
    "extend": extend,
    "insert": insert,
    "pop": pop,
    "remove": remove,
    "clear": clear,
    "copy": copy,
    "reverse": reverse,
    "sort": sort,
}
DEQUE_METHODS: dict[str, Handler] = LIST_METHODS | {
    "appendleft": append_left,
    "popleft": pop_left,
}
