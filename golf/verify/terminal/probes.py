"""Probes in a program, which tell what branches it takes and what it compares its answers with."""

import ast
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from golf.rules.source import Source
from golf.verify.report import Branches
from golf.verify.steering.probes import COMPARISONS, call_of

# No answer can be made to be the very object that `is` asks for.
_COMPARISONS = {kind: f for kind, f in COMPARISONS.items() if kind not in (ast.Is, ast.IsNot)}
_MOST_COMPARISONS_KEPT = 60


class Site(NamedTuple):
    source: Source
    line: int
    is_branch: bool
    """Or else the start of a block, which tells only that its line was reached."""


class Probes:
    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.hits: set[int] = set()
        """The sites that were passed. Whoever reads this or `compared` clears it."""
        self.compared: list[tuple[Any, Any]] = []

    def inserted(self, source: Source, tree: ast.Module) -> ast.Module:
        _Inserter(source, self.sites).visit(tree)
        return ast.fix_missing_locations(tree)

    def helpers(self, caught: Callable[[], None]) -> dict[str, Callable[..., Any]]:
        hit, compared, comparisons = self.hits.add, self.compared, [*_COMPARISONS.values()]

        def test(site: int, value: Any) -> bool:
            way = bool(value)
            hit(site + way)
            return way

        def compare(which: int, left: Any, right: Any) -> Any:
            if len(compared) < _MOST_COMPARISONS_KEPT:
                compared.append((left, right))
            return comparisons[which](left, right)

        return {"__hit__": hit, "__test__": test, "__compare__": compare, "__caught__": caught}

    def branches(self, taken: Collection[int], source: Source) -> Branches:
        """Of one file."""
        own = {number: site for number, site in enumerate(self.sites) if site.source is source}
        missed = [site for number, site in own.items() if number not in taken]
        reached = {site.line for number, site in own.items() if number in taken}
        total = sum(site.is_branch for site in own.values())
        return Branches(
            taken=total - sum(site.is_branch for site in missed),
            total=total,
            unreached_lines=tuple(sorted({site.line for site in missed} - reached)),
            one_way_lines=tuple(sorted({site.line for site in missed if site.is_branch} & reached)),
        )


class _Inserter(ast.NodeTransformer):
    def __init__(self, source: Source, sites: list[Site]) -> None:
        self._source, self._sites = source, sites

    def visit_If(self, node: ast.If | ast.While | ast.IfExp) -> ast.AST:
        is_fixed = isinstance(node.test, ast.Constant) or "__name__" in ast.unparse(node.test)
        self.generic_visit(node)
        node.test = node.test if is_fixed else self._tested(node.test)
        return node

    visit_While = visit_IfExp = visit_If

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        node.ifs = [self._tested(test) for test in node.ifs]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if len(node.ops) > 1 or type(node.ops[0]) not in _COMPARISONS:
            return node
        which = [*_COMPARISONS].index(type(node.ops[0]))
        return call_of("__compare__", node, which, node.left, node.comparators[0])

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.For) -> ast.AST:
        self.generic_visit(node)
        has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node) is not None
        if node.body[has_docstring:]:
            node.body.insert(has_docstring, self._hit(node.body[has_docstring], is_branch=False))
        return node

    visit_For = visit_FunctionDef

    def visit_ExceptHandler(self, node: ast.ExceptHandler | ast.match_case) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, self._hit(node.body[0], is_branch=True))
        if isinstance(node, ast.ExceptHandler):
            note = call_of("__caught__", node.body[0])
            node.body.insert(0, ast.copy_location(ast.Expr(note), note))
        return node

    visit_match_case = visit_ExceptHandler

    def _tested(self, test: ast.expr) -> ast.expr:
        """Each part of an `and` or an `or` is a condition of its own."""
        if isinstance(test, ast.BoolOp):
            test.values = [self._tested(each) for each in test.values]
            return test
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test.operand = self._tested(test.operand)
            return test
        self._sites += [Site(self._source, test.lineno, True)] * 2
        return call_of("__test__", test, len(self._sites) - 2, test)

    def _hit(self, first: ast.stmt, is_branch: bool) -> ast.stmt:
        self._sites.append(Site(self._source, first.lineno, is_branch))
        call = call_of("__hit__", first, len(self._sites) - 1)
        return ast.copy_location(ast.Expr(call), first)
