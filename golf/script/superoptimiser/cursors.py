"""The places in a script that may be changed, and the parts that must stay as they are.

Cases show only what a script does at real queries. What guards against mangled ones would look
useless in all of them, so it is told by its form, and kept.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from golf.compiler.js import library, tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.effects import ACTS, When, bound_by, effects, evaluation
from golf.compiler.js.expressions import (
    Assign,
    Binary,
    Call,
    Empty,
    Global,
    Index,
    Literal,
    Member,
    Recur,
    Spread,
    Tagged,
    Template,
    Ternary,
    Unary,
    Update,
)
from golf.compiler.js.node import remembered
from golf.compiler.js.patterns import matched
from golf.compiler.js.scopes import Names, set_by, surely_set, union
from golf.compiler.js.statements import Arrow, Block, For, Generator, If
from golf.compiler.js.syntax import STATEMENT
from golf.compiler.js.tree import Js
from golf.script.work import deciding_sizes

_ADDRESS = Global("URL"), Global("location")
_RANDOM = tree.member(Global("Math"), "random")
_ROLLS = {
    "Math.random() * $sides | 0": 0,
    "-~(Math.random() * $sides)": 1,
    "Math.random() * $sides + $start | 0": 0,
}
_TRUTH, _TEXT = "!{}", "''+{}"
_RUN_BY_THE_PROVER = library.CONSTANTS | {"write", "close", "bgColor", "URL", "location"}
# These could turn a query into markup, and a script's defence against that has no set form.
_DECODERS = {"unescape", "fromCodePoint"}
# A count from the query could fill the memory, and engines differ over a faulty order.
_FIXED_ARGUMENTS = ("Array", ".repeat", ".padEnd", ".padStart", ".sort", ".toSorted")


class Cursor(NamedTuple):
    """One part of a script, with the way back to the whole."""

    js: Js
    parent: "Cursor | None"
    at: int
    """Its place among the parent's kids."""
    scope: tuple[Js, ...]
    """The parameters of the functions around it."""
    is_value: bool
    """Whether any expression could stand there."""

    def script_with(self, new: Js) -> Js:
        if not self.parent:
            return tree.block(new)
        made = self.parent.js.with_kid(self.at, new)
        return self.parent.script_with(tree.block(*made.kids) if isinstance(made, Block) else made)

    @property
    def path(self) -> tuple[int, ...]:
        return (*self.parent.path, self.at) if self.parent else ()

    @property
    def precedence(self) -> int:
        """What it needs there to go without parentheses."""
        pieces = self.parent.js.pieces(False) if self.parent else ()
        levels = [piece[1] for piece in pieces if not isinstance(piece, str)]
        return levels[self.at] if self.at < len(levels) else STATEMENT

    @property
    def is_test(self) -> bool:
        """Whether it seems that only its truth matters."""
        match self.parent and self.parent.js:
            case Ternary() | If() | Unary("!") | Binary("&&") if self.at == 0:
                return True
            case Binary("&&" | "||" | "|" | "&") | Ternary() if self.parent:
                return self.parent.is_test
            case Arrow() if self.parent and (call := self.parent.parent):
                return isinstance(call.js, Call) and library.callee(call.js) in library.TAKE_TESTS
        return False

    @property
    def sense(self) -> str:
        """All that is surely taken from its value, as JavaScript around a gap."""
        parent, at = self.parent, self.at
        match parent and parent.js:
            case Ternary() | If() | Unary("!") if at == 0:
                return _TRUTH
            case Ternary() | Binary("&&" | "||") if parent:
                return parent.sense if at or parent.sense == _TRUTH else "{}"
            case Arrow() if parent and parent.at == 1 and (call := parent.parent):
                is_test = (
                    isinstance(call.js, Call) and library.callee(call.js) in library.TAKE_TESTS
                )
                return _TRUTH if is_test else "{}"
            case Unary("~") | Binary("&" | "|" | "^" | "<<" | ">>"):
                return "{}|0"
            case Unary("-" | "+") | Binary("-" | "*" | "/" | "%"):
                return "+{}"
            case Binary("+") as js if library.is_string(js.kids[1 - at]):
                return _TEXT
            case Template() | Index() | Call(Global("write")) as js if at or type(js) is Template:
                return _TEXT
        return "{}"

    @property
    def ready(self) -> frozenset[Js]:
        """The variables that surely have a value there."""
        if not self.parent:
            return frozenset()
        js = self.parent.js
        before = takewhile(lambda place: place[0] != self.at, evaluation(js))
        surely = (surely_set(js.kids[at]) for at, when in before if when.is_sure)
        return self.parent.ready.union(self.scope, *surely)


def die_of(js: Js) -> tuple[Js, int] | None:
    """The number of its sides and the lowest of them, if it is a plain die."""
    for form, lowest in _ROLLS.items() if effects(js).flags & ACTS else ():
        if (holes := matched(form, js)) and effects(holes["sides"]).pure:
            start = whole_number(holes.get("start", tree.number(lowest)))
            if start is not None and start >= 0:
                return holes["sides"], start
    return None


def can_be_proved(js: Js) -> bool:
    """Whether all that it does is to write a page, from the query and some plain dice."""
    if _hears_keys(js):
        return not effects(js).reads
    if isinstance(js, Global | Member) and (js.name in _DECODERS or js is _RANDOM):
        return False
    if isinstance(js, Global):
        return js.name in _RUN_BY_THE_PROVER
    if die := die_of(js):
        return can_be_proved(die[0])
    return not isinstance(js, Generator) and all(map(can_be_proved, js.kids))


class Editable:
    """Finds the cursors of a script at which edits are allowed."""

    def __init__(self, script: Js) -> None:
        """What must stay is taken from this first script."""
        loops = [js for js in tree.walk(script) if isinstance(js, For)]
        stepped = {js.target for js in tree.walk(script) if isinstance(js, Assign | Update)}
        self._counters = stepped & {name for js in loops for name in effects(js.test).reads}
        calls = [js for js in tree.walk(script) if isinstance(js, Call)]
        sized = [js.arguments for js in calls if library.callee(js) in _FIXED_ARGUMENTS]
        self._sizes = {name for given in sized for js in given for name in effects(js).reads}
        self._guards = self._guards_in(script)
        words = union(set_by(js) for js in tree.walk(script) if any(map(_reads_address, js.kids)))
        self._harmless = words - _deciding_unmasked(script)

    def of(self, script: Js) -> list[Cursor]:
        """Parents before their kids."""
        return list(self._from(Cursor(script, None, 0, (), False)))

    def visible_at(self, cursor: Cursor, script: Js) -> list[Js]:
        return [*cursor.scope, *_globals(script)]

    def keeps_guards(self, script: Js) -> bool:
        is_harmless = self._harmless.isdisjoint(_deciding_unmasked(script))
        return is_harmless and self._guards_in(script) == self._guards

    def _from(self, cursor: Cursor) -> Iterator[Cursor]:
        js = cursor.js
        if self._is_guard(js) or die_of(js) or _reads_address(js):
            return
        yield cursor
        params = js.params if isinstance(js, Arrow) else ()
        bound = (name for each in params for name in tree.walk(each) if name in bound_by(each))
        scope = (*cursor.scope, *bound)
        for at, when in _open_places(js):
            kid = js.kids[at]
            is_callee = at == 0 and isinstance(js, Call | Tagged)
            is_value = not (when is When.PLACE or is_callee or isinstance(kid, Spread | Empty))
            yield from self._from(Cursor(kid, cursor, at, scope, is_value))

    def _is_guard(self, js: Js) -> bool:
        match js:
            case _ if _hears_keys(js):
                return True
            case Assign("=", name, Binary("&")) if name in self._sizes:
                return True
            case Assign(target=target) | Update(target=target):
                return not bound_by(target).isdisjoint(self._counters)
            case Call(Member(_, "replace"), [Literal(), with_what]):
                return not isinstance(with_what, Arrow)
        return False

    def _guards_in(self, script: Js) -> set[Js]:
        tests = [js.test for js in tree.walk(script) if isinstance(js, For)]
        return {*tests, *filter(self._is_guard, tree.walk(script))}


@remembered
def _globals(script: Js) -> list[Js]:
    return [js for js in tree.walk(script) if js in effects(script).reads]


def _deciding_unmasked(script: Js) -> Names:
    """The variables that may become a count or a size without passing a mask."""
    masks = (js for js in tree.walk(script) if isinstance(js, Binary) and js.op == "&")
    bounded: dict[Js, Js] = {js: js.right for js in masks if isinstance(js.right, Literal)}
    return deciding_sizes(tree.substituted(script, bounded))


def _hears_keys(js: Js) -> bool:
    return isinstance(js, Assign) and js.target is tree.member(Global("self"), "onkeydown")


def _reads_address(js: Js) -> bool:
    """Only as a whole does it leave out where the page lies."""
    return js in _ADDRESS or (
        isinstance(js, Member | Tagged | Index) and _reads_address(js.kids[0])
    )


def _open_places(js: Js) -> Sequence[tuple[int, When]]:
    places = evaluation(js)
    match js:
        case For():
            return [(at, when) for at, when in places if at != 1]
        case Recur():
            return [(at, when) for at, when in places if at]
        case Binary("**"):  # Engines round powers differently, but for small squares.
            return places[:1] if js.right is tree.number(2) else []
        case Call() if library.callee(js) in _FIXED_ARGUMENTS:
            return places[:1]
    return places
