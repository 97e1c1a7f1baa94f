"""What is worked out once, before the drawing: whether the game is over, and where pieces are."""

from dataclasses import replace
from functools import lru_cache, partial
from itertools import compress, count

from golf.compiler.choices import Choices, flag
from golf.compiler.ir.boards import Line
from golf.compiler.ir.evaluate import atoms
from golf.compiler.ir.logic import assuming, cond, facts_of, table
from golf.compiler.ir.node import TRUE, Binder, Node, Type, Var, const, var, walk
from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Call
from golf.compiler.js.library import callee
from golf.compiler.js.node import Js
from golf.compiler.machine import Machine
from golf.compiler.program import BOARD, TURN, Program, answered
from golf.compiler.spell.forms import BOOLEAN, NUMBER
from golf.rules.words import is_final

VERDICT = flag("the ending in a variable")

_NAME, _FOUND = tree.variable("over"), tree.variable("foundAt")


def pick_verdict(machine: Machine, choices: Choices) -> Js:
    """A statement for before the drawing. The machine's program then reads its variable."""
    program = machine.program
    if program.any_move and not program.links_tell:
        return tree.EMPTY
    going_on = program.given_any_move(program.going_on, TRUE)
    loops = sum(isinstance(node, Binder) + 2 * isinstance(node, Line) for node in walk(going_on))
    if not (bool(going_on.free) and choices.pick(VERDICT, prefer=going_on.risky or loops > 1)):
        return tree.EMPTY
    shorter, over, value = _with_verdict(program)
    lowered, speller = machine.lower(value), machine.speller
    ways = {form: js for form in (NUMBER, BOOLEAN) if (js := speller.find(lowered, form))}
    form = min(ways, key=lambda form: ways[form].size)
    statement = tree.assign(_NAME, ways[form])
    speller.declare(over, _NAME, form)
    machine.program = shorter
    return statement


def with_searches_first(*statements: Js) -> Js:
    """A search of the board for a piece that is made in several places goes into a variable."""
    script, state = tree.block(*statements), {tree.variable(BOARD), tree.variable(TURN)}
    searches = [
        js
        for js in tree.walk(script)
        if isinstance(js, Call) and callee(js) in (".indexOf", ".findIndex", ".search")
        if effects(js).reads <= state and effects(js).pure and not effects(js).risky
        if tree.mentions(tree.transform(script, partial(_marked, js)))[_FOUND] > 1
    ]
    names: dict[Js, Js] = {js: tree.variable(f"foundAt{n or ''}") for n, js in enumerate(searches)}
    shorter = tree.transform(script, lambda js: names.get(js, js))
    return tree.block(*[tree.assign(name, js) for js, name in names.items()], shorter)


def _marked(search: Js, js: Js) -> Js:
    return _FOUND if js is search else js


@lru_cache(maxsize=16)
def _with_verdict(program: Program) -> tuple[Program, Var, Node]:
    """The variable holds the one test that ends the game, or else the ending's number from 1."""
    tests = [
        a for a in atoms(program.given_any_move(program.going_on, TRUE)) if a is not program.turn
    ]
    if len(tests) == 1 and tests[0].is_boolean and not tests[0].risky:
        over = var("over", Type(0, 1))
        return replace(program, ending=answered(program.ending, tests[0], over)), over, tests[0]
    decides = [bool(e) and (is_final(e) or not program.any_move) for e in program.endings]
    decided = list(compress(count(), decides))
    numbers = {n: decided.index(n) + 1 if n in decided else 0 for n in range(len(decides))}
    value = table(program.given_any_move(program.ending, TRUE), numbers)
    over = var("over", Type(0, max(value.hi, 1)))
    rest = assuming(program.ending, facts_of(program.given_any_move(program.going_on, TRUE)))
    if not program.any_move and not all(decides):
        rest = const(decides.index(False))
    ending = cond(over, table(over, dict(enumerate(decided, 1))), rest)
    return replace(program, ending=ending), over, value
