"""One form for every chain of `map`, `filter` and their kin, and the shortest way to write it.

A chain is one loop over its first array. Each round takes some steps and makes some tests, and
then gives a member or none. A range is a loop over `[...Array(n)]` whose member is its index.
"""

from dataclasses import dataclass, replace

from golf.compiler.js import library, tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.effects import ACTS, CALLS, CHANGES, bound_by, effects
from golf.compiler.js.expressions import (
    Array,
    Call,
    Comma,
    FrozenVariable,
    Global,
    Index,
    Member,
    New,
    PrimitiveVariable,
    Spread,
    String,
    Ternary,
    Variable,
)
from golf.compiler.js.logic import as_test, unused
from golf.compiler.js.parameters import with_common_parameters
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.patterns import matched
from golf.compiler.js.scopes import declared_in, has_closure, name_of, set_by, variables_in
from golf.compiler.js.statements import Arrow, Statement
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram

NOTHING, ZERO, ONE = tree.array(), tree.number(0), tree.number(1)
NUMBER = PrimitiveVariable("number")
_KEPT, _SKIPPED = tree.variable("member_kept"), tree.variable("member_skipped")
_LONGEST_LISTED = 12


@dataclass(frozen=True)
class Loop:
    source: Js
    item: Js
    index: Js
    member: Js
    way: Js = _KEPT
    """The steps and tests of a round. It ends in `_KEPT` in one place, and else in `_SKIPPED`."""
    is_bare: bool = True
    """Whether it has no stage yet, and so is the very array that it was made from."""

    @property
    def skips(self) -> bool:
        return _SKIPPED in variables_in(self.way)

    @property
    def length(self) -> Js | None:
        """How many rounds it has, if it counts through a range."""
        return (matched("[...Array($count)]", self.source) or {}).get("count")

    @property
    def sets_item(self) -> bool:
        return self.item in effects(self.round(self.member)).writes

    def round(self, kept: Js, skipped: Js = ZERO) -> Js:
        """The code of one round, with these in the places where it gives a member and none."""
        return tree.with_results(self.way, lambda end: kept if end is _KEPT else skipped)

    def then(self, way: Js, member: Js) -> "Loop":
        return replace(self, way=self.round(way, _SKIPPED), member=member, is_bare=False)

    def beside(self, other: "Loop", js: Js) -> Js:
        """Code from its rounds, for the same rounds of another loop over the same source."""
        return tree.substituted(js, {self.item: other.item, self.index: other.index})

    def call(self, method: str, body: Js, *total: Js, gives_items: bool = False) -> Js:
        """The shortest `source.method(…=>body)`. `total` is the variable and start of `reduce`."""
        ways = [(self.source, [self.item, self.index], body)]
        if self.length and self.item not in effects(body).reads:
            ways = [] if gives_items and self.member is self.index else ways
            ways.append((fragment("[...Array($n).keys()]", n=self.length), [self.index], body))
            if (count := whole_number(self.length)) and count <= _LONGEST_LISTED:
                ways.append((tree.array(*map(tree.number, range(count))), [self.index], body))
        return tree.shortest(
            *[
                tree.method(source, method, tree.arrow([*total[:1], *params], made), *total[1:])
                for source, params, made in ways
            ]
        )

    @property
    def keeps_items(self) -> bool:
        """Whether its members are just some of the source's, so that `filter` can give them."""
        is_own = self.member is (self.index if self.length else self.item)
        return is_own and not self.sets_item

    def array(self) -> Js:
        if not self.skips:
            return self.call("map", self.round(self.member))
        one = self.member if library.is_primitive(self.member) else tree.array(self.member)
        ways = [self.call("flatMap", self.round(one, NOTHING))]
        if self.keeps_items:
            ways.append(self.call("filter", as_test(self.round(ONE)), gives_items=True))
        return tree.shortest(*ways)


def opened(program: WholeProgram, array: Js, base: Js | None = None) -> Loop:
    """Any array is a loop, if only over itself.

    With a `base`, it looks for a loop over that: also through variables, and no deeper.
    """
    value = program.value_of(array) if base else array
    if base and with_common_parameters(base) in map(with_common_parameters, (array, value)):
        return _over(program, base)
    match value:
        case Array([Spread(New(Global("Set"), [inner]))]):
            if (loop := opened(program, inner, base)).member is loop.index:
                return loop
        case Call(Member(source, "map" | "filter" | "flatMap" as method), [Arrow() as callback]):
            for before in (opened(program, source, base), _over(program, source)):
                if made := extended(program, before, method, callback):
                    return made
        case _ if (loop := _over(program, value)).length:
            return loop
    return _over(program, array)


def _over(program: WholeProgram, array: Js) -> Loop:
    item, index = program.fresh("item"), program.fresh("index", NUMBER)
    holes = matched("[...Array($count).keys()]", array)
    numbers = list(map(whole_number, array.kids)) if type(array) is Array else []
    if holes or (len(numbers) > 1 and numbers == list(range(len(numbers)))):
        count = holes["count"] if holes else tree.number(len(numbers))
        return Loop(fragment("[...Array($count)]", count=count), item, index, index)
    return Loop(array, item, index, item)


def extended(
    program: WholeProgram, loop: Loop, method: str, callback: Arrow, stops: bool = False
) -> Loop | None:
    """The loop with one more stage. If that `stops`, the earlier stages may miss rounds."""
    if isinstance(callback.body, Statement) or has_closure(callback.body):
        return None
    if not (loop.is_bare or _may_interleave(program, loop, callback, stops)):
        return None
    item, *place = callback.params or [tree.EMPTY]
    body, writes = callback.body, effects(callback.body).writes
    if len(place) > 1 or (place and (loop.skips or place[0] in writes or place[0].kids)):
        return None
    own = sorted(bound_by(item) | program.temporaries(callback), key=name_of)
    names = {old: program.fresh("value", old) for old in own} | dict.fromkeys(place, loop.index)
    if method == "filter" and (item in writes or not isinstance(item, Variable)):
        return None
    if loop.is_bare and loop.member is loop.item and isinstance(item, Variable):
        loop = replace(loop, item=names[item], member=names[item])
    elif isinstance(loop.member, Variable) and isinstance(item, Variable) and item not in writes:
        names[item] = loop.member
    else:
        given = tree.substituted(item, names)
        step = tree.assign(given, loop.member) if given.size else unused(loop.member)
        loop = loop.then(tree.comma(step, _KEPT), given)
    body = _with_items_reused(program, loop, tree.substituted(body, names))
    if method == "filter":
        return loop.then(tree.ternary(body, _KEPT, _SKIPPED), loop.member)
    found = _way_and_member(body) if method == "flatMap" else (_KEPT, body)
    return found and loop.then(*found)


def _may_interleave(program: WholeProgram, loop: Loop, user: Arrow, stops: bool) -> bool:
    """Whether the user may see each member as soon as that is made."""
    a, b = effects(Arrow((loop.item, loop.index), loop.round(loop.member))), effects(user)
    if (a.flags | b.flags) & CALLS or a.flags & b.flags & (ACTS | CHANGES):
        return False
    if a.may_alter(b) or b.may_alter(a) or set_by(user) & a.reads:
        return False
    is_safe = library.is_new_array(loop.source) or isinstance(loop.source, FrozenVariable)
    if b.flags & CHANGES and not is_safe:
        return False
    # Its own temporaries have new names by now.
    return not stops or not (a.writes & variables_in(program.js) or a.flags & (ACTS | CHANGES))


def _way_and_member(given: Js) -> tuple[Js, Js] | None:
    """For what the callback of `flatMap` gives, if that is never more than one member."""
    match given:
        case Array([member]) if not isinstance(member, Spread) and member.size:
            return _KEPT, member
        case Comma([*before, last]) if found := _way_and_member(last):
            return tree.comma(*before, found[0]), found[1]
        case Ternary(_, yes, no) if NOTHING in (yes, no):
            at = 2 if yes is NOTHING else 1
            found = _way_and_member(given.kids[at])
            return found and (given.with_kid(at, found[0]).with_kid(3 - at, _SKIPPED), found[1])
    return (_KEPT, given) if library.is_primitive(given) else None


def _with_items_reused(program: WholeProgram, loop: Loop, body: Js) -> Js:
    """A round need not look for its own member in an array that is made from the same source."""
    if replace(loop, member=body).sets_item:
        return body
    whole = (matched("[...$whole]", loop.source) or {}).get("whole", loop.source)
    found = {}
    if _stays(program, whole, loop.round(body)):
        found[tree.index(whole, loop.index)] = loop.item
    for js in tree.walk(body) if any(map(program.is_steady, effects(body).reads)) else ():
        if not isinstance(js, Index | Call):
            continue
        holes = matched("$array[$at]", js) or matched("$array.includes($member)", js)
        if not holes or program.value_of(holes["array"]) is holes["array"]:
            continue
        other = opened(program, holes["array"], loop.source)
        if other.source is not loop.source or other.sets_item:
            continue
        if holes.get("at") is loop.index and not other.skips:
            found[js] = other.beside(loop, other.round(other.member))
        # Equal members must pass or fail alike.
        is_by_value = other.keeps_items and (
            other.length or other.index not in variables_in(other.way)
        )
        if is_by_value and holes.get("member") is other.beside(loop, other.member):
            found[js] = other.beside(loop, fragment("!!$test", test=other.round(ONE)))
    return tree.substituted(body, found) if found else body


def _stays(program: WholeProgram, array: Js, body: Js) -> bool:
    if not isinstance(array, Variable):
        return isinstance(array, String)
    may_change = effects(body).flags & (CHANGES | CALLS) and not isinstance(array, FrozenVariable)
    is_set = array in program.volatile | effects(body).writes | declared_in(body)
    return not (may_change or is_set)
