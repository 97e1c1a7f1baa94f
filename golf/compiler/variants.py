"""The equivalent programs that one game translates to, for a search to choose among."""

from contextlib import suppress
from functools import cache

from golf.base.errors import Unsupported
from golf.compiler.choices import Choices, require
from golf.compiler.facts import with_one_line_test, with_stencil
from golf.compiler.ir.boards import Line
from golf.compiler.ir.node import walk
from golf.compiler.program import Program, translate
from golf.rules.grid_game import GridGame

# Loops over at most this many known members are written out.
_UNROLLINGS = (2, 0, 4, 9)
# A program that grows more than this by being written out is slow to try, and will not win.
_MOST_GROWTH = 3


class Variants:
    def __init__(self, game: GridGame, any_board: bool = False, any_turn: bool = False) -> None:
        """Raises `Unsupported` for rules outside the subset.

        With `any_board`, programs are right on boards that play cannot reach. With `any_turn`,
        they are right on reachable boards with the turn given to the other player.
        """
        self._game, self._any_board, self._any_turn = game, any_board, any_turn
        self._unrollings, self._plainest = _first_translation(game)
        self._translation = cache(self._translate)
        self._variant = cache(self._make)

    def pick(self, choices: Choices) -> tuple[Program, int | None]:
        """A program, and a length if it assumes that the player to move has no line that long."""
        translation = choices.pick("unrolling", self._unrollings), choices.flag("helpers as tables")
        lines = ["any mark", "mover"][: 0 if self._any_board else 1 if self._any_turn else 2]
        lines = [way for way in lines if self._variant(translation, way, False)]
        line_test = choices.pick("line test", [*lines, "as written"])
        stencils = [True] if self._variant(translation, line_test, True) else []
        program = self._variant(translation, line_test, choices.pick("stencil", [*stencils, False]))
        require(program)
        assert program is not None
        lengths = (node.length for node in walk(program.ending) if isinstance(node, Line))
        return program, None if line_test == "as written" else next(lengths, None)

    def _translate(self, unroll: int, prefers_tables: bool) -> Program | None:
        if unroll == self._unrollings[0] and not prefers_tables:
            return self._plainest
        with suppress(Unsupported):
            program = translate(self._game, unroll, prefers_tables)
            # The same count almost always means the same program, which was tried already.
            if _nodes(self._plainest) != _nodes(program) <= _MOST_GROWTH * _nodes(self._plainest):
                return program
        return None

    def _make(self, translation: tuple[int, bool], line_test: str, stencil: bool) -> Program | None:
        program = self._translation(*translation)
        if program and line_test != "as written":
            program = with_one_line_test(program, self._game, any_mark=line_test == "any mark")
        return with_stencil(program) if program and stencil else program


def _first_translation(game: GridGame) -> tuple[tuple[int, ...], Program]:
    """Some loops compile only when written out. The unrollings begin with one that works."""
    for at, unroll in enumerate(_UNROLLINGS[:-1]):
        with suppress(Unsupported):
            return _UNROLLINGS[at:], translate(game, unroll)
    return _UNROLLINGS[-1:], translate(game, _UNROLLINGS[-1])


def _nodes(program: Program) -> int:
    return sum(1 for _ in walk(program.allowed, program.next_board, program.ending))
