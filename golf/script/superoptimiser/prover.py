"""Running scripts in QuickJS, to compare them with one that is right on every case of a game."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from golf.base.javascript import load_quickjs
from golf.compiler.js import tree
from golf.compiler.js.expressions import Literal, Variable
from golf.compiler.js.statements import Arrow, For, Statement
from golf.compiler.js.syntax import BINARY, BREAK, GAP, UNARY
from golf.compiler.js.tree import Js
from golf.script.superoptimiser.cursors import Cursor, die_of

# Each as JavaScript. None stands for values that are unknown, or too many.
Values = tuple[str, ...] | None
_MEMORY_BYTES, _STACK_BYTES = 256 << 20, 256 << 10
_HOLE = Literal("\x01\x02")
_BYTES_PER_STEP = 20
_LEVELS = {**BINARY, "sign": UNARY}


class OutOfMemory(Exception):
    """The pages of all the cases do not fit into the engine."""


def new_engine() -> Any:
    """Raises `NoEngine` where QuickJS is missing."""
    context = load_quickjs().Context()
    context.set_memory_limit(_MEMORY_BYTES)
    context.set_max_stack_size(_STACK_BYTES)
    for name in ("prover.js", "formulas.js"):
        context.eval(files(__package__).joinpath(name).read_text("utf-8"))
    return context.eval("ask")


class Prover:
    def __init__(self, engine: Any) -> None:
        self._function = engine
        self._names: dict[Js, str] = {}
        self._declared = 0
        self._code = cache(self._printed)
        self.work = 0
        """Counted by calls and rounds of loops, so it is the same on every machine."""

    def list_cases(self, script: Js, work: int) -> bool:
        """Follows its links from the start, with every fall of its dice, if the work allows."""
        return bool(self._ask("list", self._code(script), work))

    def noted(self, script: Js) -> Values:
        """The values that it gives to `note`, with any fall of its dice. None for too many."""
        return tuple(self._ask("noted", self._code(script)) or ()) or None

    def first_fit(self, cursor: Cursor, parts: Sequence[Js]) -> Js | None:
        """The first part that can stand at the cursor in a few cases. That is no proof."""
        if not parts:
            return None
        if cursor.is_value and not isinstance(cursor.js, Statement):
            before, after = self._code(cursor.script_with(_HOLE)).split(self._code(_HOLE))
            found = self._ask("firstFit", before + "(", list(map(self._code, parts)), ")" + after)
        else:
            found = self._ask(
                "firstFit", "", [self._code(cursor.script_with(p)) for p in parts], ""
            )
        return parts[found] if found >= 0 else None

    def proves(self, script: Js) -> bool:
        """Whether it writes what the first script does, in every case."""
        return bool(self._ask("proves", self._code(script)))

    def proves_from(self, script: Js, query: str, work: int) -> bool:
        """Likewise from a query that may be no case's, and from all that it leads to."""
        return bool(self._ask("provesFrom", self._code(script), query, work))

    def formulas(
        self, cursor: Cursor, terms: Sequence[Js], longest: int, is_deep: bool
    ) -> list[Js]:
        """Short formulas in the terms that give what the part gave in a few cases."""

        def built(formula: Any) -> Js:
            if isinstance(formula, int):
                return terms[formula]
            if isinstance(formula, str):
                return tree.raw(formula)
            if formula[0] == "[":
                return tree.index(_constant(formula[1]), built(formula[2]))
            op, *parts = formula[0], *map(built, formula[1:])
            return tree.binary(op, *parts) if len(parts) > 1 else tree.unary(op, *parts)

        listed = ",".join(f"()=>({self._code(term)})" for term in terms)
        watching = f"watched([{listed}],({self._code(cursor.js)}))"
        code = self._code(cursor.script_with(_HOLE)).replace(self._code(_HOLE), watching)
        sizes = [(term.size, term.precedence) for term in terms]
        found = self._ask("formulas", code, sizes, _LEVELS, cursor.is_test, longest, is_deep)
        return list(map(built, found))

    def _ask(self, *question: object) -> Any:
        if self._declared < len(self._names):
            self._declared = len(self._names)
            self._ask("declare", [*self._names.values()])
        try:
            answer, self.work = json.loads(self._function(json.dumps(question)))
        except load_quickjs().JSException as error:
            # With no memory left, the engine cannot even make the error, and throws null.
            if str(error).startswith(("InternalError: out of memory", "null")):
                raise OutOfMemory from error
            raise
        return answer

    def _printed(self, js: Js) -> str:
        """As in a page, but loops and functions burn fuel, and dice fall as they are told to."""
        if isinstance(js, Variable):
            return self._names.setdefault(js, f"v{len(self._names)}")
        if die := die_of(js):
            return f"(roll(+({self._code(die[0])}))+{die[1]})"
        if isinstance(js, For):
            js = For(js.start, js.test, self._ticking(js.update, js), js.body)
        elif isinstance(js, Arrow):
            js = js.with_body(self._ticking(js.body, js.body))
        pieces = (each for each in js.pieces(False) if each not in (GAP, BREAK))
        return "".join(each if isinstance(each, str) else self._part(*each) for each in pieces)

    def _ticking(self, js: Js, repeated: Js) -> Js:
        tick = Literal(f"(fuel-={1 + _own_size(repeated) // _BYTES_PER_STEP})<0&&stall()")
        return tree.sequence(js, [tick, js])

    def _part(self, js: Js, precedence: int) -> str:
        return ("({})" if js.precedence < precedence else " {} ").format(self._code(js))


def _constant(value: Any) -> Js:
    if isinstance(value, list):
        return tree.array(*map(_constant, value))
    return tree.string(value) if isinstance(value, str) else tree.number(int(value))


def _own_size(js: Js) -> int:
    """Without the functions inside it, which count their own steps."""
    inner = (kid.size - (0 if isinstance(kid, Arrow) else _own_size(kid)) for kid in js.kids)
    return js.size - sum(inner)
