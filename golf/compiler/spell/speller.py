"""The way to JavaScript for every IR node that an encoding leaves."""

from golf.compiler.ir.node import Node
from golf.compiler.spell import arithmetic, calls, lists, logic, loops
from golf.compiler.spell.forms import Ways
from golf.compiler.spell.spelling import Spelling


class Speller(Spelling):
    def _own_ways(self, node: Node) -> Ways:
        if isinstance(node, arithmetic.Spelt):
            return arithmetic.ways(self, node)
        if isinstance(node, logic.Spelt):
            return logic.ways(self, node)
        if isinstance(node, lists.Spelt):
            return lists.ways(self, node)
        if isinstance(node, loops.Spelt):
            return loops.ways(self, node)
        if isinstance(node, calls.Spelt):
            return calls.ways(self, node)
        raise TypeError(f"{node!r:.80} is neither declared nor lowered")
