"""`--cpu search`: alpha-beta over whole turns, one turn deeper at a time until its fuel runs out.

Where it cannot see the end, it prefers more marks of its own and more moves to choose from on the
way. A player's marks are the glyphs that only that player's clicks add to the board.
"""

from collections import Counter, defaultdict
from functools import lru_cache
from random import Random

from golf.compiler.facts import filled_glyph, passes_turn
from golf.compiler.ir import boards, lists
from golf.compiler.ir.logic import table
from golf.compiler.ir.node import const
from golf.compiler.js import tree
from golf.compiler.js.parse import fragments
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine
from golf.rules.game import Game

js = fragments(
    "board turn outcome moves opened look fuel unsure chosen best ended value options lead move"
)

# Fuel is counted in cells: each list of clicks and each result may look at them all.
_FUEL = 200_000
_DEEPEST = 40
_MOVES_A_MARK_IS_WORTH = 3
# Finding the marks takes this many clicks, legal or not.
_TRIED_CLICKS = 30_000

# The worth of the position for `turn`, if that lies between `floor` and `ceiling`.
_LOOK = """
    look = (board, turn, depth, floor, ceiling, lead, options = moves(board, turn), choice) => (
        fuel -= $cost,
        lead += options.length,
        options.some(move => (
            value = (ended = $ended)
                ? ended > 2 ? 0 : ended - turn == 1 ? 1e4 + depth : -1e4 - depth  // Sooner is more.
                : depth == 1 | depth * fuel > 0  // The other side's answer is always looked at.
                    ? -look(move[0], 1 - turn, depth - 1, -ceiling, -floor, -lead)
                    : (unsure = 1, $guess),
            value > floor && (floor = value, choice = move),
            floor >= ceiling
        )),
        chosen = choice,
        options[0] ? floor : 0
    )
"""
# A round that ran out of fuel counts for nothing, but for the first.
_DEEPENING = """
    fuel = $fuel,
    [...Array($deepest)].every((unused, round) => (
        unsure = 0,
        look(board, turn, round + 1, -1e5, 1e5, 0),
        fuel > 0 | !round && (best = chosen, unsure)
    )),
    best
"""


def lookahead(machine: Machine) -> tuple[Js, Js]:
    """A definition, and an expression for the best move. Both need `rule_functions`."""
    program = machine.program
    cost, ended, guess = js("options.length + 1"), js("outcome(...move)"), js("lead")
    if not passes_turn(program):
        cost = js("options.length + opened")
        ended = js("$ended || move[1] == turn && 3", ended=ended)  # Kept, with no move left.
    # Where every move adds one mark, counting them says nothing.
    if filled_glyph(program) is None and (owners := owners_of_marks(program.game)):
        worths = {
            n: _MOVES_A_MARK_IS_WORTH * {0: 1, 1: -1, None: 0}[owners.get(glyph)]
            for n, glyph in enumerate(program.rules.glyphs)
        }
        cells = lists.indexes(const(program.grid.size))
        marks = lists.total(cells, lambda cell: table(boards.get(program.board, cell), worths))
        spelt = machine.speller.spell(machine.lower(marks))
        guess = js("lead + (1 - 2 * turn) * (board => $marks)(move[0])", marks=spelt)
    fuel = tree.number(int(float(f"{_FUEL / program.grid.size:.0e}")))
    return (
        js(_LOOK, cost=cost, ended=ended, guess=guess),
        js(_DEEPENING, fuel=fuel, deepest=tree.number(_DEEPEST)),
    )


@lru_cache(maxsize=1)
def owners_of_marks(game: Game) -> dict[str, int]:
    """The glyphs that only one player adds, in seeded random play."""
    random, state = Random(0), game.start
    adders: dict[str, set[int]] = defaultdict(set)
    for _ in range(_TRIED_CLICKS // len(state.cells)):
        following = game.moves(state).states
        for after in following:
            for glyph in Counter(after.cells) - Counter(state.cells):
                adders[glyph].add(state.turn)
        state = random.choice(following) if following else game.start
    return {glyph: min(players) for glyph, players in adders.items() if len(players) == 1}
