"""Comparisons and conditions."""

from collections.abc import Iterator
from functools import reduce
from itertools import permutations

from golf.compiler.ir.arithmetic import Abs, Max, Min, bit_xor, fits_word, mul, scaled, sub
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.lists import First, Some
from golf.compiler.ir.logic import All, Cond, Divides, Eq, Lt, Not, OneOf, all_of, any_of, eq, lt
from golf.compiler.ir.node import ZERO, Const, Node, alike, const
from golf.compiler.ir.sequences import OrZero
from golf.compiler.js import tree
from golf.compiler.js.expressions import Call
from golf.compiler.js.library import callee
from golf.compiler.js.syntax import BINARY
from golf.compiler.js.tree import Js
from golf.compiler.selection.arithmetic import big, needs_big
from golf.compiler.selection.forms import (
    ADDEND,
    BIG,
    BIT_OPERAND,
    BOOLEAN,
    DIGITS,
    NOT_BITS,
    NOT_BOOLEAN,
    NOT_TEST,
    NOT_TRUTHY,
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
from golf.compiler.selection.selector import Selector, rule

# For each form of a conditional, those that its branches may have.
_BRANCHES = {
    NUMBER: NUMBER,
    DIGITS: PRINTABLE,
    WORD: BIT_OPERAND,
    TRUTHY: TEST,
    NOT_TRUTHY: NOT_TEST,
}
_GIVE_MINUS_ONE = (".findIndex", ".indexOf", ".search")


@rule
def _divides(selector: Selector, node: Divides) -> Ways:
    """The remainder by 0 is NaN, which is falsy and fails every comparison."""
    remainder = selector.binary("%", node.a, node.b)
    if node.by_zero:
        yield from ((NOT_TRUTHY, remainder), (NOT_BITS, remainder))
    else:
        yield BOOLEAN, selector.binary("<", remainder, 1)


@rule
def _one_of(selector: Selector, node: OneOf) -> Ways:
    return [way for option in node.options for way in selector.ways(option)]


def _opposites(selector: Selector, node: Node) -> Iterator[Way]:
    """The node's ways, as tests of whether it is 0."""
    for form, js in selector.ways(node):
        if form in OPPOSITE or form == NUMBER:
            yield OPPOSITE.get(form, NOT_TRUTHY), js


@rule
def _negation(selector: Selector, node: Not) -> Ways:
    yield from _opposites(selector, node.a)
    yield NUMBER, selector.binary("-", 1, node.a)
    yield NUMBER, selector.binary("^", node.a, 1)


@rule
def _equality(selector: Selector, node: Eq) -> Ways:
    a, b = node.args
    if b is ZERO:
        yield from _opposites(selector, a)
    if needs_big(node):
        yield BOOLEAN, tree.binary("==", big(selector, a), big(selector, b))
        return
    for maybe, other in ((a, b), (b, a)):
        if isinstance(maybe, OrZero) and other.lo > 0:  # `undefined` is not that either.
            member = selector.select(maybe, WORD)
            yield BOOLEAN, selector.binary("==", member, other, right=ADDEND)
            if other.lo == other.hi == maybe.hi:
                yield BOOLEAN, selector.binary(">", member, other.lo - 1)
    if isinstance(a, Abs) and isinstance(b, Abs):
        yield from selector.ways(eq(mul(a.a, a.a), mul(b.a, b.a)))
    yield BOOLEAN, selector.binary("==", a, b)
    yield NOT_BOOLEAN, selector.binary("!=", a, b)
    for difference in (sub(a, b), sub(b, a), bit_xor(a, b)):
        if fits_word(difference):
            yield from _opposites(selector, difference)
    # One character less at either end of the range.
    if isinstance(b, Const) and b.value in (a.lo, a.hi):
        lowest = b.value == a.lo
        yield BOOLEAN, selector.binary("<" if lowest else ">", a, b.value + (1 if lowest else -1))
        yield NOT_BOOLEAN, selector.binary(">" if lowest else "<", a, b)


@rule
def _less(selector: Selector, node: Lt) -> Ways:
    a, b = node.args
    if needs_big(node):
        yield BOOLEAN, tree.binary("<", big(selector, a), big(selector, b))
        return
    for side in (a, b):
        if isinstance(side, Min | Max):  # It is enough for one of the two, or needs both.
            join = any_of if isinstance(side, Min) == (side is a) else all_of
            each = (lt(arg, b) if side is a else lt(a, arg) for arg in side.args)
            yield from selector.ways(join(*each))
    # Two strings would compare as text, so one side is a real number.
    for left, right in ((OPERAND, ADDEND), (ADDEND, OPERAND)):
        yield BOOLEAN, selector.binary("<", a, b, left, right)
        yield BOOLEAN, selector.binary(">", b, a, left, right)
        yield NOT_BOOLEAN, selector.binary(">=", a, b, left, right)
        for above, below in ((a, scaled(b, 1, -1)), (scaled(a, 1, 1), b)):
            if not (above.is_big or below.is_big):
                yield NOT_BOOLEAN, selector.binary(">", above, below, left, right)
                yield BOOLEAN, selector.binary("<=", above, below, left, right)


@rule
def _conjunction(selector: Selector, node: All) -> Ways:
    def joined(op: str, form: Form, order: tuple[Node, ...] = node.args) -> Js:
        parts = [selector.select(part, form, BINARY[op]) for part in order]
        return reduce(lambda so_far, part: tree.binary(op, so_far, part), parts)

    yield TRUTHY, joined("&&", TEST)
    yield BOOLEAN, joined("&&", BOOLEAN)
    yield NOT_TRUTHY, joined("||", NOT_TEST)
    yield NOT_BOOLEAN, joined("||", NOT_BOOLEAN)
    if node.risky:
        return
    # Without short-circuiting, later parts may be garbage, but only where an earlier one decides.
    yield NUMBER, joined("&", BIT_OPERAND)
    any_false = joined("|", NOT_BITS)
    yield from ((NOT_TRUTHY, any_false), (NOT_BITS, any_false))
    if len(node.args) == 2:
        for a, b in permutations(node.args):
            if negated := selector.find(b, NOT_BOOLEAN, BINARY["<<"]):
                yield BOOLEAN, selector.binary(">", a, negated, BOOLEAN)


def _are_opposites(a: Node, b: Node) -> bool:
    unknowns = atoms(a, b)
    if len(unknowns) > 1 or not (domain := unknowns and unknowns[0].domain()):
        return False
    pairs = (
        (evaluate(a, given), evaluate(b, given)) for x in domain for given in [{unknowns[0]: x}]
    )
    return all(None in pair or pair in ((0, 1), (1, 0)) for pair in pairs)


def _search_or_minus_one(selector: Selector, test: Node, found: Node) -> Ways:
    """A search may borrow a longer array, and then it may find what the test does not."""
    if isinstance(found, First) and found.source.type.longest in selector.carriers:
        is_same = alike(test, Some(found.params, found.body, found.source))
        for form, js in selector.ways(found) if is_same else ():
            if isinstance(js, Call) and callee(js) in _GIVE_MINUS_ONE:
                yield form, js


@rule
def _choice(selector: Selector, node: Cond) -> Ways:
    test, yes, no = node.args
    if node.type.kind != "int":
        yield NUMBER, selector.branch(test, selector.select(yes), selector.select(no))
        return
    if needs_big(node):
        yield BIG, selector.branch(test, big(selector, yes), big(selector, no))
        return
    for form, accepted in _BRANCHES.items():
        first, second = selector.select(yes, accepted), selector.select(no, accepted)
        yield form, selector.branch(test, first, second)
    if no.is_boolean and not test.risky and _are_opposites(yes, no):
        yield from selector.ways(bit_xor(test, no))
    if no is const(-1):
        yield from _search_or_minus_one(selector, test, yes)
    if no is ZERO:
        yield NUMBER, selector.binary("&&", test, yes, NUMBER, NUMBER)
    if isinstance(yes, Const) and isinstance(no, Const):
        linear = scaled(test, yes.value - no.value, no.value)
        yield from (way for way in selector.ways(linear) if way[0] == NUMBER)
