"""Where less than the whole value matters, shorter code will do: `a-+b` becomes `a-b`.

Each demand takes an expression, and gives one that is the same as far as its user can tell.
"""

from collections.abc import Callable
from functools import lru_cache

from golf.compiler.js import library, tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import (
    Array,
    Binary,
    Call,
    Comma,
    Copy,
    Global,
    Literal,
    Member,
    New,
    Spread,
    String,
    Tagged,
    Template,
    Ternary,
    Unary,
    Variable,
)
from golf.compiler.js.logic import as_test
from golf.compiler.js.statements import Arrow, For, If, Statement
from golf.compiler.js.strings import is_digits
from golf.compiler.js.tree import Js

Demand = Callable[[Js], Js]
_ARITHMETIC = ("-", "*", "/", "%", "**")
_COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")
_TAKE_NUMBERS = (".at", ".slice", ".repeat", "Math.abs", "Math.min", "Math.max")
_TAKE_TESTS = (".some", ".every", ".filter", ".find", ".findIndex")


def _through_branches(demand: Demand) -> Demand:
    @lru_cache(maxsize=10_000)
    def met(js: Js) -> Js:
        match js:
            case Comma([*before, last]):
                return tree.comma(*before, met(last))
            case Ternary(test, yes, no):
                return tree.ternary(test, met(yes), met(no))
        return demand(js)

    return met


@_through_branches
def as_number(js: Js) -> Js:
    """For a user that turns it into a number."""
    return js.operand if isinstance(js, Unary) and js.op == "+" else js


@_through_branches
def as_bits(js: Js) -> Js:
    """For a user that cuts it to 32 bits."""
    match js:
        case Binary("|", whole, Literal("0")) | Unary("~", Unary("~", whole)):
            return as_number(whole)
    return as_number(js)


@_through_branches
def as_printed(js: Js) -> Js:
    """For a user that turns it into a string at once."""
    match js:
        case Binary("+", part, String("")) | Binary("+", String(""), part):
            return as_printed(part)
        case String(text) if is_digits(text):
            return tree.raw(text)
    return as_data(js)


@_through_branches
def as_data(js: Js) -> Js:
    """For a user that looks at all that an array holds at once, and keeps no hold on any of it."""
    match js:
        case Copy():
            return as_data(js.original)
        case Array(members) if effects(js).pure:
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
    return (member,)


def demands(js: Js) -> dict[int, Demand]:
    """What the node asks of its kids, by their places."""
    match js:
        case Ternary() | If() | Unary("!"):
            return {0: as_test}
        case For(_, test) if test is not tree.EMPTY:
            return {1: as_test}
        case Unary("~"):
            return {0: as_bits}
        case Binary("&" | "|" | "^" | "<<" | ">>" | ">>>"):
            return {0: as_bits, 1: as_bits}
        case Unary("-" | "+"):
            return {0: as_number}
        case Binary(op) if op in _ARITHMETIC:
            return {0: as_number, 1: as_number}
        case Binary(op, left, right) if op in _COMPARISONS:
            # One side must stay a number, or two strings would be compared as text.
            sides = [at for at, other in enumerate((right, left)) if library.is_number(other)]
            return next(
                ({at: as_number} for at in sides if as_number(js.kids[at]) is not js.kids[at]), {}
            )
        case Binary("+", left, right) if library.is_string(left):
            return {1: as_printed}
        case Binary("+", _, right) if library.is_string(right) and effects(right).pure:
            return {0: as_printed}
        case Template():
            return dict.fromkeys(range(len(js.kids)), as_printed)
        case Spread() | Member(_, "length"):
            return {0: as_read}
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
    return {1: _as_tester} if name in _TAKE_TESTS and places else {}


def _as_tester(callback: Js) -> Js:
    if not isinstance(callback, Arrow) or isinstance(callback.body, Statement):
        return callback
    return callback.with_kids([*callback.params, as_test(callback.body)])


def owner_demand(js: Js) -> Demand | None:
    """What a call of a method asks of the array that it is called on."""
    if not (isinstance(js, Call | Tagged) and isinstance(js.function, Member)):
        return None
    name = library.callee(js)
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
    kids = list(js.kids)
    for at, demand in demands(js).items():
        kids[at] = demand(kids[at])
    if demand_of_owner := owner_demand(js):
        kids[0] = kids[0].with_kids([demand_of_owner(kids[0].kids[0])])
    match js:
        case Ternary(_, yes, no) if isinstance(kids[0], Unary) and kids[0].op == "!":
            return tree.ternary(kids[0].operand, no, yes)
        case New(Global("Set"), [Array() as source]):
            kids[1] = as_members(source)  # The first of equal members keeps its place.
    return js.with_kids(kids)
