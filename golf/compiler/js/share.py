"""Sharing subexpressions: `f(a+b,a+b)` becomes `f(v=a+b,v)`.

Sound because only expressions without effects are shared, and a variable stands for one only
where its assignment has surely run and nothing that it reads has changed since.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count, islice

from golf.compiler.js import tree
from golf.compiler.js.tree import Js

_SMALLEST = 3
_MOST_HOISTS = 6
_MOST_OCCURRENCES = 400
_BY_KIND = {"string": "markup", "array": "numbers", "arrow": "callback", "raw": "constant"}
_NOT_VALUES = ("spread", "empty", "block", "for", "forof", "member", "again")


def share_subexpressions(program: Js, meanings: Mapping[Js, str] | None = None) -> Js:
    """Largest first, keeping each that makes the program shorter. `meanings` suggests names."""
    tried: set[Js] = set()
    while candidates := _repeated(program, tried):
        for target in candidates:
            tried.add(target)
            stem = (meanings or {}).get(target) or _BY_KIND.get(target.kind, "shared")
            names = (tree.variable(f"{stem}{number if number > 1 else ''}") for number in count(1))
            shared = shared_as(program, target, next(n for n in names if n not in program.reads))
            if shared.size < program.size:
                program = shared
                break
    return program


def shared_as(program: Js, target: Js, name: Js) -> Js:
    """The shortest way found to keep the target in a variable."""
    sharing = _Sharing(target, name)
    if sharing.occurrences(program) > _MOST_OCCURRENCES:
        return program
    hoists = () if target.risky else islice(sharing.hoists(program), _MOST_HOISTS)
    return min(map(sharing.in_place, (program, *hoists)), key=lambda js: js.size)


def _repeated(program: Js, tried: set[Js]) -> list[Js]:
    nodes = sorted(tree.walk(program), key=lambda js: -js.size)  # Parents before their kids.
    uses = Counter([program])
    for js in nodes:
        targets = (
            1 if js.kind in ("assign", "forof") else len(js.kids) - 1 if js.kind == "arrow" else 0
        )
        for kid in js.kids[targets:]:
            uses[kid] += uses[js]
    return [
        js
        for js in nodes
        if js.size >= _SMALLEST and (uses[js] - 1) * (js.size_at(20) - 1) > 2 and js not in tried
        if not (js.has_effects or _is_unshareable(js))
    ]


def _is_unshareable(js: Js) -> bool:
    # A method loses its owner, a handler's `write` its document, and /g patterns keep state.
    is_global = js.kind == "raw" and not js.value[0].isdigit()
    return js.kind in _NOT_VALUES or is_global or any(k.kind == "again" for k in js.kids)


class _Sharing:
    def __init__(self, target: Js, name: Js) -> None:
        self._target, self._name = target, name
        self.occurrences = cache(self._occurrences)

    def _occurrences(self, js: Js) -> int:
        if js.size <= self._target.size:
            return int(js is self._target)
        return sum(map(self.occurrences, js.kids))

    def hoists(self, js: Js) -> Iterator[Js]:
        """The tree with the target also evaluated ahead of a part that holds it twice or more."""
        if self.occurrences(js) < 2:
            return
        for at, kid in enumerate(js.kids):
            if js.kind == "block" and self.occurrences(kid) and self._may_precede(kid):
                yield tree.block(*js.kids[:at], self._target, *js.kids[at:])
            for hoisted in self.hoists(kid):
                yield js.with_kids([*js.kids[:at], hoisted, *js.kids[at + 1 :]])
        if js.kind not in (*_NOT_VALUES, "arrow") and self._may_precede(js):
            yield tree.comma(self._target, js)

    def _may_precede(self, js: Js) -> bool:
        bound = (p for part in tree.walk(js) if part.kind == "arrow" for p in part.kids[:-1])
        reads = self._target.reads
        stores = js.kind == "assign" and js.calls
        return not (stores or js.writes & reads or any(param.reads & reads for param in bound))

    def in_place(self, program: Js) -> Js:
        """Assign wherever the value is not yet known, then again only where a later use read it."""
        self._wanted: set[int] | None = None
        self._read: set[int] = set()
        self._definitions = count(1)
        self._visit(program, 0)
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
            return js, 0 if self._spoils(js) else known
        if js.kind == "ternary" or (js.kind == "binary" and js.value in ("&&", "||")):
            js, if_true, if_false = self._visit_test(js, known)
            return js, if_true if if_true == if_false else 0
        kids = list(js.kids)
        always, sometimes = _evaluation_order(js)
        for at in always:
            kids[at], known = self._visit(kids[at], known)
        repeats = js.kind in ("for", "forof", "arrow")
        rebinds = js.kind == "arrow" and any(p.reads & self._target.reads for p in js.kids[:-1])
        entry = (
            0 if rebinds or (repeats and any(self._spoils(kids[at]) for at in sometimes)) else known
        )
        if js.kind == "forof" and js.kids[0] in self._target.reads:
            entry = 0
        for at in sometimes:
            stored = js.kind == "assign" and kids[at].kind == "arrow"
            kids[at] = self._visit(kids[at], 0 if stored else entry)[0]
        changes = js.kind in ("assign", "forof") and js.kids[0].reads & self._target.reads
        called = js.kind == "call" and js.kids[0].kind == "var"
        # An assignment on only some paths leaves the variable holding another moment's value.
        redefined = not entry and any(self.occurrences(js.kids[at]) for at in sometimes)
        if changes or called or redefined or any(self._spoils(js.kids[at]) for at in sometimes):
            known = 0
        return js.with_kids(kids) if self._wanted is not None else js, known

    def _visit_test(self, js: Js, known: int) -> tuple[Js, int, int]:
        """Like `_visit`, with what is known if the value is true, and if it is false."""
        if js is self._target or not self.occurrences(js):
            js, known = self._visit(js, known)
            return js, known, known
        if js.kind == "ternary":
            test, if_true, if_false = self._visit_test(js.kids[0], known)
            yes, after_yes = self._visit(js.kids[1], if_true)
            no, after_no = self._visit(js.kids[2], if_false)
            known = after_yes if after_yes == after_no else 0
            return js.with_kids([test, yes, no]), known, known
        if js.kind == "binary" and js.value in ("&&", "||"):
            left, *after_left = self._visit_test(js.kids[0], known)
            goes_on = int(js.value == "||")
            right, *after = self._visit_test(js.kids[1], after_left[goes_on])
            if after[1 - goes_on] != after_left[1 - goes_on]:  # Either side may have stopped it.
                after[1 - goes_on] = 0
            return js.with_kids([left, right]), after[0], after[1]
        js, known = self._visit(js, known)
        return js, known, known

    def _spoils(self, js: Js) -> bool:
        return js.calls or not js.writes.isdisjoint(self._target.reads)


def _evaluation_order(js: Js) -> tuple[list[int], list[int]]:
    """The kids that always run, in order, and those that may run any number of times."""
    last = len(js.kids) - 1
    if js.kind == "for":
        return [0], list(range(1, last + 1))
    if js.kind == "arrow":
        return [], [last]
    if js.kind == "forof":
        return [1], [2]
    if js.kind == "assign":
        late = js.kids[1].kind == "arrow" or js.value in ("??=", "||=", "&&=")
        return ([], [1]) if late else ([1], [])
    return list(range(last + 1)), []
