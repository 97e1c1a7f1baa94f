"""A program under one encoding: its variables in JavaScript, and its rules as expressions."""

from collections.abc import Callable, Sequence
from itertools import permutations

from golf.compiler.choices import Choices, require
from golf.compiler.encodings.bits import Bits
from golf.compiler.encodings.encoding import Encoding
from golf.compiler.encodings.layout import Layout
from golf.compiler.encodings.sequence import SequenceEncoding
from golf.compiler.facts import filled_glyph, player_glyphs
from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import bit_and, bit_xor, mod, scaled
from golf.compiler.ir.boards import Sweep
from golf.compiler.ir.logic import facts_of, table
from golf.compiler.ir.node import ONE, ZERO, Node, Type, const, var, walk
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.compiler.program import Program
from golf.compiler.spell.forms import Form
from golf.compiler.spell.speller import Speller
from golf.rules.grid_game import GridGame, Position

BOARD, TURN, CELL = map(tree.variable, ("board", "turn", "cell"))
STORAGES = ("string", "list", "bits")
# Where the turn is kept: in a variable, in the board's lowest bit, or nowhere but in the marks.
TURN_PLACES = ("apart", "low bit", "marks")


class Machine:
    def __init__(
        self,
        game: GridGame,
        program: Program,
        encoding: Encoding,
        turn_place: str = "apart",
        turn_base: int = 0,
    ) -> None:
        """A turn that is kept apart is stored as `turn_base` plus the player's index."""
        self.game, self.program, self.encoding = game, program, encoding
        self.layout, self.speller = encoding.layout, Speller()
        self.board = var("board", encoding.type)
        self.turn_place = turn_place if program.players > 1 else "nowhere"
        self.turn_base = turn_base
        self.turn = var("turn", Type(turn_base, turn_base + program.players - 1))
        self._remainders = self._turns_by_remainder() if self.turn_place == "marks" else {}
        indexes: dict[str, Callable[[], Node]] = {
            "nowhere": lambda: ZERO,
            "apart": lambda: scaled(self.turn, 1, -turn_base),
            "low bit": lambda: bit_and(self.board, ONE),
            "marks": lambda: table(mod(self.board, const(3)), self._remainders),
        }
        self._turn_index = indexes[self.turn_place]()
        if encoding.type.kind != "int":
            self.speller.carriers[self.layout.slots] = self.board

    @property
    def variables(self) -> list[Js]:
        return [BOARD, TURN] if self.turn_place == "apart" else [BOARD]

    def declare(self, board: Form | None = None, turn: Form | None = None) -> None:
        self.speller.declare(self.board, BOARD, board)
        self.speller.declare(self.turn, TURN, turn)

    def position(self, domain: Sequence[int] = (), form: Form | None = None) -> Node:
        """A variable for a cell's position, which JavaScript calls CELL."""
        values = domain or self.layout.positions
        position = var("position", Type(min(values), max(values)), values)
        self.speller.declare(position, CELL, form)
        return position

    def lower(self, node: Node, position: Node | None = None, assuming: Node = ONE) -> Node:
        program = self.program
        bindings: dict[Node, Node] = {program.board: self.board}
        if program.players > 1:
            bindings[program.turn] = self._turn_index
        if position is not None:
            bindings[program.cell] = self.layout.cell(position)
        return self.encoding.lower(node, bindings, facts_of(assuming))

    def after_click(self, position: Node) -> list[Node]:
        """The next value of each of `variables`."""
        program = self.program
        board = self.lower(program.next_board, position, program.allowed)
        if self.turn_place == "low bit":
            change = self.lower(bit_xor(program.turn, program.next_turn), position, program.allowed)
            return [bit_xor(board, change)]
        turn = self.lower(scaled(program.next_turn, 1, self.turn_base), position, program.allowed)
        return [board, turn][: len(self.variables)]

    def stored(self, position: Position) -> list[Node] | None:
        """The value of each of `variables`, or None if this machine cannot hold the position."""
        board = self.encoding.constant([self.game.glyphs.index(glyph) for glyph in position.cells])
        if self.turn_place == "low bit":
            return [const(board.lo | position.turn)]
        if self._remainders and self._remainders.get(board.lo % 3) != position.turn:
            return None
        return [board, const(self.turn_base + position.turn)][: len(self.variables)]

    def positions(self, cells: Sequence[int]) -> Js:
        """An array of the positions of these cells."""
        places = [self.layout.positions[cell] for cell in cells]
        counted = places == list(range(len(places)))
        return self.speller.spell(
            lists.indexes(const(len(places))) if counted else lists.constants(places)
        )

    def _turns_by_remainder(self) -> dict[int, int]:
        """With two bits a cell, a number and the sum of its fields are the same modulo 3.

        If the two players' moves add amounts that cancel, that remainder tells whose turn it is.
        """
        blank, marks = filled_glyph(self.program, self.game), player_glyphs(self.game)
        require(blank is not None and self.layout.scale % 2 == 0 and self.program.players == 2)
        assert blank is not None and marks is not None
        codes, start = self.encoding.codes, self.game.start
        added = [(codes[mark] - codes[blank]) % 3 for mark in marks]
        require(sorted(added) == [1, 2])
        first = self.encoding.constant([self.game.glyphs.index(g) for g in start.cells]).lo % 3
        return {first: start.turn, (first + added[start.turn]) % 3: 1 - start.turn}


def pick_machine(
    game: GridGame,
    program: Program,
    choices: Choices,
    storages: Sequence[str] = STORAGES,
    plain_turn: bool = False,
) -> Machine:
    """`plain_turn` keeps the turn apart as the player's index, for code that sets it freely."""
    storage = choices.pick("storage", storages)
    glyphs = program.grid.glyphs
    layout = Layout(
        program.grid,
        guard=choices.flag("guard column"),
        backwards=choices.flag("backwards"),
        offset=choices.pick("offset", (0, 1)),
        scale=max(glyphs - 1, 1).bit_length() if storage == "bits" else 1,
    )
    codes = choices.pick("codes", _code_orders(glyphs))
    turn_place, turn_base = "apart", 0
    if program.players > 1 and not plain_turn:
        turn_place = choices.pick("turn", TURN_PLACES if storage == "bits" else TURN_PLACES[:1])
        if turn_place == "apart" and (marks := player_glyphs(game)):
            turn_base = choices.pick("turn base", (0, codes[marks[0]]))
    if storage != "bits":
        encoding: Encoding = SequenceEncoding(
            layout, codes, choices, "list" if storage == "list" else "string"
        )
    else:
        require(turn_place != "low bit" or (layout.offset and program.players == 2))
        sweeps = any(isinstance(node, Sweep) for node in walk(program.next_board))
        spills = sweeps and turn_place != "low bit" and choices.flag("spill over the edges")
        encoding = Bits(layout, codes, choices, spills, holds_turn=turn_place == "low bit")
    return Machine(game, program, encoding, turn_place, turn_base)


def _code_orders(glyphs: int) -> list[tuple[int, ...]]:
    """Every order of a few glyphs; for more, each in turn gets the code 0."""
    if glyphs <= 3:
        return list(permutations(range(glyphs)))
    plain = range(glyphs)
    swaps = [tuple(0 if g == other else other if g == 0 else g for g in plain) for other in plain]
    return [*swaps[:8], tuple(plain[::-1])]
