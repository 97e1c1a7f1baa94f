"""Whether a number in a mangled query could make a script run long, or fill the memory."""

from collections.abc import Iterator

from golf.compiler.js import library, tree
from golf.compiler.js.effects import CHANGES, effects
from golf.compiler.js.expressions import Assign, Call, Index, KnownCall, Recur, Yield
from golf.compiler.js.node import remembered
from golf.compiler.js.patterns import matched
from golf.compiler.js.scopes import Names, set_by, union, variables_in
from golf.compiler.js.statements import Arrow, For, ForOf
from golf.compiler.js.tree import Js

_TAKE_SIZES = ("Array", ".repeat", ".padEnd", ".padStart")
OVER_MEMBERS = (".map", ".flatMap", ".filter", ".find", ".findIndex", ".some", ".every")
# The most rounds of a `while` loop.
_GUARD = tree.raw("1e8")


def may_decide_work(steps: Js, word: Js) -> bool:
    """It gives up on scripts that recur, have open loops, or may lengthen a loop."""
    nodes = tree.walk(steps)
    named = [js for js in nodes if isinstance(js, Assign) and isinstance(js.value, Arrow)]
    may_recur = any(a.target in effects(b.value).reads for a in named for b in named)
    may_grow = effects(steps).flags & CHANGES and any(isinstance(js, For | ForOf) for js in nodes)
    if may_recur or may_grow or any(map(_may_run_on, nodes)):
        return True
    return may_decide_size(steps, word)


def may_decide_size(steps: Js, word: Js) -> bool:
    return word in deciding_sizes(steps)


@remembered
def deciding_sizes(steps: Js) -> Names:
    """Follows each count and size back through the variables that it is made from.

    It is all of them where one might get there through a changed object or an unknown call.
    """
    nodes = tree.walk(steps)
    deciding = union(_values_read(size) for js in nodes for size in _sizes(js))
    if deciding and effects(steps).flags & CHANGES:
        return variables_in(steps)
    while True:
        given = [each for js in nodes if set_by(js) & deciding for each in _given(js, nodes)]
        if None in given:
            return variables_in(steps)
        if not (more := union(map(_values_read, filter(None, given))) - deciding):
            return deciding
        deciding |= more


def _values_read(js: Js) -> Names:
    """No list is longer than the query, unless a size has made it so."""
    lengths = (each for each in tree.walk(js) if matched("$list.length", each))
    return effects(tree.substituted(js, dict.fromkeys(lengths, _GUARD))).reads


def _given(setter: Js, nodes: list[Js]) -> Iterator[Js | None]:
    """The code from which it takes the values of its variables, or None where that is unknown."""
    if not isinstance(setter, Arrow):
        yield setter
        return
    namings = [js for js in nodes if isinstance(js, Assign) and js.value is setter]
    ways = {setter, *namings, *[js.target for js in namings]}
    for user in nodes:
        for at, kid in enumerate(user.kids):
            if kid not in ways or user in namings or at < len(tree.steps_unused(user)):
                continue
            if not at and isinstance(user, Call | KnownCall):
                yield tree.array(setter, *user.kids[1:])
            elif isinstance(user, Call) and library.callee(user) in OVER_MEMBERS:
                yield user.function
            else:
                yield user if isinstance(user, Call) and library.callee(user) == ".reduce" else None


def _sizes(js: Js) -> tuple[Js, ...]:
    if isinstance(js, Call) and library.callee(js) in _TAKE_SIZES:
        return js.arguments[:1]
    if isinstance(js, Assign) and isinstance(js.target, Index):  # It makes the array that long.
        return (js.target.key,)
    return (js.test,) if isinstance(js, For) and _GUARD not in tree.walk(js.test) else ()


def _may_run_on(js: Js) -> bool:
    return isinstance(js, Recur | Yield) or library.is_big(js) or js is _GUARD
