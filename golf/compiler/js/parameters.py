"""Naming parameters by their depth, so that equal callbacks become equal code."""

from functools import cache, lru_cache

from golf.compiler.js import tree
from golf.compiler.js.effects import bound_by
from golf.compiler.js.expressions import Assign
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js


def with_common_parameters(program: Js) -> Js:
    """Each top-level function has names of its own, since it shares expressions by itself."""
    return tree.block(
        *[
            _renamed(
                js,
                f"local{at}" if isinstance(js, Assign) and isinstance(js.value, Arrow) else "local",
            )
            for at, js in enumerate(tree.block(program).kids)
        ]
    )


@lru_cache(maxsize=4096)
def with_plain_parameters(js: Js) -> Js:
    """The same for all code that differs only in the names of its parameters."""
    return _renamed(js, "plain")


def _renamed(function: Js, stem: str) -> Js:
    @cache
    def height(js: Js) -> int:
        return max(map(height, js.kids), default=0) + isinstance(js, Arrow)

    def renamed(js: Js) -> Js:
        if not isinstance(js, Arrow):
            return js
        own = frozenset[Js]().union(*map(bound_by, js.params))
        ordered = [part for param in js.params for part in tree.walk(param) if part in own]
        names = {
            old: tree.variable(f"{stem}_{height(js)}_{at}")
            for at, old in enumerate(dict.fromkeys(ordered))
        }
        return tree.transform(js, lambda part: names.get(part, part))

    return tree.transform(function, renamed)
