"""Loops that are not written yet, so that a comprehension and its consumer become one call."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import EnumType
from functools import cache
from typing import Any

from golf.compiler.code.nodes import Routine
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct import flow
from golf.compiler.direct.context import RAISES, Change, Context, set_order
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH, Span
from golf.compiler.direct.inference.types import (
    CLOSURE,
    ITERATOR,
    NEVER,
    NONE,
    SETS,
    AllocationSite,
    TextType,
    Type,
    describe,
    only,
    reachable,
)
from golf.compiler.direct.library import instances, records
from golf.compiler.direct.library.constants import is_composite
from golf.compiler.direct.library.numbers import plain
from golf.compiler.direct.library.ranges import LONGESTED
from golf.compiler.direct.prelude import HELPERS
from golf.compiler.direct.values import (
    ALWAYS,
    NOT_EVER,
    NOTHING,
    Long,
    Round,
    Stream,
    Test,
    Unreachable,
    Value,
)
from golf.compiler.js import tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Array, Call, Global, Spread, Start
from golf.compiler.js.library import callee, is_new_array
from golf.compiler.js.logic import unused
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js

# Objects that run code.
ACTIVE = (ITERATOR, CLOSURE)
ON_THE_SPOT = Type(sites=(AllocationSite(ITERATOR, None),))


def stream(ctx: Context, value: Value) -> Stream:
    if value.stream:
        return value.stream
    if instances.any_in(value.type):
        return stream(ctx, instances.iterated(ctx, value))
    if (known := value.known()) and isinstance(known[0], EnumType):
        value = ctx.constant(_members_of(known[0]))
    value = column_of(ctx, value, dict.keys) or value
    type = plain(value).type
    if not (type.sites or type.text) or any(site.cls is CLOSURE for site in type.sites):
        raise Refusal(f"a loop over {describe(type)}", "loop over a list, a range or the like.")
    records.check_sequence(ctx, type)
    item, index, source = ctx.temporary("item"), ctx.temporary("index"), value.js
    members = type.members | letters_of(type)
    iterators = only(type, lambda site: site.cls is ITERATOR)
    if iterators:
        step(ctx, iterators)
        if not isinstance(tree.last(source), Start):
            keep_open = ctx.name("keep_open", ITERATOR)
            ctx.definitions[keep_open] = ctx.js(HELPERS["keepOpen"])
            source = tree.call(keep_open, source)
    else:
        source = tree.array(tree.spread(source)) if type.text else unpacked(ctx, value)
    element = Value(members, item)
    ctx.facts.packing.note(members)
    ctx.holds(index, Type(ints=ANY_LENGTH))
    ctx.holds(item, NEVER if any(issubclass(site.cls, dict) for site in type.sites) else members)
    if dicts := only(type, lambda site: issubclass(site.cls, dict)):
        if dicts != type:
            raise Refusal(f"a loop over {describe(type)}", "loop over the dict's .keys().")
        whole_dict(ctx, dicts)
        element = Value(members, tree.index(item, flow.ZERO))
    unordered = ctx.facts.any_marked(Mark.UNORDERED, type) and not ctx.is_single(value)
    rounds = (Round(source, item, index, is_live=bool(iterators)),)
    length = ANY_LENGTH if iterators else type.length
    element = element if members else NOTHING
    made = Stream(rounds, element, length, unordered, bool(iterators), type.sites)
    return made if ctx.any_changed(type.sites) else replace(made, constant=value.constant)


def column_of(ctx: Context, value: Value, view: Callable[[Any], Iterable[object]]) -> Value | None:
    """The keys or the values of a constant dict as a list, so that it need not be kept as pairs."""
    [entries] = value.constant or [None]
    is_whole = ctx.facts.any_marked(Mark.ITERATED, value.type) or ctx.any_changed(value.type.sites)
    if type(entries) is not dict or is_whole or any(map(is_composite, view(entries))):
        return None
    return ctx.constant(ctx.facts.remembered((id(entries), view), lambda: list(view(entries))))


def unpacked(ctx: Context, value: Value) -> Js:
    """Its array, also where it is a set that is held as bits."""
    if not ctx.bits.hold(value.type):
        return value.js
    return ctx.bits.listed(ctx.once(value).js, value.type.members, ctx.temporary("item"))


@cache
def _members_of(enum: EnumType) -> list[object]:
    return list(enum)


def as_value(source: Stream) -> Value:
    """Wraps a stream for a consumer that takes it at once, such as `sum(...)`."""
    return Value(ON_THE_SPOT, tree.EMPTY, stream=source)


def as_method(owner: Value, name: str) -> Value:
    """Wraps `owner.name` for a call that follows at once."""
    return Value(ON_THE_SPOT, tree.EMPTY, method=(owner, name))


def stored(ctx: Context, value: Value, is_brief: bool = False) -> Value:
    """As a value that can be kept in a variable. If `is_brief`, nothing changes while it is."""
    if value.method:
        return ctx.bound_method(*value.method)
    if ctx.facts.any_marked(Mark.SHORT_LIVED, value.type):
        fix = "give it the loop's variable as a default, as in `lambda x, i=i: ...`."
        raise Refusal("keeping a lambda that reads a nested comprehension's variable", fix)
    if not value.stream:
        return value
    if not value.stream.is_view:
        for maker in value.stream.makers:
            ctx.facts.mark(Mark.LAZY, maker)
        raise Unreachable
    if ctx.any_changed(value.stream.walked) and not is_brief:
        raise changing_view()
    check_listable(ctx, value.stream)
    with ctx.at((ctx.place, value.stream.is_view, value.stream.walked)):
        kept = collected(ctx, value.stream.is_view, value.stream)
    if value.stream.is_view is list and value.stream.walked:
        ctx.facts.mark(Mark.VIEW, *kept.type.sites)
    if is_long(value.stream):
        ctx.facts.mark(Mark.LONG, *kept.type.sites)
    return kept


def is_long(source: Stream) -> bool:
    return any(isinstance(maker, Long) for maker in source.makers)


def check_listable(ctx: Context, source: Stream) -> None:
    """For a use of a range that Python answers by arithmetic, and a page from a list."""
    if source.is_view and any(ctx.facts.marked(Mark.ENDLESS, each) for each in source.makers):
        raise long_range()


def long_range() -> Refusal:
    return Refusal(
        "this use of a range that may have over 2**20 members",
        "write range(...) in the loop itself, or work with its ends. "
        "If it is always short, write list(range(...)).",
    )


def unlisted(ctx: Context, value: Value) -> Value:
    """For a user that goes through it once, and perhaps not to its end."""
    if value.stream and is_long(value.stream):
        may_stop_early(ctx, value.stream)
        raise Unreachable
    return value


def refuse_kept_view(ctx: Context, type: Type) -> None:
    """A kept `d.keys()` is held as a list, so `==` and `|` would treat it as one, wrongly."""
    if ctx.facts.any_marked(Mark.VIEW, type):
        raise Refusal("comparing or combining a kept view of a dict", "keep set(...) of it.")


def changing_view() -> Refusal:
    return Refusal("keeping a view of a dict that changes", "keep list(...) of it.")


def pinned(ctx: Context, value: Value) -> Value:
    """A stream or a method, with what it starts from worked out now."""
    if value.method:
        return replace(value, method=(ctx.fixed(value.method[0]), value.method[1]))
    assert value.stream
    first, *others = value.stream.rounds
    first = replace(first, source=ctx.kept(Value(NEVER, first.source)).js)
    return as_value(replace(value.stream, rounds=(first, *others)))


def callable_later(ctx: Context, function: Value) -> Value:
    """The function as it is now, whatever the loop that calls it assigns."""
    if function.method:
        return pinned(ctx, function)
    is_fixed = (function.type.atoms and function.known()) or isinstance(function.js, Arrow)
    return function if is_fixed else ctx.fixed(function)


def whole_dict(ctx: Context, type: Type) -> None:
    for site in type.sites:
        if site.constant or site.cls is dict:
            ctx.facts.mark(Mark.ITERATED, site)


def step(ctx: Context, iterators: Type) -> None:
    """Taking a member uses an iterator up, and runs its generator."""
    for site in iterators.sites:
        ctx.frame.changes.append(Change(site))
        if site.routine:
            ctx.runs(site.routine)


def letters_of(type: Type) -> Type:
    return (
        Type(text=TextType.among(type.text.letters)) if type.text and type.text.letters else NEVER
    )


def staged(ctx: Context, source: Stream, stage: Callable[[Value], Stream]) -> Stream:
    """Translate something that runs for each member, and note its effects."""
    if not source.element.type:
        return source
    before, looked = len(ctx.frame.changes), len(ctx.frame.seen)
    made = stage(source.element)
    made = replace(made, seen=(*made.seen, *reachable(ctx.frame.seen[looked:])))
    changes = ctx.frame.changes[before:]
    if source.unordered and any(each != RAISES for each in changes):
        raise set_order()
    return watching(ctx, replace(made, has_effects=made.has_effects or bool(changes)), changes)


def taken(ctx: Context, source: Stream) -> Value:
    return ctx.kept(source.element) if source.has_effects else source.element


def watching(ctx: Context, source: Stream, changes: Sequence[Change]) -> Stream:
    """The stream, made to see these changes to what it goes through, as Python's would."""
    is_resized = any(each.resizes and each.subject in source.walked for each in changes)
    if is_resized or any(each.subject in source.copied for each in changes):
        for maker in source.makers:
            ctx.facts.mark(Mark.LAZY, maker)
        return replace(source, rounds=tuple(replace(r, is_live=True) for r in source.rounds))
    return source


def may_stop_early(ctx: Context, source: Stream) -> None:
    """The rest of a generator might raise, or take very long."""
    for maker in source.makers:
        if isinstance(maker, Routine):
            ctx.facts.mark(Mark.STOPPED, maker)
        elif isinstance(maker, Long):
            ctx.facts.mark(Mark.LAZY, maker)
    if any(ctx.facts.marked(Mark.LONG, site) for site in source.walked):
        raise long_range()


def mapped(ctx: Context, source: Stream, change: Callable[[Value], Value]) -> Stream:
    def stage(_: Value) -> Stream:
        element = ctx.whole(lambda: change(taken(ctx, source)))
        return replace(source, element=element, has_own_keys=False)

    return staged(ctx, source, stage)


def filtered(ctx: Context, source: Stream, keeps: Callable[[Value], Test]) -> Stream:
    def stage(_: Value) -> Stream:
        prefix, element = ctx.apart(lambda: ctx.once(taken(ctx, source)))
        return passing(source, ctx.whole_test(lambda: keeps(element)).after(prefix), element)

    return staged(ctx, source, stage)


def passing(source: Stream, test: Test, element: Value) -> Stream:
    last = replace(source.rounds[-1], test=source.rounds[-1].test & test)
    length = source.length if test == ALWAYS else Span(0, source.length.hi)
    return replace(source, rounds=(*source.rounds[:-1], last), element=element, length=length)


def is_plain(source: Stream) -> bool:
    """Whether it is one loop that keeps every member, so that its index counts them."""
    [round, *others] = source.rounds
    return not (others or round.is_live or round.test != ALWAYS)


def is_whole(source: Stream) -> bool:
    """Whether it gives just the members of one array, as they are."""
    return is_plain(source) and source.element.js is source.rounds[0].item


def bits_of(ctx: Context, source: Stream) -> Js | None:
    """The bits, if the stream gives just the members of a packed set."""
    return ctx.bits.origin(source.rounds[0].source) if is_whole(source) else None


def array(ctx: Context, source: Stream) -> Js:
    """The members. It may be the very array that they came from."""
    if not ctx.emitting:
        return source.rounds[0].source
    *outer, last = source.rounds
    element = source.element.js
    if any(round.is_live for round in source.rounds):
        if not outer and last.test == ALWAYS and element is last.item:
            return tree.array(tree.spread(last.source))
        found = ctx.temporary("found")
        adding = flow.nested(source.rounds, [flow.Do(tree.method(found, "push", element))])
        return run(
            [flow.Do(tree.assign(found, tree.array())), *adding, flow.Leave("return", found)]
        )
    made = _array_of_round(ctx, last, source.element, source.has_effects)
    for round in reversed(outer):
        made = tree.method(
            round.source, "flatMap", flow.callback(round, round.test.branch(made, tree.array()))
        )
    return made


def _array_of_round(ctx: Context, round: Round, element: Value, has_effects: bool) -> Js:
    def by(name: str, body: Js, source: Js = round.source) -> Js:
        return tree.method(source, name, flow.callback(round, body))

    if round.test == ALWAYS:
        match round.source:
            case Array([Spread(Call(Global("Array")) as empty)]) if element.js is round.index:
                ways = [ctx.js("[...$empty.keys()]", empty=empty)]
                if (count := whole_number(empty.kids[1])) and count <= LONGESTED:
                    ways.append(tree.array(*map(tree.number, range(count))))
                return tree.shortest(*ways)
        return round.source if element.js is round.item else by("map", element.js)
    if element.js is round.item:
        return by("filter", round.test.yes)
    one = tree.array(element.js) if element.type.sites else element.js
    ways = [by("flatMap", round.test.branch(one, tree.array()))]
    needs = effects(element.js).reads
    # The test may set variables for the element, which a second loop would not see.
    if not (has_effects or round.index in needs or needs & effects(round.test.yes).writes):
        ways.append(by("map", element.js, by("filter", round.test.yes)))
    return tree.shortest(*ways)


def run(steps: flow.Flow) -> Js:
    """Statements, as an expression."""
    return tree.call(Arrow((), flow.statements(steps)))


def is_new(js: Js) -> bool:
    """Whether nothing else holds the array."""
    return is_new_array(js) or (isinstance(js, Call) and callee(js) == ".slice")


def unshared(js: Js) -> Js:
    return js if is_new(js) else tree.array(tree.spread(js))


def collected(ctx: Context, cls: type, source: Stream) -> Value:
    """A new list, tuple or deque. It shares its array with the source where neither changes."""
    js = array(ctx, source)
    made = ctx.made(cls, js, source.element.type, source.length, source.unordered)
    if any(s.cls in SETS or ctx.facts.marked(Mark.FROM_SET, s) for s in source.walked):
        ctx.facts.mark(Mark.FROM_SET, *made.type.sites)
    may_change = ctx.any_changed([*made.type.sites, *source.walked])
    if is_new(js) or ctx.bits.hold(made.type) or not may_change:
        return made
    return replace(made, js=tree.copy(js))


def members(ctx: Context, source: Stream) -> Value:
    """The members as an array that may be shared, so its user only reads it, and at once."""
    with ctx.at((ctx.place, "members")):
        made = ctx.made(
            list, array(ctx, source), source.element.type, source.length, source.unordered
        )
    return ctx.kept(made) if source.has_effects else made


def spread(js: Js) -> list[Js]:
    """The members of an array, as arguments or as part of another."""
    return list(js.members) if isinstance(js, Array) else [Spread(js)]


def can_be_spread(length: Span) -> bool:
    """Whether every engine takes so many arguments in one call."""
    return bool(length.most < 2**16)


def some(ctx: Context, source: Stream, holds: Callable[[Value], Test]) -> Test:
    """Whether any member passes. Like `any`, it stops at the first."""
    may_stop_early(ctx, source)
    if not source.element.type and not source.has_effects:
        return NOT_EVER
    source = (
        source
        if source.element.type
        else passing(source, NOT_EVER.after(unused(source.element.js)), NOTHING)
    )
    rounds = filtered(ctx, source, holds).rounds
    if any(round.is_live for round in rounds):
        return Test.of(run(flow.nested(rounds, [flow.Leave("return", flow.ONE)])))
    test = ALWAYS
    for round in reversed(rounds):
        inner = round.test & test
        yes = tree.method(round.source, "some", flow.callback(round, inner.yes))
        no = tree.method(round.source, "every", flow.callback(round, inner.no))
        test = Test.shortest(yes, no)
    return test


def first(ctx: Context, source: Stream, default: Value | None) -> Value:
    if source.unordered:
        raise set_order()
    may_stop_early(ctx, source)
    [round, *others], element = source.rounds, source.element
    type = element.type | (default.type if default else NEVER)
    if not (others or round.is_live) and round.test != ALWAYS:
        if element.js is round.index and not default:
            return Value(
                type, tree.method(round.source, "findIndex", flow.callback(round, round.test.yes))
            )
        if element.js is round.item and not element.type.none:
            found = tree.method(round.source, "find", flow.callback(round, round.test.yes))
            if default and default.type != NONE:
                found = tree.binary("??", found, default.js)
            return Value(type, found)
    kept = ctx.temporary("found")
    is_found = some(ctx, source, lambda member: ALWAYS.after(tree.assign(kept, member.js)))
    return Value(
        type, is_found.branch(kept, default.js) if default else tree.comma(is_found.yes, kept)
    )
