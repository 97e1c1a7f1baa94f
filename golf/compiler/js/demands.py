"""Where less than the whole value matters, shorter code will do: `a-+b` becomes `a-b`.

Each demand takes an expression, and gives one that is the same as far as its user can tell.
"""

from collections.abc import Callable
from functools import partial

from golf.compiler.js import library, tree
from golf.compiler.js.effects import CALLS, CHANGES, effects
from golf.compiler.js.expressions import (
    Array,
    Binary,
    Call,
    Copy,
    Global,
    Literal,
    Member,
    New,
    Spread,
    String,
    Tagged,
    Template,
    Unary,
    Variable,
)
from golf.compiler.js.logic import as_test, test_place
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.rules import Use, rewrites
from golf.compiler.js.statements import Arrow, Statement
from golf.compiler.js.strings import is_digits

Demand = Callable[[Js], Js]
# For `filter` on a new array of tuples. It files each one's first place under its text.
IS_FIRST = Literal("(e,t,n)=>(n[e]??=t)==t")
_ARITHMETIC = ("-", "*", "/", "%", "**")
_COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
_TAKE_NUMBERS = (".at", ".slice", ".repeat", "Math.abs", "Math.min", "Math.max")


def _through_branches(demand: Demand) -> Demand:
    return remembered(lambda js: tree.with_results(js, demand))


def _by_rules(use: Use) -> Demand:
    @_through_branches
    def met(js: Js) -> Js:
        made = next(rewrites(js, use), None)
        return met(made) if made else js

    return met


as_number, _as_bits = _by_rules(Use.NUMBER), _by_rules(Use.BITS)
_as_text, _as_flattened = _by_rules(Use.TEXT), _by_rules(Use.MEMBERS)


def as_printed(js: Js) -> Js:
    """For a user that turns it into a string at once."""
    return as_data(tree.with_results(_as_text(js), _unquoted))


def _unquoted(js: Js) -> Js:
    return tree.raw(js.text) if isinstance(js, String) and is_digits(js.text) else js


@_through_branches
def as_data(js: Js) -> Js:
    """For a user that looks at all that an array holds at once, and keeps no hold on any of it."""
    match js:
        case Copy():
            return as_data(js.original)
        case Array(members) if not effects(js).flags & (CHANGES | CALLS):
            return js.with_kids(list(map(as_data, members)))
        case Call(Member(source, "map"), [Arrow([item], made)]) if as_data(made) is item:
            return as_data(source) if isinstance(item, Variable) else js
    return js


@_through_branches
def as_read(js: Js) -> Js:
    """For a user that looks at an array for a moment, and keeps no hold on it."""
    return js.original if isinstance(js, Copy) else js


@_through_branches
def as_members(js: Js) -> Js:
    """For a user that minds neither the order of an array, nor repeats in it."""
    match js:
        case Array([Spread(New(Global("Set"), [source]))]):  # A set is made only of an array.
            return as_members(source) if library.is_new_array(source) else tree.copy(source)
        case Call(Member(source, "filter"), [test]) if test is IS_FIRST:
            return as_members(source)
        case Copy():
            return js
        case Array(members):
            return tree.array(*[part for member in members for part in _without_set(member)])
    return js


def _without_set(member: Js) -> tuple[Js, ...]:
    match member:
        case Spread(New(Global("Set"), [Array() as source])):
            return as_members(source).kids
        case Spread(New(Global("Set"), [source])):
            return (tree.spread(source),)
        case Spread(Call() as source):
            return (tree.spread(as_members(source)),)
    return (member,)


def demands(js: Js) -> dict[int, Demand]:
    """What the node asks of its kids, by their places."""
    if (place := test_place(js)) is not None:
        return {place: as_test}
    match js:
        case Unary("!"):
            return {0: as_test}
        case Unary("~"):
            return {0: _as_bits}
        case Binary("&" | "|" | "^" | "<<" | ">>" | ">>>"):
            return {0: _as_bits, 1: _as_bits}
        case Unary("-" | "+"):
            return {0: as_number}
        case Binary(op) if op in _ARITHMETIC:
            return {0: as_number, 1: as_number}
        case Binary(op, left, right) if op in _COMPARISONS:
            # One side must stay a number, or two strings would be compared as text.
            if library.is_number(right) and as_number(left) is not left:
                return {0: as_number}
            return {1: as_number} if library.is_number(left) else {}
        case Binary("+", left, right) if library.is_string(left):
            return {1: as_printed}
        case Binary("+", _, right) if library.is_string(right) and effects(right).pure:
            return {0: as_printed}
        case Template():
            return dict.fromkeys(range(len(js.kids)), as_printed)
        case Spread() | Member(_, "length"):
            return {0: as_read}
        case New(Global("Set"), [Array()]):
            return {1: as_members}  # The first of equal members keeps its place.
        case Call():
            return _of_arguments(js)
    return {}


def _of_arguments(call: Call) -> dict[int, Demand]:
    name, places = library.callee(call), range(1, len(call.kids))
    if name in _TAKE_NUMBERS and not any(isinstance(kid, Spread) for kid in call.kids):
        return dict.fromkeys(places, as_number)
    if name in ("escape", ".link") and len(places) == 1:
        return {1: as_printed}
    if name == "JSON.stringify" and len(places) == 1:
        return {1: as_data}
    if name == ".flatMap" and len(places) == 1:
        return {1: partial(_of_result, _as_flattened)}
    return {1: partial(_of_result, as_test)} if name in library.TAKE_TESTS and places else {}


def _of_result(demand: Demand, callback: Js) -> Js:
    if not isinstance(callback, Arrow) or isinstance(callback.body, Statement):
        return callback
    return callback.with_body(demand(callback.body))


def owner_demand(js: Js) -> Demand | None:
    """What a call of a method asks of the array that it is called on."""
    if not (isinstance(js, Call | Tagged) and isinstance(js.function, Member)):
        return None
    name = None if IS_FIRST in js.kids else library.callee(js)
    if name not in library.PURE or not all(effects(kid).pure for kid in js.kids[1:]):
        return None
    if only_members_matter(js):
        return _as_members_read
    if name == ".join":
        return as_data
    return None if name in (".keys", ".values", ".entries") else as_read


def _as_members_read(js: Js) -> Js:
    return as_read(as_members(as_read(js)))


def only_members_matter(call: Js) -> bool:
    match call:
        case Call(Member(_, "includes"), [_]):
            return True
        case Call(Member(_, "some" | "every"), [Arrow([_]) as test]):
            return effects(test).pure
    return False


def meet_demands(js: Js) -> Js:
    """With each kid as short as what the node asks of it allows."""
    kids = list(js.kids)
    for at, demand in demands(js).items():
        kids[at] = demand(kids[at])
    if demand_of_owner := owner_demand(js):
        kids[0] = kids[0].with_kids([demand_of_owner(kids[0].kids[0])])
    return js.with_kids(kids)
