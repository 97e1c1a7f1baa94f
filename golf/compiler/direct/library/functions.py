"""The list of Python's functions that are understood, and the simplest of them."""

import builtins
import copy
import dataclasses
import functools
import operator
import sys
from collections import Counter, defaultdict, deque

from golf.compiler.code.nodes import Operator, Relation
from golf.compiler.code.operators import IN_PYTHON
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.spans import Span, exactly
from golf.compiler.direct.inference.types import BOOL, SEQUENCES, SETS, TextType, Type, union
from golf.compiler.direct.library import (
    attributes,
    boards,
    chance,
    checks,
    classes,
    conversions,
    coordinates,
    copies,
    dicts,
    exceptions,
    failures,
    floats,
    formats,
    instances,
    iterators,
    mathematics,
    ordering,
    patterns,
    protocols,
    records,
    sequences,
    sets,
    showing,
    streams,
    tables,
    text,
)
from golf.compiler.direct.library.equality import may_be_falsy, truth
from golf.compiler.direct.library.numbers import (
    boolean,
    by_kind,
    calculated,
    compared,
    integer,
    number,
    plain,
    selected,
    tested,
)
from golf.compiler.direct.prelude import (
    containers,
    drawing,
    iterating,
    numerals,
    operations,
    prose,
    texts,
)
from golf.compiler.direct.values import Handler, Members, Stream, Value
from golf.compiler.ir import arithmetic, logic
from golf.compiler.ir.node import ZERO, const
from golf.compiler.js import tree

_MOST_CHARACTERS = 2000
# `a[0]+a[1]+a[2]` is shorter than `reduce`, up to so many.
_MOST_TERMS = 4
_RELATIONS: dict[Relation, object] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": operator.is_,
}


def length(ctx: Context, value: Members, /) -> Value:
    if value.stream:
        streams.check_listable(ctx, value.stream)
        return sequences.counted(ctx, value.stream)
    if value.type.atoms:
        return tables.tabulated(ctx, len, value) or sequences.length(ctx, plain(value))
    records.check_sequence(ctx, value.type)
    streams.whole_dict(ctx, value.type)
    dicts.check_unchanged(value)
    size = tables.refined(ctx, sequences.length(ctx, plain(value)), len, value)
    type = plain(value).type
    is_filled = type.is_only(*SEQUENCES) and not may_be_falsy(type.members)
    is_filled &= not ctx.bits.hold(type.members)  # An empty set is then 0.
    is_filled |= bool(type.is_text and type.text and type.text.is_narrow)
    return dataclasses.replace(
        size, path=ctx.size_path(value), measured=value if is_filled else None
    )


def absolute(ctx: Context, value: Value, /) -> Value:
    value = plain(value)
    type = value.type
    if type.floats and not (type.is_wide or floats.are_boxed(ctx)):
        size = mathematics.size(ctx, value)
        return Value(size.type | Type(ints=type.whole and Span(0, type.whole.reach)), size.js)
    if type.floats:
        value = ctx.once(value)
        of_floats = functools.partial(mathematics.size, ctx, value)
        of_ints = functools.partial(absolute, ctx, floats.whole_part(value))
        return by_kind(ctx, floats.is_float(ctx, value), of_floats, of_ints)
    node = arithmetic.absolute(integer(ctx, value))
    assert type.whole
    return number(ctx, node, (type.whole | -type.whole).within(node.lo, node.hi))


def _extreme(highest: bool) -> Handler:
    def extreme(
        ctx: Context,
        first: Members,
        /,
        *others: Value,
        key: Members | None = None,
        default: Value | None = None,
    ) -> Value:
        given = [plain(streams.stored(ctx, first)), *map(plain, others)] if others else []
        type = union(each.type for each in given)
        if given and not key and type.ints and type.is_int:
            better = arithmetic.greatest if highest else arithmetic.least
            node = functools.reduce(better, [integer(ctx, ctx.once(each)) for each in given])
            return number(ctx, node, type.ints.within(node.lo, node.hi))
        if given:
            first = ctx.made(
                list, tree.array(*[each.js for each in given]), type, exactly(len(given))
            )
        return ordering.extreme(ctx, streams.stream(ctx, first), highest, key, default)

    return extreme


def total(ctx: Context, members: Stream, /, start: Value | None = None) -> Value:
    """`sum`."""
    start, type = start or ctx.constant(0), members.element.type.present
    if start.type.sites or type.sites:
        return ctx.call_library(iterating.summed, streams.members(ctx, members), start)
    if type.floats or start.type.floats:
        add = numerals.compensated_sum if sys.version_info >= (3, 12) else iterating.summed
        return ctx.call_library(add, streams.members(ctx, members), start)
    if not type or type | BOOL == BOOL:
        found = sequences.counted(ctx, streams.filtered(ctx, members, lambda m: truth(ctx, m)))
        return calculated(ctx, "+", found, start) if start.known() != (0,) else found
    size = members.length
    if streams.is_whole(members) and 0 < size.lo == size.hi <= _MOST_TERMS:
        row = ctx.once(streams.members(ctx, members)).js
        terms = [Value(type, tree.index(row, tree.number(at))) for at in range(int(size.hi))]
        return functools.reduce(functools.partial(calculated, ctx, "+"), terms, start)
    each, count = plain(members.element).type.whole or exactly(0), members.length
    ends = [end * times if times else 0 for end in (each.least, each.most) for times in count[:2]]
    span, so_far = Span(min(ends), max(ends)), ctx.temporary("sum")
    is_big = span.is_wide or each.is_wide
    source = (
        members if streams.is_plain(members) else streams.stream(ctx, streams.members(ctx, members))
    )
    [round] = source.rounds
    term = tree.call(tree.raw("BigInt"), source.element.js) if is_big else source.element.js
    adding = tree.arrow([so_far, round.item, round.index], tree.binary("+", so_far, term))
    js = tree.method(round.source, "reduce", adding, tree.raw("0n" if is_big else "0"))
    found = Value(Type(ints=span._replace(big=is_big)), js)
    return calculated(ctx, "+", ctx.kept(found), start) if start.known() != (0,) else found


def any_true(ctx: Context, members: Stream, /) -> Value:
    return boolean(ctx, streams.some(ctx, members, lambda member: truth(ctx, member)))


def all_true(ctx: Context, members: Stream, /) -> Value:
    return boolean(ctx, ~streams.some(ctx, members, lambda member: ~truth(ctx, member)))


def _collecting(cls: type) -> Handler:
    def collect(ctx: Context, members: Stream | None = None, /) -> Value:
        if members is None:
            return ctx.made(cls, tree.array(), Type(), exactly(0))
        return (sets.collected if cls in SETS else streams.collected)(ctx, cls, members)

    return collect


def as_bool(ctx: Context, value: Value | None = None, /) -> Value:
    return boolean(ctx, truth(ctx, value)) if value else ctx.constant(False)


def divided(ctx: Context, a: Value, b: Value, /) -> Value:
    return coordinates.of_divmod(ctx, a, b, lambda: _divided(ctx, a, b))


def _divided(ctx: Context, a: Value, b: Value) -> Value:
    a, b = ctx.once(plain(a)), ctx.once(plain(b))
    zero = 0.0 if a.type.floats or b.type.floats else 0
    failures.require(ctx, lambda: truth(ctx, b), lambda: divmod(1, zero))
    return ctx.made_of(tuple, [calculated(ctx, "//", a, b), calculated(ctx, "%", a, b)])


def code_point(ctx: Context, letter: Value, /) -> Value:
    if text.text_of(letter).length != exactly(1) and ctx.route(TypeError).is_seen:
        letter = ctx.once(letter)
        size = functools.partial(sequences.length, ctx, letter)
        is_letter = compared(ctx, "==", size(), ctx.constant(1))
        failures.require(ctx, lambda: is_letter, lambda: ord("x" * 77), {77: size})
    codes = list(map(ord, text.text_of(letter).letters)) or [0]
    found = Value(Type(ints=Span(min(codes), max(codes))), tree.method(letter.js, "codePointAt"))
    return tables.refined(ctx, found, ord, letter)


def character(ctx: Context, code: Value, /) -> Value:
    """`chr`. A code that has no small bound gives any character, as typing does."""
    code = ctx.once(code) if ctx.checks(ValueError) else code
    at = integer(ctx, code)
    is_code = logic.all_of(logic.le(ZERO, at), logic.le(at, const(sys.maxunicode)))
    failures.require(ctx, lambda: tested(ctx, is_code), lambda: chr(-1))
    if at.hi > _MOST_CHARACTERS:
        if table := tables.tabulated(ctx, chr, code):
            return table
        letters = TextType.typed().letters.union(map(chr, range(128)))
    else:
        letters = frozenset(map(chr, range(max(at.lo, 0), at.hi + 1)))
    js = ctx.js("String.fromCodePoint($at)", at=selected(ctx, at))
    return tables.refined(ctx, text.made(js, letters, exactly(1)), chr, code)


def power(ctx: Context, base: Value, exponent: Value, modulus: Value | None = None, /) -> Value:
    if not modulus:
        return protocols.operate(ctx, "**", base, exponent)
    if integer(ctx, exponent).lo < 0:
        raise Refusal(
            "pow() with a modulus and a power that may be negative", "use abs(...) of it."
        )
    return ctx.call_library(numerals.modular_power, base, exponent, modulus)


def binary_digits(ctx: Context, value: Value, /) -> Value:
    if integer(ctx, value).lo < 0:
        return ctx.call_library(numerals.binary, value)
    return text.concatenated(
        ctx, [ctx.constant("0b"), formats.formatted(ctx, value, ctx.constant("b"))]
    )


def reduced(ctx: Context, function: Value, members: Value, start: Value | None = None, /) -> Value:
    if start:
        return ctx.call_library(iterating.reduced, function, members, start)
    return ctx.call_library(iterating.reduced_from_first, function, members)


def _operator(op: Operator) -> Handler:
    def operate(ctx: Context, left: Value, right: Value, /) -> Value:
        left = ctx.once(left) if ctx.checks(ZeroDivisionError) else left
        return protocols.operate(ctx, op, left, right)

    return operate


def _relation(relation: Relation) -> Handler:
    def relate(ctx: Context, left: Value, right: Value, /) -> Value:
        return boolean(ctx, protocols.relate(ctx, relation, left, right))

    return relate


def printed(ctx: Context, /, *values: Value, **options: Value) -> Value:
    return ctx.constant(None)


# `exit` and `quit` are missing where Python is started without `site`.
_EXITS = [sys.exit, *[getattr(builtins, name, sys.exit) for name in ("exit", "quit")]]
HANDLERS: dict[object, Handler] = {
    len: length,
    abs: absolute,
    min: _extreme(False),
    max: _extreme(True),
    sum: total,
    any: any_true,
    all: all_true,
    sorted: ordering.in_order,
    **{cls: _collecting(cls) for cls in (list, tuple, deque, set, frozenset)},
    dict: dicts.new_dict,
    dict.fromkeys: dicts.from_keys,
    Counter: dicts.new_counter,
    defaultdict: dicts.new_defaultdict,
    bool: as_bool,
    int: conversions.as_int,
    float: conversions.as_float,
    round: conversions.rounded_to,
    divmod: divided,
    pow: power,
    chr: character,
    ord: code_point,
    bin: binary_digits,
    str: showing.shown,
    repr: showing.represented,
    format: formats.formatted,
    isinstance: classes.is_instance,
    dataclasses.replace: instances.replaced,
    getattr: attributes.named_attribute,
    hasattr: attributes.has_attribute,
    setattr: attributes.set_named,
    **dict.fromkeys(_EXITS, exceptions.leave),
    issubclass: classes.is_subclass,
    type: classes.class_value,
    callable: classes.is_callable,
    copy.copy: copies.shallow,
    copy.deepcopy: copies.deep,
    operator.getitem: checks.item,
    **{function: _operator(op) for op, function in IN_PYTHON.items()},
    **{function: _relation(relation) for relation, function in _RELATIONS.items()},
    functools.reduce: reduced,
    print: printed,
    **iterators.FUNCTIONS,
    **boards.FUNCTIONS,
    **mathematics.FUNCTIONS,
    **patterns.FUNCTIONS,
    **chance.FUNCTIONS,
}
IN_PRELUDE = (
    iterating.FUNCTIONS
    | containers.FUNCTIONS
    | numerals.FUNCTIONS
    | drawing.FUNCTIONS
    | operations.FUNCTIONS
    | prose.FUNCTIONS
    | texts.FUNCTIONS
)
_PURE_MODULES = ("math", "typing", "_operator", "string", "textwrap", "unicodedata")


def may_be_tabulated(function: object) -> bool:
    """Whether the answer of a function that is not listed above follows from its arguments."""
    is_pure = getattr(function, "__module__", None) in _PURE_MODULES
    return is_pure or function in HANDLERS or function in (hex, oct, type)
