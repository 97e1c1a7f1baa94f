"""A game with a fixed board, as IR: a state of named fields, the click, and the ending."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from golf.compiler.ir.boards import Grid, board_of
from golf.compiler.ir.logic import Not, all_of, negate, table
from golf.compiler.ir.node import TRUE, ZERO, Node, Var, const
from golf.compiler.ir.node import replace as replace_node
from golf.compiler.js.node import Js
from golf.rules.fixed_board import FixedBoard, Position
from golf.rules.game import Game
from golf.rules.words import Outcome, is_final

# The fields' names. A game for one player has no turn.
BOARD, TURN = "board", "turn"


@dataclass(frozen=True, eq=False)
class Click:
    cell: Var
    allowed: Node
    """Whether it is a move, in a game that is not over."""
    after: Mapping[str, Node]
    """The next value of each field."""


@dataclass(frozen=True, eq=False)
class Program:
    game: Game
    rules: FixedBoard
    fields: Mapping[str, Var]
    """The variables that the rest is written in."""
    click: Click
    ending: Node
    """An index into `endings`."""
    endings: tuple[Outcome | None, ...]
    definitions: Js
    """Statements that define the functions which the expressions call."""
    excluded: tuple[Callable[[Position], bool], ...] = ()
    """Tests for the positions that play cannot reach and that a rewrite has made it wrong on."""
    fixed_glyphs: frozenset[int] = frozenset()
    """Those that are where they are at the start, and nowhere else."""
    any_move: Node | None = None
    """A test in `ending` that holds just where some click is allowed."""

    @property
    def grid(self) -> Grid:
        return grid_of(self.rules)

    @property
    def board(self) -> Node:
        return self.fields[BOARD]

    @property
    def turn(self) -> Node:
        return self.fields.get(TURN, ZERO)

    @property
    def turns(self) -> range:
        return range(self.turn.hi + 1)

    @property
    def start_glyphs(self) -> list[int]:
        return [self.rules.glyphs.index(glyph) for glyph in self.game.start.cells]

    @property
    def roots(self) -> list[Node]:
        return [self.click.allowed, *self.click.after.values(), self.ending]

    @cached_property
    def going_on(self) -> Node:
        return negate(self.by_ending([is_final(ending) for ending in self.endings]))

    @cached_property
    def legal(self) -> Node:
        """Whether the click is a move."""
        going_on, allowed = self.given_any_move(self.going_on, TRUE), self.click.allowed
        # `click` never sees a finished game in Python, so it may not survive one.
        return all_of(going_on, allowed) if allowed.risky else all_of(allowed, going_on)

    def given_any_move(self, node: Node, answer: Node) -> Node:
        if isinstance(self.any_move, Not):
            return replace_node(node, self.any_move.a, negate(answer))
        return replace_node(node, self.any_move, answer) if self.any_move else node

    def by_ending(self, values: list[int]) -> Node:
        return table(self.ending, dict(enumerate(values)))

    def values(self, position: Position) -> dict[str, Node]:
        """Each field as a constant."""
        cells = [self.rules.glyphs.index(glyph) for glyph in position.cells]
        values = {BOARD: board_of(self.grid, cells), TURN: const(position.turn)}
        return {name: values[name] for name in self.fields}

    def with_after(self, field: str, value: Node) -> "Program":
        return replace(self, click=replace(self.click, after={**self.click.after, field: value}))


def grid_of(rules: FixedBoard) -> Grid:
    return Grid(rules.width, rules.height, len(rules.glyphs))
