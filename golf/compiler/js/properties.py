"""Long names of methods, kept in variables: `a.includes(x)` becomes `a[i](x)`.

This comes last, since no rewrite can tell what such a call does.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

from golf.compiler.js import tree
from golf.compiler.js.effects import When, evaluation
from golf.compiler.js.expressions import Global, Member
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js

# Their functions work without them.
_NAMESPACES = (Global("Math"), Global("JSON"))


def with_short_properties(program: Js) -> Js:
    times = Counter([program])
    for js in sorted(tree.walk(program), key=lambda js: -js.size):  # Parents before their kids.
        for kid in js.kids:
            times[kid] += times[js]
    members = [js for js in times if isinstance(js, Member)]
    for function in (js for js in members if js.owner in _NAMESPACES and times[js] > 1):
        name = tree.variable(f"function_{function.name}")
        program = _named(program, name, function, partial(_as_variable, function, name))
    for word in dict.fromkeys(js.name for js in members):
        if sum(times[js] for js in members if js.name == word) > 1:
            name = tree.variable(f"property_{word}")
            program = _named(program, name, tree.string(word), partial(_by_key, word, name))
    return program


def _as_variable(function: Js, name: Js, js: Js) -> Js:
    return name if js is function else js


def _by_key(word: str, name: Js, js: Js) -> Js:
    return tree.index(js.owner, name) if isinstance(js, Member) and js.name == word else js


def _named(program: Js, name: Js, value: Js, change: Callable[[Js], Js]) -> Js:
    """The program with the variable, if that is shorter."""
    changed = tree.transform(program, change)
    definition = tree.assign(name, value)
    ways = [program, tree.block(definition, changed), _at_first_use(changed, name, definition)]
    return min(filter(None, ways), key=lambda js: js.size)


def _at_first_use(js: Js, name: Js, definition: Js) -> Js | None:
    """None unless the first use is sure to be worked out before all others."""
    if js is name:
        return definition
    for at, when in evaluation(js):
        if name in tree.walk(kid := js.kids[at]):
            is_sure = when in (When.ONCE, When.PLACE) and not isinstance(js, Arrow)
            made = _at_first_use(kid, name, definition) if is_sure else None
            return made and js.with_kids([*js.kids[:at], made, *js.kids[at + 1 :]])
    return None
