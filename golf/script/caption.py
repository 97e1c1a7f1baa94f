"""What stands under the board: the result, or else the turn if the rules show it."""

from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.logic import cond, eq
from golf.compiler.ir.node import Node, const
from golf.compiler.machine import Machine
from golf.compiler.spell.text import Pieces, chosen_text
from golf.markup.escape import escape
from golf.rules.words import Outcome, Solved, Turn
from golf.script.wrapper import shortest_colour


def caption(machine: Machine, ending: Node, sets_background: bool = False) -> Pieces:
    """As markup. A background takes the place of its result's text."""
    program, endings = machine.program, machine.program.endings
    texts = [
        f"<body bgcolor={colour}>" * sets_background
        if (colour := background_of(each))
        else _markup(each.text if each else "")
        for each in endings
    ]
    if program.rules.shows_turn and None in endings:
        going_on = eq(ending, const(endings.index(None)))
        ending = cond(going_on, scaled(program.turn, 1, len(texts)), ending)
        texts += [_markup(Turn(player).text) for player in program.rules.players]
    return chosen_text(machine.speller, machine.lower(ending), dict(enumerate(texts)))


def background_of(ending: Outcome | None) -> str:
    return shortest_colour(ending.background) if isinstance(ending, Solved) else ""


def _markup(text: str) -> str:
    return escape(text, "utf-8").replace("\n", "<br>")
