"""Names for the expressions that a readable program keeps in variables."""

from contextlib import suppress

from golf.compiler.choices import Inapplicable
from golf.compiler.ir.node import walk
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine

_BY_OPERATION = {
    "get": "glyphAt",
    "line": "hasLine",
    "has": "onBoard",
    "count": "counted",
    "find": "foundAt",
    "first": "foundAt",
    "landing": "landing",
    "adjacent": "isBeside",
    "same": "isGoal",
    "put": "changedBoard",
    "some": "anyMatch",
    "total": "total",
}


def meanings(machine: Machine) -> dict[Js, str]:
    """Every spelling of the things that the rules ask, with what to call it."""
    program, position = machine.program, machine.position()
    variables = {program.board, program.turn, program.cell}
    named: dict[Js, str] = {}
    for node in walk(program.legal, program.next_board, program.ending):
        if node.op in _BY_OPERATION and node.free <= variables:
            with suppress(Inapplicable):
                for _, js in machine.speller.ways(machine.lower(node, position)):
                    named.setdefault(js, _BY_OPERATION[node.op])
    return named
