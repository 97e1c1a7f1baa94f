"""Choosing the shortest JavaScript for IR, from the leaves up."""

import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import inf
from typing import Any, NamedTuple, TypeVar, get_args

from golf.compiler.choices import TooMuchWork, require
from golf.compiler.ir.arithmetic import Sum, fits_word
from golf.compiler.ir.lists import Loop
from golf.compiler.ir.logic import Lookup
from golf.compiler.ir.node import Binder, Const, Node, Scalar, Var
from golf.compiler.ir.rays import as_walk
from golf.compiler.ir.sequences import LETTERS
from golf.compiler.js import tree
from golf.compiler.js.syntax import ASSIGNMENT, BINARY, POSTFIX, UNARY
from golf.compiler.js.tree import Js
from golf.compiler.selection.forms import (
    ADDEND,
    BIG,
    BIT_OPERAND,
    BITS,
    BOOLEAN,
    DIGITS,
    NOT_BITS,
    NOT_BOOLEAN,
    NOT_TEST,
    NUMBER,
    OPERAND,
    OPPOSITE,
    PRINTABLE,
    TEST,
    TRUTHY,
    WORD,
    Form,
    Way,
    Ways,
)
from golf.compiler.selection.formulas import Formula, X, formulas

_BIT_OPERATORS = ("&", "|", "^", "<<", ">>", ">>>", "~")
Operand = Node | Js | int
Sizes = dict[Form, int]
Answer = TypeVar("Answer")
Rule = TypeVar("Rule", bound=Callable[..., Ways])
RULES: dict[type[Node], Callable[["Selector", Any], Ways]] = {}
_NO_SIZES = dict.fromkeys((NUMBER, WORD, *OPPOSITE), sys.maxsize)
_MOST_REMEMBERED = 100_000
_WAYS = "ways"


def rule(function: Rule) -> Rule:
    """Registers the ways to write the nodes that its parameter `node` is annotated with."""
    covered = function.__annotations__["node"]
    RULES.update(dict.fromkeys(get_args(covered) or [covered], function))
    return function


@dataclass(eq=False, slots=True)
class _Entry:
    """What has been worked out for an expression."""

    is_shared: bool
    """Whether every selector gets the same. A loop depends on what else is in scope."""
    answers: dict[Hashable, tuple[Any, frozenset["_Entry"]]] = field(default_factory=dict)
    """Each with the entries that went into it, which count as work for whoever uses it."""


# Trials make their own IR variables, but write much the same expressions of them. So entries are
# filed by an expression's structure, and by how JavaScript holds its variables.
_entries: dict[Hashable, _Entry] = {}


class Selector:
    """For one script. Its answers and its count of work never depend on earlier selectors."""

    def __init__(self, most_work: float = inf) -> None:
        global _entries
        if len(_entries) > _MOST_REMEMBERED:
            _entries = {}
        self._shared, self._most_work = _entries, most_work
        self.carriers: dict[int, Node] = {}
        """For a length, a sequence in scope that has it, whose indexes a loop may borrow."""
        self.texts: set[Node] = set()
        """Arrays whose members are surely strings."""
        self.searches: set[Js] = set()
        """The calls of `find` so far."""
        self._own: dict[Node, _Entry] = {}
        self._declared: Counter[Hashable] = Counter()
        self._counted: set[_Entry] = set()
        self._consulting: set[_Entry] = set()
        self._tables = cache(self._table_of)
        self.height = cache(self._height)

    @property
    def work(self) -> int:
        """How many nodes have been written: a measure of time that is the same on every machine."""
        return len(self._counted)

    def declare(self, variable: Node, js: Js, form: Form | None = None) -> None:
        """Say how JavaScript holds an IR variable."""
        assert isinstance(variable, Var)
        if form is None:
            is_integer = variable.type.kind == "int"
            loose = DIGITS if variable.type.loose else NUMBER
            form = NUMBER if not is_integer else BIG if variable.is_big else loose
        if variable in self._own:
            require(self.ways(variable)[0][1] is js)
            return
        # The number keeps two variables that are declared alike apart.
        declaration = variable.type, variable.values, form, js
        self._declared[declaration] += 1
        key = declaration, self._declared[declaration]
        entry = self._own[variable] = self._shared.setdefault(key, _Entry(True))
        entry.answers[_WAYS] = _completed(variable, [(form, js)]), frozenset([entry])
        self._counted.add(entry)

    def select(self, node: Node, accepted: Form = NUMBER, precedence: int = ASSIGNMENT) -> Js:
        """Lists and strings have one form, which is filed under NUMBER."""
        found = self.find(node, accepted, precedence)
        require(found)
        assert found is not None
        return found

    def find(self, node: Node, accepted: Form, precedence: int = ASSIGNMENT) -> Js | None:
        best, least = None, inf
        for form, js in self.ways(node):
            if form & accepted and (size := js.size_at(precedence)) < least:
                best, least = js, size
        return best

    def ways(self, node: Node) -> list[Way]:
        return self.remembered(node, _WAYS, self._worked_out)

    def remembered(self, node: Node, question: Hashable, work: Callable[[Node], Answer]) -> Answer:
        """`work(node)`, unless a selector has done that. `question` is all else that it reads."""
        entry = self._own.get(node) or self._entry(node)
        if question not in entry.answers:
            outer, self._consulting = self._consulting, set()
            try:
                entry.answers[question] = work(node), frozenset(self._consulting)
            finally:
                self._consulting = outer
        answer: Answer
        answer, consulted = entry.answers[question]
        self._consulting |= consulted
        self._counted |= consulted
        if len(self._counted) > self._most_work:
            raise TooMuchWork
        return answer

    def binary(
        self, op: str, a: Operand, b: Operand, left: Form | None = None, right: Form | None = None
    ) -> Js:
        """Write the operands as loosely as the operator allows, unless forms are given."""
        usual = BIT_OPERAND if op in _BIT_OPERATORS else ADDEND if op == "+" else OPERAND
        level = BINARY[op]
        first = self.operand(a, left or usual, POSTFIX if op == "**" else level)
        return tree.binary(op, first, self.operand(b, right or usual, level + (op != "**")))

    def unary(self, op: str, a: Operand, form: Form | None = None) -> Js:
        usual = BIT_OPERAND if op == "~" else OPERAND
        return tree.unary(op, self.operand(a, form or usual, UNARY))

    def operand(self, a: Operand, form: Form, precedence: int = ASSIGNMENT) -> Js:
        if isinstance(a, Node):
            return self.select(a, form, precedence)
        return a if isinstance(a, Js) else tree.raw(f"{a}n") if form == BIG else tree.number(a)

    def branch(self, test: Node, yes: Js, no: Js) -> Js:
        """`test?yes:no`, or the other way round if the opposite test is shorter."""
        level = BINARY["||"]
        return tree.shortest(
            tree.ternary(self.select(test, TEST, level), yes, no),
            tree.ternary(self.select(test, NOT_TEST, level), no, yes),
        )

    def when(self, test: Node, effect: Js) -> Js:
        """Run the effect only if the test holds."""
        if isinstance(test, Const):
            return effect if test.value else tree.EMPTY
        return tree.shortest(
            self.binary("&&", test, effect, TEST),
            self.binary("||", test, effect, NOT_TEST),
            self.branch(test, effect, tree.number(0)),
        )

    def _entry(self, node: Node) -> _Entry:
        assert not isinstance(node, Var), f"{node} is not declared"
        args = (
            []
            if isinstance(node, Binder)
            else [self._own.get(a) or self._entry(a) for a in node.args]
        )
        if isinstance(node, Binder) or not all(arg.is_shared for arg in args):
            self._own[node] = _Entry(False)
        else:
            self._own[node] = self._shared.setdefault((node.label, *args), _Entry(True))
        return self._own[node]

    def _worked_out(self, node: Node) -> list[Way]:
        ways = list(RULES[type(node)](self, node))
        if isinstance(node, Sum | Loop) and (walking := as_walk(node)):
            ways += self.ways(walking)
        found = _completed(node, ways)
        if node.type.kind == "int" and (more := list(self._formulas(node, found))):
            found = _completed(node, found + more)
        self._consulting.add(self._own[node])
        return found

    def _formulas(self, node: Node, known: Sequence[Way]) -> Iterator[Way]:
        """If the node depends on one number with few values, any formula with its table will do."""
        key, entries = self._tables(node)
        pairs = tuple((k, v) for k, v in entries.items() if v is not None)
        if key is node or not (fits_word(node) and fits_word(key) and pairs):
            return
        if len({result for _, result in pairs}) == 1:
            yield NUMBER, tree.number(pairs[0][1])
            return
        least = _least_sizes(known)
        beside_formula = min(js.size for _, js in self.ways(key)) - 1
        for form, formula, length in formulas(pairs):
            if length + beside_formula > least[form] + 1:
                continue
            if formula == X:
                exact = form == NUMBER
                yield from (way for way in self.ways(key) if exact and way[0] & BIT_OPERAND)
                yield form, self.select(key, NUMBER if exact else TEST)
            else:
                yield form, self.operand(self._formula(formula, key), NUMBER)
        if len(pairs) + beside_formula + 5 <= least[NUMBER] and not isinstance(node, Lookup):
            yield from self.lookup(key, dict(pairs))

    def lookup(self, key: Node, entries: dict[int, int]) -> Iterator[Way]:
        for answer, form in (
            ((1, BOOLEAN), (0, NOT_BOOLEAN)) if {*entries.values()} == {0, 1} else ()
        ):
            keys = [tree.number(k) for k, result in entries.items() if result == answer]
            if len(keys) * 2 < len(entries):
                yield form, tree.method(tree.array(*keys), "includes", self.select(key))
        low = min(entries)
        for start in {low, 0} if low >= 0 else {low}:
            if max(entries) - start < 5000:
                at = (
                    self.binary("-" if low > 0 else "+", key, abs(start))
                    if start
                    else self.select(key, PRINTABLE)
                )
                row = [entries.get(k) for k in range(start, max(entries) + 1)]
                members = [tree.EMPTY if v is None else tree.number(v) for v in row]
                yield NUMBER, tree.index(tree.array(*members), at)
                if all(0 <= v <= 9 for v in entries.values()):
                    yield DIGITS, tree.index(tree.string("".join(str(v or 0) for v in row)), at)
                elif all(0 <= v < len(LETTERS) for v in entries.values()):
                    letters = tree.string("".join(LETTERS[v or 0] for v in row))
                    yield from from_letter(tree.index(letters, at), max(entries.values()))

    def _formula(self, formula: Formula, key: Node) -> Operand:
        if not isinstance(formula, tuple):
            return key if formula == X else int(formula)
        op, *parts = formula
        operands = [self._formula(part, key) for part in parts]
        return (
            self.unary(op, operands[0])
            if len(parts) == 1
            else self.binary(op, operands[0], operands[1])
        )

    def _table_of(self, node: Node) -> tuple[Node, dict[int, int | None]]:
        """The one number that the node depends on, and the node's value for each of its values."""
        if isinstance(node, Scalar):
            tables = [None if isinstance(arg, Const) else self._tables(arg) for arg in node.args]
            known = [table for table in tables if table]
            if (
                known
                and known[0][1]
                and all(key is known[0][0] for key, _ in known)
                and not node.is_big
            ):
                pairs = list(zip(node.args, tables, strict=True))
                return known[0][0], {
                    x: node.apply([table[1][x] if table else arg.lo for arg, table in pairs])
                    for x in known[0][1]
                }
        return node, {x: x for x in node.domain() or ()}

    def _height(self, node: Node) -> int:
        """How deeply binders nest inside. Naming parameters by it makes equal loops equal text."""
        return max(map(self.height, node.parts), default=0) + isinstance(node, Binder)


def from_letter(letter: Js, highest: int) -> Iterator[Way]:
    """The number that one of `LETTERS` stands for."""
    yield NUMBER, tree.call(tree.raw("parseInt"), letter, tree.number(len(LETTERS)))
    if highest < 16:
        yield WORD, tree.binary("+", tree.string("0x"), letter)


def _completed(node: Node, found: Sequence[Way]) -> list[Way]:
    """Add what conversions give, and drop each way that another beats."""
    if node.type.kind != "int":
        return _undominated(found)
    return _converted(_Range(node.is_boolean, node.lo >= 0, fits_word(node), node.is_big), *found)


class _Range(NamedTuple):
    """All that a conversion needs to know of a number."""

    is_boolean: bool
    never_negative: bool
    fits_word: bool
    is_big: bool


@lru_cache(maxsize=_MOST_REMEMBERED // 4)
def _converted(number: _Range, *found: Way) -> list[Way]:
    ways = _undominated(found)
    least = _least_sizes(ways)
    for convert in (_to_number, _to_tests, _to_booleans, _to_number, _to_bits):
        if new := [made for form, js in ways for made in convert(number, form, js, least)]:
            ways = _undominated([*ways, *new])
            least = _least_sizes(ways)
    return ways


def _undominated(ways: Sequence[Way]) -> list[Way]:
    """For each form the shortest, and any that is a byte longer and needs fewer parentheses."""
    kept: list[Way] = []
    best: dict[Form, tuple[int, int]] = {}
    for way in sorted(ways, key=lambda way: (way[1].size, -way[1].precedence)):
        form, js = way
        size, precedence = best.get(form, (js.size, -1))
        if js.precedence > precedence and js.size < size + 2:
            best[form] = size, js.precedence
            kept.append(way)
    return kept


def _least_sizes(ways: Sequence[Way]) -> Sizes:
    """The ways are undominated, so each form's shortest comes first."""
    return _NO_SIZES | {form: js.size for form, js in reversed(ways)}


# Conversions skip what cannot be short enough, because building nodes is most of the time spent.


def _to_number(number: _Range, form: Form, js: Js, least: Sizes) -> Iterator[Way]:
    if js.size >= least[NUMBER]:
        return
    if form & (BOOLEAN | DIGITS):
        yield NUMBER, tree.unary("+", js)
    if form & (WORD | BOOLEAN) and number.fits_word:
        yield NUMBER, tree.binary("|", js, tree.number(0))
        yield NUMBER, tree.unary("~", tree.unary("~", js))
    if form == NOT_BOOLEAN and number.is_boolean:
        yield NUMBER, tree.binary("^", js, tree.number(1))
    if form == BIG and not number.is_big:
        yield NUMBER, tree.call(tree.raw("Number"), js)


def _to_tests(number: _Range, form: Form, js: Js, least: Sizes) -> Iterator[Way]:
    if form == BIG:
        yield TRUTHY, js
    if js.size <= least[NOT_BOOLEAN]:
        if form & OPERAND and number.never_negative:
            yield NOT_BOOLEAN, tree.binary("<", js, tree.number(1))
        if form & (TEST | BIG):
            yield NOT_BOOLEAN, tree.unary("!", js)


def _to_booleans(number: _Range, form: Form, js: Js, least: Sizes) -> Iterator[Way]:
    made = BOOLEAN if number.is_boolean else TRUTHY
    if form & NOT_TEST and js.size <= least[made]:
        yield made, tree.unary("!", js)


def _to_bits(number: _Range, form: Form, js: Js, least: Sizes) -> Iterator[Way]:
    if form & BIT_OPERAND and number.fits_word:
        yield BITS, js
    if form == NOT_BOOLEAN:
        yield NOT_BITS, js
