"""Truth, `==`, `is` and `in`."""

from collections import Counter, deque
from collections.abc import Collection, Hashable
from dataclasses import replace
from enum import Enum
from functools import partial, reduce

from golf.compiler.code.classes import written
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.packing import are_small
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import (
    BOOL,
    CLOSURE,
    ITERATOR,
    NONE,
    SETS,
    VALUES,
    WIDTH,
    AllocationSite,
    Type,
    class_of,
    describe,
    kinds,
    only,
)
from golf.compiler.direct.library import floats, glyphs, instances, records, streams
from golf.compiler.direct.library.numbers import boolean, compared, plain, tested
from golf.compiler.direct.prelude import HELPERS, containers
from golf.compiler.direct.values import ALWAYS, NOT_EVER, Stream, Test, Value
from golf.compiler.ir import logic
from golf.compiler.js import tree
from golf.compiler.js.expressions import Filled, Index
from golf.compiler.js.tree import Js
from golf.rules.board import Board
from golf.rules.words import Link

_DEEPEST = 6


def may_be_empty(site: AllocationSite) -> bool:
    if site.is_instance:
        return any(written(site.cls, name) for name in ("__bool__", "__len__"))
    return not (site.is_record or site.cls in (ITERATOR, CLOSURE)) and site.length.lo == 0


def may_be_falsy(type: Type) -> bool:
    """Whether JavaScript may take such a value for false. It never does an array."""
    numbers = type.numbers
    is_zero = bool(numbers and numbers.least <= 0 <= numbers.most)
    return (
        type.none or is_zero or bool(type.text and not type.text.length.lo) or not all(type.atoms)
    )


def is_truthy_alike(type: Type) -> bool:
    """Whether JavaScript's truth is Python's."""
    return not (type.floats or any(map(may_be_empty, type.sites)))


def truth(ctx: Context, value: Value) -> Test:
    type = value.type
    if value.test or value.node:
        return value.test or tested(ctx, logic.truth(value.node))  # type: ignore[arg-type]
    if any(not atom and not isinstance(atom, int | str) for atom in type.atoms):
        raise Refusal("the truth of an empty flag", "compare its .value with 0.")
    if known := value.known():
        return ALWAYS if known[0] else NOT_EVER
    if ctx.bits.hold(type):
        return Test.of(value.js)
    if floats.may_be_nan(ctx, value):  # Which Python takes for true.
        if type.is_number:
            return Test.comparing("!=", "==", value.js, tree.number(0))
        value = ctx.once(floats.unboxed(ctx, value))
        is_nan = Test.comparing("!=", "==", value.js, value.js)
        return is_nan | truth(ctx, Value(replace(type, floats=Span(0, 1)), value.js))
    value = floats.unboxed(ctx, value)
    if not any(map(may_be_empty, type.sites)):
        return Test.of(value.js) if may_be_falsy(type) else ALWAYS
    if instances.any_in(type):
        return _truth_of_instances(ctx, value)
    if type.scalars.present or not all(map(_is_sized, type.sites)):
        return Test.of(ctx.js("$it && $it.length !== 0", it=value))
    value = ctx.once(value) if type.none else value
    members = type.members
    is_dict = type.present.is_only(dict)
    ways = [tree.member(value.js, "length")]
    if is_dict or (
        not may_be_falsy(members) and not any(issubclass(s.cls, dict) for s in type.sites)
    ):
        ways.append((Index if ctx.sinks else Filled)(value.js, tree.number(0)))
    filled = Test.of(tree.shortest(*ways))
    return Test.of(value.js) & filled if type.none else filled


def _truth_of_instances(ctx: Context, value: Value) -> Test:
    def own(kind: Type) -> object:
        found = instances.method_of(kind, "__bool__") or instances.method_of(kind, "__len__")
        return found or instances.any_in(kind)

    def answer(part: Value) -> Value:
        method = own(kinds(part.type)[0])
        return boolean(
            ctx, truth(ctx, ctx.call(ctx.constant(method), part) if callable(method) else part)
        )

    return truth(ctx, ctx.by_kind(value, own, answer))


def _is_sized(site: AllocationSite) -> bool:
    return not (site.is_record or site.cls in (ITERATOR, CLOSURE, Link))


def is_none(ctx: Context, value: Value) -> Test:
    if not (value.type.none and value.type.present):
        return ALWAYS if value.type.none else NOT_EVER
    if not may_be_falsy(value.type.present):
        return ~Test.of(value.js)
    ctx.facts.mark(Mark.EXACT_NONE)
    return Test.comparing("==", "!=", value.js, tree.raw("null"))


def identical(ctx: Context, a: Value, b: Value) -> Test:
    for one, other in ((a, b), (b, a)):
        if other.type == NONE:
            return is_none(ctx, one)
        if other.type | BOOL | NONE == BOOL | NONE:
            if one.type | BOOL == BOOL and not other.type.none:
                return equal(ctx, a, b)
            if not (one.type.bools or one.type.none):
                return NOT_EVER
            ctx.facts.mark(Mark.EXACT_BOOLS)
            ctx.facts.mark(Mark.EXACT_NONE)
            both_none = (
                is_none(ctx, a) & is_none(ctx, b) if a.type.none and b.type.none else NOT_EVER
            )
            return both_none | Test.comparing("===", "!==", a.js, b.js)
        is_named = other.type.present == Type(atoms=other.type.atoms)
        is_unique = not any(isinstance(atom, int | str) for atom in other.type.atoms)
        if is_named and (is_unique or one.type.present == Type(atoms=one.type.atoms)):
            return equal(ctx, a, b)
    if any(each.type.sites and each.type.present.is_only(object) for each in (a, b)):
        return _same_object(ctx, a, b)
    raise Refusal(f"`is` between {describe(a.type)} and {describe(b.type)}", "use == instead.")


def _same_object(ctx: Context, a: Value, b: Value) -> Test:
    """One side is an object or None. Objects that may change are never merged or taken apart."""
    for site in (a.type | b.type).sites:
        if issubclass(site.cls, tuple | frozenset | range | Board) or site.cls in streams.ACTIVE:
            raise Refusal(
                f"`is` between {describe(a.type)} and {describe(b.type)}", "use == instead."
            )
        if site.is_instance:
            ctx.facts.mark(Mark.IDENTITIES)
        elif site.constant and not ctx.is_program:
            raise Refusal(f"`is` with the constant `{site.constant}`", "use == instead.")
        ctx.facts.mark(Mark.CHANGED, site)
    if not (a.type.none or b.type.none or a.type.scalars or b.type.scalars):
        return Test.comparing("==", "!=", a.js, b.js)
    return _identical_or_none(ctx, a, b)


def _identical_or_none(ctx: Context, a: Value, b: Value) -> Test:
    if not (a.type.none and b.type.none):
        if (a.type.none or b.type.none) and (a.type | b.type).numbers:
            ctx.facts.mark(Mark.EXACT_NONE)
        return Test.comparing("===", "!==", a.js, b.js)
    a, b = ctx.once(a), ctx.once(b)
    return Test.comparing("===", "!==", a.js, b.js) | (is_none(ctx, a) & is_none(ctx, b))


def _equal_instances(ctx: Context, a: Value, b: Value, depth: int) -> Test:
    """By a class's `__eq__`, by a dataclass's fields, or else by identity."""

    def by_fields(kind: Type) -> object:
        return class_of(kind) if instances.has_option(class_of(kind), "eq") else True

    def way(kind: Type) -> object:
        return instances.any_in(kind) and by_fields(kind)

    def of_two(x: Value, y: Value) -> Value:
        ways = {way(kinds(each.type)[0]) for each in (x, y)}
        if len(ways) > 1 or ways == {False}:
            return boolean(ctx, NOT_EVER if len(ways) > 1 else equal(ctx, x, y, depth))
        p, q = (instances.compared_fields(ctx, each, "eq") for each in (x, y))
        is_same = Test.comparing("==", "!=", x.js, y.js)
        if not p:
            ctx.facts.mark(Mark.IDENTITIES)
        return boolean(ctx, equal(ctx, p, q, depth + 1) if p and q else is_same)

    def built_in(x: Value, y: Value) -> Value:
        for each in (x, y):
            if each.type.present and {way(kind) for kind in kinds(each.type.present)} == {True}:
                ctx.facts.mark(Mark.IDENTITIES)
                return boolean(ctx, _identical_or_none(ctx, x, y))
        y = ctx.once(y)
        return ctx.by_kind(x, way, lambda p: ctx.by_kind(y, way, partial(of_two, ctx.once(p))))

    def reflected(x: Value, y: Value) -> Value:
        return instances.overridden(ctx, "__eq__", y, [x], built_in)

    return truth(ctx, instances.overridden(ctx, "__eq__", a, [b], reflected))


def equal(ctx: Context, a: Value, b: Value, depth: int = 0) -> Test:
    if NONE in (a.type, b.type):
        return is_none(ctx, b if a.type == NONE else a)
    if not (a.type and b.type):
        return NOT_EVER
    if not (a.type.sites or b.type.sites):
        return _equal_scalars(ctx, a, b)
    streams.refuse_kept_view(ctx, a.type | b.type)
    if depth > _DEEPEST:
        raise Refusal("comparing values that are nested this deeply", "keep them flatter.")

    if instances.any_in(a.type | b.type):
        return _equal_instances(ctx, a, b, depth)

    def among(x: Type, y: Type) -> Test:
        return ctx.whole_test(lambda: equal(ctx, replace(a, type=x), replace(b, type=y), depth))

    if a.type.none or b.type.none:
        a, b = ctx.once(a), ctx.once(b)
        x, y = is_none(ctx, a), is_none(ctx, b)
        return (~x & ~y & among(a.type.present, b.type.present)) | (
            x & y if a.type.none and b.type.none else NOT_EVER
        )
    if a.type.scalars or b.type.scalars:
        a, b = ctx.once(a), ctx.once(b)
        x, y = is_array(a), is_array(b)
        arrays = among(a.type.objects, b.type.objects)
        return (x & y & arrays) | (~x & ~y & among(a.type.scalars, b.type.scalars))
    families = [{_family(site): None for site in each.type.sites} for each in (a, b)]
    if len(families[0] | families[1]) == 1:
        return _equal_arrays(ctx, a, b, depth + 1)
    a, b, test = ctx.once(a), ctx.once(b), NOT_EVER
    for family in filter(families[1].__contains__, families[0]):
        p, q = (only(each.type, lambda site: _family(site) is family) for each in (a, b))  # noqa: B023
        test |= records.is_instance(ctx, a, p) & records.is_instance(ctx, b, q) & among(p, q)
    return test


def is_array(value: Value) -> Test:
    """The value is not None."""
    if not (value.type.sites and value.type.scalars.present):
        return ALWAYS if value.type.sites else NOT_EVER
    return Test.of(tree.member(value.js, "map"))


def _family(site: AllocationSite) -> type:
    """Objects of different families are never equal."""
    if site.cls in (ITERATOR, CLOSURE, Link):
        raise Refusal(f"comparing {describe(Type(sites=(site,)))}", "compare what it holds.")
    families = (list, tuple, deque, dict, set)
    return next(
        (f for f in families if issubclass(site.cls, f)), set if site.cls is frozenset else site.cls
    )


def _equal_scalars(ctx: Context, a: Value, b: Value) -> Test:
    x, y = plain(a).type, plain(b).type
    may_be_none = a.type.none or b.type.none
    options = [each.options(300) for each in (x, y)]
    if options[0] and options[1] and not (a.type.none and b.type.none):
        if not any(p in options[1] for p in options[0]):
            return NOT_EVER
        if len(options[0]) == len(options[1]) == 1 and not may_be_none:
            return ALWAYS
    if (x.atoms and y.numbers) or (x.numbers and y.atoms):
        if not ((x.atoms and y.atoms) or (x.numbers and y.numbers) or (x.text and y.text)):
            return is_none(ctx, a) & is_none(ctx, b)
        if not sets_atoms_apart(ctx, x | y):
            raise Refusal(f"comparing {describe(x)} with {describe(y)}", "give each one type.")
    if x.is_number and y.is_number and not may_be_none:
        return compared(ctx, "==", a, b)
    if a.type.is_text and b.known() == ("",):
        return ~Test.of(a.js)
    a, b = floats.unboxed(ctx, a), floats.unboxed(ctx, b)
    if may_be_none and (a.type.none == b.type.none or not _differs_from_0(y if a.type.none else x)):
        ctx.facts.mark(Mark.EXACT_NONE)
    if not ((x.text and (y.numbers or y.atoms)) or (y.text and (x.numbers or x.atoms))):
        return glyphs.shortened(ctx, Test.comparing("==", "!=", a.js, b.js), a, b.known() or ())
    if is_strict(a.type, b.type):
        return Test.comparing("===", "!==", a.js, b.js)
    return Test.of(ctx.helper(HELPERS["looselyTypedEqual"], a=a, b=b))


def sets_atoms_apart(ctx: Context, type: Type) -> bool:
    """Atoms are small ints, unless they must be halves. A state's encodings know only the first."""
    if not ctx.is_program or type.floats or any(isinstance(atom, int) for atom in type.atoms):
        return False
    ctx.facts.mark(Mark.ODD_ATOMS)
    return True


def _differs_from_0(type: Type) -> bool:
    """JavaScript's `0 == text` holds for blanks and zeros."""
    if type.text and not (
        type.text.values
        and all(v.strip() and v.strip()[0] not in "+-.0\ufeff" for v in type.text.values)
    ):
        return False
    return not may_be_falsy(type)


def is_strict(a: Type, b: Type) -> bool:
    """Whether `===` is Python's `==`. An unmarked None is 0, so the caller marks it."""
    both = a | b
    has_named = any(
        not isinstance(atom, Enum) or not isinstance(atom, int | str) for atom in both.atoms
    )
    clashes = (has_named and both.numbers) or (a.none and b.none)
    return not (both.sites or both.bools or both.floats or both.is_wide or clashes)


def _equal_arrays(ctx: Context, a: Value, b: Value, depth: int) -> Test:
    x, y = a.type, b.type
    records.inspect(ctx, x | y)
    if (x | y).is_only(Counter):
        return truth(ctx, ctx.call_library(containers.same_counts, a, b))
    if any(site.cls is Counter for site in x.sites) and any(
        site.cls is Counter for site in y.sites
    ):
        raise Refusal(f"comparing {describe(x)} with {describe(y)}", "give each one type.")
    if x.length.hi < y.length.lo or y.length.hi < x.length.lo:
        return NOT_EVER
    if x.is_only(*SETS) and (both := as_bits(ctx, a, b)):
        return Test.comparing("==", "!=", *both)
    if x.is_only(*SETS, dict):
        a, b = ctx.once(a), ctx.once(b)
        if x.is_only(dict):
            streams.whole_dict(ctx, x | y)
            a, b = pairs(ctx, a), pairs(ctx, b)
        return _same_length(ctx, a, b) & is_subset(ctx, streams.stream(ctx, a), b, depth)
    ctx.need_order(x, y)
    widths = ALWAYS
    may_differ = x.is_only(Board) and not (x.slot(WIDTH) | y.slot(WIDTH)).options(1)
    if may_differ and ctx.facts.widths_by_size() is None:
        a, b = ctx.once(a), ctx.once(b)
        widths = Test.comparing("==", "!=", tree.member(a.js, "w"), tree.member(b.js, "w"))
    shape = _printed_shape(ctx, x | y, 0)
    if shape and not (a.parts and b.parts):
        return widths & Test.comparing("==", "!=", tree.binary("+", a.js, tree.string("")), b.js)
    if x.arity is not None and x.arity == y.arity:
        pairs_ = zip(records.parts(ctx, a), records.parts(ctx, b), strict=True)
        tests = [ctx.whole_test(lambda: equal(ctx, p, q, depth)) for p, q in pairs_]  # noqa: B023
        return reduce(Test.__and__, tests, ALWAYS)
    a, b = ctx.once(a), ctx.once(b)
    source = streams.stream(ctx, a)
    other = Value(y.members, tree.index(b.js, source.rounds[0].index))
    differs = streams.some(ctx, source, lambda member: ~equal(ctx, member, other, depth))
    return widths & _same_length(ctx, a, b) & ~differs


def pairs(ctx: Context, mapping: Value) -> Value:
    """A dict as the set of its items, which is what its array is."""
    parts = [Value(each, mapping.js) for each in (mapping.type.members, mapping.type.slot(VALUES))]
    with ctx.at((ctx.place, "pairs", mapping.type.sites[0])):
        unordered = ctx.facts.any_marked(Mark.UNORDERED, mapping.type)
        pair = ctx.made_of(tuple, parts).type if parts[0].type else Type()
        return ctx.made(list, mapping.js, pair, mapping.type.length, unordered)


def as_bits(ctx: Context, *sets: Value) -> list[Js] | None:
    """Each as bits, if one of them is held so and the members of the others fit."""
    held = [ctx.bits.hold(each.type) for each in sets]
    if not (any(held) and all(are_small(each.type.members) for each in sets)):
        return None
    return [
        each.js if is_held else ctx.packed(each.js)
        for each, is_held in zip(sets, held, strict=True)
    ]


def size_of(ctx: Context, members: Value) -> Js:
    return tree.member(streams.unpacked(ctx, members), "length")


def _same_length(ctx: Context, a: Value, b: Value) -> Test:
    if (a.type.length | b.type.length).lo == (a.type.length | b.type.length).hi:
        return ALWAYS
    return Test.comparing("==", "-", size_of(ctx, a), size_of(ctx, b))


def prints_apart(ctx: Context, type: Type) -> bool:
    return bool(_printed_shape(ctx, type, 0))


def _printed_shape(ctx: Context, type: Type, depth: int) -> Hashable:
    """Something truthy if values of the type are equal just when JavaScript prints them alike."""
    if not type.sites:
        is_word = type.text and type.text.length.lo and "," not in type.text.letters
        return type.is_int or (type.is_text and is_word)
    families = {_family(site) for site in type.sites}
    if instances.any_in(type):
        return None
    if type.scalars or len(families) > 1 or families & {set, dict} or depth > _DEEPEST:
        return None
    if ctx.facts.any_marked(Mark.UNORDERED, type) or (depth and families == {Board}):
        return None
    records.inspect(ctx, type)
    if type.arity:
        return all(_printed_shape(ctx, type.slot(n), depth + 1) for n in range(type.arity))
    is_rigid = not depth or type.length.lo == type.length.hi > 0
    return is_rigid and _printed_shape(ctx, type.members, depth + 1)


def is_subset(ctx: Context, small: Stream, large: Value, depth: int = 0) -> Test:
    if (bits := streams.bits_of(ctx, small)) and ctx.bits.hold(large.type):
        return ~Test.of(ctx.js("$small & ~$large", small=bits, large=large))
    large = ctx.once(large)
    return ~streams.some(ctx, small, lambda m: ~has(ctx, streams.stream(ctx, large), m, depth))


def has(ctx: Context, source: Stream, wanted: Value, depth: int = 0) -> Test:
    round, members = source.rounds[0], source.element.type
    streams.may_stop_early(ctx, source)
    if not members and not source.has_effects:
        return NOT_EVER
    if (bits := streams.bits_of(ctx, source)) and wanted.type.is_whole and not wanted.type.is_wide:
        return _has_bit(ctx, bits, members, wanted)
    if source.constant and streams.is_whole(source) and _are_points(members, wanted.type):
        return _has_point(ctx, source.constant[0], members, wanted)
    if streams.is_whole(source) and is_strict(members, wanted.type):
        if members.none or wanted.type.none:
            ctx.facts.mark(Mark.EXACT_NONE)
        return Test.of(tree.method(round.source, "includes", wanted.js))
    wanted = ctx.once(wanted)
    return streams.some(ctx, source, lambda member: equal(ctx, member, wanted, depth))


def _are_points(members: Type, wanted: Type) -> bool:
    is_pair = all(each.is_only(tuple) and each.arity == 2 for each in (members, wanted))
    is_plain = wanted.members.is_int and not wanted.members.is_wide
    is_own = any(records.special(each, "__eq__") for each in (members, wanted))
    return is_pair and is_plain and are_small(members.members) and not is_own


def _has_point(ctx: Context, points: Collection[tuple[int, int]], type: Type, point: Value) -> Test:
    """Constant pairs, such as walls, as a row of bits for each `y`: `[7,5,7][y]>>x&1`."""
    rows = [sum({1 << x for x, y in points if y == row}) for row in range(31)]
    while not rows[-1]:
        rows.pop()
    x, y = records.parts(ctx, point)
    table = tree.array(*[tree.number(row) if row else tree.EMPTY for row in rows])
    return _has_bit(ctx, tree.index(table, y.js), type.slot(0), x)


def _has_bit(ctx: Context, bits: Js, members: Type, wanted: Value) -> Test:
    """A shift takes only the last five bits of its count."""
    span, highest = wanted.type.whole, members.ints.most if members.ints else 0
    if span and highest - 32 < span.least and span.most < 32:
        return Test.of(ctx.js("$bits >> $at & 1", bits=bits, at=wanted))
    return Test.of(ctx.js("$at >= 0 & $at < 31 & $bits >> $at", bits=bits, at=wanted))
