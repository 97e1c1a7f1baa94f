"""Whatever has only a few cases can be run for each of them while compiling, and looked up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import prod
from typing import Any, NamedTuple

from golf.compiler.code.snapshot import NotUnderstood, Snapshot
from golf.compiler.direct.context import PLACEHOLDER, Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import Type, of_scalar, union
from golf.compiler.direct.library import glyphs, objects
from golf.compiler.direct.library.constants import is_composite
from golf.compiler.direct.library.equality import equal
from golf.compiler.direct.library.numbers import boolean, integer, number, selected, tested
from golf.compiler.direct.values import NOT_EVER, Test, Unreachable, Value
from golf.compiler.ir import arithmetic, logic
from golf.compiler.ir.node import ZERO, Node
from golf.compiler.js import tree
from golf.compiler.js.affine import whole_number
from golf.compiler.selection import forms
from golf.compiler.selection.text import chosen_text, concatenated
from golf.compiler.tabulation import MOST_CASES, NoAnswer, Results, case_number, tabulate
from golf.rules.budget import within_steps

# A table of more than this is not shorter than the code that it would stand for.
_FEW_CASES = 12
_MOST_CASES_FOR_TYPES = 300
_STEPS_PER_CASE = 20_000


class _Cases(NamedTuple):
    options: list[list[Any]]
    results: Results
    errors: list[type]
    """What the cases without a result raise."""


@dataclass(frozen=True)
class _Entries:
    """A function of the member of a constant, as one of the constant and the key."""

    function: Callable[..., object]

    def __call__(self, constant: Any, key: int, *others: object) -> object:
        return self.function(constant[key], *others)


def tabulated(ctx: Context, function: Callable[..., object], *values: Value) -> Value | None:
    """The function is pure. None if there are too many cases, or one of them cannot be run."""
    match values:
        case [Value(entry=(constant, key)) as first, *others] if first.type.is_text:
            # Its place in the constant is shorter to look up than a text.
            if table := _tabulated(ctx, _Entries(function), (constant, key, *others)):
                return table
    return _tabulated(ctx, function, values)


def _tabulated(
    ctx: Context, function: Callable[..., object], values: Sequence[Value]
) -> Value | None:
    if not (found := _run(ctx, function, values, MOST_CASES)):
        return None
    if not found.results:
        raise Unreachable
    return looked_up(ctx, values, found.options, found.results)


def unless_it_raises(ctx: Context, function: Callable[..., object], *values: Value) -> Value | None:
    """A table has only the cases that have answers, so it will not do where a failure is seen."""
    found = _run(ctx, function, values, MOST_CASES)
    return (
        None if found and any(map(ctx.checks, found.errors)) else tabulated(ctx, function, *values)
    )


def refined(
    ctx: Context, computed: Value, function: Callable[..., object], *values: Value
) -> Value:
    """The value with the exact type that all its cases give, and as a table if that is shorter."""
    found = _run(ctx, function, values, _MOST_CASES_FOR_TYPES)
    if not found or any(map(is_composite, found.results.values())):
        return computed
    has_checks = any(map(ctx.checks, found.errors))
    if not found.results:
        if has_checks:
            return computed
        raise Unreachable
    varying = [pair for pair in zip(values, found.options, strict=True) if len(pair[1]) > 1]
    if computed.test and len(varying) == 1 and not has_checks:
        [(key, options)] = varying
        passing = [options[place] for place, result in found.results.items() if result]
        computed = boolean(ctx, glyphs.shortened(ctx, computed.test, key, passing))
    if len(found.results) <= _FEW_CASES and not has_checks:
        prefix, table = ctx.apart(lambda: looked_up(ctx, values, found.options, found.results))
        if table.known() or (table.js.size < computed.js.size and prefix is tree.EMPTY):
            return table
    return replace(
        computed, type=_type_of(list(found.results.values()), computed.type.is_wide), node=None
    )


def _type_of(results: Sequence[object], is_wide: bool = False) -> Type:
    type = union(
        map(of_scalar, {(result.__class__, result): result for result in results}.values())
    )
    return replace(type, ints=type.ints._replace(big=True)) if is_wide and type.ints else type


def _run(
    ctx: Context, function: Callable[..., object], values: Sequence[Value], most: int
) -> _Cases | None:
    options = [list(value.constant or value.type.options(most) or ()) for value in values]
    is_ambiguous = any(value.type.floats and value.type.whole for value in values)  # As 1 and 1.0.
    if is_ambiguous or not 0 < prod(map(len, options)) <= most:
        return None
    key = (
        ctx.place,
        getattr(function, "__code__", function),
        *[id(v.constant[0]) if v.constant else v.type for v in values],
    )
    # The options are kept too, so that no other constant gets the id of one.
    return ctx.facts.remembered(key, lambda: (_results(function, options), options))[0]


def _results(function: Callable[..., object], options: list[list[Any]]) -> _Cases | None:
    """Code of the rules may fill a cache of its own, but must then have nothing left to change."""
    code = [option for each in options for option in each if callable(option)]
    errors: dict[type, None] = {}

    def answer(unchanging: Snapshot | None, *case: object) -> object:
        try:
            result = within_steps(_STEPS_PER_CASE, function, *case)
        except Exception as error:
            errors[type(error)] = None
            raise
        is_endless = hasattr(result, "__next__") or (
            isinstance(result, str) and len(result) > 100_000
        )
        if is_endless or (unchanging and unchanging.changed()):
            raise NoAnswer
        return result

    try:
        Snapshot(*code)  # It raises, before anything is run, for code that it cannot see into.
        first = tabulate(partial(answer, None), options)
        if code and tabulate(partial(answer, Snapshot(*code)), options) != first:
            return None
    except (NoAnswer, NotUnderstood):
        return None
    return _Cases(options, first, list(errors))


def looked_up(
    ctx: Context, keys: Sequence[Value], options: list[list[Any]], results: Results
) -> Value:
    answers = list(results.values())
    if not any(map(is_composite, answers)) and (
        known := Value(_type_of(answers), PLACEHOLDER).known()
    ):
        return ctx.constant(known[0])
    if len(answers) == 1:
        return ctx.constant(answers[0], "table")

    places = [_place(ctx, key, each) for key, each in zip(keys, options, strict=True)]
    table = _by_place(ctx, case_number(places, options), results)
    varying = [(key, each) for key, each in zip(keys, options, strict=True) if len(each) > 1]
    if len(varying) == 1 and varying[0][0].type.is_text and not table.type.sites and ctx.emitting:
        key, texts = varying[0]
        return _by_text(
            ctx, key, {texts[place]: result for place, result in results.items()}, table
        )
    return table


def _place(ctx: Context, key: Value, options: list[Any]) -> Node:
    """Which of the options the key is."""
    type = key.type
    if len(options) == 1:
        return ZERO
    if type.is_whole and not (type.ints and type.bools):
        return arithmetic.scaled(integer(ctx, key), 1, -options[0])
    if type == Type(atoms=type.atoms) and (first := _first_in_a_row(ctx, options)):
        numbers = Type(ints=Span(first, first + len(options) - 1))
        return arithmetic.scaled(integer(ctx, Value(numbers, key.js)), 1, -first)
    if type.bools:
        ctx.facts.mark(Mark.EXACT_BOOLS)
    wanted = key.js
    if type.none:
        ctx.facts.mark(Mark.EXACT_NONE)
        wanted = tree.binary("??", wanted, tree.raw("null"))
    listed = tree.array(*[ctx.constant(option).js for option in options])
    if type.text and type.is_text and type.text.is_narrow and type.text.length == Span(1, 1):
        listed = tree.string("".join(options))
    js = tree.method(listed, "indexOf", wanted)
    if type.is_wide or type.floats or (type.atoms and type.numbers):
        item = Value(type, ctx.temporary("item"))
        test = ctx.whole_test(lambda: equal(ctx, item, key))
        js = tree.method(listed, "findIndex", tree.arrow([item.js], test.yes))
    return integer(ctx, Value(Type(ints=Span(0, len(options) - 1)), js))


def _first_in_a_row(ctx: Context, atoms: Sequence[object]) -> int | None:
    """The number that stands for the first, if those of the others follow it."""
    first, *others = (whole_number(ctx.constant(atom).js) for atom in atoms)
    return first if first and others == list(range(first + 1, first + len(atoms))) else None


def _by_place(ctx: Context, place: Node, entries: Results) -> Value:
    answers = list(entries.values())
    if not any(map(is_composite, answers)):
        type = _type_of(answers)
        if type == Type(bools=type.bools):
            return boolean(ctx, tested(ctx, logic.table(place, entries)))
        if type.is_int:
            return number(ctx, logic.table(place, entries))
        if type.is_text and len(entries) <= _FEW_CASES * 4:
            pieces = chosen_text(ctx.selector, place, entries) if ctx.emitting else []
            return Value(type, concatenated(pieces, as_string=True))
    row = [entries.get(at, answers[0]) for at in range(max(entries) + 1)]
    table = ctx.constant(ctx.facts.remembered(("row", id(entries)), lambda: row), "table")
    return Value(table.type.members, tree.index(table.js, selected(ctx, place, forms.PRINTABLE)))


def _by_text(ctx: Context, key: Value, entries: dict[str, Any], table: Value) -> Value:
    """Text is shorter to compare, or to use as a property, than to find in a list."""
    if table.test:
        ways = [table.test]
        for answer in (True, False):
            tests = [
                equal(ctx, key, ctx.constant(text)) for text in entries if entries[text] is answer
            ]
            test = reduce(Test.__or__, tests, NOT_EVER)
            ways.append(test if answer else ~test)
        return boolean(ctx, min(ways, key=lambda way: way.yes.size))
    if "__proto__" in entries:
        return table
    by_name = tree.index(objects.literal(ctx, entries), key.js)
    return Value(table.type, tree.shortest(table.js, by_name))
