"""A program with its fields encoded: its variables in JavaScript, and its rules as expressions."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from golf.compiler.choices import Limits
from golf.compiler.ir import lists
from golf.compiler.ir.boards import Find, has
from golf.compiler.ir.evaluate import evaluate
from golf.compiler.ir.logic import Assumptions, cond, facts_of, le
from golf.compiler.ir.node import TRUE, ZERO, Const, Node, Type, const, substitute, var, walk
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.compiler.selection.forms import Form
from golf.compiler.selection.loops import bundled
from golf.compiler.selection.selector import Selector
from golf.rules.fixed_board import Position
from golf.script.board.encodings import encoding_of
from golf.script.board.encodings.apart import TURN_AS_CODE, Apart
from golf.script.board.encodings.board import board_encoding
from golf.script.board.encodings.encoding import Encodings, Stored
from golf.script.board.encodings.offsets import with_offsets
from golf.script.board.program import TURN, BoardProgram

_MOST_SELECTED = 8000
CELL = tree.variable("cell")
# The variable `turn` is the player's index, for code that sets it freely.
PLAIN_TURN: Limits = {encoding_of(TURN): [Apart], TURN_AS_CODE: [False]}


class Machine:
    def __init__(
        self, program: BoardProgram, encodings: Encodings, forms: Mapping[str, Form] | None = None
    ) -> None:
        """`forms` has the variables that hold something other than what their types say."""
        self.program, self.encodings = program, encodings
        self.board = board_encoding(encodings)
        self.layout, self.selector = self.board.layout, Selector(_MOST_SELECTED)
        self.variables = {name: e.variable for name, e in encodings.items() if e.variable}
        """JavaScript calls each by the name of its field."""
        for name, variable in self.variables.items():
            self.selector.declare(variable, tree.variable(name), (forms or {}).get(name))
            if variable.type.kind != "int":
                self.selector.carriers[variable.type.longest] = variable

    @property
    def state(self) -> Js:
        """All the variables as one value, which may also be assigned to."""
        return bundled(list(map(tree.variable, self.variables)))

    def packed(self, stored: Stored) -> Js:
        """A value for `state`."""
        return bundled([self.selector.select(stored[name]) for name in self.variables])

    def position(self, domain: Sequence[int] = (), form: Form | None = None) -> Node:
        """A variable for a cell's position, which JavaScript calls CELL."""
        values = domain or self.layout.positions
        position = var("position", Type(min(values), max(values)), values)
        self.selector.declare(position, CELL, form)
        return position

    def lower(self, node: Node, position: Node | None = None, assuming: Node = TRUE) -> Node:
        """One of the program's expressions, in terms of the variables."""
        bindings = self._values
        if position is not None:
            bindings[self.program.click.cell] = self.layout.cell(position)
        node = with_offsets(self.program, self.layout, self.board.peeks, node, assuming)
        return self.board.lower(node, bindings, self._told_by_searches | facts_of(assuming))

    @cached_property
    def _told_by_searches(self) -> Assumptions:
        """Where the rules search for a glyph, the search also tells if it is there: it gives -1."""
        program, told = self.program, Assumptions()
        if self.layout.backwards or self.board.value.type.kind == "int":
            return told
        finds = [node for node in walk(*program.roots) if isinstance(node, Find)]
        for find in finds:
            if find.board is program.board and find.glyph.free <= {program.turn}:
                for search in walk(self.board.lower(find, self._values)):
                    if isinstance(search, lists.First):
                        is_there = lists.Some(search.params, search.body, search.source)
                        told[has(*find.args)] = le(ZERO, cond(is_there, search, const(-1)))
        return told

    @property
    def _values(self) -> dict[Node, Node]:
        return {field: self.encodings[name].value for name, field in self.program.fields.items()}

    def after_click(self, position: Node, turn: int | None = None) -> Stored:
        """`turn` is whose click it is, if that is known."""
        click = self.program.click
        given = {} if turn is None else {self.program.turn: const(turn)}
        after = {name: substitute(click.after[name], given) for name in self.variables}
        return {
            name: self.lower(self.encodings[name].stored(value), position, click.allowed)
            for name, value in after.items()
        }

    def stored(self, position: Position) -> Stored | None:
        """Constants, or None if these encodings cannot hold the position."""
        values = self.program.values(position)
        stored = {
            name: self.lower(self.encodings[name].stored(values[name])) for name in self.variables
        }
        numbers: dict[Node, int] = {
            self.variables[name]: held.value
            for name, held in stored.items()
            if isinstance(held, Const)
        }
        reads_back = all(
            evaluate(encoding.value, numbers) == values[name].lo
            for name, encoding in self.encodings.items()
            if not encoding.variable
        )
        return stored if reads_back else None

    def positions(self, cells: Sequence[int]) -> Js:
        """An array of the positions of these cells."""
        places = [self.layout.positions[cell] for cell in cells]
        counted = places == list(range(len(places)))
        return self.selector.select(
            lists.indexes(const(len(places))) if counted else lists.constants(places)
        )
