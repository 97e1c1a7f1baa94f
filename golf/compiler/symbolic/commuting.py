"""Showing that a loop ends the same in whatever order its members come, as a set's do."""

from collections.abc import Iterator

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Assign, Attribute, Call, Constant, Local, Node, Read
from golf.compiler.code.walk import assigned, children, mentioned, set_by, walk
from golf.compiler.symbolic.uses import locals_changed
from golf.compiler.symbolic.values import OutsideSubset, Scope, is_integer, kind_of
from golf.rules.board import Board


def check_commutes(loop: nodes.For, scope: Scope) -> list[Local]:
    """Raises `OutsideSubset`, or returns the variables that are left as the last round had them.

    Each variable from before the loop must only gather: sums, a set's members, or one glyph on a
    board. Nothing else may read it. There may be one `return`, of what no round affects.
    """
    passing = [*set_by(loop.target), *(v for v in assigned(*loop.body) if v not in scope)]
    changed = {*assigned(*loop.body), *(v for n in walk(*loop.body) for v in locals_changed(n))}
    gathered = changed.difference(passing)
    ways: dict[Local | None, Node] = {}
    for statement in _steps(loop.body):
        local, inputs, fixed = _gathering(statement, scope, gathered)
        is_plain = not gathered.intersection(mentioned(*inputs))
        is_plain &= not changed.union(passing).intersection(mentioned(*fixed))
        is_exit = isinstance(statement, nodes.Return)
        # Two ways of gathering, such as + and |, may not commute with each other.
        is_only_way = not (local or is_exit) or ways.setdefault(local, statement) is statement
        if not (is_plain and is_only_way) or isinstance(statement, nodes.Break | nodes.Yield):
            raise OutsideSubset("a loop that may depend on the order of a set", statement.line)
    return passing


def _steps(block: nodes.Block) -> Iterator[Node]:
    """The simple statements, and the expressions at the head of the others."""
    for statement in block:
        parts = children(statement)
        inside = tuple(part for part in parts if isinstance(part, nodes.Statement))
        if isinstance(statement, nodes.If | nodes.For | nodes.While):
            yield from (part for part in parts if part not in inside)
            yield from _steps(inside)
        else:
            yield statement


def _gathering(
    statement: Node, scope: Scope, gathered: set[Local]
) -> tuple[Local | None, list[Node], list[Node]]:
    """What the statement gathers in, what it may take from the member, and what it may not."""
    match statement:
        case nodes.Return(value):
            return None, [], [value]
        case nodes.Update(Read(local), "+" | "-" | "*" | "|" | "&" | "^", value) if (
            local in gathered and (is_integer(scope[local]) or kind_of(scope[local]) is set)
        ):
            return local, [value], []
        case nodes.Evaluate(Call(Attribute(Read(local), "add" | "discard"), [member])):
            return local, [member], []
        case Assign([Read(local)], Call(Constant(best), [Read(same), value], ())) if (
            local is same and (best is min or best is max)
        ):
            return local, [value], []
        case Assign([Read(local)], Call(Attribute(Read(same), "put"), [cell, glyph], ())) if (
            local is same and kind_of(scope.get(local)) is Board
        ):
            return local, [cell], [glyph]
    return None, [statement], []
