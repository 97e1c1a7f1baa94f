"""Comparisons, conditions and tables."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from golf.compiler.ir.arithmetic import (
    Binary,
    Sum,
    Unary,
    Within,
    combination,
    linear,
    scaled,
    sub,
    within,
)
from golf.compiler.ir.node import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Const,
    Node,
    Predicate,
    Rebuild,
    Scalar,
    Type,
    builds,
    const,
)

# What is known to hold: an expression, and the constant that it equals.
Assumptions = dict[Node, Node]
_DEEPEST_ASSUMPTION = 4


class Eq(Binary, Predicate):
    def compute(self, *args: int) -> int:
        return int(args[0] == args[1])


@builds(Eq)
def eq(a: Node, b: Node) -> Node:
    difference = sub(a, b)
    if isinstance(difference, Const) or difference.lo > 0 or difference.hi < 0:
        return const(difference is ZERO)
    terms, constant = linear(difference)
    if len(terms) == 1:
        [(term, factor)] = terms.items()
        return FALSE if constant % factor else _equals(term, -constant // factor)
    for choice, other in ((a, b), (b, a)):
        # `(board[cell] if inside else None) == mark` is `inside and board[cell] == mark`.
        if isinstance(choice, Cond) and any(_are_apart(each, other) for each in choice.args[1:]):
            return cond(choice.test, eq(choice.yes, other), eq(choice.no, other))
    return Eq(*_sides(difference))


def _are_apart(a: Node, b: Node) -> bool:
    return bool(a.hi < b.lo or b.hi < a.lo)


def _equals(a: Node, value: int) -> Node:
    if a.is_boolean:
        return a if value else negate(a)
    if isinstance(a, Lookup) or _splits_tables(a):
        if domain := a.domain():
            return table(a, {key: int(key == value) for key in domain})
        if isinstance(a, Cond):
            return cond(a.test, eq(a.yes, const(value)), eq(a.no, const(value)))
    return Eq(a, const(value))


class Lt(Binary, Predicate):
    def compute(self, *args: int) -> int:
        return int(args[0] < args[1])


@builds(Lt)
def lt(a: Node, b: Node) -> Node:
    difference = sub(a, b)
    if difference.hi < 0 or difference.lo >= 0:
        return const(difference.hi < 0)
    return Lt(*_sides(difference))


def le(a: Node, b: Node) -> Node:
    has_constant = isinstance(a, Const) or isinstance(b, Const)
    return lt(a, scaled(b, 1, 1)) if has_constant else negate(lt(b, a))


def _sides(difference: Node) -> tuple[Node, Node]:
    """Two sums without minus signs on their terms, whose difference this is."""
    terms, constant = linear(difference)
    left = [(term, factor) for term, factor in terms.items() if factor > 0]
    right = [(term, -factor) for term, factor in terms.items() if factor < 0]
    if not left or (right and constant > 0):
        return combination(left, constant), combination(right)
    return combination(left), combination(right, -constant)


class Not(Unary, Predicate):
    """The opposite of a number that is 0 or 1."""

    def compute(self, *args: int) -> int:
        return int(not args[0])


@builds(Not)
def negate(a: Node) -> Node:
    if not a.is_boolean:
        return eq(a, ZERO)
    if isinstance(a, Const):
        return const(not a.value)
    return a.a if isinstance(a, Not) else Not(a)


def truth(a: Node) -> Node:
    return a if a.is_boolean else negate(eq(a, ZERO))


class All(Scalar, Predicate):
    """Left to right, stopping at the first that is false."""

    conditions: tuple[Node, ...]

    def rebuilt(self, new: Rebuild) -> Node:
        return all_of(*map(new, self.conditions))

    def apply(self, args: Sequence[int | None]) -> int | None:
        return next((arg for arg in args if not arg), 1)


def all_of(*conditions: Node) -> Node:
    kept: list[Node] = []
    facts: Assumptions = {}
    for given in map(truth, conditions):
        for part in conjuncts(given):
            condition = assuming(part, facts)
            if condition is FALSE:
                return FALSE
            if condition is not TRUE:
                kept += conjuncts(condition)
                facts |= facts_of(condition)
    return All(tuple(kept)) if len(kept) > 1 else kept[0] if kept else TRUE


def any_of(*conditions: Node) -> Node:
    return negate(all_of(*map(negate, conditions)))


def conjuncts(condition: Node) -> tuple[Node, ...]:
    return condition.conditions if isinstance(condition, All) else (condition,)


class Cond(Scalar):
    """The branches may also be lists or boards."""

    test: Node
    yes: Node
    no: Node

    def infer(self) -> Type:
        joined = self.yes.type.join(self.no.type)
        return joined._replace(loose=joined.loose and joined.kind != "int")

    def apply(self, args: Sequence[int | None]) -> int | None:
        return None if args[0] is None else args[1] if args[0] else args[2]


@builds(Cond)
def cond(test: Node, yes: Node, no: Node) -> Node:
    test = truth(test)
    if isinstance(test, Const):
        return yes if test.value else no
    if isinstance(test, Not):
        test, yes, no = test.a, no, yes
    yes, no = assuming(yes, facts_of(test)), assuming(no, facts_of(negate(test)))
    if yes is no:
        return yes
    if yes.is_boolean and no.is_boolean:
        if isinstance(yes, Const):
            return any_of(test, no) if yes is ONE else all_of(negate(test), no)
        if isinstance(no, Const):
            return any_of(negate(test), yes) if no is ONE else all_of(test, yes)
    for branch, other, entry in ((yes, no, test), (no, yes, negate(test))):
        if isinstance(branch, Cond) and other in (branch.yes, branch.no):
            if other is branch.no:
                return cond(all_of(entry, branch.test), branch.yes, other)
            return cond(all_of(entry, negate(branch.test)), branch.no, other)
    return Cond(test, yes, no)


def facts_of(condition: Node) -> Assumptions:
    """What follows from a condition being true."""
    facts: Assumptions = {}
    for part in conjuncts(condition):
        subject, value = (part.a, FALSE) if isinstance(part, Not) else (part, TRUE)
        facts[subject] = value
        if isinstance(part, Eq) and isinstance(part.b, Const):
            subject, value = part.a, part.b
            facts[subject] = value
        for implied in subject.implied(value):
            facts[implied] = TRUE
    return facts


def assuming(node: Node, facts: Assumptions, depth: int = _DEEPEST_ASSUMPTION) -> Node:
    """Simplify only the conditions on top: going deeper would unshare what branches share."""
    if node in facts:
        return facts[node]
    if not (facts and depth and isinstance(node, (All, Not, Eq, Cond, Lookup))):
        return node
    if isinstance(node, Cond) and node.type.kind != "int":
        test = assuming(node.test, facts, depth - 1)
        if isinstance(test, Const):
            return assuming(node.yes if test.value else node.no, facts, depth)
        return node
    inner = depth - (not isinstance(node, Not))
    simpler = {arg: assuming(arg, facts, inner) for arg in node.args}
    if all(old is new for old, new in simpler.items()):
        return node
    return node.rebuilt(lambda node, bindings=None: simpler[node])


class Divides(Binary, Predicate):
    """Whether `a`, which is above 0, is a multiple of `b`."""

    by_zero: bool
    """The answer where `b` is 0."""

    def compute(self, *args: int) -> int:
        return int(args[0] % args[1] == 0 if args[1] else self.by_zero)


class OneOf(Node):
    """Integers that are equal wherever it matters, so the shortest to write will do."""

    options: tuple[Node, ...]

    def infer(self) -> Type:
        return Type(min(each.lo for each in self.args), max(each.hi for each in self.args))

    def rebuilt(self, new: Rebuild) -> Node:
        return one_of(*map(new, self.options))


def one_of(*options: Node) -> Node:
    flat = (part for each in options for part in (each.args if isinstance(each, OneOf) else [each]))
    distinct = tuple(dict.fromkeys(flat))
    return OneOf(distinct) if len(distinct) > 1 else distinct[0]


class Lookup(Scalar):
    """A look-up. Keys that are left out do not occur, so any result will do for them."""

    key: Node
    entries: tuple[tuple[int, int], ...]

    @cached_property
    def results(self) -> dict[int, int]:
        return dict(self.entries)

    def infer(self) -> Type:
        return Type(min(self.results.values()), max(self.results.values()))

    def rebuilt(self, new: Rebuild) -> Node:
        return table(new(self.key), self.results)

    def compute(self, *args: int) -> int | None:
        return self.results.get(args[0])


def table(key: Node, entries: Mapping[int, int]) -> Node:
    if isinstance(key, Const):
        return const(entries.get(key.value, 0))
    entries = {k: int(v) for k, v in sorted(entries.items()) if key.lo <= k <= key.hi}
    results = list(entries.values())
    if len(set(results)) < 2:
        return const(results[0] if results else 0)
    match key:
        case Lookup():
            return table(key.key, {k: entries[v] for k, v in key.entries if v in entries})
        case Cond(test, yes, no) if _splits_tables(key):
            possible = [b for b in (yes, no) if not isinstance(b, Const) or b.value in entries]
            possible = possible or [yes, no]
            return cond(test, table(possible[0], entries), table(possible[-1], entries))
        case Sum([term], [factor], constant):
            exact = (k for k in entries if (k - constant) % factor == 0)
            return table(term, {(k - constant) // factor: entries[k] for k in exact})
        case Within(Sum() | Lookup() | Cond() as inner):
            return table(inner, entries)
        case Not(inner):
            return table(inner, {1 - k: v for k, v in entries.items()})
    bounds = min(results), max(results)
    if len({v - k for k, v in entries.items()}) == 1:
        return within(scaled(key, 1, results[0] - min(entries)), bounds)
    if bounds == (0, 1):
        for rare in (1, 0):
            if results.count(rare) == 1:
                only = const(list(entries)[results.index(rare)])
                is_rare = eq(key, only) if key.is_boolean else Eq(key, only)
                return is_rare if rare else negate(is_rare)
    return Lookup(key, tuple(entries.items()))


def _splits_tables(node: Node) -> bool:
    """Whether a look-up is simpler done on each branch, which needs only part of the table."""
    if not isinstance(node, Cond):
        return False
    branches = node.yes, node.no
    return _are_apart(*branches) or any(isinstance(b, Const) or _splits_tables(b) for b in branches)
