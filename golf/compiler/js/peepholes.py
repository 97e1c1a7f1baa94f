"""Peephole rewrites of one expression: the table in `rules.py`, and those that have no fixed shape.

Each gives an equivalent expression, or None.
"""

import operator
from collections.abc import Callable

from golf.compiler.js import library, tree
from golf.compiler.js.demands import meet_demands
from golf.compiler.js.effects import When, effects, evaluation
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Binary,
    Call,
    Comma,
    Copy,
    Empty,
    Index,
    Literal,
    Member,
    Spread,
    String,
    Template,
    Update,
    Variable,
)
from golf.compiler.js.logic import as_branch_test, test_place
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.patterns import matched
from golf.compiler.js.rules import Use, rewrites
from golf.compiler.js.statements import Arrow, Block, Statement
from golf.compiler.js.strings import is_digits, joined

_FOLDED = {"+": operator.add, "-": operator.sub, "*": operator.mul, "%": operator.mod}


def open_spreads(js: Js) -> Js | None:
    """`[a,...[b]]` to `[a,b]`, and `[...x.map(f)]` to `x.map(f)`."""
    match js:
        case Array([Spread(made)]) if library.is_new_array(made) and tree.EMPTY not in made.kids:
            return made
        case Array() | Call() if not isinstance(js, Copy):
            return js.with_kids([part for kid in js.kids for part in _spread_out(kid)])
    return None


def _spread_out(js: Js) -> tuple[Js, ...]:
    match js:
        case Spread(Array(members)) if tree.EMPTY not in members:
            return members
    return (js,)


def fold_constants(js: Js) -> Js | None:
    """`4%3` to `1`, `[a,b][1]` to `b`, and `['a','b'][i]` to `'ab'[i]`."""
    match js:
        case Binary(op, Literal(a), Literal(b)) if op in _FOLDED and is_digits(a) and is_digits(b):
            if int(b) and abs(result := _FOLDED[op](int(a), int(b))) < 2**31:
                return tree.number(result)
        case Index(Array([Spread(String(text) as letters)]), key) if text.isascii():
            return tree.index(letters, key)
        case Index(Array(members), key) if members and all(map(_is_letter, members)):
            return tree.index(tree.string("".join(str(each.label[1]) for each in members)), key)
        case Index(Array(rows), key) if rows and all(matched("[...$text]", row) for row in rows):
            texts = [row.kids[0].kids[0] for row in rows]
            if all(isinstance(text, String) for text in texts):
                return tree.array(tree.spread(tree.index(tree.array(*texts), key)))
        case Index(Array(members), Literal(place)) if place.isdigit() and int(place) < len(members):
            if effects(js).pure and not any(isinstance(each, Spread | Empty) for each in members):
                return members[int(place)]
    return None


def _is_letter(js: Js) -> bool:
    return isinstance(js, String) and len(js.text) == 1 and js.text <= "\uffff"


def apply_rules(js: Js) -> Js:
    while made := next((new for new in rewrites(js, Use.VALUE) if new.size <= js.size), None):
        js = made
    return js


def join_steps(js: Js) -> Js | None:
    """Two neighbours in a sequence as one: `a[i]=x,f(a[i])` to `f(a[i]=x)`, or by a rule."""
    if not isinstance(js, Comma | Block):
        return None
    steps = list(js.kids)
    for at in reversed(range(len(steps) - 1)):
        gives_value = isinstance(js, Comma) and at + 2 == len(steps)
        if both := _as_one_step(steps[at], steps[at + 1], gives_value):
            steps[at : at + 2] = [both]
    return tree.sequence(js, steps)


@remembered
def _as_one_step(first: Js, second: Js, gives_value: bool) -> Js | None:
    match first:
        case Assign(_, Index(Variable(), Variable() | Literal()) as place, value):
            found = effects(value)
            moves_place = found.calls or not found.writes.isdisjoint(effects(place).reads)
            return None if moves_place else _at_first_look(second, place, first)
        case Assign() | Call() if not isinstance(second, Statement):
            pair = Comma((first, second))
            uses = [Use.VALUE] if gives_value else [Use.VALUE, Use.EFFECT]
            return next((made for use in uses for made in rewrites(pair, use)), None)
    return None


def _at_first_look(js: Js, place: Js, store: Js) -> Js | None:
    """None unless all that is worked out before the place is read is blind to the store."""
    if js is place:
        return store
    if isinstance(js, Update) or (tree.is_update(js) and not _is_blind(js.kids[0], store)):
        return None
    for at, when in evaluation(js):
        if when is not When.ONCE:
            return None
        if not _is_blind(js.kids[at], store):
            made = _at_first_look(js.kids[at], place, store)
            return made and js.with_kid(at, made)
    return None


def _is_blind(js: Js, store: Js) -> bool:
    return effects(js).pure and not effects(store).may_alter(effects(js))


def join_strings(js: Js) -> Js | None:
    """`` `a${'b'+c}` `` to `'ab'+c`."""
    return joined([js]) if isinstance(js, Template | Binary) and library.is_string(js) else None


def join_tests(js: Js) -> Js | None:
    """`a<b&&a>c?d:e` to `a<b&a>c?d:e`."""
    at = test_place(js)
    return None if at is None else js.with_kid(at, as_branch_test(js.kids[at]))


def lift_commas(js: Js) -> Js | None:
    """`f((a,b))` to `a,f(b)`, where nothing that could matter runs before `a`."""
    if isinstance(js, Assign | Update) and isinstance(js.target, Comma):  # From `(a,b)[0]=c`.
        return tree.with_last(js.target, lambda place: js.with_kid(0, place))
    if isinstance(js, Statement | Comma | Arrow | Member | Spread) or tree.is_update(js):
        return None
    found = _first_comma(js)
    return found and tree.comma(*found)


def _first_comma(js: Js) -> tuple[Js, Js] | None:
    """The steps that can be lifted out, and the expression without them."""
    for at, when in evaluation(js):
        kid = js.kids[at]
        if not when.is_sure:
            return None
        if isinstance(kid, Comma):
            return tree.comma(*kid.parts[:-1]), js.with_kid(at, kid.parts[-1])
        if isinstance(kid, Member | Spread) and (found := _first_comma(kid)):
            return found[0], js.with_kid(at, found[1])
        if effects(kid).reads or not (effects(kid).pure or kid is tree.raw("write")):
            return None
    return None


PEEPHOLES: tuple[Callable[[Js], Js | None], ...] = (
    open_spreads,
    fold_constants,
    meet_demands,
    apply_rules,
    join_steps,
    join_strings,
    join_tests,
    lift_commas,
)


@remembered
def with_peepholes(js: Js) -> Js:
    """From the leaves up. A rewrite that saves nothing is made too: it may let another fit."""
    kids = list(map(with_peepholes, js.kids))
    js = tree.sequence(js, kids) if isinstance(js, Comma | Block) else js.with_kids(kids)
    for rewrite in PEEPHOLES if js.kids else ():
        if (new := rewrite(js)) and new.size <= js.size:
            js = new
    return js
