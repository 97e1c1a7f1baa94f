"""The equivalent programs that one game translates to, for a search to choose among."""

from functools import cache

from golf.compiler.choices import Choices, require
from golf.compiler.facts import with_one_line_test, with_stencil
from golf.compiler.ir.node import walk
from golf.compiler.program import Program, translate
from golf.errors import Unsupported
from golf.rules.grid_game import GridGame

# Loops over at most this many known members are written out.
_UNROLLINGS = (2, 0, 4, 9)


class Variants:
    def __init__(self, game: GridGame, any_board: bool = False, any_turn: bool = False) -> None:
        """Raises `Unsupported` for rules outside the subset.

        With `any_board`, programs are right on boards that play cannot reach. With `any_turn`,
        they are right on reachable boards with the turn given to the other player.
        """
        self._game, self._any_board, self._any_turn = game, any_board, any_turn
        self._translations: list[Program] = []
        refusals = []
        for unroll in _UNROLLINGS:
            try:
                self._translations.append(translate(game, unroll))
            except Unsupported as refusal:
                refusals.append(refusal)
        if not self._translations:
            raise refusals[-1]
        self._variant = cache(self._make)

    def pick(self, choices: Choices) -> tuple[Program, int | None]:
        """A program, and a length if it assumes that the player to move has no line that long."""
        translation = choices.pick("unrolling", range(len(self._translations)))
        lines = ["any mark", "mover"][: 0 if self._any_board else 1 if self._any_turn else 2]
        lines = [way for way in lines if self._variant(translation, way, False)]
        line_test = choices.pick("line test", [*lines, "as written"])
        stencils = [True] if self._variant(translation, line_test, True) else []
        program = self._variant(translation, line_test, choices.pick("stencil", [*stencils, False]))
        require(program)
        assert program is not None
        lengths = (node.value for node in walk(program.ending) if node.op == "line")
        return program, None if line_test == "as written" else next(lengths, None)

    def _make(self, translation: int, line_test: str, stencil: bool) -> Program | None:
        program: Program | None = self._translations[translation]
        if program and line_test != "as written":
            program = with_one_line_test(program, self._game, any_mark=line_test == "any mark")
        return with_stencil(program) if program and stencil else program
