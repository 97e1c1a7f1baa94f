"""Find the test in the ending that asks whether there is a move, in whatever words.

A cell that is a move then needs no test for that ending, and drawing a link answers it. It has no
precondition: the two are compared on every board.
"""

from contextlib import suppress
from dataclasses import replace

from golf.compiler.cases.boards import BoardSets
from golf.compiler.cases.running import NoProof
from golf.compiler.choices import Choice
from golf.compiler.facts import repeats_allowed
from golf.compiler.ir import boards, lists
from golf.compiler.ir.logic import All, negate
from golf.compiler.ir.node import Node, walk
from golf.compiler.program import Program
from golf.compiler.rewrites.questions import by_turn, prover
from golf.compiler.rewrites.rewrite import Positions, Rewrite

ANY_MOVE = Choice("the test for a move", (True, None))
# All the tests share so many times the budget of one question.
_BUDGETS = 4


def _apply(program: Program, _way: bool, _positions: Positions) -> Program | None:
    fields, sets = set(program.fields.values()), prover(program)
    sets.steps *= _BUDGETS
    for node in walk(program.ending):
        if isinstance(node, lists.Some | boards.Has | All) and node.free <= fields:
            test = negate(node) if isinstance(node, All) else node
            with suppress(NoProof):
                if repeats_allowed(program, test) or _is_any_move(sets, program, test):
                    return replace(program, any_move=test)
    return None


def _is_any_move(sets: BoardSets, program: Program, test: Node) -> bool:
    click = program.click
    for turn, holding in enumerate(by_turn(sets, program, test, True)):
        moves = []
        for cell in range(program.grid.size):
            scope = {program.board: {}, program.turn: turn, click.cell: cell}
            moves += (more := sets.where(click.allowed, True, scope, sets.everything))
            if not sets.covers(holding, more):
                return False
        if not sets.covers(moves, sets.unraised(holding)):
            return False
    return True


REWRITE = Rewrite(ANY_MOVE, _apply)
