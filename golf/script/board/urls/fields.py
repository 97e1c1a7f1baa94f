"""`?board?turn`: each variable as JavaScript prints it. It has no precondition."""

from golf.compiler.choices import Choices, flag
from golf.compiler.ir import lists, sequences
from golf.compiler.ir.node import ZERO, Node
from golf.compiler.js import tree
from golf.compiler.js.node import Js
from golf.compiler.js.parse import fragments
from golf.compiler.selection.forms import DIGITS, NUMBER, PRINTABLE, WORD, Form
from golf.compiler.selection.text import Pieces, literal
from golf.emitter import Options
from golf.rules.fixed_board import Position
from golf.script.board.encodings.from_marks import FromMarks
from golf.script.board.encodings.letters import Letters
from golf.script.board.facts import filled_glyph
from golf.script.board.machine import Machine
from golf.script.board.program import BOARD, PIECE
from golf.script.board.urls.format import Urls
from golf.script.hosts import QUERY
from golf.script.superoptimiser.holdings import Facts

js = fragments("board")

# `?` and one string of digits, the numbers' first, which one destructuring takes apart.
ONE_STRING = flag("one string of digits")
# A number that starts at 0 needs no default where `undefined` will do, as in a bit operation.
NO_DEFAULTS = flag("no default for 0")
EXACT_BOARD = flag("the board as a real number")


class FieldUrls(Urls):
    def __init__(
        self, machine: Machine, start: Position, options: Options, choices: Choices
    ) -> None:
        super().__init__(machine, start, options, choices)
        self._restarts = options.restart  # Then a bare `?` must show the start.
        board = machine.variables[BOARD]
        self._kind = board.type.kind
        self._with_commas = (
            self._kind == "list" and board.hi > 9 and not isinstance(machine.board, Letters)
        )
        self._numbers = [name for name in machine.variables if name != BOARD]
        exact = options.cpu not in (None, "perfect")  # That computer adds to the variables.
        # Where a piece only walks a maze, the board is a constant and the URL has no need of it.
        is_unchanged = machine.program.click.after[BOARD] is machine.program.board
        self._is_still = (
            is_unchanged and PIECE in self._numbers and not (options.cpu or self._restarts)
        )
        self._one_string = (
            self._kind == "list"
            and not self._is_still
            and bool(self._numbers)
            and not exact
            and not self._with_commas
            and all(
                0 <= held.lo <= held.hi <= 9
                for held in map(machine.variables.__getitem__, self._numbers)
            )
            and choices.pick(ONE_STRING, prefer=True)
        )
        # Junk reads as 0. If that is the empty board, the computer would search the whole game.
        blank = filled_glyph(machine.program) if options.cpu == "perfect" else None
        self._never_empty = (
            not self._numbers and blank is not None and not machine.board.codes[blank]
        )
        self._forms = self._pick_forms(exact, choices)
        self.machine = Machine(machine.program, machine.encodings, self._forms)
        if self._kind == "list" and not (self._with_commas or options.cpu):
            self.machine.selector.texts.add(board)

    def reading(self) -> Js:
        board, selector = self._stored_start[BOARD], self.machine.selector
        if self._is_still:
            return tree.block(
                tree.assign(js("board"), selector.select(board)), self._read_apart(None)
            )
        if self._one_string:
            return self._read_one_string()
        if self._with_commas:
            return self._read_with_commas()
        if self._kind == "int":
            return self._read_number()
        default = selector.select(sequences.joined(board))
        if self._kind == "list" and not self._numbers:
            return self._read_digits(js("[...board]"), default)
        spreading = js("board = [...board]") if self._kind == "list" else tree.EMPTY
        return tree.block(self._read_apart(default), spreading)

    def facts(self) -> Facts:
        facts, held = {}, self.machine.variables[BOARD].type
        if self._kind != "int" and held.hi < min(held.longest, 10):
            digits = (tree.string(str(min(at, held.hi))) for at in range(held.longest))
            facts[tree.spread(js("board"))] = tree.array(*digits)
        # A link that restarts may leave a word empty, and one among commas is made a number.
        for name, form in () if self._restarts or self._with_commas else self._forms.items():
            codes = self.machine.variables[name].domain() or ()
            values = [tree.number(n) if form == NUMBER else tree.string(str(n)) for n in codes]
            if values and not self._one_string:
                start = tree.number(self._stored_start[name].lo)
                values.append(js("undefined") if form == WORD else start)
            facts[tree.variable(name)] = tree.array(*values)
        return facts

    def link(self, position: Node) -> Pieces:
        after, selector = (
            self.machine.after_click(position, self.foresight.person),
            self.machine.selector,
        )
        as_digits = self._kind == "list" and not self._with_commas
        board = selector.select(
            sequences.joined(after[BOARD]) if as_digits else after[BOARD], PRINTABLE
        )
        return self._query(board, [selector.select(after[n], PRINTABLE) for n in self._numbers])

    def _url(self, position: Position) -> str | None:
        stored = self.machine.stored(position)
        if stored is None or (self._is_still and stored[BOARD] is not self._stored_start[BOARD]):
            return None
        numbers: Pieces = [_printed(stored[name]) for name in self._numbers]
        return "".join(map(str, self._query(_printed(stored[BOARD]), numbers)))

    def _query(self, board: str | Js, numbers: Pieces) -> Pieces:
        if self._one_string:
            return ["?", *numbers, board]
        mark = "," if self._with_commas and not self._is_still else "?"
        words = [piece for number in numbers for piece in (mark, number)]
        return words if self._is_still else ["?", board, *words]

    def _pick_forms(self, exact: bool, choices: Choices) -> dict[str, Form]:
        forms: dict[str, Form] = {}
        for name in self._numbers:
            may_lack = self._stored_start[name] is ZERO and not (exact or self._one_string)
            lacks = may_lack and choices.pick(NO_DEFAULTS, prefer=True)
            forms[name] = NUMBER if exact else WORD if lacks else DIGITS
        if self._kind == "int" and not self._is_still:
            divides = any(isinstance(e, FromMarks) for e in self.machine.encodings.values())
            loose = WORD if self._stored_start[BOARD] is ZERO else DIGITS
            forms[BOARD] = NUMBER if exact or choices.pick(EXACT_BOARD, prefer=divides) else loose
        return forms

    def _read_one_string(self) -> Js:
        digits = "".join(_printed(self._stored_start[name]) for name in self._numbers)
        board = _printed(self._stored_start[BOARD])
        defaults = [literal(digits + board)]
        if len(digits) == 1:
            defaults.append(tree.binary("+", tree.raw(digits), literal(board)))
        names = tree.array(*map(tree.variable, self._numbers), tree.spread(js("board")))
        return self._read_digits(names, tree.shortest(*defaults))

    def _read_digits(self, names: Js, default: Js) -> Js:
        if self._restarts:
            return js("$names = $query || $default", names=names, query=QUERY, default=default)
        return js("[, $word] = URL.split`?`", word=tree.assign(names, default))

    def _read_with_commas(self) -> Js:
        start = self.machine.selector.select(self._stored_start[BOARD])
        if numbers := [tree.number(self._stored_start[name].lo) for name in self._numbers]:
            start = tree.array(tree.spread(start), *numbers)
        words = self._url(self.start) or ""
        default = tree.shortest(js("$start + ''", start=start), literal(words[1:]))
        return tree.block(
            js("board = ($query || $default).split`,`", query=QUERY, default=default),
            *[js("$name = board.pop() | 0", name=tree.variable(n)) for n in self._numbers[::-1]],
        )

    def _read_number(self) -> Js:
        start, exact = self._stored_start[BOARD].lo, self._forms[BOARD] == NUMBER
        if start and self._never_empty:
            return js("board = $query | 0 || $start", query=QUERY, start=tree.number(start))
        if self._numbers or (start and not self._restarts):
            reading = self._read_apart(tree.number(start) if start else None)
        elif start:
            reading = js("board = $query || $start", query=QUERY, start=tree.number(start))
        else:
            return js("board = $query | 0" if exact else "board = $query", query=QUERY)
        return tree.block(reading, js("board |= 0") if exact else tree.EMPTY)

    def _read_apart(self, default: Js | None) -> Js:
        """Destructuring gives the defaults, but an empty field is '' and takes none."""
        board = js("board")
        word = tree.assign(board, default) if default and not self._restarts else board
        names = [tree.EMPTY] if self._is_still else [tree.EMPTY, word]
        after = [tree.assign(board, default, "||=")] if default and self._restarts else []
        for name in self._numbers:
            number, start, form = (
                tree.variable(name),
                self._stored_start[name].lo,
                self._forms[name],
            )
            names.append(
                tree.assign(number, tree.number(start)) if start or form == DIGITS else number
            )
            if form == NUMBER:
                after.append(js("$number |= 0", number=number))
        return tree.block(js("$names = URL.split`?`", names=tree.array(*names)), *after)


def _printed(value: Node) -> str:
    match value:
        case lists.Items(members):
            return ",".join(map(_printed, members))
        case sequences.Spread(sequences.Digits(text)) | sequences.Digits(text):
            return text
    return str(value.lo)
