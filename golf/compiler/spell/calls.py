"""Spelling calls."""

from typing import assert_never

from golf.compiler.ir.calls import Call, Truthy
from golf.compiler.js import tree
from golf.compiler.js.expressions import KnownCall
from golf.compiler.spell.forms import NUMBER, TRUTHY, Ways
from golf.compiler.spell.spelling import Spelling

Spelt = Call | Truthy


def ways(speller: Spelling, node: Spelt) -> Ways:
    match node:
        case Call(function, arguments):
            given = tuple(map(speller.spell, arguments))
            return [(NUMBER, KnownCall(tree.variable(function), given, True, False))]
        case Truthy(call, name):
            return [
                (TRUTHY, tree.member(speller.spell(call), name) if name else speller.spell(call))
            ]
    assert_never(node)
