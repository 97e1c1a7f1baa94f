"""`--cpu perfect`: a search to the end of the game."""

from golf.compiler.ir.boards import Line
from golf.compiler.ir.logic import all_of, cond, table
from golf.compiler.ir.node import Binder, Node, const, substitute, walk
from golf.compiler.js import tree
from golf.compiler.js.parse import fragments, spliced
from golf.compiler.js.tree import Js
from golf.compiler.selection.forms import ADDEND
from golf.script.board.facts import filled_glyph
from golf.script.board.machine import Machine
from golf.script.board.opponents.moves import winners

js = fragments("cell value solve best choice child chosen fuel")

_MOST_QUICK_CELLS = 9


def perfect_reply(machine: Machine, remember: bool, most_moves: int) -> tuple[Js, Js]:
    """A definition, and an expression that makes the best move. The turn passes at every move.

    A win is worth half as much for each move that it is away, so the fastest is taken. No reachable
    position needs more than `most_moves` tried, and a mangled one is given up on after that many.
    """
    program, selector, cell = machine.program, machine.selector, machine.position()
    # To the player who has just moved.
    worths = [
        program.by_ending(
            [bool(each) * (-1 if each == turn + 1 else 1) for each in winners(program)]
        )
        for turn in program.turns
    ]
    worths = [substitute(each, {program.turn: const(turn)}) for turn, each in enumerate(worths)]
    worth = cond(program.turn, worths[1], worths[0])
    state, child = (
        machine.state,
        js("child = $next", next=machine.packed(machine.after_click(cell))),
    )
    # Nothing is less than `undefined`.
    keep_better = js(
        "solve($child) < best || (best = value, choice = child)",
        child=tree.spread(child) if len(machine.variables) > 1 else child,
    )
    fuel = tree.EMPTY
    if not _always_quick(machine):
        # Rounded up to one digit and zeros, which is shortest to write.
        digits = str(most_moves)
        fuel = js("fuel = $most", most=tree.number((int(digits[0]) + 1) * 10 ** (len(digits) - 1)))
        keep_better = tree.binary("&&", js("fuel-- > 0"), keep_better)
    # A position with a move has no result, so one of the two is 0, or NaN.
    holes = {
        "try_move": selector.when(machine.lower(program.legal, cell), keep_better),
        "worth": js("-best / 2 || $end", end=selector.select(machine.lower(worth), ADDEND)),
        "cells": machine.positions(range(program.grid.size)),
        "params": spliced(*map(tree.variable, machine.variables)),
        "state": state,
    }
    body = js("$cells.map(cell => $try_move), chosen = choice, $worth", **holes)
    if remember:
        body = js("solve[$state] ??= $body", state=state, body=body)
    ways = [js("($params, best, choice = $state, child) => value = $body", body=body, **holes)]
    if (
        not remember
        and (loop := _counting_down(machine, cell, keep_better))
        and not program.legal.risky
    ):
        ways.append(
            js(
                """($params, best, choice = $state, child, cell = $top) => {
                    $loop; chosen = choice; return value = $worth
                }""",
                **holes | loop,
            )
        )
    return (
        js("solve = $function", function=tree.shortest(*ways)),
        js("$fuel, solve($params), $state = chosen", fuel=fuel, **holes),
    )


def _counting_down(machine: Machine, cell: Node, keep_better: Js) -> dict[str, Js] | None:
    """Where a counter starts, and a loop that takes it down over the cells to 0."""
    layout, selector = machine.layout, machine.selector
    visits = range(layout.scale, layout.type.hi + 1, layout.scale)
    if layout.offset != 1:
        return None
    is_cell = table(machine.position(visits), {at: at in layout.cells for at in visits})
    try_move = selector.when(
        all_of(machine.lower(machine.program.legal, cell), is_cell), keep_better
    )
    step = js("--cell" if layout.scale == 1 else "cell -= $by", by=tree.number(layout.scale))
    return {
        "top": tree.number(visits[-1] + layout.scale),
        "loop": js("for (; $step;) $try_move", step=step, try_move=try_move),
    }


def _always_quick(machine: Machine) -> bool:
    """Any number at all is a small board whose every move fills a cell."""
    fills = filled_glyph(machine.program) is not None
    quick_lines = machine.board.value.type.kind == "int" and machine.layout.guard
    quick_lines &= not any(
        isinstance(node, Binder) or (isinstance(node, Line) and any(g.free for g in node.glyphs))
        for node in walk(machine.program.ending)
    )
    return fills and quick_lines and machine.program.grid.size <= _MOST_QUICK_CELLS
