"""Rewrites of `test?a:b`."""

from collections.abc import Iterator

from golf.compiler.js import library, tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Assign, Binary, Comma, Global, Ternary, Unary, Variable
from golf.compiler.js.factoring import merged
from golf.compiler.js.logic import opposite
from golf.compiler.js.syntax import SHORT_CIRCUITS
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram, is_plain_call

_ZERO, _NULL = tree.number(0), tree.raw("null")


def merge_branches(program: WholeProgram) -> Iterator[Js]:
    """`t?f(a,b,c):f(a,d,e)` to `v=t,f(a,v?b:d,v?c:e)`: what both do is written once."""
    for js in sorted(program.nodes, key=lambda js: js.size):
        if isinstance(js, Ternary):
            flag = program.fresh("is_first")
            for way in dict.fromkeys(merged(flag, js.yes, js.no)):
                yield program.replaced(js, tree.comma(tree.assign(flag, js.test), way))


def decide_first(program: WholeProgram) -> Iterator[Js]:
    """`(v=t?0:[a])?f(v):b` to `t?b:(v=[a],f(v))`."""
    for js in program.nodes:
        match js:
            case Ternary(test, yes, no):
                if made := _decided(program, test, yes, no):
                    yield program.replaced(js, made)


def _decided(program: WholeProgram, test: Js, yes: Js, no: Js) -> Js | None:
    """The last part of the test that runs is an assignment, which only one branch needs."""
    match test:
        case Comma([*before, last]):
            made = _decided(program, last, yes, no)
            return made and tree.comma(*before, made)
        case Binary("&&" | "||" as op, left, right):
            made = _decided(program, right, yes, no)
            if isinstance(made, Ternary) and (made.no is no if op == "&&" else made.yes is yes):
                return tree.ternary(tree.binary(op, left, made.test), made.yes, made.no)
            return None
        case Assign("=", Variable() as name, value) | Binary(
            "!=", Assign("=", Variable() as name, value), Global("null")
        ) if program.is_confined(name, test, yes) and name not in effects(value).reads:
            split = _truth_and_value(program, value, takes_zero=isinstance(test, Binary))
            return split and tree.ternary(
                split[0], tree.comma(tree.assign(name, split[1]), yes), no
            )
    made = _decided(program, opposite(test), no, yes) if opposite(test).size < test.size else None
    if isinstance(made, Ternary):
        return tree.ternary(opposite(made.test), made.no, made.yes)
    return made


def _truth_and_value(program: WholeProgram, js: Js, takes_zero: bool) -> tuple[Js, Js] | None:
    """A test of whether it is true, and what is left to work out where it is.

    If it `takes_zero`, only `null` counts as false.
    """
    is_reckoned = isinstance(js, Binary | Unary) and js.op not in SHORT_CIRCUITS
    called = program.functions.get(js.kids[0]) if is_plain_call(js) else None
    if library.is_truthy(called.body if called else js) or (takes_zero and is_reckoned):
        return tree.number(1), js
    match js:
        case Comma([*before, last]) if found := _truth_and_value(program, last, takes_zero):
            return tree.comma(*before, found[0]), found[1]
        case Ternary(test, yes, no):
            for holds, value, other in ((test, yes, no), (opposite(test), no, yes)):
                is_false = other is _NULL or (other is _ZERO and not takes_zero)
                if is_false and (found := _truth_and_value(program, value, takes_zero)):
                    return tree.binary("&&", holds, found[0]), found[1]
        case Binary("&&", test, value) if not takes_zero and (
            found := _truth_and_value(program, value, takes_zero)
        ):
            return tree.binary("&&", test, found[0]), found[1]
    return None
