"""Translating expressions, in Python's order."""

import builtins
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import cast

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Expression
from golf.compiler.code.refusal import Mismatch, Refusal
from golf.compiler.direct import variables
from golf.compiler.direct.context import REST, Change, Context, after
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.spans import exactly
from golf.compiler.direct.inference.types import union
from golf.compiler.direct.library import (
    attributes,
    bounds,
    coordinates,
    dicts,
    formats,
    iterators,
    labels,
    methods,
    protocols,
    records,
    sequences,
    sets,
    streams,
    templates,
    text,
)
from golf.compiler.direct.library.constants import MOST_FIELDS
from golf.compiler.direct.library.dispatch import for_any_types
from golf.compiler.direct.prelude.protocols import printed
from golf.compiler.direct.syntax import conditions, generators, keywords
from golf.compiler.direct.syntax.comprehensions import comprehension
from golf.compiler.direct.values import ALWAYS, NOTHING, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.arrays import array_of
from golf.compiler.js.logic import unused
from golf.rules.words import Row, Turn


def operands(ctx: Context, parts: Sequence[Expression]) -> list[Value]:
    """Values whose JavaScript has no effects, so that their user may move, repeat or drop it.

    Whatever has an effect is evaluated into a variable first, and so is all that precedes it.
    """
    found, last = [], -1
    for at, part in enumerate(parts):
        before = len(ctx.frame.changes)
        try:
            found.append(ctx.apart(lambda: translated(ctx, part)))  # noqa: B023
        except (Unreachable, Refusal) as stop:
            if ctx.surveys:
                _survey(ctx, parts[at + 1 :])
            if isinstance(stop, Refusal):
                raise
            earlier = (tree.comma(prefix, unused(value.js)) for prefix, value in found)
            stop.js = tree.comma(*earlier, stop.js)
            raise
        if len(ctx.frame.changes) > before:  # A stream's effects come after all the operands.
            last = max(last, len(parts) if found[-1][1].stream else at)
    values = []
    for at, (prefix, value) in enumerate(found):
        if value.stream or value.method:
            ctx.did(prefix)
            values.append(streams.pinned(ctx, value) if at < min(last, len(parts) - 1) else value)
        elif at <= last and not isinstance(parts[at], nodes.Constant):
            ctx.did(prefix)
            is_bound = isinstance(parts[at], nodes.Bind) and at == last
            values.append(replace(ctx.kept(value), path=value.path if is_bound else None))
        else:
            values.append(after(prefix, value))
    return values


def _survey(ctx: Context, parts: Sequence[Expression]) -> None:
    """Looks for refusals in the operands that follow one which has failed."""
    for part in parts:
        try:
            translated(ctx, part)
        except Unreachable:
            continue
        except Refusal as refusal:
            ctx.refuse(refusal, part)


def translated(ctx: Context, node: Expression) -> Value:
    """An expression's value. It may be a stream or a method, and may leave code in the prefix."""
    try:
        with ctx.at(node):
            value = _translated(ctx, node)
    except Refusal as refusal:
        ctx.locate(refusal, node)
        raise
    if not value.type:
        raise Unreachable(value.js, is_explained=True)
    value = labels.as_made(ctx, node, value) if value.type.sites else value
    ctx.facts.packing.note(value.type)
    if generators.may_fail_on(value):
        ctx.facts.mark(Mark.MAY_FAIL, ctx.frame.routine)
    return value


def _translated(ctx: Context, node: Expression) -> Value:
    match node:
        case nodes.Constant(value, name):
            return ctx.constant(value, name)
        case nodes.Read(local):
            return bounds.recomputed(ctx, variables.read(ctx, local))
        case nodes.Bind(local, given):
            ctx.did(variables.write(ctx, local, ctx.evaluate(given)))
            ctx.frame.changes.append(Change(local))
            return variables.read(ctx, local)
        case nodes.Attribute(
            nodes.Call(nodes.Constant(builtins.super), [nodes.Constant(type() as cls), own]), name
        ):
            return attributes.inherited(ctx, cls, _stored(ctx, own)[0], name)
        case nodes.Attribute(owner, name):
            return attributes.attribute(ctx, _stored(ctx, owner)[0], name)
        case nodes.Item(owner, key):
            members, at = _stored(ctx, owner, key)
            bounds.note_index(ctx, members.type, at)
            found = protocols.item(ctx, members, at)
            if generators.may_be_missing(members.type, at.type, found.type):
                ctx.facts.mark(Mark.MAY_FAIL, ctx.frame.routine)
            return found
        case nodes.Slice(owner, start, stop, step):
            whole, *ends = ctx.operands([owner, start, stop, step])
            assert whole
            return protocols.sliced(ctx, whole, *ends)
        case nodes.Operation():
            return _operation(ctx, node)
        case nodes.Unary() | nodes.Compare() | nodes.Logical() if conditions.is_boolean(node):
            return conditions.as_value(ctx, node)
        case nodes.Unary(sign, operand):
            return protocols.signed(ctx, sign, *_stored(ctx, operand))
        case nodes.Logical():
            return conditions.either(ctx, node)
        case nodes.Conditional():
            return conditions.chosen(ctx, node)
        case nodes.Starred(members):
            [value] = operands(ctx, [members])
            if not value.stream and value.type.arity is not None and value.type.is_only(tuple):
                return value
            return streams.collected(ctx, tuple, streams.stream(ctx, value))
        case nodes.Display():
            return _display(ctx, node)
        case nodes.Comprehension():
            return comprehension(ctx, node)
        case nodes.Call():
            return _call(ctx, node)
        case nodes.Function(routine):
            return ctx.closure(routine)
        case nodes.Formatted():
            return _formatted(ctx, node)
        case nodes.Joined(parts):
            return text.concatenated(ctx, _stored(ctx, *parts))
        case nodes.Unknown(what, fix):
            raise Refusal(what, fix)
    raise AssertionError(node)


def _stored(ctx: Context, *parts: Expression) -> list[Value]:
    return [streams.stored(ctx, value) for value in operands(ctx, parts)]


def _operation(ctx: Context, node: nodes.Operation) -> Value:
    def operate(op: nodes.Operator, left: Value, right: Value) -> Value:
        result = bounds.remembered(ctx, op, left, right, protocols.operate(ctx, op, left, right))
        return coordinates.followed(ctx, op, left, right, result)

    inner = node.left
    is_sum = node.op in ("+", "-") and isinstance(node.right, nodes.Read | nodes.Constant)
    if not (is_sum and isinstance(inner, nodes.Operation) and inner.op == "+"):
        return operate(node.op, *operands(ctx, [node.left, node.right]))
    # In `row * 9 + x + dx`, it is `x + dx` that a test has bounded.
    start, *ends = operands(ctx, [inner.left, inner.right, node.right])
    if start.type.is_whole and bounds.is_remembered(ctx, node.op, *ends):
        return operate("+", start, operate(node.op, *ends))
    with ctx.at(inner):
        start = operate("+", start, ends[0])
    return operate(node.op, start, ends[1])


def _formatted(ctx: Context, node: nodes.Formatted) -> Value:
    parts = node.spec.parts if isinstance(node.spec, nodes.Joined) else ()
    holes = [part for part in parts if isinstance(part, nodes.Formatted)]
    if not holes or any(hole.spec or hole.conversion for hole in holes) or node.conversion:
        subject, spec = ctx.operands([node.value, node.spec])
        assert subject
        return for_any_types(
            ctx, [subject], lambda it: formats.converted(ctx, it, node.conversion, spec), None
        )
    inner = [part.value if isinstance(part, nodes.Formatted) else part for part in parts]
    subject, *pieces = _stored(ctx, node.value, *inner)
    return formats.formatted_with(ctx, subject, pieces)


def _display(ctx: Context, node: nodes.Display) -> Value:
    values = _stored(ctx, *node.elements)
    starred = [isinstance(each, nodes.Starred) for each in node.elements]
    if node.kind == "tuple" and not any(starred) and len(values) <= MOST_FIELDS:
        return ctx.made_of(tuple, values)
    if node.kind == "dict" and not any(starred) and (mapping := dicts.displayed(ctx, values)):
        return mapping
    return _listed(ctx, node.kind, values, starred)


def _listed(ctx: Context, kind: str, values: list[Value], starred: list[bool]) -> Value:
    spreads = [value for value, star in zip(values, starred, strict=True) if star]
    records.check_sequence(ctx, union(value.type for value in spreads))
    members = union(
        v.type.members if star else v.type for v, star in zip(values, starred, strict=True)
    )
    length = exactly(len(values) - len(spreads))
    for value in spreads:
        length = length.plus(value.type.length)
    parts = (
        streams.spread(v.js) if star else [v.js] for v, star in zip(values, starred, strict=True)
    )
    js = array_of(list(chain.from_iterable(parts)))
    unordered = any(ctx.facts.any_marked(Mark.UNORDERED, value.type) for value in spreads)
    listed = ctx.made(tuple if kind == "tuple" else list, js, members, length, unordered)
    listed = listed if spreads else replace(listed, parts=tuple(values))
    if kind in ("list", "tuple"):
        return listed
    source = streams.stream(ctx, listed)
    if kind == "dict":
        # A set may order the pairs within one spread dict, but never two with the same key.
        return dicts.from_pairs(ctx, replace(source, has_own_keys=True))
    known_members = {value.known() for value in values if not value.constant}
    if len(known_members - {None}) == len(values) and not spreads:
        return ctx.made(set, js, members, length, unordered=True)
    return sets.collected(ctx, set, source)


def _without_score(ctx: Context, node: nodes.Call) -> nodes.Call:
    """Only a computer needs the score of a `Turn`, so other pages leave out all that gives it."""
    is_turn = isinstance(node.function, nodes.Constant) and node.function.value is Turn
    if not is_turn or len(node.arguments) != 2 or ctx.facts.marked(Mark.SCORES):
        return node
    player = node.arguments[node.keywords[-1:] == ("player",)]
    return ctx.facts.remembered(
        (node, Mark.SCORES), lambda: replace(node, arguments=(player,), keywords=())
    )


def _call(ctx: Context, node: nodes.Call) -> Value:
    node = _without_score(ctx, node)
    if isinstance(node.function, nodes.Constant) and node.function.value is Row:
        with ctx.at((ctx.place, list)):
            pieces = _display(ctx, nodes.Display("list", node.arguments, line=node.line))
        return records.constructed(ctx, Row, [pieces], {})
    if isinstance(node.function, nodes.Constant) and node.function.value is cast:
        return translated(ctx, node.arguments[-1])
    after: type | None = None
    match node.function:
        case nodes.Attribute(
            nodes.Call(nodes.Constant(builtins.super), [nodes.Constant(type() as cls), own]), name
        ):
            after = cls
            owner, *values = operands(ctx, [own, *node.arguments])
            function = streams.as_method(owner, name)
        case nodes.Attribute(whole, name):
            owner, *values = operands(ctx, [whole, *node.arguments])
            function = streams.as_method(streams.stored(ctx, owner), name)
        case _:
            function, *values = operands(ctx, [node.function, *node.arguments])
    count = len(values) - len(node.keywords)
    named, arguments = list(zip(node.keywords, values[count:], strict=True)), []
    given = [
        (v, isinstance(a, nodes.Starred))
        for v, a in zip(values[:count], node.arguments, strict=False)
    ]

    def plain_call(by_place: Sequence[Value], by_name: dict[str, Value]) -> Value:
        if after and function.method:
            return methods.call_inherited(ctx, after, *function.method, by_place, by_name)
        return ctx.call(function, *by_place, **by_name)

    def call(by_place: Sequence[Value], by_name: list[tuple[str, Value]]) -> Value:
        return keywords.spread(ctx, function, by_place, by_name, plain_call)

    for value, has_star in given:
        size = value.type.length
        is_counted = has_star and ctx.checks(TypeError) and ctx.parameters(function)
        taken = ctx.takes(function) if has_star and not is_counted else None
        if not has_star:
            arguments.append(value)
        elif size.lo == size.hi <= MOST_FIELDS or taken is not None:
            wanted = size.lo if size.lo == size.hi else (taken or 0) - count + 1 - len(named)
            value = value if value.parts else ctx.once(value)
            arguments += [sequences.item(ctx, value, ctx.constant(at)) for at in range(wanted)]
        elif count == 1 and function.known() in ((zip,), (chain,), (max,), (min,)):
            if function.known() == (zip,):
                return iterators.transposed(ctx, value)
            if function.known() == (chain,):
                function = ctx.constant(chain.from_iterable)
            arguments.append(value)
        elif (template := _template_of(function)) and not named:
            members = _listed(ctx, "tuple", values, [has_star for _, has_star in given])
            return templates.format_spread(ctx, template, members)
        elif after:
            raise Refusal("`*` of a sequence whose length varies", "name the base class's method.")
        else:
            function = streams.callable_later(ctx, function)
            return _with_any_length(ctx, function, given, named, call)
    return call(arguments, named)


def _template_of(function: Value) -> Value | None:
    owner, name = function.method or (function, "")
    return owner if name == "format" and owner.type.present.is_text else None


def _with_any_length(
    ctx: Context,
    function: Value,
    given: list[tuple[Value, bool]],
    named: list[tuple[str, Value]],
    call: Callable[[Sequence[Value], list[tuple[str, Value]]], Value],
) -> Value:
    """A call with `*` of a sequence whose length varies. Each argument says if it has a star."""
    values, starred = [value for value, _ in given], [has_star for _, has_star in given]
    declared = [[each.kind for each in parameters] for parameters in ctx.parameters(function) or ()]
    rests = {kinds.index("rest") if "rest" in kinds else None for kinds in declared}
    first = 0 if function.known() == (print,) else next(iter(rests)) if len(rests) == 1 else None
    if not (rests == {None} or (first is not None and not any(starred[:first]))):
        raise Refusal("`*` of a sequence whose length varies", "pass the sequence itself.")
    with ctx.at((ctx.place, REST)):
        rest = _listed(ctx, "tuple", values[first:], starred[first:])
        if not declared:
            rest = ctx.call_library(printed, rest, dict(named).get("sep") or ctx.constant(" "))
    if first is not None:
        return call(values[:first], [*named, (REST, rest)]) if declared else call([rest], named)
    rest, named = ctx.once(rest), [(name, ctx.once(ctx.stored(each))) for name, each in named]

    def with_so_many(count: int) -> Value:
        try:
            return ctx.stored(
                call([sequences.item(ctx, rest, ctx.constant(n)) for n in range(count)], named)
            )
        except Mismatch as mismatch:
            if mismatch.line:
                raise
            raise Unreachable from None

    most = max(kinds.count("positional") for kinds in declared)
    result = ctx.whole(partial(with_so_many, most + 1)) if ctx.checks(TypeError) else NOTHING
    for count in range(most + 1):
        with ctx.at((ctx.place, count)):
            answer = ctx.whole(partial(with_so_many, count))
        if answer is not NOTHING:
            fits = (
                ALWAYS
                if result is NOTHING
                else Test.of(ctx.js("$all.length == $count", all=rest, count=tree.number(count)))
            )
            result = Value(answer.type | result.type, fits.branch(answer.js, result.js))
    return result
