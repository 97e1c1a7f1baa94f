"""Working out integer expressions for given values, and the ranges that conditions leave."""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from math import prod

from golf.compiler.ir.node import Bound, Node

_MOST_CASES = 6000
_PLAIN: dict[str, Callable[..., int]] = {
    "mul": operator.mul,
    "div": operator.floordiv,
    "mod": operator.mod,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "shl": operator.lshift,
    "shr": operator.rshift,
    "pow": lambda base, exponent: base ** max(exponent, 0),
    "abs": abs,
    "min": min,
    "max": max,
    "eq": operator.eq,
    "lt": operator.lt,
    "not": operator.not_,
    "word": lambda value: (value + 2**31) % 2**32 - 2**31,
}
SCALAR_OPS = frozenset({*_PLAIN, "const", "sum", "all", "cond", "table", "within"})


def apply(node: Node, args: Sequence[int | None]) -> int | None:
    """One step. None is a value that cannot matter, as after a division by zero."""
    if node.op == "cond":
        return None if args[0] is None else args[1] if args[0] else args[2]
    if node.op == "all":
        return next((arg for arg in args if not arg), 1)
    known = [arg for arg in args if arg is not None]
    if len(known) < len(args):
        return None
    match node.op:
        case "const":
            return int(node.value)
        case "sum":
            return int(node.value[0] + sum(map(operator.mul, known, node.value[1:])))
        case "table":
            return next((result for key, result in node.value if key == known[0]), None)
        case "within":
            return known[0] if node.lo <= known[0] <= node.hi else None
        case "shl" | "pow" if known[1] > 4096:
            raise OverflowError
    try:
        return int(_PLAIN[node.op](*known))
    except (ZeroDivisionError, ValueError):
        return None


def atoms(*roots: Node) -> list[Node]:
    """The integers that arithmetic starts from: variables, cells, counts and so on."""
    found: dict[Node, bool] = {}
    stack = list(roots)
    while stack:
        node = stack.pop()
        if node not in found:
            found[node] = node.op not in SCALAR_OPS
            stack += () if found[node] else node.args
    return [node for node, is_atom in found.items() if is_atom]


def evaluate(root: Node, given: Mapping[Node, int]) -> int | None:
    """`given` holds a value for every atom."""
    values: dict[Node, int | None] = dict(given)

    def visit(node: Node) -> int | None:
        if node not in values:
            values[node] = apply(node, [visit(arg) for arg in node.args])
        return values[node]

    return visit(root)


def bounds_where(node: Node, conditions: Sequence[Node]) -> tuple[Bound, Bound]:
    """The range of a node where the conditions hold, by trying every case if there are few."""
    parts = [part for c in conditions for part in (c.args if c.op == "all" else [c])]
    unknowns = atoms(node)
    domains = [_domain_where(atom, parts) for atom in unknowns]
    if prod(len(domain) or _MOST_CASES + 1 for domain in domains) > _MOST_CASES:
        return node.lo, node.hi
    relevant = [part for part in parts if set(atoms(part)) <= set(unknowns)]
    cases = (dict(zip(unknowns, case, strict=True)) for case in product(*domains))
    try:
        values = {evaluate(node, c) for c in cases if all(evaluate(r, c) != 0 for r in relevant)}
    except OverflowError:
        return node.lo, node.hi
    possible = [value for value in values if value is not None]
    return (min(possible), max(possible)) if possible else (node.lo, node.hi)


def _domain_where(atom: Node, conditions: Sequence[Node]) -> Sequence[int]:
    """Empty if it is large."""
    lo, hi = atom.lo, atom.hi
    for condition in conditions:
        holds = condition.op != "not"
        test = condition if holds else condition.args[0]
        if test.op == "lt" and atom in test.args:
            left, right = test.args
            below = (atom is left) == holds
            other = right if atom is left else left
            lo, hi = (lo, min(hi, other.hi - holds)) if below else (max(lo, other.lo + holds), hi)
    return range(lo, hi + 1) if hi - lo < _MOST_CASES else ()
