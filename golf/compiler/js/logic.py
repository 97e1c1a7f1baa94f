"""Shorter code for an expression whose value is only tested, or is not used at all."""

from collections.abc import Callable
from functools import lru_cache
from itertools import repeat

from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import (
    Array,
    Binary,
    Call,
    Comma,
    Empty,
    Member,
    Spread,
    Ternary,
    Unary,
    Variable,
)
from golf.compiler.js.library import is_boolean
from golf.compiler.js.statements import Arrow, Block, For, ForOf, If, Statement
from golf.compiler.js.tree import Js

_ZERO, _ONE = tree.number(0), tree.number(1)
_OPPOSITES = {"==": "!=", "!=": "==", "===": "!==", "!==": "==="}


def opposite(test: Js) -> Js:
    """Truthy where the test is not."""
    match test:
        case Unary("!", operand):
            return operand
        case Binary(op, left, right) if op in _OPPOSITES:
            return tree.binary(_OPPOSITES[op], left, right)
        case Binary("&&" | "||" as op, left, right):
            turned = tree.binary("||" if op == "&&" else "&&", opposite(left), opposite(right))
            return tree.shortest(turned, tree.unary("!", test))
        case Comma([*before, last]):
            return tree.comma(*before, opposite(last))
    return tree.unary("!", test)


@lru_cache(maxsize=20_000)
def as_test(js: Js) -> Js:
    """`a ? 1 : b` to `a || b`."""
    match js:
        case Comma([*before, last]):
            return tree.comma(*before, as_test(last))
        case Unary("!", Unary("!", inner)):
            return as_test(inner)
        case Unary("!", inner):
            return tree.shortest(tree.unary("!", as_test(inner)), opposite(as_test(inner)))
        case Binary("-", Variable() as left, right) if left is right:
            return _ZERO
        case Unary("+", inner) if is_boolean(inner):
            return as_test(inner)
        case Binary("&&" | "||" as op, left, right):
            neutral = _ONE if op == "&&" else _ZERO
            if neutral in (left, right):
                return as_test(left if right is neutral else right)
            return tree.binary(op, as_test(left), as_test(right))
        case Ternary(test, yes, no):
            test, yes, no = map(as_test, js.kids)
            ways = [tree.ternary(test, yes, no)]
            for holds, fixed, other in ((test, yes, no), (opposite(test), no, yes)):
                if fixed is _ONE:
                    ways.append(as_test(tree.binary("||", holds, other)))
                if fixed is _ZERO:
                    ways.append(as_test(tree.binary("&&", opposite(holds), other)))
            return tree.shortest(*ways)
    return js


def unused(js: Js) -> Js:
    """Only its effects, which may be none. It is taken not to throw."""
    if isinstance(js, Statement):
        return js
    if effects(js).pure:
        return tree.EMPTY
    match js:
        case Comma(parts):
            return tree.comma(*map(unused, parts))
        case Array(parts) if not any(isinstance(part, Spread) for part in parts):
            return tree.comma(*map(unused, parts))
        case Unary(_, operand):
            return unused(operand)
        case Binary("&&" | "||" as op, left, right):
            return _when(as_test(left), *[unused(right), tree.EMPTY][:: 1 if op == "&&" else -1])
        case Ternary(test, yes, no):
            return _when(as_test(test), unused(yes), unused(no))
        case Call(Member(_, "map") as method, [Arrow(params, body)]) if unused(body).size:
            return tree.call(method, Arrow(params, tree.shortest(body, unused(body))))
    return js


def _when(test: Js, yes: Js, no: Js) -> Js:
    if isinstance(yes, Empty) and isinstance(no, Empty):
        return unused(test)
    ways = [tree.ternary(test, *[_ZERO if isinstance(side, Empty) else side for side in (yes, no)])]
    for holds, side, other in ((test, yes, no), (opposite(test), no, yes)):
        if isinstance(other, Empty):
            ways += [tree.binary("&&", holds, side), tree.binary("||", opposite(holds), side)]
    return tree.shortest(*ways)


def where_unused(js: Js, rewrite: Callable[[Js], Js], is_used: bool) -> Js:
    """With every part rewritten whose value nothing reads, from the leaves up."""
    count = len(js.kids)
    match js:
        case Comma() | Block():
            uses = [False] * (count - 1) + [is_used and isinstance(js, Comma)]
        case Ternary() | If() | Binary("&&" | "||"):
            uses = [True] + [is_used and not isinstance(js, If)] * (count - 1)
        case For():
            uses = [False, True, False, False]
        case ForOf() | Arrow():
            uses = [True] * (count - 1) + [is_used and isinstance(js, Arrow)]
        case Call(Member(_, "map"), [Arrow()]):
            uses = [True, is_used]
        case _:
            uses = [True] * count
    js = js.with_kids(list(map(where_unused, js.kids, repeat(rewrite), uses))) if count else js
    return js if is_used else rewrite(js)
