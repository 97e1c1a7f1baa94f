"""All the values that the variables of a finished script may hold, where those are few."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from golf.compiler.js import library, tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.effects import CHANGES, effects
from golf.compiler.js.expressions import (
    Assign,
    Binary,
    Call,
    Comma,
    Global,
    Index,
    Member,
    Ternary,
    Variable,
)
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.scopes import declared_in, set_by
from golf.compiler.js.statements import Arrow, For
from golf.compiler.js.tree import Js
from golf.script.superoptimiser.cursors import Cursor, die_of
from golf.script.superoptimiser.prover import Prover, Values
from golf.script.superoptimiser.regions import Region
from golf.script.work import OVER_MEMBERS

# What the compiler knows of the variables that the query sets. For `turn` it is an array of all
# its values, and for `...board` an array of the board's length, with every member that it may have.
Facts = Mapping[Js, Js]
_WIDEST_MASK = 63


class Holdings:
    """A variable may hold whatever is given to it anywhere in the script."""

    def __init__(self, engine: Any, script: Js, facts: Facts) -> None:
        self._engine, self._script = engine, script
        parameters = declared_in(script)
        self._facts = {js: row for js, row in facts.items() if not effects(js).reads & parameters}
        self._known: dict[Js, Values] = {}
        self._setters: dict[Js, list[tuple[Js, Js]]] = defaultdict(list)
        self._loops = [js for js in tree.walk(script) if isinstance(js, For)]
        for parent in tree.walk(script):
            for js in parent.kids:
                for name in set_by(js):
                    self._setters[name].append((parent, js))

    def of_input(self, js: Js) -> Values:
        if js not in self._known:
            self._known[js] = None  # Nothing is known of what depends on itself.
            self._known[js] = self._of_input(js)
        return self._known[js]

    def _of_input(self, js: Js) -> Values:
        match js:
            case Variable() if js in self._facts:
                return self._of_members(self._facts[js], 0)
            case Variable():
                ways = (self._given(js, *setter) for setter in self._setters[js])
                return self._counted(js) or _union(ways)
            case Index(row) if tree.spread(row) in self._facts:
                return _union([self._of_members(self._constant(row), 0), ("undefined",)])
            case Call(Member(row, "indexOf" | "findIndex")) if tree.spread(row) in self._facts:
                return _union([self._of_members(self._constant(row), 1), ("-1",)])
            case Assign("=", _, value):
                return self._of_any(value)
            case Ternary() | Comma():
                return _union(map(self._of_any, tree.results(js)))
            case Binary("&", _, right) if 0 < (mask := whole_number(right) or 0) <= _WIDEST_MASK:
                return tuple(str(n) for n in range(mask + 1) if n & mask == n)
        if (die := die_of(js)) and (sides := whole_number(die[0])):
            return tuple(str(die[1] + side) for side in range(sides))
        return ("false", "true") if library.is_boolean(js) else None

    def _of_any(self, js: Js) -> Values:
        whole = Region(self._engine, Cursor(js, None, 0, (), True), self.of_input)
        return whole.results() or self.of_input(js)

    def _given(self, name: Js, parent: Js, setter: Js) -> Values:
        match parent, setter:
            case _, Assign(target=target) if target is name:
                return self.of_input(setter)
            case Call(Member(row, method), [first, *_]), Arrow(params) if first is setter:
                if f".{method}" in OVER_MEMBERS and name in params[:2]:
                    return self._of_members(self._constant(row), params.index(name))
        return None

    def _constant(self, row: Js) -> Js:
        """What a variable holds, if that is always the same array."""
        name = row.target if isinstance(row, Assign) else row
        match self._setters[name]:
            case [(_, Assign("=", target, value))] if target is name:
                row = name if effects(self._script).flags & CHANGES else value
        return self._facts.get(tree.spread(name), row)

    def _of_members(self, row: Js, place: int) -> Values:
        """Its items for 0, and its indexes for 1."""
        noting = f"Array.from($row, (...given) => note(given[{place}]))"
        return self._noted(fragment(noting, row=row)) if not effects(row).reads else None

    def _counted(self, name: Js) -> Values:
        """For a variable that only the head of one loop sets."""
        for loop in self._loops:
            if effects(loop.test).reads == {name}:
                start, step = (_setting(name, js) for js in (loop.start, loop.update))
                rest = tree.substituted(self._script, {loop: loop.body})
                if name not in effects(rest).writes and effects(step).reads <= {name}:
                    note = fragment("note($name)", name=name)
                    head = For(tree.comma(start, note), loop.test, tree.comma(step, note), note)
                    return self._noted(tree.block(head, note))
        return None

    def _noted(self, js: Js) -> Values:
        """None if it looks at the page, or at a variable that it does not set."""
        names = {each.name for each in tree.walk(js) if isinstance(each, Global)}
        is_closed = names <= library.CONSTANTS - {"Math"} | {"note"}
        return Prover(self._engine).noted(js) if is_closed else None


def _setting(name: Js, steps: Js) -> Js:
    parts = steps.parts if isinstance(steps, Comma) else [steps]
    return tree.comma(*[js for js in parts if name in effects(js).writes])


def _union(ways: Iterable[Values]) -> Values:
    listed = list(ways)
    values = tuple(dict.fromkeys(each for way in listed for each in way or ()))
    return values if values and all(listed) else None
