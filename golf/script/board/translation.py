"""Translating a fixed board's `click` and `result` into a `BoardProgram`.

Each of the two either runs on symbols, or is translated directly and called.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Literal, TypeVar

from golf.base.errors import Unsupported
from golf.compiler.direct import board_rules as direct
from golf.compiler.ir.arithmetic import Sum
from golf.compiler.ir.boards import FromGlyphs, Glyphs, Line
from golf.compiler.ir.calls import Call, Truthy
from golf.compiler.ir.evaluate import atoms
from golf.compiler.ir.lists import written_out
from golf.compiler.ir.logic import cond, negate
from golf.compiler.ir.node import FALSE, ZERO, Node, Type, walk
from golf.compiler.js import tree
from golf.rules.game import Game
from golf.rules.words import Outcome
from golf.script.board.program import BoardProgram, Variables, branching_on
from golf.script.board.symbolic.interpreter import Interpreter
from golf.script.board.symbolic.methods import Methods
from golf.script.board.symbolic.sequences import Sequences
from golf.script.board.symbolic.values import Among, BoardValue, OutsideSubset, Value

Read = TypeVar("Read")
Function = Literal["click", "result"]
Endings = tuple[Node, tuple[Outcome | None, ...]]


class BoardTranslator:
    def __init__(self, game: Game, is_guarded: bool = True, floods: bool = False) -> None:
        """If `is_guarded`, no board at all makes a loop run for ever, not even a mangled one.

        `floods` is whether the board may have a guard column, which a `Flood` needs.
        """
        self._game, self._is_guarded = game, is_guarded
        self._variables = ours = Variables(game)
        self._rules, self._grid, self._floods = ours.rules, ours.grid, floods and ours.may_flood
        self._board, self._turn, self._cell = ours.board, ours.turn, ours.cell
        self._clicks, self._results = cache(self._click_on_symbols), cache(self._result_on_symbols)
        self._directly = cache(self._translate_directly)

    def check(self, function: Function, unroll: int) -> None:
        """Raises `Unsupported`, naming the line, if the function cannot run on symbols so."""
        (self._clicks if function == "click" else self._results)(unroll)

    def program(self, click: int | None, result: int | None) -> BoardProgram:
        """For each function, the longest loop to write out, or None to translate it directly.

        Raises `Unsupported`, naming the line.
        """
        called = self._directly(click is None, result is None)
        glyphs, turn = Glyphs(self._board), [self._turn] if self._game.players else []
        if click is not None:
            allowed, moved = self._clicks(click)
        else:
            call = Call(direct.CLICK.name, (glyphs, self._cell, *turn), glyphs.type)
            keeps_turn = Truthy(call, "k") if called.may_keep_turn else FALSE
            allowed = Truthy(call, None)
            moved = BoardValue(FromGlyphs(call, self._grid), keeps_turn)
        if result is not None:
            ending, endings = self._results(result)
        else:
            endings = called.endings
            ending = Call(direct.RESULT.name, (glyphs, *turn), Type(0, len(endings) - 1))
        turn_after = cond(moved.keeps_turn, self._turn, self._variables.next_turn)
        return self._variables.program(
            allowed, moved.cells, turn_after, ending, endings, called.definitions
        )

    def _translate_directly(self, click: bool, result: bool) -> direct.BoardRules:
        if not (click or result):
            return direct.BoardRules(tree.EMPTY, False, ())
        return direct.board_rules(
            self._game.source, self._rules, click=click, result=result, is_guarded=self._is_guarded
        )

    def _click_on_symbols(self, unroll: int) -> tuple[Node, BoardValue]:
        def read(values: Sequences, after: Value) -> tuple[Node, BoardValue]:
            moved = BoardValue(self._board, FALSE) if after is None else values.as_board(after)
            return negate(values.equal(after, None)), moved

        return self._run("click", unroll, read, self._cell if self._grid.size > 1 else 0)

    def _result_on_symbols(self, unroll: int) -> Endings:
        if self._rules.result is None:
            return _endings(None)
        ending, endings = self._run("result", unroll, lambda _, result: _endings(result))
        return _by_lines(written_out(ending, unroll)), endings

    def _run(
        self, name: Function, unroll: int, read: Callable[[Sequences, Value], Read], *more: Value
    ) -> Read:
        source = self._game.source

        def run(floods: bool) -> Read:
            values = Sequences(self._grid, self._rules.glyphs, unroll)
            methods = Methods(values, self._turn, self._game.players)
            python = Interpreter(source, values, methods, floods)
            board = BoardValue(self._board, FALSE)
            return read(values, python.call(source.names[name], board, *more))

        if self._floods:
            with suppress(OutsideSubset, RecursionError):  # The order of its cells may matter.
                return run(floods=True)
        try:
            return run(floods=False)
        except (OutsideSubset, RecursionError) as error:
            what = getattr(error, "what", "code that is nested this deeply")
            line = getattr(error, "line", None) or source.line_of(name)
            raise Unsupported(
                f"the compiler does not know {what}", file=source.path, line=line
            ) from None


def translate(game: Game, unroll: int = 2) -> BoardProgram:
    """Both functions on symbols."""
    return BoardTranslator(game).program(unroll, unroll)


def _by_lines(ending: Node) -> Node:
    """With each player's line tested on its own, and not as in `len(winners) == 2`."""
    lines = [atom for atom in atoms(ending) if isinstance(atom, Line)]
    if len(lines) != 2 or not any(
        isinstance(part, Sum) and {*lines} <= {*part.args} for part in walk(ending)
    ):
        return ending
    return branching_on(ending, sorted(lines, key=[*walk(ending)].index))


def _endings(result: Value) -> Endings:
    choice = result if isinstance(result, Among) else Among(ZERO, (result,))
    endings = [option for option in choice.options if option is None or isinstance(option, Outcome)]
    if len(endings) < len(choice.options):
        raise OutsideSubset("a result that is not Win, Draw, Lost, Solved or None")
    return choice.index, tuple(endings)
