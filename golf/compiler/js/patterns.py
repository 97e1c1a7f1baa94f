"""Rewrites that are written as two fragments: what to look for, and what to put in its place."""

from collections.abc import Callable
from typing import NamedTuple

from golf.compiler.js.expressions import Hole
from golf.compiler.js.parse import js as filled
from golf.compiler.js.parse import parsed
from golf.compiler.js.tree import Js


class Rule(NamedTuple):
    before: str
    """A hole that stands twice must hold the same code both times."""
    after: str
    holds: Callable[..., object] | None = None
    """The precondition. It takes the holes that it names."""

    def applied(self, js: Js) -> Js | None:
        holes = matched(self.before, js)
        if holes is None:
            return None
        if self.holds:
            code = self.holds.__code__
            if not self.holds(*[holes[name] for name in code.co_varnames[: code.co_argcount]]):
                return None
        return filled(self.after, **holes)


def matched(pattern: str, js: Js) -> dict[str, Js] | None:
    """What each `$name` of the pattern stands for."""
    holes: dict[str, Js] = {}

    def fits(wanted: Js, found: Js) -> bool:
        if isinstance(wanted, Hole):
            return holes.setdefault(wanted.name, found) is found
        is_alike = wanted.label == found.label and len(wanted.kids) == len(found.kids)
        return is_alike and all(map(fits, wanted.kids, found.kids))

    return holes if fits(parsed(pattern), js) else None
