"""Ways to keep a machine's state in the URL: how it is read, and how a link spells the next."""

from abc import ABC, abstractmethod

from golf.compiler.choices import Choices, require
from golf.compiler.facts import filled_glyph
from golf.compiler.ir import lists, sequences
from golf.compiler.ir.node import ZERO, Node
from golf.compiler.js import tree
from golf.compiler.js.expressions import Call
from golf.compiler.js.parse import fragments
from golf.compiler.js.tree import Js
from golf.compiler.machine import BOARD, TURN, Machine
from golf.compiler.spell.forms import DIGITS, NUMBER, PRINTABLE, WORD
from golf.compiler.spell.text import Pieces, literal
from golf.rules.grid_game import GridGame, Position

js = fragments("board turn cell")

_QUERY = js("URL.split`?`[1]")
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_MOST_ROUTE_STEPS = 20_000


def base36(number: int) -> str:
    return (base36(number // 36) if number >= 36 else "") + _DIGITS[number % 36]


def digits_url(game: GridGame, position: Position) -> str:
    """The stable format: glyph indexes in base 36, last cell first, then the player's index."""
    numbers = [game.glyphs.index(glyph) for glyph in reversed(position.cells)]
    return "?" + "".join(map(base36, numbers + [position.turn] * bool(game.players)))


class Urls(ABC):
    def __init__(self, machine: Machine, start: Position) -> None:
        self._machine, self._speller, self._start = machine, machine.speller, start

    @abstractmethod
    def reading(self) -> Js:
        """Statements that set the machine's variables. Declares them too, so it comes first."""

    @abstractmethod
    def link(self, position: Node) -> Pieces:
        """The URL after a click."""

    @abstractmethod
    def url(self, position: Position) -> str | None: ...

    def _start_values(self) -> list[Node]:
        values = self._machine.stored(self._start)
        require(values)
        return values or []


class StateUrls(Urls):
    """`?board` or `?board?turn`, each as JavaScript prints it."""

    def __init__(
        self, machine: Machine, start: Position, choices: Choices, exact: bool, restarts: bool
    ) -> None:
        """`exact`: the variables hold real numbers. `restarts`: a bare `?` shows the start."""
        super().__init__(machine, start)
        self._choices, self._exact, self._restarts = choices, exact, restarts
        self._kind, self._with_commas = machine.board.type.kind, machine.board.type.hi > 9
        # `?` and one string of digits, the turn's first, which one destructuring takes apart.
        self._turn_first = (
            self._kind == "list"
            and not (self._with_commas or exact)
            and len(machine.variables) > 1
            and machine.turn.hi <= 9
            and not choices.flag("turn last")
        )

    def reading(self) -> Js:
        board, *turn = self._start_values()
        turn_form = WORD if turn == [ZERO] and not self._choices.flag("default turn") else DIGITS
        if self._exact:
            turn_form = NUMBER
        if self._turn_first:
            self._machine.declare(turn=DIGITS)
            in_two = tree.binary("+", tree.number(turn[0].lo), literal(_printed(board)))
            default = tree.shortest(literal(_printed(turn[0]) + _printed(board)), in_two)
            return js("[turn, ...board] = $query || $default", query=_QUERY, default=default)
        if self._kind == "int":
            does_arithmetic = self._machine.turn_place == "marks"
            exact = self._exact or self._choices.flag("exact board") != does_arithmetic
            self._machine.declare(NUMBER if exact else WORD if board is ZERO else DIGITS, turn_form)
            return self._read_number(board, turn, exact, turn_form != WORD)
        self._machine.declare(turn=turn_form)
        if self._kind == "list" and self._with_commas:
            return self._read_numbers(board, turn)
        default = self._speller.spell(sequences.joined(board))
        if self._kind == "list" and not turn:
            return js("board = [...$query || $default]", query=_QUERY, default=default)
        reading = self._fields(default, turn, turn_form != WORD)
        return tree.block(reading, js("board = [...board]") if self._kind == "list" else tree.EMPTY)

    def link(self, position: Node) -> Pieces:
        board, *turn = self._machine.after_click(position)
        if self._kind == "list" and not self._with_commas:
            board = sequences.joined(board)
        pieces: Pieces = ["?", self._speller.spell(board, PRINTABLE)]
        if self._turn_first:
            return ["?", self._speller.spell(turn[0], PRINTABLE), pieces[1]]
        return [*pieces, "?", self._speller.spell(turn[0], PRINTABLE)] if turn else pieces

    def url(self, position: Position) -> str | None:
        values = self._machine.stored(position)
        if values is None:
            return None
        fields = list(map(_printed, values))
        return "?" + ("".join(fields[::-1]) if self._turn_first else "?".join(fields))

    def _read_number(self, board: Node, turn: list[Node], exact: bool, default_turn: bool) -> Js:
        start = tree.number(board.lo)
        if exact and not turn and board is ZERO:
            return js("board = $query | 0", query=_QUERY)
        if not turn and (board is ZERO or self._restarts):
            reading = js(
                "board = $query" if board is ZERO else "board = $query || $start",
                query=_QUERY,
                start=start,
            )
        else:
            reading = self._fields(None if board is ZERO else start, turn, default_turn)
        return tree.block(reading, js("board |= 0") if exact else tree.EMPTY)

    def _read_numbers(self, board: Node, turn: list[Node]) -> Js:
        holes = {"start": self._speller.spell(board), "digits": tree.raw(r"/\d+/g")}
        if not turn:
            return js("board = location.search.match($digits) || $start", **holes)
        return js(
            "board = location.search.match($digits) || [...$start, $turn]; turn = board.pop() | 0",
            turn=tree.number(turn[0].lo),
            **holes,
        )

    def _fields(self, default: Js | None, turn: list[Node], default_turn: bool) -> Js:
        """Destructuring gives the defaults, but an empty field is '' and takes none."""
        fields = [
            tree.EMPTY,
            tree.assign(BOARD, default) if default and not self._restarts else BOARD,
        ]
        after = [tree.assign(BOARD, default, "||=")] if default and self._restarts else []
        if turn:
            needs_default = turn[0] is not ZERO or (default_turn and not self._exact)
            fields.append(tree.assign(TURN, tree.number(turn[0].lo)) if needs_default else TURN)
            after += [js("turn |= 0")] * self._exact
        return tree.block(js("$fields = URL.split`?`", fields=tree.array(*fields)), *after)


class DigitUrls(Urls):
    """`--url digits`. The machine holds a sequence, backwards, with glyph indexes as codes."""

    def __init__(self, machine: Machine, start: Position) -> None:
        super().__init__(machine, start)
        game = machine.game
        self._is_list = machine.board.type.kind == "list"
        self._has_letters = max(len(game.glyphs), len(game.players)) > 10
        require(self._is_list or not (game.players or self._has_letters))

    def reading(self) -> Js:
        self._machine.declare()
        game = self._machine.game
        text = js(
            "$query || $start", query=_QUERY, start=literal(digits_url(game, self._start)[1:])
        )
        value = tree.array(tree.spread(text)) if self._is_list else text
        if self._has_letters:
            value = js("$letters.map(letter => parseInt(letter, 36))", letters=value)
        return tree.block(
            tree.assign(BOARD, value), js("turn = +board.pop()") if game.players else tree.EMPTY
        )

    def link(self, position: Node) -> Pieces:
        board, *turn = self._machine.after_click(position)
        turns = [self._speller.spell(value, PRINTABLE) for value in turn or [ZERO]]
        turns *= bool(self._machine.game.players)
        if not self._has_letters:
            return ["?", self._speller.spell(sequences.joined(board)), *turns]
        numbers = self._speller.spell(board)
        numbers = tree.array(tree.spread(numbers), *turns) if turns else numbers
        return ["?", js("$numbers.map(number => number.toString(36)).join``", numbers=numbers)]

    def url(self, position: Position) -> str:
        return digits_url(self._machine.game, position)


class MoveUrls(Urls):
    """`?cell?cell`: the moves, replayed on load. Every move fills a cell, so the list is short."""

    def __init__(self, machine: Machine, start: Position) -> None:
        super().__init__(machine, start)
        require(filled_glyph(machine.program, machine.game) is not None)

    def reading(self) -> Js:
        machine = self._machine
        machine.declare()
        starts = map(tree.assign, machine.variables, map(self._speller.spell, self._start_values()))
        board, *turn = (
            self._speller.spell(v) for v in machine.after_click(machine.position(form=DIGITS))
        )
        move = tree.assign(BOARD, board)
        if isinstance(board, Call) and board.function is tree.member(BOARD, "with"):
            move = tree.assign(
                tree.index(BOARD, board.kids[1]), board.kids[2]
            )  # Nothing shares it.
        step = tree.comma(move, *[tree.assign(TURN, value) for value in turn])
        return tree.block(*starts, js("for (cell of URL.split`?`.slice(1)) $step", step=step))

    def link(self, position: Node) -> Pieces:
        return [js("location.search"), "?", self._speller.spell(position, PRINTABLE)]

    def url(self, position: Position) -> str | None:
        """A search through the moves that put only marks which the position has."""
        game, places = self._machine.game, self._machine.layout.positions
        stack, seen = [(self._start, "")], {self._start}
        while stack and len(seen) < _MOST_ROUTE_STEPS:
            state, url = stack.pop()
            if state == position:
                return url
            for cell, after in zip(*game.moves(state), strict=True):
                cells = zip(state.cells, after.cells, position.cells, strict=True)
                if after not in seen and all(new in (old, wanted) for old, new, wanted in cells):
                    seen.add(after)
                    stack.append((after, f"{url}?{places[cell]}"))
        return None


def _printed(value: Node) -> str:
    match value:
        case lists.Items(members):
            return ",".join(map(_printed, members))
        case sequences.Spread(sequences.Digits(text)) | sequences.Digits(text):
            return text
    return str(value.lo)
