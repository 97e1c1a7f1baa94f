"""Answer `glyph in board`, `board.count(glyph)` or `board == GOAL` while drawing the board.

The drawing loop visits every cell anyway. The answer comes too late for the cells themselves, so
this serves only what is written below the board.
"""

from dataclasses import dataclass

from golf.compiler.choices import Choices, flag, require
from golf.compiler.ir import boards
from golf.compiler.ir.logic import assuming, conjuncts, eq, facts_of, negate
from golf.compiler.ir.node import Node, Type, replace, var, walk
from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import Ternary
from golf.compiler.js.node import Js
from golf.compiler.js.parse import fragments
from golf.compiler.machine import Machine
from golf.compiler.program import Program
from golf.compiler.spell.text import Pieces

js = fragments("background caption seen")

SURVEY = flag("answer while drawing")
_SEEN = js("seen")


@dataclass(frozen=True)
class Notes:
    """Effects for the drawing to run."""

    setup: tuple[Js, ...] = ()
    on_link: tuple[Js, ...] = ()
    on_cell: tuple[Node, Js] | None = None
    """A test of a cell, and the effect for each cell that passes."""


@dataclass(frozen=True)
class Survey:
    program: Program
    question: Node
    counts: Node
    """Whether a cell bears on the question."""
    ending: Node
    """The program's, with the variable `seen` in place of the question."""

    def noted(self, text: Pieces, background: Js) -> tuple[Pieces, Js, Notes]:
        """What was spelt from `ending`, perhaps shorter, and the notes that it needs."""
        outputs = tree.block(*[piece for piece in text if isinstance(piece, Js)], background)
        users = [part for part in tree.walk(outputs) if _SEEN in part.kids]
        require(users)
        start, effect = js("seen = 0"), js("seen = 1")
        if isinstance(self.question, boards.Count):
            effect = js("seen++")
        elif len(users) == 1 and isinstance(user := users[0], Ternary) and _picks_a_literal(user):
            # The variable can hold the very text that it would choose.
            name = js("background" if _SEEN in effects(background).reads else "caption")

            def direct(whole: Js) -> Js:
                return tree.transform(whole, lambda part: name if part is user else part)

            text = [direct(piece) if isinstance(piece, Js) else piece for piece in text]
            background = direct(background)
            start, effect = tree.assign(name, user.no), tree.assign(name, user.yes)
        if self._only_links_count():
            return text, background, Notes((start,), on_link=(effect,))
        return text, background, Notes((start,), on_cell=(self.counts, effect))

    def _only_links_count(self) -> bool:
        """Whether the cells that count are exactly the links, whenever the answer matters."""
        program, parts = self.program, conjuncts(self.program.legal)
        return self.counts in parts and all(
            program.click.cell not in part.free
            and self.question not in walk(part)
            and self.question not in walk(assuming(program.ending, facts_of(negate(part))))
            for part in parts
            if part is not self.counts
        )


def pick_survey(machine: Machine, choices: Choices) -> Survey | None:
    program = machine.program
    found = ((node, test) for node in walk(program.ending) if (test := _counts(program, node)))
    question, counts = next(found, (None, None))
    if not (question and counts and choices.pick(SURVEY, prefer=machine.layout.backwards)):
        return None
    machine.speller.declare(seen := var("seen", Type(question.lo, question.hi)), _SEEN)
    answer = negate(seen) if isinstance(question, boards.Same) else seen
    return Survey(program, question, counts, replace(program.ending, question, answer))


def _counts(program: Program, question: Node) -> Node | None:
    match question:
        case boards.Has(program.board, glyph) | boards.Count(program.board, glyph) if (
            not glyph.free
        ):
            return eq(boards.get(program.board, program.click.cell), glyph)
        case boards.Same(program.board, goal) if not goal.free:
            held, wanted = (boards.get(each, program.click.cell) for each in question.args)
            return negate(eq(held, wanted))
    return None


def _picks_a_literal(choice: Ternary) -> bool:
    branches = choice.yes, choice.no
    return choice.test is _SEEN and not any(each.kids or effects(each).reads for each in branches)
