"""What a test tells about the value that it tests, where it holds and where it does not."""

import operator
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from golf.compiler.code.nodes import Relation
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import NEVER, NONE, TextType, Type, of_scalar, union
from golf.compiler.direct.library.equality import may_be_empty
from golf.compiler.direct.values import Value

_MOST_OPTIONS = 130

_RELATIONS: dict[Relation, Callable[[Any, Any], object]] = {
    "==": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "in": lambda member, members: member in members,
}
# With its sides exchanged.
MIRRORED: dict[Relation, Relation] = {
    "==": "==",
    "is": "is",
    "<": ">",
    "<=": ">=",
    ">": "<",
    ">=": "<=",
}


def by_truth(type: Type) -> tuple[Type, Type]:
    text, filled = type.text, None
    if text and text.length.hi:
        length = Span(max(text.length.lo, 1), text.length.hi)
        filled = TextType(text.letters, length, text.values and text.values - {""})
    truthy = replace(
        type,
        none=False,
        bools=type.bools - {False},
        ints=_without(type.ints, 0),
        text=filled,
        atoms=tuple(filter(None, type.atoms)),
    )
    falsy = Type(
        type.none,
        type.bools - {True},
        type.ints and type.ints.within(0, 0),
        type.floats and type.floats.within(0, 0),
        TextType.among([""]) if text and not text.length.lo else None,
        tuple(atom for atom in type.atoms if not atom),
        tuple(filter(may_be_empty, type.sites)),
    )
    return truthy, falsy


def by_relation(type: Type, relation: Relation, other: Value) -> tuple[Type, Type]:
    """The type where `value relation other` holds, and where not. The relation is no negation."""
    if relation in ("is", "==") and other.type == NONE:
        return NONE if type.none else NEVER, type.present
    known = other.known()
    if relation == "is":
        if not (known and isinstance(known[0], bool)):
            return type, type
        rest = replace(type, bools=type.bools - other.type.bools)
        return other.type if type.bools & other.type.bools else NEVER, rest
    if known and not (type.is_wide or type.is_whole) and (options := type.options(_MOST_OPTIONS)):
        return _by_cases(options, lambda option: _RELATIONS[relation](option, known[0]))
    if relation == "in":
        members = other.stream.element.type if other.stream else other.type.members
        is_plain = members.is_whole and not other.type.text
        return _between(type, members.whole) if is_plain and members.whole else type, type
    yes, no = _by_bounds(type, relation, other)
    is_by_sign = known and other.type.is_number and known[0] >= 0 and relation != "=="
    if not (is_by_sign and type.floats and type.floats.lo < 0 < type.floats.hi):
        return yes, no
    size = type.floats._replace(lo=0)  # It keeps its upper end, which tells if it may be NaN.
    if relation in (">", ">="):
        return replace(yes, floats=size), no
    return yes, replace(no, floats=size)


def _by_bounds(type: Type, relation: Relation, other: Value) -> tuple[Type, Type]:
    bounds = other.type.whole
    if not (bounds and other.type.is_whole):
        return type.present if relation == "==" and not other.type.none else type, type
    if relation == "==":
        rest = replace(type, ints=_without(type.ints, bounds.lo)) if other.known() else type
        return _between(type.present, bounds), rest
    below = Span(-inf, bounds.most - (relation in ("<", ">=")))
    above = Span(bounds.least + (relation in ("<=", ">")), inf)
    sides = _between(type.present, below), _between(type.present, above)
    return sides if relation in ("<", "<=") else sides[::-1]


def _by_cases(options: list[Any], holds: Callable[[Any], object]) -> tuple[Type, Type]:
    sides: tuple[list[Type], list[Type]] = [], []
    for option in options:
        try:
            sides[not holds(option)].append(of_scalar(option))
        except TypeError:
            continue
    return union(sides[0]), union(sides[1])


def _between(type: Type, span: Span) -> Type:
    return replace(type, ints=type.ints and type.ints.within(span.least, span.most))


def _without(span: Span | None, number: int) -> Span | None:
    if span and span.least == number:
        return span.within(number + 1, inf)
    return span.within(-inf, number - 1) if span and span.most == number else span
