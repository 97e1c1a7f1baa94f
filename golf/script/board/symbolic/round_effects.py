"""What a flood fill does besides spreading, such as counting its cells or returning early."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Block, Local, Read, Statement
from golf.compiler.code.walk import mentioned, walk
from golf.compiler.ir.node import ZERO, Node
from golf.script.board.symbolic.expressions import Expressions
from golf.script.board.symbolic.flow import Exit
from golf.script.board.symbolic.loops import LOST, LoopRunner, RunBlock
from golf.script.board.symbolic.rounds import (
    BEFORE,
    MARKED,
    PUSHED,
    TAKEN,
    Round,
    adds_to,
    transformed,
)
from golf.script.board.symbolic.uses import locals_changed, locals_set
from golf.script.board.symbolic.values import ListValue, Scope


class Effects:
    def __init__(self, round: Round, scope: Scope) -> None:
        self._body, self._scope = round.body, scope
        parts = list(walk(*round.body))
        changed = [local for part in parts for local in (*locals_set(part), *locals_changed(part))]
        passing = {local for part in parts if _sets_afresh(part) for local in locals_set(part)}
        passing.add(round.todo)
        self.lost: Scope = dict.fromkeys([round.todo, *changed], LOST)
        """The variables that a round changes, but for the marks."""
        self.gathered = [
            local for local in dict.fromkeys(changed) if local in scope and local not in passing
        ]
        """Those that keep their values from round to round."""
        self.statements = [part for part in parts if self._is_effect(part)]

    def left_out(self) -> Block:
        """The round with only its spreading. After a `return` it may as well spread on."""

        def without(node: nodes.Node) -> nodes.Node | None:
            if isinstance(node, nodes.Return):
                return nodes.Continue(line=node.line)
            nothing = nodes.Evaluate(nodes.Constant(None, line=node.line), line=node.line)
            return nothing if node in self.statements else None

        return tuple(transformed(self._body, without))

    def follow_the_mark(self, is_checked: bool) -> bool:
        """Whether they come only once the taken cell is marked, and no other mark leads there."""
        is_only_read = mentioned(*self._body).count(BEFORE) == is_checked
        return is_only_read and set(self.statements) <= set(walk(*_after_marking(self._body)))

    def over(
        self, cells: Node, is_checked: bool, python: Expressions, run: RunBlock
    ) -> tuple[Sequence[Exit], Scope]:
        """Runs them as a loop over a set, which declines where their order would matter."""
        line, source = self.statements[0].line, ListValue(cells, ZERO, set)
        target, body, longer = Read(TAKEN, line=line), self._body, inf
        while (size := len(list(walk(*body)))) < longer:
            needed = Counter(mentioned(*body)) + Counter(self.gathered)
            body, longer = _without_spreading(body, needed, False), size
        loop = nodes.For(target, nodes.Constant(source, line=line), body, (), line=line)
        uses = [nodes.Evaluate(Read(local, line=line), line=line) for local in self.gathered]
        scope = {n: v for n, v in self._scope.items() if n in self.gathered or n not in self.lost}
        scope |= {BEFORE: frozenset()} if is_checked else {}
        routine = nodes.Routine("", line, body=(loop, *uses))
        exits, after = LoopRunner(loop, scope, python, run, routine).flow()
        return exits, {local: (after or self.lost)[local] for local in self.gathered}

    def _is_effect(self, node: nodes.Node) -> bool:
        changing = node.value if isinstance(node, nodes.Evaluate) else node
        changed = {*locals_set(changing), *locals_changed(changing)}
        is_simple = isinstance(node, nodes.Evaluate | nodes.Assign | nodes.Update)
        return isinstance(node, nodes.Return) or (is_simple and bool(changed & {*self.gathered}))


def _sets_afresh(node: nodes.Node) -> bool:
    """Whether it sets a variable for one round, unlike `found = True` or `count = count + 1`."""
    if not isinstance(node, nodes.Assign):
        return not isinstance(node, nodes.Update)
    is_update = not set(locals_set(node)).isdisjoint(mentioned(node.value))
    return not (is_update or isinstance(node.value, nodes.Constant))


def _after_marking(block: Block) -> Block:
    for at, statement in enumerate(block):
        if adds_to(statement) is MARKED:
            return block[at + 1 :]
        if isinstance(statement, nodes.If) and (
            rest := _after_marking(statement.yes) or _after_marking(statement.no)
        ):
            return rest
    return ()


def _without_spreading(block: Block, uses: Counter[Local], is_followed: bool) -> Block:
    """Drops pushes, marks and what only they use. `is_followed` if the round goes on after it."""
    kept: list[Statement] = []
    for statement in reversed(block):
        matters = is_followed or bool(kept)
        match statement:
            case nodes.If(_, yes, no):
                yes, no = (_without_spreading(each, uses, matters) for each in (yes, no))
                kept += [replace(statement, yes=yes, no=no)] if yes or no else []
            case nodes.For():
                body = _without_spreading(statement.body, uses, False)
                kept += [replace(statement, body=body)] if body else []
            case nodes.Continue():
                kept += [statement] if matters else []
            case nodes.Assign([Read(local)]) if uses[local] == 1:
                pass
            case _ if adds_to(statement) not in (PUSHED, MARKED):
                kept.append(statement)
    return tuple(kept[::-1])
