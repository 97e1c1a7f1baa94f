"""A game with a fixed board, as IR: a state of named fields, the click, and the ending."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from golf.compiler.ir.arithmetic import mod, scaled
from golf.compiler.ir.boards import Grid, board_of, get
from golf.compiler.ir.cases import cases_of
from golf.compiler.ir.logic import Not, all_of, cond, eq, negate, table
from golf.compiler.ir.node import (
    FALSE,
    SMALL_DOMAIN,
    TRUE,
    ZERO,
    Node,
    Rebuild,
    Scalar,
    Type,
    Var,
    const,
    substitute,
    var,
    walk,
)
from golf.compiler.js.node import Js
from golf.compiler.js.tree import EMPTY
from golf.rules.fixed_board import FixedBoard, Position
from golf.rules.game import Game
from golf.rules.words import Outcome, is_final

# The fields' names. A game for one player has no turn, and only a rewrite adds the piece.
BOARD, TURN, PIECE = "board", "turn", "piece"


class Piece(NamedTuple):
    """Glyphs that just one cell has. The field `piece` is that cell, and the board lacks them."""

    kept: tuple[int, ...]
    """The glyphs that the board's own numbers stand for."""
    under: Mapping[int, int]
    """For each of the piece's glyphs, the one that the board holds in its cell."""

    def stored(self, glyph: int) -> int:
        return self.kept.index(self.under.get(glyph, glyph))

    def shown(self, board: Node, piece: Node, cell: Node) -> Node:
        held, over = get(board, cell), {self.stored(glyph): glyph for glyph in self.under}
        return cond(eq(cell, piece), table(held, over), table(held, dict(enumerate(self.kept))))


@dataclass(frozen=True, eq=False)
class Click:
    cell: Var
    allowed: Node
    """Whether it is a move, in a game that is not over."""
    after: Mapping[str, Node]
    """The next value of each field."""


@dataclass(frozen=True, eq=False)
class BoardProgram:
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
    piece: Piece | None = None

    @property
    def grid(self) -> Grid:
        return grid_of(self.rules)._replace(glyphs=self.board.hi + 1)

    @property
    def shown(self) -> Node:
        """The index in GLYPHS of what the clicked cell shows."""
        cell = self.click.cell
        if self.piece:
            return self.piece.shown(self.board, self.fields[PIECE], cell)
        return get(self.board, cell)

    @cached_property
    def variables(self) -> frozenset[Node]:
        return frozenset(self.fields.values())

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
        return self._stored(self.game.start)

    def _stored(self, position: Position) -> list[int]:
        glyphs = map(self.rules.glyphs.index, position.cells)
        return list(map(self.piece.stored, glyphs) if self.piece else glyphs)

    @property
    def roots(self) -> list[Node]:
        return [self.click.allowed, *self.click.after.values(), self.ending]

    @property
    def size(self) -> int:
        return sum(1 for _ in walk(*self.roots))

    @cached_property
    def going_on(self) -> Node:
        return negate(self.by_ending([is_final(ending) for ending in self.endings]))

    @cached_property
    def legal(self) -> Node:
        """Whether the click is a move."""
        going_on, allowed = self.given_any_move(self.going_on, TRUE), self.click.allowed
        # `click` never sees a finished game in Python, so it may not survive one.
        return all_of(going_on, allowed) if allowed.risky else all_of(allowed, going_on)

    @cached_property
    def links_tell(self) -> bool:
        """Whether `any_move` makes no difference where another ending takes the links away."""
        with_move, without = (self.given_any_move(self.ending, each) for each in (TRUE, FALSE))
        going_on = self.given_any_move(self.going_on, TRUE)
        cases = cases_of([with_move, without, going_on], (negate(going_on),))
        return going_on is TRUE or (cases is not None and cases.agree(with_move, without))

    def given_any_move(self, node: Node, answer: Node) -> Node:
        if isinstance(self.any_move, Not):
            return answered(node, self.any_move.a, negate(answer))
        return answered(node, self.any_move, answer) if self.any_move else node

    def by_ending(self, values: list[int]) -> Node:
        return table(self.ending, dict(enumerate(values)))

    def values(self, position: Position) -> dict[str, Node]:
        """Each field as a constant."""
        values = {BOARD: board_of(self.grid, self._stored(position)), TURN: const(position.turn)}
        if self.piece:
            names = [self.rules.glyphs[glyph] for glyph in self.piece.under]
            values[PIECE] = const([glyph in names for glyph in position.cells].index(True))
        return {name: values[name] for name in self.fields}

    def with_after(self, field: str, value: Node) -> "BoardProgram":
        return replace(self, click=replace(self.click, after={**self.click.after, field: value}))


class Variables:
    """What a program for this game is written in."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = game, game.need_board("the compiler")
        self.grid, players = grid_of(self.rules), len(game.players) or 1
        self.cell = var("cell", Type(0, self.grid.size - 1))
        self._fields = {BOARD: var(BOARD, self.grid.type)}
        if players > 1:
            self._fields[TURN] = var(TURN, Type(0, players - 1))
        self.board, self.turn = self._fields[BOARD], self._fields.get(TURN, ZERO)
        self.next_turn = mod(scaled(self.turn, 1, 1), const(players))
        self.may_flood = self.grid.size <= SMALL_DOMAIN

    def program(
        self,
        allowed: Node,
        board: Node,
        turn: Node,
        ending: Node,
        endings: tuple[Outcome | None, ...],
        definitions: Js = EMPTY,
    ) -> BoardProgram:
        """`board` and `turn` are those after a click."""
        click = Click(self.cell, allowed, dict(zip(self._fields, (board, turn), strict=False)))
        return BoardProgram(
            self.game, self.rules, self._fields, click, ending, endings, definitions
        )


def answered(node: Node, test: Node, answer: Node) -> Node:
    """With the answer in place of the test. Loops are left alone, so they stay the same nodes."""

    def decide(part: Node, _: Rebuild) -> Node | None:
        return answer if part is test else None if isinstance(part, Scalar) else part

    return substitute(node, {}, decide)


def branching_on(node: Node, tests: Sequence[Node]) -> Node:
    """The same value, as a tree of choices that makes these tests first."""
    if not tests:
        return node
    branches = (branching_on(answered(node, tests[0], each), tests[1:]) for each in (TRUE, FALSE))
    return cond(tests[0], *branches)


def grid_of(rules: FixedBoard) -> Grid:
    return Grid(rules.width, rules.height, len(rules.glyphs))
