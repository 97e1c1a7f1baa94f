"""Translating a fixed board's `click` and `result` into a `Program`."""

from golf.base.errors import Unsupported
from golf.compiler.ir.arithmetic import mod, scaled
from golf.compiler.ir.logic import cond, negate
from golf.compiler.ir.node import FALSE, ZERO, Node, Type, const, var
from golf.compiler.program import BOARD, TURN, Click, Program, grid_of
from golf.compiler.symbolic.interpreter import Interpreter
from golf.compiler.symbolic.methods import Methods
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import BoardValue, Choice, OutsideSubset, Value
from golf.rules.game import Game
from golf.rules.words import Outcome


def translate(game: Game, unroll: int = 2, prefers_tables: bool = False) -> Program:
    """Raises `Unsupported`, naming the line, for rules outside the subset."""
    rules = game.need_board("the compiler")
    grid, players = grid_of(rules), len(game.players) or 1
    board, cell = var(BOARD, grid.type), var("cell", Type(0, grid.size - 1))
    fields = {BOARD: board} | ({TURN: var(TURN, Type(0, players - 1))} if players > 1 else {})
    turn = fields.get(TURN, ZERO)
    values = Sequences(grid, rules.glyphs, unroll)
    python = Interpreter(game.source, values, Methods(values, turn, game.players), prefers_tables)
    given, names, name = BoardValue(board, FALSE), game.source.names, "click"
    try:
        after = python.call(names[name], given, cell if grid.size > 1 else 0)
        allowed = negate(values.equal(after, None))
        moved = given if after is None else values.as_board(after)
        name = "result"
        ending, endings = _endings(python.call(names[name], given) if name in names else None)
    except (OutsideSubset, RecursionError) as error:
        what = getattr(error, "what", "code that is nested this deeply")
        raise Unsupported(
            f"the compiler does not know {what}",
            file=game.source.path,
            line=getattr(error, "line", None) or game.source.line_of(name),
            fix="write this line in the subset of Python that docs/compiler.md lists.",
        ) from None
    next_turn = cond(moved.keeps_turn, turn, mod(scaled(turn, 1, 1), const(players)))
    values_after = {BOARD: moved.cells, TURN: next_turn}
    click = Click(cell, allowed, {field: values_after[field] for field in fields})
    return Program(game, rules, fields, click, ending, endings)


def _endings(result: Value) -> tuple[Node, tuple[Outcome | None, ...]]:
    choice = result if isinstance(result, Choice) else Choice(ZERO, (result,))
    endings = [option for option in choice.options if option is None or isinstance(option, Outcome)]
    if len(endings) < len(choice.options):
        raise OutsideSubset("a result that is not Win, Draw, Solved or None")
    return choice.index, tuple(endings)
