"""A grid game's `click` and `result`, as IR."""

from dataclasses import dataclass

from golf.base.errors import Unsupported
from golf.compiler.ir.arithmetic import mod, scaled
from golf.compiler.ir.boards import Grid
from golf.compiler.ir.logic import all_of, cond, negate, table
from golf.compiler.ir.node import FALSE, ZERO, Node, Type, const, var
from golf.compiler.symbolic.interpreter import Interpreter
from golf.compiler.symbolic.methods import Methods
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import BoardValue, Choice, OutsideSubset, Value
from golf.rules.grid_game import GridGame
from golf.rules.words import Outcome, is_final


@dataclass(frozen=True)
class Program:
    grid: Grid
    players: int
    board: Node
    turn: Node
    cell: Node
    """These three are the variables that the rest is written in."""
    allowed: Node
    """Whether `click` returns a board."""
    next_board: Node
    next_turn: Node
    ending: Node
    """An index into `endings`."""
    endings: tuple[Outcome | None, ...]

    def by_ending(self, values: list[int]) -> Node:
        return table(self.ending, dict(enumerate(values)))

    @property
    def legal(self) -> Node:
        going_on = negate(self.by_ending([is_final(ending) for ending in self.endings]))
        # `click` never sees a finished game in Python, so it may not survive one.
        order = (going_on, self.allowed) if self.allowed.risky else (self.allowed, going_on)
        return all_of(*order)


def translate(game: GridGame, unroll: int = 2, prefers_tables: bool = False) -> Program:
    """Raises `Unsupported`, naming the line, for rules outside the subset."""
    grid = Grid(game.width, game.height, len(game.glyphs))
    players = len(game.players) or 1
    board, cell = var("board", grid.type), var("cell", Type(0, grid.size - 1))
    turn = var("turn", Type(0, players - 1)) if players > 1 else ZERO
    values = Sequences(grid, game.glyphs, unroll)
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
    return Program(
        grid, players, board, turn, cell, allowed, moved.cells, next_turn, ending, endings
    )


def _endings(result: Value) -> tuple[Node, tuple[Outcome | None, ...]]:
    choice = result if isinstance(result, Choice) else Choice(ZERO, (result,))
    endings = [option for option in choice.options if option is None or isinstance(option, Outcome)]
    if len(endings) < len(choice.options):
        raise OutsideSubset("a result that is not Win, Draw, Solved or None")
    return choice.index, tuple(endings)
