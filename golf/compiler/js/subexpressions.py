"""Eliminating common subexpressions: `f(a+b,a+b)` becomes `f(v=a+b,v)`.

Sound because only expressions without effects are shared, and a variable stands for one only
where its assignment has surely run and nothing that it reads has changed since.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count, islice

from golf.compiler.js import library, tree
from golf.compiler.js.effects import (
    CALLS,
    CHANGES,
    GUARDED,
    RISKY,
    When,
    effects,
    evaluation,
    immediate_callback,
    may_allocate,
    own_effects,
)
from golf.compiler.js.expressions import (
    Again,
    Array,
    Assign,
    Binary,
    Call,
    Empty,
    Global,
    Index,
    Literal,
    Member,
    Spread,
    String,
    Tagged,
    Ternary,
    Update,
)
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.scopes import Names, declared_by, declared_in, surely_set, variables_in
from golf.compiler.js.statements import Arrow, Block, For, ForOf, Statement
from golf.compiler.js.syntax import ATOM

_SMALLEST = 3
_MOST_HOISTS = 6
_MOST_OCCURRENCES = 400
# Each candidate costs a walk over the program, so in a long one only the best are tried.
_MOST_WORK = 400_000
_STEMS = {String: "markup", Array: "numbers", Arrow: "callback", Literal: "constant"}
_NOT_VALUES = Spread | Empty | Statement | Again


def share_subexpressions(
    program: Js, meanings: Mapping[Js, str] | None = None, shortest: int = 0
) -> Js:
    """Largest first, keeping each that makes the program shorter. `meanings` suggests names."""
    if meanings:
        return _shared(program, meanings, shortest)
    return _shared_with_any_names(program, shortest)


@remembered
def _shared_with_any_names(program: Js, shortest: int) -> Js:
    return _shared(program, {}, shortest)


def _shared(program: Js, meanings: Mapping[Js, str], shortest: int) -> Js:
    tried: set[Js] = set()
    while True:
        for target in _repeated(program, tried, max(shortest, _SMALLEST)):
            if len(tried) * program.size > _MOST_WORK:
                return program
            tried.add(target)
            stem = meanings.get(target) or _STEMS.get(type(target), "shared")
            names = (tree.variable(f"{stem}{number if number > 1 else ''}") for number in count(1))
            name = next(each for each in names if each not in variables_in(program))
            if (shared := shared_as(program, target, name)).size < program.size:
                program = shared
                break
        else:
            return program


def shared_as(program: Js, target: Js, name: Js) -> Js:
    """The shortest way found to keep the target in a variable."""
    sharing = _Sharing(target, name)
    if sharing.occurrences(program) > _MOST_OCCURRENCES:
        return program
    unset = effects(program).writes & effects(target).reads
    is_harmless = not effects(target).flags & (RISKY | GUARDED)
    hoists = islice(sharing.hoists(program, unset), _MOST_HOISTS) if is_harmless else ()
    return min(map(sharing.in_place, (program, *hoists)), key=lambda js: js.size)


def _repeated(program: Js, tried: set[Js], shortest: int) -> Iterator[Js]:
    """The expressions that stand often enough for a variable to pay, largest first."""
    uses, as_place = {program: 1}, dict[Js, int]()
    for js in tree.largest_first(program, shortest):
        times = uses.get(js, 0)
        for at, when in evaluation(js):
            kid = js.kids[at]
            uses[kid] = uses.get(kid, 0) + times
            if when is When.PLACE:
                as_place[kid] = as_place.get(kid, 0) + times
        repeats = times - as_place.get(js, 0) - 1
        if repeats < 1 or js in tried or repeats * (js.size_at(ATOM) - 1) <= 2:
            continue
        if may_be_shared(js, program):
            yield js


def may_be_shared(js: Js, program: Js) -> bool:
    """Whether one value will do where it would be worked out again and give an equal one."""
    changes_objects = effects(program).flags & (CALLS | CHANGES)
    needs_copies = changes_objects and may_allocate(js) and not _is_only_read(js, program)
    return effects(js).pure and not (
        needs_copies or js in _changed_unseen(program) or _is_unshareable(js)
    )


@remembered
def _changed_unseen(program: Js) -> set[Js]:
    """`a.map(f).sort()` has no effects only while nothing else holds `a.map(f)`."""
    members = (js for js in tree.walk(program) if isinstance(js, Member))
    return {js.owner for js in members if f".{js.name}" in library.CHANGE_OWNER}


def _is_unshareable(js: Js) -> bool:
    # A handler's `write` loses its document, and /g patterns keep state.
    is_global = isinstance(js, Global) and js.name not in library.CONSTANTS
    is_pattern = isinstance(js, Literal) and js.text[0] == "/"
    recurs = any(isinstance(kid, Again) for kid in js.kids)
    return isinstance(js, _NOT_VALUES) or is_global or is_pattern or recurs


def _is_only_read(target: Js, program: Js) -> bool:
    """Whether nothing keeps or changes the object, or one inside it, so that one copy will do."""
    if not (isinstance(target, Array) and not any(map(may_allocate, target.members))):
        return False
    nodes = tree.walk(program, target.size)
    readers = {js for js in nodes if target in js.kids}
    for js in nodes:
        if isinstance(js, Assign | Update) and js.target in readers:
            return False
        is_pure = not isinstance(js, Call | Tagged) or library.callee(js) in library.PURE
        if not is_pure and js.kids[0] in readers:
            return False
    return all(isinstance(js, Index | Member | Spread | ForOf) for js in readers)


class _Sharing:
    """The rewrite of a program in which one variable holds one expression, the target."""

    def __init__(self, target: Js, name: Js) -> None:
        self._target, self._name, self._needs = target, name, effects(target)
        self._names = variables_in(target)
        self.occurrences = cache(self._occurrences)

    def _occurrences(self, js: Js) -> int:
        if js.size <= self._target.size or not self._names <= variables_in(js):
            return int(js is self._target)
        return sum(map(self.occurrences, js.kids))

    def hoists(self, js: Js, unset: Names, is_value: bool = True) -> Iterator[Js]:
        """The tree with the target also evaluated ahead of a part that holds it twice or more.

        `unset` are the variables that it reads and that may have no value yet.
        """
        if self.occurrences(js) < 2:
            return
        inside = unset - declared_by(js)
        for at, when in evaluation(js):
            kid = js.kids[at]
            is_step = isinstance(js, Block) and self.occurrences(kid)
            if is_step and not inside and self._may_precede(kid):
                yield tree.block(*js.kids[:at], self._target, *js.kids[at:])
            for hoisted in self.hoists(kid, inside, when is not When.PLACE):
                yield js.with_kid(at, hoisted)
            if inside and (when.is_sure or (isinstance(js, For) and at == 1)):
                inside -= surely_set(kid)
        is_value = is_value and not isinstance(js, _NOT_VALUES | Arrow)
        if is_value and not unset and self._may_precede(js):
            yield tree.comma(self._target, js)

    def _may_precede(self, js: Js) -> bool:
        stores_function = isinstance(js, Assign) and isinstance(js.value, Arrow)
        changing = effects(js).writes | declared_in(js)
        return not stores_function and changing.isdisjoint(self._needs.reads)

    def in_place(self, program: Js) -> Js:
        """Assign wherever the value is not yet known, then again only where a later use read it."""
        self._wanted: set[int] | None = None
        self._read: set[int] = set()
        self._definitions = count(1)
        self._visit(program, 0)
        if not self._read:
            return program
        self._wanted, self._definitions = self._read, count(1)
        return self._visit(program, 0)[0]

    def _visit(self, js: Js, known: int) -> tuple[Js, int]:
        """`known` numbers the assignment that holds the value here, or is 0 if none does."""
        if js is self._target:
            if known:
                self._read.add(known)
                return self._name, known
            known = next(self._definitions)
            return tree.assign(self._name, js) if known in (self._wanted or ()) else js, known
        if not self.occurrences(js):
            return js, 0 if known and self._spoils(js) else known
        if tree.is_branch(js):
            js, if_true, if_false = self._visit_test(js, known)
            return js, if_true if if_true == if_false else 0
        return self._visit_kids(js, known)

    def _visit_kids(self, js: Js, known: int, called_at_once: bool = False) -> tuple[Js, int]:
        kids, callback = list(js.kids), immediate_callback(js)
        sometimes = []
        for at, when in evaluation(js, called_at_once):
            if when is When.PLACE or (at == callback and kids[at] is not self._target):
                kids[at], known = self._visit_kids(kids[at], known, at == callback)
            elif when is When.ONCE:
                kids[at], known = self._visit(kids[at], known)
            else:
                sometimes.append((at, when))
        spoilt = False
        for at, _ in sometimes:
            spoilt = spoilt or self._spoils(kids[at])
        for at, when in sometimes:
            is_steady = not spoilt and declared_by(js).isdisjoint(self._needs.reads)
            holds = when is When.MAYBE or (when is When.OFTEN and is_steady)
            kids[at] = self._visit(kids[at], known if holds else 0)[0]
            # An assignment on only some paths leaves the variable holding another moment's value.
            spoilt = spoilt or (not holds and self.occurrences(js.kids[at]) > 0)
        if known and (spoilt or own_effects(js).may_alter(self._needs)):
            known = 0
        return js.with_kids(kids) if self._wanted is not None else js, known

    def _visit_test(self, js: Js, known: int) -> tuple[Js, int, int]:
        """Like `_visit`, with what is known if the value is true, and if it is false."""
        if js is not self._target and self.occurrences(js):
            match js:
                case Ternary(test, yes, no):
                    test, if_true, if_false = self._visit_test(test, known)
                    yes, after_yes = self._visit(yes, if_true)
                    no, after_no = self._visit(no, if_false)
                    known = after_yes if after_yes == after_no else 0
                    return js.with_kids([test, yes, no]), known, known
                case Binary("&&" | "||" as op, left, right):
                    left, *after_left = self._visit_test(left, known)
                    goes_on = int(op == "||")
                    right, *after = self._visit_test(right, after_left[goes_on])
                    if after[1 - goes_on] != after_left[1 - goes_on]:  # Either side may stop it.
                        after[1 - goes_on] = 0
                    return js.with_kids([left, right]), after[0], after[1]
        js, known = self._visit(js, known)
        return js, known, known

    def _spoils(self, js: Js) -> bool:
        return effects(js).may_alter(self._needs)
