"""`--cpu perfect`: a search to the end of the game."""

from golf.compiler.facts import (
    filled_glyph,
)
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.logic import cond, eq
from golf.compiler.ir.node import ONE, ZERO, const
from golf.compiler.js import tree
from golf.compiler.js.parse import fragments, spliced
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine
from golf.compiler.opponents.moves import winners

js = fragments("cell value solve best choice child chosen fuel")

_MOST_QUICK_CELLS = 9


def perfect_reply(machine: Machine, remember: bool, most_moves: int) -> tuple[Js, Js]:
    """A definition, and an expression that makes the best move. The turn passes at every move.

    A win is worth half as much for each move that it is away, so the fastest is taken. No reachable
    position needs more than `most_moves` tried, and a mangled one is given up on after that many.
    """
    program, speller, cell = machine.program, machine.speller, machine.position()
    winner = program.by_ending(winners(program))
    worth = cond(winner, cond(eq(winner, scaled(program.turn, 1, 1)), ONE, const(-1)), ZERO)
    child = js("child = $next", next=machine.packed(machine.after_click(cell)))
    keep_better = js(
        "(value = -solve($child) / 2) > best && (best = value, choice = child)",
        child=tree.spread(child) if len(machine.variables) > 1 else child,
    )
    state = machine.state
    fuel = tree.EMPTY
    if not _always_quick(machine):
        # Rounded up to one digit and zeros, which is shortest to write.
        digits = str(most_moves)
        fuel = js("fuel = $most", most=tree.number((int(digits[0]) + 1) * 10 ** (len(digits) - 1)))
        keep_better = tree.binary("&&", js("fuel-- > 0"), keep_better)
    body = js(
        "$cells.map(cell => $try_move), chosen = choice, best < -1 ? $worth : best",
        cells=machine.positions(range(program.grid.size)),
        try_move=speller.when(machine.lower(program.legal, cell), keep_better),
        worth=speller.spell(machine.lower(worth)),
    )
    if remember:
        body = js("solve[$state] ??= $body", state=state, body=body)
    holes = {
        "params": spliced(*map(tree.variable, machine.variables)),
        "state": state,
        "body": body,
    }
    return (
        js("solve = ($params, best = -2, choice = $state, child) => $body", **holes),
        js("$fuel, solve($params), $state = chosen", fuel=fuel, **holes),
    )


def _always_quick(machine: Machine) -> bool:
    """Any number at all is a small board whose every move fills a cell."""
    fills = filled_glyph(machine.program) is not None
    quick_lines = machine.board.value.type.kind == "int" and machine.layout.guard
    return fills and quick_lines and machine.program.grid.size <= _MOST_QUICK_CELLS
