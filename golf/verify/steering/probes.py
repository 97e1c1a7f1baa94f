"""A copy of the rules' code that reports each branch as it takes it."""

import ast
import operator
from collections.abc import Callable
from copy import deepcopy
from enum import Enum
from itertools import count
from typing import Any, NamedTuple

from golf.rules.source import bound_by


class Kind(Enum):
    STATEMENT = "a run of statements was entered"
    BRANCH = "a condition came out one way, or a case was chosen"
    VALUE = "a value was of a sort that translations get wrong"


class Site(NamedTuple):
    kind: Kind
    lines: tuple[int, ...]
    owner: ast.stmt
    """The top-level statement that it is in."""


# How many sorts of value are told apart on the left of a comparison.
SORTS = 8
COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda member, collection: member in collection,
    ast.NotIn: lambda member, collection: member not in collection,
}
_DIVISIONS = (ast.Div, ast.FloorDiv, ast.Mod)
_JUMPS = (ast.If, ast.For, ast.While, ast.Try, ast.Match, ast.With)


def probed(tree: ast.Module, has_hazards: bool = False) -> tuple[ast.Module, list[Site]]:
    """The copy, and what each number that it reports stands for."""
    prober, body = _Prober(has_hazards), list(map(deepcopy, tree.body))
    for statement, copy in zip(tree.body, body, strict=True):
        prober.owner = statement
        prober.visit(copy)
    return ast.fix_missing_locations(ast.Module(body, type_ignores=[])), prober.sites


def used_in_play(tree: ast.Module, ran: set[ast.stmt]) -> set[ast.stmt]:
    """What ran, and all that it names. A function that only top-level code calls is left out."""
    used = list(ran)
    for statement in used:
        nodes = list(ast.walk(statement))
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
            called = {node.func for node in nodes if isinstance(node, ast.Call)}
            nodes = [node for node in nodes if node not in called]
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        used += [each for each in tree.body if each not in used and names & _defined_by(each)]
    return set(used)


def _defined_by(statement: ast.stmt) -> set[str]:
    return {statement.name} if isinstance(statement, ast.ClassDef) else set(bound_by(statement))


class _Prober(ast.NodeTransformer):
    owner: ast.stmt

    def __init__(self, has_hazards: bool) -> None:
        self.sites: list[Site] = []
        self._hazards = count(-1, -1) if has_hazards else None
        self._depth = 0

    def visit(self, node: ast.AST) -> ast.AST:
        """Top-level code has run already, so only the insides of functions get probes."""
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            self._depth += 1
            if isinstance(node, ast.Lambda):
                first = self._add(Kind.STATEMENT, node.body, 1)
                node.body = call_of("__passing__", node.body, first, self._expression(node.body))
            else:
                has_docstring = ast.get_docstring(node) is not None and len(node.body) > 1
                node.body = node.body[:has_docstring] + self._block(node.body[has_docstring:])
            self._depth -= 1
            return node
        visited: ast.AST = super().visit(node) if self._depth else self.generic_visit(node)
        return visited

    def visit_If(self, node: ast.If | ast.While) -> ast.stmt:
        node.test = self._condition(node.test)
        node.body, node.orelse = self._block(node.body), self._block(node.orelse)
        return node

    visit_While = visit_If

    def visit_For(self, node: ast.For) -> ast.stmt:
        node.iter = self._expression(node.iter)
        node.body, node.orelse = self._block(node.body), self._block(node.orelse)
        return node

    def visit_ExceptHandler(self, node: ast.ExceptHandler) -> ast.AST:
        node.body = self._block(node.body)
        return node

    def visit_match_case(self, node: ast.match_case) -> ast.AST:
        node.guard = node.guard and self._condition(node.guard)
        chosen = call_of("__hit__", node.pattern, self._add(Kind.BRANCH, node.pattern, 1))
        node.body = [ast.copy_location(ast.Expr(chosen), chosen), *self._block(node.body)]
        return node

    def visit_Assert(self, node: ast.Assert) -> ast.stmt:
        return node  # It may only ever go one way.

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.stmt:
        node.value = node.value and self._expression(node.value)
        return node

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        node.test = self._condition(node.test)
        node.body, node.orelse = self._expression(node.body), self._expression(node.orelse)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        *tested, last = node.values
        node.values = [*map(self._condition, tested), self._expression(last)]
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter, node.ifs = self._expression(node.iter), list(map(self._condition, node.ifs))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp() | ast.ListComp() as each]):
                each.generators = [self.visit_comprehension(g) for g in each.generators]  # type: ignore[misc]
                each.elt = self._condition(each.elt)
                return call_of("__test__", node, self._add(Kind.BRANCH, node, 2), node)
            case ast.Call(ast.Name("divmod"), [_, _]):
                self.generic_visit(node)
                node.args[1] = self._divisor(node.args[1])
                return node
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        left, *others = map(self._expression, [node.left, *node.comparators])
        first = self._add(Kind.BRANCH, node, 2 * len(node.ops))
        if len(others) == 1:
            self._add(Kind.VALUE, node, 2 * SORTS)
            which = list(COMPARISONS).index(type(node.ops[0]))
            return call_of("__compare__", node, first, which, left, *others)
        # In a chain, an operand is only reached if the comparison before it held.
        node.left = call_of("__operand__", node, first, -1, left)
        node.comparators = [
            call_of("__operand__", node, first + 2 * link, link, operand)
            for link, operand in enumerate(others)
        ]
        return call_of("__chain__", node, node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Mod | ast.FloorDiv | ast.RShift | ast.BitAnd | ast.BitXor):
            node.left = self._number(node.left)
        if isinstance(node.op, _DIVISIONS):
            node.right = self._divisor(node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.op, _DIVISIONS):
            node.value = self._divisor(node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if isinstance(index := node.slice, ast.BinOp):
            if self._hazards and isinstance(index.op, ast.FloorDiv):
                index = call_of("__quotient__", index, index.left, index.right)
            node.slice = self._number(index)
        if not self._hazards or isinstance(index, ast.Slice | ast.Tuple):
            return node
        site = next(self._hazards)
        if isinstance(node.ctx, ast.Load):
            return call_of("__item__", node, site, node.value, node.slice)
        if isinstance(node.value, ast.Name):
            node.slice = call_of("__place__", node, site, node.value, node.slice)
        return node

    def _divisor(self, node: ast.expr) -> ast.expr:
        if not self._hazards or isinstance(node, ast.Constant):
            return node
        return call_of("__divisor__", node, next(self._hazards), node)

    def _number(self, node: ast.expr) -> ast.expr:
        return call_of("__number__", node, self._add(Kind.VALUE, node, 2), node)

    def _expression(self, node: ast.expr) -> ast.expr:
        visited = self.visit(node)
        assert isinstance(visited, ast.expr)
        return visited

    def _condition(self, node: ast.expr) -> ast.expr:
        match node:
            case ast.BoolOp():
                node.values = list(map(self._condition, node.values))
            case ast.UnaryOp(op=ast.Not()):
                node.operand = self._condition(node.operand)
            case ast.Compare() | ast.Constant():
                return self._expression(node)
            case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp() | ast.ListComp()]):
                return self._expression(node)
            case _:
                first = self._add(Kind.BRANCH, node, 2)
                return call_of("__test__", node, first, self._expression(node))
        return node

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """A probe goes wherever control may arrive, or fail to."""
        runs: list[list[ast.stmt]] = [[]]
        for statement in statements:
            runs[-1].append(statement)
            if isinstance(statement, _JUMPS):
                runs.append([])
        block: list[ast.stmt] = []
        for run in filter(None, runs):
            self.sites.append(Site(Kind.STATEMENT, tuple(each.lineno for each in run), self.owner))
            hit = call_of("__hit__", run[0], len(self.sites) - 1)
            block.append(ast.copy_location(ast.Expr(hit), hit))
            block += [visited for visited in map(self.visit, run) if isinstance(visited, ast.stmt)]
        return block

    def _add(self, kind: Kind, node: ast.expr | ast.pattern, many: int) -> int:
        self.sites += [Site(kind, (node.lineno,), self.owner)] * many
        return len(self.sites) - many


def call_of(
    name: str, place: ast.expr | ast.stmt | ast.pattern, *given: int | ast.expr
) -> ast.expr:
    arguments = [ast.Constant(each) if isinstance(each, int) else each for each in given]
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), arguments, []), place)
