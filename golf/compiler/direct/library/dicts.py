"""Dicts, `Counter` and `defaultdict`, held as arrays of pairs in the order of their making.

A dict that never changes and is only looked up may hold a key twice. The last pair then counts.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import product
from operator import getitem

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span, exactly
from golf.compiler.direct.inference.types import (
    DEFAULT,
    LENGTH,
    MEMBERS,
    NEVER,
    NONE,
    UNKEYED,
    VALUES,
    Type,
    describe,
    only,
    union,
    value_slot,
)
from golf.compiler.direct.library import (
    exceptions,
    objects,
    records,
    sequences,
    sets,
    streams,
    tables,
)
from golf.compiler.direct.library.equality import equal, is_strict, may_be_falsy, pairs
from golf.compiler.direct.prelude import HELPERS, containers
from golf.compiler.direct.values import NOTHING, Handler, Members, Stream, Test, Value
from golf.compiler.ir.ranges import LONGEST
from golf.compiler.js import tree
from golf.compiler.js.tree import Js

_MOST_KEYS = 20
_COLUMNS = dict.keys, dict.values
_KEY, _VALUE = tree.number(0), tree.number(1)


def _keyed_slots(key: Type) -> list[str] | None:
    texts = key.is_text and key.text and key.text.values
    return list(map(value_slot, sorted(texts))) if texts and len(texts) <= _MOST_KEYS else None


def _holds(ctx: Context, owner: Type, key: Type, value: Type) -> None:
    for site in owner.sites:
        for name in (VALUES, *(_keyed_slots(key) or [UNKEYED])):
            ctx.facts.grow(site.slots[name], value)


def values_at(owner: Value, key: Value) -> Type:
    names = _keyed_slots(key.type)
    return union(map(owner.type.slot, [*names, UNKEYED] if names else [VALUES]))


def displayed(ctx: Context, entries: list[Value]) -> Value | None:
    """`{"a": x, "b": y}`, if no two keys can be equal."""
    parts = [entry.parts or () for entry in entries]
    keys = [pair[0].known() for pair in parts if pair]
    is_one_pair = len(entries) == len(keys) == 1
    if len({key[0] for key in keys if key}) < len(entries) and not is_one_pair:
        return None
    js, known = tree.array(*[e.js for e in entries]), union(key.type for key, _ in parts)
    mapping = ctx.made(dict, js, known, exactly(len(entries)))
    for key, value in parts:
        _holds(ctx, mapping.type, key.type, value.type)
    return mapping


def empty(ctx: Context, cls: type) -> Value:
    return ctx.made(cls, tree.array(), NEVER, exactly(0))


def from_pairs(ctx: Context, source: Stream) -> Value:
    pair = source.element.type
    is_pair = pair.arity == 2 and all(site.cls is tuple for site in pair.sites)
    if is_pair and (source.has_own_keys or not source.unordered):
        key, value = pair.slot(0), pair.slot(1)
        may_repeat = _may_repeat(ctx, key)
        if may_repeat or _is_map_key(key):
            with ctx.at((ctx.place, "entries")):
                js = (
                    streams.collected(ctx, list, source).js
                    if may_repeat
                    else ctx.js("[...new Map($pairs)]", pairs=streams.members(ctx, source))
                )
            length = Span(min(source.length.lo, 1), source.length.hi)
            mapping = ctx.made(dict, js, key, length, source.unordered)
            _holds(ctx, mapping.type, key, value)
            return mapping
    mapping = ctx.kept(empty(ctx, dict))
    _fill(ctx, mapping, source)
    return mapping


def merged(ctx: Context, a: Value, b: Value) -> Value:
    """`a | b`. Where keys may repeat, that is the pairs of one after those of the other."""
    both, site = a.type | b.type, ctx.site(dict)
    earlier = [each for part in both.sites for each in (part, *ctx.facts.gathered((part, merged)))]
    would_grow = site in ctx.facts.gathered((site, merged), *earlier)
    if would_grow or ctx.any_changed(both.sites) or not _may_repeat(ctx, both.members):
        update(ctx, result := ctx.kept(copy(ctx, a)), b)
        return result
    streams.whole_dict(ctx, only(both, lambda each: bool(each.constant)))
    js = tree.array(*streams.spread(a.js), *streams.spread(b.js))
    length = Span(a.type.length.lo, a.type.length.plus(b.type.length).hi)
    result = ctx.made(dict, js, both.members, length)
    _holds(ctx, result.type, both.members, both.slot(VALUES))
    return result


def _may_repeat(ctx: Context, keys: Type) -> bool:
    """Of the dict that is made here."""
    site = ctx.site(dict)
    is_seen_whole = ctx.facts.marked(Mark.ITERATED, site) or ctx.any_changed([site])
    return not is_seen_whole and (_is_map_key(keys) or objects.are_names(ctx, keys))


def _is_map_key(*types: Type) -> bool:
    """Whether a `Map` takes just those keys to be equal that Python does."""
    keys = union(types)
    return is_strict(keys, keys) and not keys.none


def _last_value(ctx: Context, owner: Value, key: Value) -> Js | None:
    """A dict that changes may be large and read often, and making a `Map` of it takes time."""
    keys = owner.type.members | key.type
    if ctx.any_changed(owner.type.sites):
        return None
    if _is_map_key(keys):
        return ctx.js("new Map($dict).get($key)", dict=owner, key=key)
    if objects.are_names(ctx, keys):
        return ctx.js("Object.fromEntries($dict)[$key]", dict=owner, key=key)
    return None


def _fill(ctx: Context, mapping: Value, source: Stream) -> None:
    def store(pair: Value) -> Value:
        pair = pair if pair.parts else ctx.once(pair)
        parts = pair.parts or [
            ctx.call(ctx.constant(getitem), pair, ctx.constant(n)) for n in (0, 1)
        ]
        return ctx.did(set_item(ctx, mapping, parts[0], parts[1]))

    # With a set's order, a repeated key could get either value, unless the key is the member.
    if source.unordered and not source.has_effects and source.has_own_keys:
        source = replace(source, unordered=False)
        ctx.facts.mark(Mark.UNORDERED, mapping.type.sites[0])
    ctx.did(streams.array(ctx, streams.mapped(ctx, source, store)))


def _finder(ctx: Context, owner: Value, key: Value) -> Js:
    """A callback that is true of the key's pair."""
    key, pair = ctx.once(key), ctx.temporary("pair")
    known = Value(owner.type.members, tree.index(pair, _KEY))
    return tree.arrow([pair], ctx.whole_test(lambda: equal(ctx, known, key)).yes)


def _pair(ctx: Context, owner: Value, key: Value) -> Js:
    """It finds the first, so the dict may have no other."""
    streams.whole_dict(ctx, only(owner.type, lambda site: not site.constant))
    return tree.method(owner.js, "find", _finder(ctx, owner, key))


def has_key(ctx: Context, owner: Value, key: Value) -> Test:
    check_unchanged(owner)
    if objects.suits(ctx, owner, key):
        return Test.of(tree.binary("in", key.js, objects.named(ctx, owner)))
    streams.whole_dict(ctx, only(owner.type, lambda site: bool(site.constant)))
    return Test.of(tree.method(owner.js, "some", _finder(ctx, owner, key)))


def check_unchanged(owner: Value) -> None:
    for site in owner.type.sites:
        if site.constant and site.cls is defaultdict:
            raise Refusal(
                f"looking through `{site.constant}`, a defaultdict that reading adds keys to",
                "make it a plain dict once it is filled.",
            )


def _constant_lookup(ctx: Context, owner: Value, key: Value, default: Value | None) -> Value | None:
    """A dict that is only looked up need not keep its keys as data."""
    if not owner.constant or (ctx.facts.any_marked(Mark.ITERATED, owner.type) and not key.known()):
        return None
    if default is None and not owner.type.is_only(defaultdict):
        table = tables.tabulated(ctx, getitem, owner, key)
    else:
        table = default and default.known() and tables.tabulated(ctx, dict.get, owner, key, default)
    values = values_at(owner, key)
    is_plain = all(site.cls is dict for site in owner.type.sites)
    if key.known() or not (objects.suits(ctx, owner, key) and (is_plain or default)):
        return table or None
    js = tree.index(objects.named(ctx, owner), key.js)
    if default and values.none:
        return table or None
    if default and default.type != NONE:
        js = tree.binary("??" if may_be_falsy(values) else "||", js, default.js)
    if not table or table.type.sites:
        return Value(values | (default or NOTHING).type, js)
    return table if _full_size(ctx, table.js) <= _full_size(ctx, js) else Value(table.type, js)


def _full_size(ctx: Context, js: Js) -> int:
    """With the constants that it names."""
    return js.size + sum(ctx.definitions.get(name, tree.EMPTY).size for name in tree.mentions(js))


def item(ctx: Context, owner: Value, key: Value) -> Value:
    classes = {site.cls for site in owner.type.sites}
    if len(classes) > 1:
        raise Refusal(f"reading {describe(owner.type)}", "use .get(), or one kind of dict.")
    if found := _constant_lookup(ctx, owner, key, None):
        return found
    if classes == {Counter}:
        return get(ctx, owner, key, ctx.constant(0))
    if classes == {defaultdict}:
        factory = Value(owner.type.slot(DEFAULT), tree.index(owner.js, tree.string("make")))
        default = ctx.whole(lambda: ctx.call(factory))
        if any(site.constant for site in owner.type.sites):
            return _get(ctx, owner, key, default)
        return set_default(ctx, owner, key, default)
    js = _last_value(ctx, owner, key) or tree.index(_pair(ctx, owner, key), _VALUE)
    return Value(values_at(owner, key), js)


def get(ctx: Context, owner: Value, key: Value, default: Value | None = None, /) -> Value:
    check_unchanged(owner)
    default = default or ctx.constant(None)
    return _constant_lookup(ctx, owner, key, default) or _get(ctx, owner, key, default)


def _get(ctx: Context, owner: Value, key: Value, default: Value) -> Value:
    values = values_at(owner, key)
    if not values.none and (found := _last_value(ctx, owner, key)):
        js = tree.binary("??" if may_be_falsy(values) else "||", found, default.js)
    else:
        js = ctx.js("($pair || [, $default])[1]", pair=_pair(ctx, owner, key), default=default)
    return Value(values | default.type, js)


def _stores(ctx: Context, owner: Value, key: Value, value: Value) -> None:
    ctx.change(owner.type, key.type, Span(owner.type.length.hi, LONGEST))
    _holds(ctx, owner.type, key.type, value.type)


def set_item(ctx: Context, owner: Value, key: Value, value: Value) -> Js:
    _stores(ctx, owner, key, value)
    owner, key, value = ctx.once(owner), ctx.once(key), ctx.once(value)
    code = "($pair || $dict[$dict.push([$key]) - 1])[1] = $value"
    return ctx.js(code, pair=_pair(ctx, owner, key), dict=owner, key=key, value=value)


def set_default(ctx: Context, owner: Value, key: Value, default: Value | None = None, /) -> Value:
    default = default or ctx.constant(None)
    _stores(ctx, owner, key, default)
    owner, key = ctx.once(owner), ctx.once(key)
    code = "($pair || $dict[$dict.push([$key, $default]) - 1])[1]"
    js = ctx.js(code, pair=_pair(ctx, owner, key), dict=owner, key=key, default=default)
    return Value(values_at(owner, key), js)


def pop(ctx: Context, owner: Value, key: Value, default: Value | None = None, /) -> Value:
    owner = ctx.once(owner)
    if not default and ctx.checks(KeyError):
        key = ctx.once(key)
        exceptions.require(ctx, KeyError, lambda: has_key(ctx, owner, key), lambda: key)
    at = tree.method(owner.js, "findIndex", _finder(ctx, owner, key))
    ctx.change(owner.type, length=exactly(0))
    default = default or NOTHING
    js = ctx.js(HELPERS["popEntry"], dict=owner, at=at, otherwise=default)
    return Value(values_at(owner, key) | default.type, js)


def _view(ctx: Context, owner: Value, place: int | None) -> Value:
    check_unchanged(owner)
    if place is not None and (column := streams.column_of(ctx, owner, _COLUMNS[place])):
        source = streams.stream(ctx, column)
        return streams.as_value(replace(source, has_own_keys=not place, is_view=list))
    streams.whole_dict(ctx, owner.type)
    source = replace(streams.stream(ctx, pairs(ctx, owner)), walked=owner.type.sites)
    if ctx.any_changed(owner.type.sites):
        ctx.holds(source.rounds[0].item, NEVER)

    def chosen(pair: Value) -> Value:
        if place is not None:
            return records.part(ctx, pair, place)
        # A pair is changed in place, and the tuple that the rules get must not be.
        if ctx.any_changed(owner.type.sites):
            return ctx.made_of(tuple, records.parts(ctx, pair))
        return pair

    return streams.as_value(
        replace(streams.mapped(ctx, source, chosen), has_own_keys=place != 1, is_view=list)
    )


def keys(ctx: Context, owner: Value, /) -> Value:
    return _view(ctx, owner, 0)


def values(ctx: Context, owner: Value, /) -> Value:
    return _view(ctx, owner, 1)


def items(ctx: Context, owner: Value, /) -> Value:
    return _view(ctx, owner, None)


def copy(ctx: Context, owner: Value, /, cls: type | None = None) -> Value:
    if owner.type.slot(DEFAULT).sites and not cls:
        raise Refusal("copying a defaultdict whose default is a lambda", "use dict(...) of it.")
    streams.whole_dict(ctx, owner.type)
    type, js = owner.type, ctx.js("$dict.map(pair => [...pair])", dict=owner)
    unordered = ctx.facts.any_marked(Mark.UNORDERED, type)
    classes = [cls] if cls else dict.fromkeys(site.cls for site in type.sites)
    copies = union(
        ctx.made(each, js, type.members, type.length, unordered).type for each in classes
    )
    for original, site in product(type.sites, copies.sites):
        for name, slot in list(original.slots.items()):
            if name not in (MEMBERS, LENGTH):
                ctx.facts.grow(site.slots[name], slot.type)
    return Value(copies, js)


def update(ctx: Context, owner: Value, other: Value | None = None, /, **named: Value) -> Value:
    if any(site.cls is Counter for site in owner.type.sites):
        if named or not (other and owner.type.is_only(Counter)):
            raise Refusal("this update of a Counter", "add to its counts one by one.")
        return ctx.did(ctx.call_library(containers.count_into, owner, other, ctx.constant(1)).js)
    owner = ctx.once(owner)
    if other:
        entries = items(ctx, other) if other.type.is_only(dict) else other
        _fill(ctx, owner, streams.stream(ctx, entries))
    for name, value in named.items():
        ctx.did(set_item(ctx, owner, ctx.constant(name), value))
    return ctx.constant(None)


def new_dict(ctx: Context, source: Value | None = None, /, **named: Value) -> Value:
    mapping = copy(ctx, source, dict) if source and source.type.is_only(dict) else empty(ctx, dict)
    if named or (source and not source.type.is_only(dict)):
        mapping = ctx.kept(mapping)
        update(ctx, mapping, None if source and source.type.is_only(dict) else source, **named)
    return mapping


def new_counter(ctx: Context, source: Members | None = None, /) -> Value:
    if source and not (source.type.is_only(dict) or source.type.none):
        members = streams.stream(ctx, source)
        if not (members.has_effects or any(issubclass(s.cls, dict) for s in source.type.sites)):
            return _counted(ctx, ctx.once(streams.members(ctx, members)))
    counter = empty(ctx, Counter)
    if source:
        update(ctx, counter := ctx.kept(counter), streams.stored(ctx, source))
    return counter


def _counted(ctx: Context, members: Value) -> Value:
    def entry(member: Value) -> Value:
        member = ctx.once(member)
        with ctx.at((ctx.place, "count")):
            times = sequences.count(ctx, streams.stream(ctx, members), member)
        return ctx.made_of(tuple, [member, times])

    source = streams.stream(ctx, members)
    key, length = source.element.type, Span(min(source.length.lo, 1), source.length.hi)
    with ctx.at((ctx.place, "keys")):
        keys = ctx.made(list, sets.distinct(ctx, source), key, length)
    entries = streams.mapped(ctx, streams.stream(ctx, keys), entry)
    counter = ctx.made(Counter, streams.array(ctx, entries), key, length, source.unordered)
    _holds(ctx, counter.type, key, entries.element.type.slot(1))
    return counter


def new_defaultdict(ctx: Context, factory: Value, source: Value | None = None, /) -> Value:
    mapping = ctx.kept(empty(ctx, defaultdict))
    if not factory.type.atoms and len(factory.type.sites) != 1:
        raise Refusal("a defaultdict without a function", "use a plain dict.")
    ctx.facts.grow(mapping.type.sites[0].slots[DEFAULT], factory.type)
    if not factory.known():
        ctx.did(tree.assign(tree.index(mapping.js, tree.string("make")), factory.js))
    if source:
        update(ctx, mapping, source)
    return mapping


def from_keys(ctx: Context, source: Stream, value: Value | None = None, /) -> Value:
    shared = ctx.fixed(value or ctx.constant(None))
    entries = streams.mapped(ctx, source, lambda key: ctx.made_of(tuple, [key, shared]))
    return from_pairs(ctx, replace(entries, has_own_keys=True))


def total(ctx: Context, owner: Value, /) -> Value:
    return ctx.call(ctx.constant(sum), values(ctx, owner))


METHODS: dict[str, Handler] = {
    "get": get,
    "setdefault": set_default,
    "pop": pop,
    "keys": keys,
    "values": values,
    "items": items,
    "copy": copy,
    "update": update,
    "clear": sequences.clear,
}
COUNTER_METHODS: dict[str, Handler] = METHODS | {"total": total}
