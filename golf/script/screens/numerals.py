"""A list of numbers from the query, left as text: `a=w.map(n=>+n),a[i]-1` to `w[i]-1`.

The conversion moves to each use of the list, and from there to the members that are used. Most of
those need none. Each step holds for a list in which numbers and their numerals are mixed.
"""

from collections.abc import Iterator

from golf.compiler.js import library, tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Binary,
    Call,
    Comma,
    Index,
    Member,
    PrimitiveVariable,
    Spread,
    Tagged,
    Template,
    Ternary,
    Unary,
    Variable,
)
from golf.compiler.js.peepholes import with_peepholes
from golf.compiler.js.scopes import set_by
from golf.compiler.js.statements import Arrow, Block
from golf.compiler.js.tree import Js
from golf.script.screens.words import holds_one_value, printed_bare
from golf.script.work import may_decide_size

_NUMERAL = PrimitiveVariable("query_numeral")
_TO_NUMBER = Arrow((_NUMERAL,), Unary("+", _NUMERAL))
_READING = tree.variable("query_reading")
# For each method, the place of the member among its callback's parameters.
_MEMBER_PLACES = {
    **dict.fromkeys(["map", "flatMap", "filter", "some", "every", "findIndex"], 0),
    "reduce": 1,
}


def as_numbers(numerals: Js, mask: int | None = None) -> Js:
    return tree.method(numerals, "map", _masking(mask) if mask else _TO_NUMBER)


def _masking(mask: int) -> Js:
    return Arrow((_NUMERAL,), tree.binary("&", _NUMERAL, tree.number(mask)))


def with_masks_for_sizes(script: Js, mask: int) -> Js:
    """A list of small numbers is cut to the mask just where a member may be a count or a size."""
    changes: dict[Js, Js] = {}
    for js in tree.walk(script):
        match js:
            case Call(Member(numerals, "map"), [callback]) if callback is _masking(mask):
                if not _may_give_size(script, js):
                    changes[js] = as_numbers(numerals)
            case Call(_, [Template(("[", "]"))]) if library.callee(js) == "JSON.parse":
                if _may_give_size(script, js):
                    changes[js] = as_numbers(js, mask)
    return tree.substituted(script, changes) if changes else script


def _may_give_size(script: Js, reading: Js) -> bool:
    return may_decide_size(tree.substituted(script, {reading: _READING}), _READING)


def with_bare_numerals(script: Js, reads_past_ends: bool) -> Js:
    """If it `reads_past_ends`, the script may tell `undefined` from the NaN that `+` makes."""
    if _TO_NUMBER not in tree.walk(script):
        return script
    return tree.shortest(script, *_ways(script, reads_past_ends))


def _ways(script: Js, reads_past_ends: bool) -> Iterator[Js]:
    """Each has one more variable that holds numerals."""
    moving, passed = _Moving(reads_past_ends), set[Js]()
    while True:
        script = tree.transform(script, moving.outwards)
        yield with_peepholes(printed_bare(with_peepholes(script), moving.unconverted))
        if not (name := next((n for n in _holders(script) if n not in passed), None)):
            return
        passed.add(name)
        script = tree.substituted(script, {name: as_numbers(name)})


def _holders(script: Js) -> Iterator[Js]:
    """The variables that only ever hold one converted list, which nothing changes."""
    for js in tree.walk(script):
        match js:
            case Assign("=", Variable() as name, value) if _numerals(value):
                if holds_one_value(script, name):
                    yield name


def _numerals(js: Js) -> Js | None:
    """What it converts, if it is a conversion."""
    match js:
        case Call(Member(numerals, "map"), [callback]) if callback is _TO_NUMBER:
            return numerals
    return None


def _is_converted_spread(js: Js) -> bool:
    return isinstance(js, Spread) and _numerals(js.kids[0]) is not None


class _Moving:
    def __init__(self, reads_past_ends: bool) -> None:
        self._reads_past_ends = reads_past_ends
        self._members: set[Js] = set()

    def unconverted(self, js: Js) -> Js | None:
        """What prints the same, without a conversion."""
        is_member = isinstance(js, Unary) and js.op == "+" and js.kids[0] in self._members
        return js.kids[0] if is_member else _numerals(js)

    def outwards(self, js: Js) -> Js:
        """The node, with a conversion in one of its kids moved past it."""
        match js:
            case Block() | Comma():
                steps = [_numerals(step) or step for step in tree.steps_unused(js)]
                return js.with_kids([*steps, *js.kids[len(steps) :]])
            case Assign("=", target, value) if (name := _numerals(target)) and _numerals(value):
                return as_numbers(tree.assign(name, value.kids[0].kids[0]))
            case Binary("==" | "!=", text, other) if library.is_string(text):
                return js.with_kid(1, _numerals(other) or other)
            case Array(members) if any(map(_is_converted_spread, members)):
                if all(_is_converted_spread(each) or library.is_number(each) for each in members):
                    return as_numbers(js.with_kids(list(map(self._in_list, members))))
            case Ternary(test, yes, no) if (first := _numerals(yes)) and (second := _numerals(no)):
                return as_numbers(tree.ternary(test, first, second))
            case Member(owner, "length"):
                return js.with_kid(0, _numerals(owner) or owner)
            case Index(owner) if (numerals := _numerals(owner)) and not self._reads_past_ends:
                return self._number(js.with_kid(0, numerals))
            case Call(Member(owner, method)) | Tagged(Member(owner, method)):
                if numerals := _numerals(owner):
                    return self._called(js.with_kid(0, Member(numerals, method)), method) or js
        return js

    def _in_list(self, member: Js) -> Js:
        if isinstance(member, Spread):
            return member.with_kid(0, self._in_list(member.kids[0]))
        return self.unconverted(member) or member

    def _number(self, member: Js) -> Js:
        self._members.add(member)
        return Unary("+", member)

    def _called(self, call: Js, method: str) -> Js | None:
        """The call is made on numerals, and the result does what it did on their numbers."""
        numerals = call.kids[0].kids[0]
        match method, call.kids[1:]:
            case "join", _:
                return call
            case "at", _ if not self._reads_past_ends:
                return self._number(call)
            case ("slice" | "toReversed", _) | ("toSorted", []) | ("toSpliced", [_, _]):
                return as_numbers(call)
            case "reverse", _ if isinstance(numerals, Call):  # Each call here makes a new list.
                return as_numbers(call)
            case "with", [_, member] if library.is_number(member):
                return as_numbers(call)
            case "includes", [wanted] if effects(wanted).pure:
                relation = "==" if library.is_number(wanted) else "==="
                test = tree.binary(relation, wanted, Unary("+", _NUMERAL))
                if _NUMERAL not in effects(wanted).reads:
                    return tree.method(numerals, "some", Arrow((_NUMERAL,), test))
            case _, [Arrow() as callback, *start] if method in _MEMBER_PLACES:
                place = _MEMBER_PLACES[method]
                if len(start) == place and (made := self._converting(callback, place)):
                    call = call.with_kid(1, made)
                    return as_numbers(call) if method == "filter" else call
        return None

    def _converting(self, callback: Arrow, place: int) -> Js | None:
        """It converts its member at each use. None if it sets that, or takes the whole list."""
        params = callback.params
        if len(params) <= place:
            return callback
        member = params[place]
        is_set = any(member in set_by(js) for js in tree.walk(callback.body))
        if is_set or len(params) > place + 2 or not isinstance(member, Variable):
            return None
        # Its own name, since another callback may have this one for what is no numeral.
        numeral = PrimitiveVariable(f"{member.name}_numeral")
        body = tree.substituted(callback.body, {member: self._number(numeral)})
        return callback.with_body(body).with_kid(place, numeral)
