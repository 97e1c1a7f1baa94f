"""The equivalent programs that one game translates to, for a search to choose among."""

from contextlib import suppress
from functools import cache
from typing import Any

from golf.base.errors import Unsupported
from golf.compiler.choices import Choice, Choices, flag, required
from golf.compiler.ir.node import walk
from golf.compiler.program import Program
from golf.compiler.rewrites import REWRITES
from golf.compiler.rewrites.rewrite import Positions, Rewrite
from golf.compiler.translation import translate
from golf.rules.game import Game

# Loops over at most this many known members are written out.
UNROLLING = Choice("unrolling", (2, 0, 4, 9))
HELPERS_AS_TABLES = flag("helpers as tables", major=True)
# A program that grows more than this by being written out is slow to try, and will not win.
_MOST_GROWTH = 3


class Variants:
    def __init__(self, game: Game, positions: Positions = Positions.REACHABLE) -> None:
        """Raises `Unsupported` for rules that do not compile."""
        self._game, self._positions = game, positions
        self._unrollings, self._plainest = _first_translation(game)
        self._translation = cache(self._translate)
        self._rewritten = cache(self._rewrite)

    def pick(self, choices: Choices) -> Program:
        unroll = choices.pick(UNROLLING, self._unrollings)
        program = required(self._translation(unroll, choices.pick(HELPERS_AS_TABLES)))
        for rewrite in REWRITES:
            results = self._rewritten(rewrite, program)
            program = results[choices.pick(rewrite.choice, list(results))]
        return program

    def _translate(self, unroll: int, prefers_tables: bool) -> Program | None:
        if unroll == self._unrollings[0] and not prefers_tables:
            return self._plainest
        with suppress(Unsupported):
            program = translate(self._game, unroll, prefers_tables)
            # The same count almost always means the same program, which was tried already.
            if _nodes(self._plainest) != _nodes(program) <= _MOST_GROWTH * _nodes(self._plainest):
                return program
        return None

    def _rewrite(self, rewrite: Rewrite[Any], program: Program) -> dict[Any, Program]:
        """The program after each way that applies."""
        results = {
            way: program if way is None else rewrite.apply(program, way, self._positions)
            for way in rewrite.choice.options
        }
        return {way: result for way, result in results.items() if result}


def _first_translation(game: Game) -> tuple[list[int], Program]:
    """Some loops compile only when written out. The unrollings begin with one that works."""
    unrollings = list(UNROLLING.options)
    for at, unroll in enumerate(unrollings[:-1]):
        with suppress(Unsupported):
            return unrollings[at:], translate(game, unroll)
    return unrollings[-1:], translate(game, unrollings[-1])


def _nodes(program: Program) -> int:
    return sum(1 for _ in walk(*program.roots))
