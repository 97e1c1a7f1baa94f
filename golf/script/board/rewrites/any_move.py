"""Find the test in the ending that asks whether there is a move, in whatever words.

A cell that is a move then needs no test for that ending, and drawing a link answers it. It has no
precondition: the two are compared on every board.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from golf.compiler.choices import Choice
from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import add, sub
from golf.compiler.ir.cases import Conditions, cases_of
from golf.compiler.ir.logic import All, Assumptions, Cond, Eq, all_of, conjuncts, facts_of, negate
from golf.compiler.ir.node import Node, Scalar, alike, walk
from golf.script.board.cases.boards import BoardSets
from golf.script.board.cases.paths import Paths, of_members
from golf.script.board.cases.running import NoProof, Scope
from golf.script.board.facts import repeats_allowed
from golf.script.board.program import BoardProgram, answered
from golf.script.board.rewrites.by_cases import simplified_test
from golf.script.board.rewrites.questions import by_turn, prover
from golf.script.board.rewrites.rewrite import Positions, Rewrite

ANY_MOVE = Choice("the test for a move", (True, None))
# All the tests share so many times the budget of one question.
_BUDGETS = 4


def _apply(program: BoardProgram, _positions: Positions) -> BoardProgram | None:
    sets, click = prover(program), program.click
    sets.steps *= _BUDGETS
    found = list(_tests_in(program.ending, {}))
    for node, facts in found:
        if not node.free <= program.variables:
            continue
        test = negate(node) if isinstance(node, All) else node
        if _means_a_move(sets, program, test):
            return replace(program, any_move=test)
        # It may mean that only where it stands, as after `if "N" in board`.
        allowed = reduce(lambda so_far, fact: answered(so_far, *fact), facts.items(), click.allowed)
        is_alone = [each for each, _ in found].count(node) == 1
        if is_alone and allowed is not click.allowed and not click.allowed.risky:
            there = replace(program, click=replace(click, allowed=allowed))
            anywhere = lists.some(program.grid.cells, lists.as_body(click.allowed, click.cell))
            if _means_a_move(sets, there, test):
                ending = answered(
                    program.ending, node, anywhere if node is test else negate(anywhere)
                )
                return replace(program, ending=ending, any_move=anywhere)
    return None


def _tests_in(node: Node, facts: Assumptions) -> Iterator[tuple[Node, Assumptions]]:
    """Each test that may ask for a move, outermost first, with what is known where it stands."""
    if isinstance(node, lists.Some | boards.Has | All):
        yield node, facts
    if isinstance(node, Cond):
        yield from _tests_in(node.test, facts)
        yield from _tests_in(node.yes, facts | facts_of(node.test))
        yield from _tests_in(node.no, facts | facts_of(negate(node.test)))
    elif isinstance(node, Scalar):
        for arg in node.args:
            yield from _tests_in(arg, facts)
            facts = facts | facts_of(arg) if isinstance(node, All) else facts


def _means_a_move(sets: BoardSets, program: BoardProgram, test: Node) -> bool:
    listed = _without_the_cell(program, program.click.allowed, ())
    if repeats_allowed(program, test) or (listed and alike(simplified_test(program, listed), test)):
        return True
    with suppress(NoProof):
        return _is_any_move(sets, program, test)
    return False


def _without_the_cell(program: BoardProgram, test: Node, conditions: Conditions) -> Node | None:
    """Whether it holds for some cell, if it searches a list of cells for the clicked one."""
    cell, (*others, last) = program.click.cell, conjuncts(test)
    conditions = Paths(program).assuming(conditions, *others)
    if cell in all_of(*others).free:
        return None
    if isinstance(last, lists.Some) and cell not in last.source.free:
        [member] = last.params
        inside = Paths(program).assuming(conditions, *of_members(last))
        rest = _without_the_cell(program, last.body, inside)
        return rest and all_of(*others, lists.some(last.source, lists.as_body(rest, member)))
    for sign in (sub, add) if isinstance(last, Eq) else ():
        listed = sign(cell, sub(*last.args))
        cases = None if cell in listed.free else cases_of([listed], conditions)
        if cases and set(cases.values(listed)) <= {None, *range(program.grid.size)}:
            return all_of(*others)
    return None


def _is_any_move(sets: BoardSets, program: BoardProgram, test: Node) -> bool:
    """If both start from one cell that they search for, it is first tried wherever that may be."""
    ours, theirs = (_searches(program, each) for each in (program.click.allowed, test))
    if ours and theirs and all(alike(ours[0], other) for other in (*ours, *theirs)):
        places = (dict.fromkeys([*ours, *theirs], cell) for cell in range(program.grid.size))
        if all(_agrees(sets, program, test, known) for known in places):
            return True
    return _agrees(sets, program, test, {})


def _searches(program: BoardProgram, root: Node) -> list[Node]:
    fields = program.variables
    return [node for node in walk(root) if isinstance(node, boards.Find) and node.free <= fields]


def _agrees(sets: BoardSets, program: BoardProgram, test: Node, known: Scope) -> bool:
    click = program.click
    for turn, holding in enumerate(by_turn(sets, program, test, True, known)):
        moves = []
        for cell in range(program.grid.size):
            scope = {**known, program.board: {}, program.turn: turn, click.cell: cell}
            moves += (more := sets.where(click.allowed, True, scope, sets.everything))
            if not sets.covers(holding, more):
                return False
        if not sets.covers(moves, sets.unraised(holding)):
            return False
    return True


REWRITE = Rewrite(ANY_MOVE, _apply)
