"""Writing the pieces. They are strings by now, so a list of them can often be one string."""

from collections.abc import Callable
from itertools import repeat

from golf.compiler.direct.context import Context
from golf.compiler.direct.streams import is_new
from golf.compiler.js import tree
from golf.compiler.js.effects import effects, immediate_callback
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Binary,
    Call,
    Comma,
    Member,
    Spread,
    String,
    Template,
    Ternary,
    Variable,
)
from golf.compiler.js.library import is_string
from golf.compiler.js.statements import Arrow, Block, For, ForOf, If, Return
from golf.compiler.js.strings import joined
from golf.compiler.js.tree import Js

_WRITE, _TEXT = tree.raw("write"), tree.variable("page_text")


def written(ctx: Context, opening: str, pieces: Js) -> Js:
    """Statements that write the opening and the pieces.

    There is one call, since a script that throws after it would leave the page loading for ever.
    """
    if not ctx.spelling:
        return tree.EMPTY
    before, pieces = _unwrapped(ctx, pieces)
    ways = [_write(before, opening, pieces, None)]
    for name in dict.fromkeys(part for part in tree.walk(pieces) if isinstance(part, Variable)):
        if name in _results(pieces) and ctx.polishes:
            ways.append(_write(before, opening, pieces, name))
    return min(filter(None, ways), key=lambda way: way.size)


def _unwrapped(ctx: Context, js: Js) -> tuple[Js, Js]:
    """The statements of a function that is called on the spot, and its only result."""
    match js:
        case Comma([*before, last]):
            inner, result = _unwrapped(ctx, last)
            return tree.block(*before, inner), result
        case Call(Arrow(params, Block([*before, Return(result)])) as function, arguments) if (
            type(function) is Arrow
        ):
            if not any(isinstance(part, Return) for part in _own_statements(tree.block(*before))):
                ctx.frame.variables += [name for param in params for name in effects(param).reads]
                inner, result = _unwrapped(ctx, result)
                return tree.block(*map(tree.assign, params, arguments), *before, inner), result
    return tree.EMPTY, js


def _own_statements(js: Js) -> list[Js]:
    return [js, *[part for kid in js.kids if not kid.precedence for part in _own_statements(kid)]]


def _results(js: Js) -> list[Js]:
    """Whatever may come to be written as it is."""
    match js:
        case Comma() | Spread():
            return _results(js.kids[-1])
        case Ternary(_, yes, no):
            return [*_results(yes), *_results(no)]
        case Array(members):
            return [
                part
                for member in members
                if isinstance(member, Spread)
                for part in _results(member)
            ]
    return [js]


def _write(before: Js, opening: str, pieces: Js, gathered: Js | None) -> Js | None:
    """`gathered` is a list to turn into a string. None if it is used as more than that."""

    def as_string(js: Js, is_array: bool = True) -> Js:
        match js:
            case Comma([*earlier, last]):
                return tree.comma(*earlier, as_string(last, is_array))
            case Ternary(test, yes, no):
                return tree.ternary(test, as_string(yes, is_array), as_string(no, is_array))
            case Array(members):
                return joined(
                    [as_string(m.sequence, False) if isinstance(m, Spread) else m for m in members]
                )
        array = js if is_array or is_new(js) else tree.array(tree.spread(js))
        return _TEXT if js is gathered else tree.tagged(tree.member(array, "join"), "")

    is_in_closure = any(
        isinstance(kid, Arrow) and at != immediate_callback(part) and gathered in effects(kid).reads
        for part in tree.walk(tree.block(before, pieces))
        for at, kid in enumerate(part.kids)
    )

    def gathering(js: Js) -> Js:
        """For code whose value is not used."""
        match js:
            case Assign("=", name, value) if name is gathered and all(map(is_new, _tails(value))):
                return tree.assign(_TEXT, as_string(value))
            case Call(Member(Assign("=", name) as first, "push"), members) if name is gathered:
                return tree.comma(gathering(first), gathering(tree.method(name, "push", *members)))
            case Call(Member(name, "push"), members) if name is gathered:
                more = as_string(Array(members))
                # `+=` reads the string first, so what it adds must not add to it as well.
                may_add = _TEXT in effects(more).writes or (effects(more).calls and is_in_closure)
                return js if may_add else tree.assign(_TEXT, more, "+=")
        return js

    spread = tree.call(
        _WRITE,
        tree.string(opening),
        *(pieces.members if isinstance(pieces, Array) else [tree.spread(pieces)]),
    )
    text = _trimmed(as_string(pieces))
    ways = [
        tree.call(_WRITE, tree.string(opening), text),
        tree.call(_WRITE, joined([tree.string(opening), text])),
    ]
    if gathered is None:
        return tree.block(before, tree.shortest(spread, *ways))
    script = _where_unused(tree.block(before, tree.shortest(*ways)), gathering, is_used=False)
    return None if gathered in tree.walk(script) else script


def _where_unused(js: Js, rewrite: Callable[[Js], Js], is_used: bool) -> Js:
    """With every part rewritten whose value nothing reads."""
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
    js = js.with_kids(list(map(_where_unused, js.kids, repeat(rewrite), uses))) if count else js
    return js if is_used else rewrite(js)


def _trimmed(js: Js) -> Js:
    """Without the line ends that nothing follows."""
    match js:
        case String(text):
            return tree.string(text.rstrip("\n"))
        case Template([*texts, last], holes) if last:
            return joined([Template((*texts, last.rstrip("\n")), holes)])
        case Binary("+", left, right) if is_string(right):
            return joined([tree.binary("+", left, _trimmed(right))])
        case Comma([*before, last]):
            return tree.comma(*before, _trimmed(last))
        case Ternary(test, yes, no):
            return tree.ternary(test, _trimmed(yes), _trimmed(no))
    return js


def _tails(js: Js) -> list[Js]:
    if isinstance(js, Comma | Ternary):
        return [
            tail for kid in js.kids[-1 if isinstance(js, Comma) else 1 :] for tail in _tails(kid)
        ]
    return [js]
