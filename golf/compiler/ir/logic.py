"""Comparisons, conditions and tables."""

from collections.abc import Mapping

from golf.compiler.ir.arithmetic import combination, linear, scaled, sub, within
from golf.compiler.ir.node import (
    BOOLEAN,
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Node,
    Type,
    const,
    make,
    operation,
)

# What is known to hold: an expression, and the constant that it equals.
Facts = dict[Node, Node]
_DEEPEST_ASSUMPTION = 4


@operation("eq")
def eq(a: Node, b: Node) -> Node:
    difference = sub(a, b)
    if difference.is_const or difference.lo > 0 or difference.hi < 0:
        return const(difference is ZERO)
    terms, constant = linear(difference)
    if len(terms) == 1:
        [(term, factor)] = terms.items()
        return FALSE if constant % factor else _equals(term, -constant // factor)
    return make("eq", BOOLEAN, *_sides(difference))


def _equals(a: Node, value: int) -> Node:
    if a.is_boolean:
        return a if value else negate(a)
    if a.op == "table" or _splits_tables(a):
        if domain := a.domain():
            return table(a, {key: int(key == value) for key in domain})
        if a.op == "cond":
            return cond(a.args[0], eq(a.args[1], const(value)), eq(a.args[2], const(value)))
    return make("eq", BOOLEAN, a, const(value))


@operation("lt")
def lt(a: Node, b: Node) -> Node:
    difference = sub(a, b)
    if difference.hi < 0 or difference.lo >= 0:
        return const(difference.hi < 0)
    return make("lt", BOOLEAN, *_sides(difference))


def le(a: Node, b: Node) -> Node:
    return lt(a, scaled(b, 1, 1)) if a.is_const or b.is_const else negate(lt(b, a))


def _sides(difference: Node) -> tuple[Node, Node]:
    """Two sums without minus signs on their terms, whose difference this is."""
    terms, constant = linear(difference)
    left = [(term, factor) for term, factor in terms.items() if factor > 0]
    right = [(term, -factor) for term, factor in terms.items() if factor < 0]
    if not left or (right and constant > 0):
        return combination(left, constant), combination(right)
    return combination(left), combination(right, -constant)


@operation("not")
def negate(a: Node) -> Node:
    if not a.is_boolean:
        return eq(a, ZERO)
    if a.is_const or a.op == "not":
        return const(not a.value) if a.is_const else a.args[0]
    return make("not", BOOLEAN, a)


def truth(a: Node) -> Node:
    return a if a.is_boolean else negate(eq(a, ZERO))


@operation("all")
def all_of(*conditions: Node) -> Node:
    """Left to right, stopping at the first that is false."""
    kept: list[Node] = []
    facts: Facts = {}
    for given in map(truth, conditions):
        for part in _conjuncts(given):
            condition = assuming(part, facts)
            if condition is FALSE:
                return FALSE
            if condition is not TRUE:
                kept += _conjuncts(condition)
                facts |= facts_of(condition)
    return make("all", BOOLEAN, *kept) if len(kept) > 1 else kept[0] if kept else TRUE


def any_of(*conditions: Node) -> Node:
    return negate(all_of(*map(negate, conditions)))


def _conjuncts(condition: Node) -> tuple[Node, ...]:
    return condition.args if condition.op == "all" else (condition,)


@operation("cond")
def cond(test: Node, yes: Node, no: Node) -> Node:
    test = truth(test)
    if test.is_const:
        return yes if test.value else no
    if test.op == "not":
        test, yes, no = test.args[0], no, yes
    yes, no = assuming(yes, facts_of(test)), assuming(no, facts_of(negate(test)))
    if yes is no:
        return yes
    if yes.is_boolean and no.is_boolean:
        if yes.is_const:
            return any_of(test, no) if yes is ONE else all_of(negate(test), no)
        if no.is_const:
            return any_of(negate(test), yes) if no is ONE else all_of(test, yes)
    for branch, other, entry in ((yes, no, test), (no, yes, negate(test))):
        if branch.op == "cond" and other in branch.args[1:]:
            inner, first, second = branch.args
            differs = all_of(entry, inner if other is second else negate(inner))
            return cond(differs, first if other is second else second, other)
    joined = yes.type.join(no.type)
    loose = joined.loose and joined.kind != "int"
    return make("cond", joined._replace(loose=loose), test, yes, no)


def facts_of(condition: Node) -> Facts:
    """What follows from a condition being true."""
    facts: Facts = {}
    for part in _conjuncts(condition):
        subject, value = (part.args[0], FALSE) if part.op == "not" else (part, TRUE)
        facts[subject] = value
        if part.op == "eq" and part.args[1].is_const:
            subject, value = part.args
            facts[subject] = value
        if subject.op == "get":  # A glyph that is in a cell is on the board.
            facts[make("has", BOOLEAN, subject.args[0], value)] = TRUE
    return facts


def assuming(node: Node, facts: Facts, depth: int = _DEEPEST_ASSUMPTION) -> Node:
    """Simplify only the conditions on top: going deeper would unshare what branches share."""
    if node in facts:
        return facts[node]
    if not (facts and depth and node.op in ("all", "not", "eq", "cond", "table")):
        return node
    if node.type.kind != "int":
        test = assuming(node.args[0], facts, depth - 1)
        return assuming(node.args[2 - test.value], facts, depth) if test.is_const else node
    args = tuple(assuming(arg, facts, depth - (node.op != "not")) for arg in node.args)
    if args == node.args:
        return node
    if node.op == "table":
        return table(args[0], dict(node.value))
    if node.op == "not":
        return negate(args[0])
    return all_of(*args) if node.op == "all" else eq(*args) if node.op == "eq" else cond(*args)


def table(key: Node, entries: Mapping[int, int]) -> Node:
    """A look-up. Keys that are left out do not occur, so any result will do for them."""
    entries = {k: int(v) for k, v in sorted(entries.items()) if key.lo <= k <= key.hi}
    results = list(entries.values())
    if len(set(results)) < 2:
        return const(results[0] if results else 0)
    if key.op == "table":
        return table(key.args[0], {k: entries[v] for k, v in key.value if v in entries})
    if _splits_tables(key):
        test, *branches = key.args
        possible = [b for b in branches if not b.is_const or b.value in entries] or branches
        return cond(test, table(possible[0], entries), table(possible[-1], entries))
    if key.op == "sum" and len(key.args) == 1:
        constant, factor = key.value
        exact = {
            (k - constant) // factor: v for k, v in entries.items() if (k - constant) % factor == 0
        }
        return table(key.args[0], exact)
    if key.op == "within" and key.args[0].op in ("sum", "table", "cond"):
        return table(key.args[0], entries)
    if key.op == "not":
        return table(key.args[0], {1 - k: v for k, v in entries.items()})
    bounds = min(results), max(results)
    if len({v - k for k, v in entries.items()}) == 1:
        return within(scaled(key, 1, results[0] - min(entries)), bounds)
    if bounds == (0, 1):
        for rare in (1, 0):
            if results.count(rare) == 1:
                only = list(entries)[results.index(rare)]
                test = (
                    eq(key, const(only))
                    if key.is_boolean
                    else make("eq", BOOLEAN, key, const(only))
                )
                return test if rare else negate(test)
    return make("table", Type(*bounds), key, value=tuple(entries.items()))


@operation("table")
def _table(key: Node, value: tuple[tuple[int, int], ...]) -> Node:
    return table(key, dict(value))


def _splits_tables(node: Node) -> bool:
    """Whether a look-up is simpler done on each branch, which needs only part of the table."""
    if node.op != "cond":
        return False
    _, yes, no = node.args
    apart = yes.hi < no.lo or no.hi < yes.lo
    return apart or any(branch.is_const or _splits_tables(branch) for branch in (yes, no))
