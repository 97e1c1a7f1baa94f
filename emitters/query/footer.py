"""What follows the board: the result or the turn, the background, and any extra links."""

from emitters.query.cells import Cells
from emitters.query.look import Look
from golf.compiler.choices import Choices, require
from golf.compiler.ir import boards
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.logic import any_of, assuming, cond, conjuncts, eq, facts_of, negate
from golf.compiler.ir.node import BOOLEAN, FALSE, TRUE, Node, Type, const, replace, var, walk
from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Ternary
from golf.compiler.js.parse import fragments
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine
from golf.compiler.program import Program
from golf.compiler.spell.text import Pieces, chosen_text, concatenated, either, merged
from golf.markup.head import escape
from golf.rules.colours import parse_colour
from golf.rules.words import COMPUTER_OPENS_LABEL, RESTART_LABEL, TURN_SUFFIX, Solved

js = fragments("background caption seen stuck")

_SEEN, _STUCK = tree.variable("seen"), tree.variable("stuck")


class Footer:
    """Made before the cells are spelt, because it may ask them to note what they see."""

    def __init__(self, machine: Machine, cells: Cells, look: Look, choices: Choices) -> None:
        self._machine, self._cells, self._look = machine, cells, look
        self._speller, self._program = machine.speller, machine.program
        self.setup: list[Js] = []
        """To run before the board is drawn."""
        ending = self._program.ending
        surveys = [(n, survey) for n in walk(ending) if (survey := _survey(machine.program, n))]
        surveyed = surveys[0] if surveys and choices.flag("search while drawing") else None
        if surveyed:
            question = surveyed[0]
            seen = var("seen", Type(question.lo, question.hi))
            self._speller.declare(seen, _SEEN)
            ending = replace(
                ending, question, negate(seen) if isinstance(question, boards.Same) else seen
            )
        self.text = merged(self._caption(ending))
        self.background = self._background(ending, choices)
        if surveyed:
            self._note_while_drawing(*surveyed)

    def add_opening_link(self, url: str) -> None:
        link = self._link(COMPUTER_OPENS_LABEL, url)
        self.text += [js("location.search ? '' : $link", link=concatenated(link))]

    def add_restart_link(self) -> None:
        solved = self._program.by_ending([isinstance(e, Solved) for e in self._program.endings])
        stuck = FALSE
        if self._program.legal is not TRUE:
            self._speller.declare(stuck := var("stuck", BOOLEAN), _STUCK)
            self.setup.append(js("stuck = 1"))
            self._cells.on_link.append(js("stuck = 0"))
        ended = any_of(stuck, self._machine.lower(solved))
        self.text += either(self._speller, ended, self._link(RESTART_LABEL, "?"), [])

    def _link(self, label: str, url: str) -> Pieces:
        return [f"{self._look.line}<a href={url}>{label}"]

    def _caption(self, ending: Node) -> Pieces:
        game, endings = self._machine.game, self._program.endings
        texts = ["" if e is None or getattr(e, "background", None) else e.text for e in endings]
        if game.shows_turn and None in endings:
            going_on = eq(ending, const(endings.index(None)))
            ending = cond(going_on, scaled(self._program.turn, 1, len(texts)), ending)
            texts += [player + TURN_SUFFIX for player in game.players]
        markup = [escape(text, ascii_only=False) for text in texts]
        markup = [text.replace("\n", "<br>") for text in markup]
        return chosen_text(self._speller, self._machine.lower(ending), dict(enumerate(markup)))

    def _background(self, ending: Node, choices: Choices) -> Js:
        colours = [shortest_colour(getattr(e, "background", None)) for e in self._program.endings]
        if not any(colours):
            return tree.EMPTY
        lowered = self._machine.lower(ending)
        if len(used := set(colours) - {""}) == 1 and choices.flag("background by test"):
            test = any_of(*[eq(lowered, const(n)) for n, colour in enumerate(colours) if colour])
            return self._speller.when(
                test, js("bgColor = $colour", colour=concatenated([used.pop()]))
            )
        colour = concatenated(chosen_text(self._speller, lowered, dict(enumerate(colours))))
        return js("bgColor = $colour", colour=colour)

    def _note_while_drawing(self, question: Node, survey: Node) -> None:
        """The drawing loop visits every cell, so it can answer the question on its way."""
        outputs = tree.block(
            *[piece for piece in self.text if isinstance(piece, Js)], self.background
        )
        users = [js for js in tree.walk(outputs) if _SEEN in js.kids]
        name, found, missing = _SEEN, tree.number(1), tree.number(0)
        chooses = (
            len(users) == 1
            and isinstance(users[0], Ternary)
            and not isinstance(question, boards.Count)
        )
        if (
            chooses
            and users[0].kids[0] is _SEEN
            and not any(k.kids or effects(k).reads for k in users[0].kids[1:])
        ):
            # The variable can hold the very text that it would choose.
            _, found, missing = users[0].kids
            name = js("background" if _SEEN in effects(self.background).reads else "caption")

            def direct(js: Js) -> Js:
                return tree.transform(js, lambda part: name if part is users[0] else part)

            self.text = [direct(piece) if isinstance(piece, Js) else piece for piece in self.text]
            self.background = direct(self.background)
        require(users)
        self.setup.append(tree.assign(name, missing))
        effect = js("seen++") if isinstance(question, boards.Count) else tree.assign(name, found)
        if self._links_show(question, survey):
            self._cells.on_link.append(effect)
        else:
            self._cells.on_survey = (survey, effect)

    def _links_show(self, search: Node, holds: Node) -> bool:
        """Whether the cells that count are exactly the links, whenever the answer matters."""
        program, legal = self._program, self._program.legal
        parts = conjuncts(legal)
        return holds in parts and all(
            program.cell not in part.free
            and search not in walk(part)
            and search not in walk(assuming(program.ending, facts_of(negate(part))))
            for part in parts
            if part is not holds
        )


def _survey(program: Program, question: Node) -> Node | None:
    """For `glyph in board`, `board.count(glyph)` or `board == GOAL`: whether a cell counts."""
    if (
        not isinstance(question, boards.Has | boards.Count | boards.Same)
        or question.board is not program.board
    ):
        return None
    held, other = boards.get(program.board, program.cell), question.args[1]
    if other.free:
        return None
    return (
        negate(eq(held, boards.get(other, program.cell)))
        if isinstance(question, boards.Same)
        else eq(held, other)
    )


def shortest_colour(colour: str | None) -> str:
    """`bgColor` takes bare hex digits, and pads them with zeros to three equal parts."""
    code = (parse_colour(colour) or "")[1:]
    if not (colour and code):
        return ""
    spellings = [code, "0" if code == "000000" else code]
    spellings += ["#" + code[::2]] * (code[::2] == code[1::2]) + [colour.lower()] * colour.isalpha()
    return min(spellings, key=len)
