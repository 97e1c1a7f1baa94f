"""The computer's side, as JavaScript functions over a machine's variables.

A child is what a move leads to: `[board, turn, cell]`. `golf.opponent.hard` is the same list of
steps in Python, for pages that have no script.
"""

from golf.compiler.facts import (
    filled_glyph,
    fills_clicked_cell,
    never_stuck,
    passes_turn,
    player_glyphs,
)
from golf.compiler.ir import boards
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.logic import all_of, any_of, cond, eq, table
from golf.compiler.ir.node import FALSE, ONE, ZERO, Node, const, substitute
from golf.compiler.js import tree
from golf.compiler.js.parse import fragments, spliced
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine
from golf.compiler.program import BOARD, TURN
from golf.compiler.spell.forms import ADDEND
from golf.opponent.hard import MOST_MOVES, Preferences
from golf.rules.words import Win, is_final

js = fragments("""board turn cell cells value solve best choice child chosen fuel seen next after
    outcome moves wins options urgent""")

# What `outcome` returns: 0 while play goes on, 1 or 2 for the winner, and this otherwise.
NO_WINNER = 3
_MOST_QUICK_CELLS = 9


def perfect_reply(machine: Machine, remember: bool, most_moves: int) -> tuple[Js, Js]:
    """A definition, and an expression that makes the best move. The turn passes at every move.

    A win is worth half as much for each move that it is away, so the fastest is taken. No reachable
    position needs more than `most_moves` tried, and a mangled one is given up on after that many.
    """
    program, speller, cell = machine.program, machine.speller, machine.position()
    winner = program.by_ending(_winners(machine))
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


def rule_functions(machine: Machine, by_cell: bool = False) -> Js:
    """Defines `outcome(board, turn)`, `moves(board, turn)` and `wins(board, turn)`.

    `moves` lists the children in order of preference, and `wins` those that win at once. With
    `by_cell`, a third argument of `moves` lists the positions to try.
    """
    program, speller, cell = machine.program, machine.speller, machine.position()
    pairs = zip(_winners(machine), program.endings, strict=True)
    outcome = program.by_ending(
        [winner or NO_WINNER * is_final(ending) for winner, ending in pairs]
    )
    after = machine.after_click(cell)
    board, turn = speller.spell(after[BOARD]), speller.spell(after[TURN])
    child = js("[[$board, $turn, cell]]", board=board, turn=turn)
    params = [js("board"), js("turn")]
    if not fills_clicked_cell(
        program
    ):  # Several cells may make the same move, as in one column of Connect Four.
        child = js(
            "seen[next = $board] ? [] : seen[next] = [[next, $turn, cell]]", board=board, turn=turn
        )
        params.append(js("seen = []"))
    cells = machine.positions(Preferences(program.game).order)
    if by_cell:
        params.insert(2, js("cells = $all", all=cells))
        cells = js("cells")
    return js(
        """
        outcome = (board, turn) => $outcome;
        moves = ($params) => outcome(board, turn) ? [] : $cells.flatMap(cell => $child);
        wins = (board, turn) => moves(board, turn).filter(move => outcome(...move) == turn + 1)
        """,
        outcome=speller.spell(machine.lower(outcome)),
        params=spliced(*params),
        cells=cells,
        child=speller.branch(machine.lower(program.click.allowed, cell), child, tree.array()),
    )


def hard_choice(machine: Machine) -> Js:
    """The child that the hard list picks from `options`, for the player in `turn`."""
    exposed = js(
        # The other side could fork without leaving us a win.
        "moves(next, 1 - turn).some(([reply]) => wins(reply, 1 - turn)[1] && !wins(reply, turn)[0])"
    )
    weighed = js("options")
    if _most_moves(machine) > MOST_MOVES:
        most = tree.number(MOST_MOVES)
        exposed = js("!options[$most] && $exposed", most=most, exposed=exposed)
        weighed = js(
            """urgent = [...wins(board, 0), ...wins(board, 1)],
            options.filter((move, rank) => rank < $most | urgent.some(win => win[2] == move[2]))""",
            most=most,
        )
    ended = js("outcome(next, after) == turn + 1")
    if not _only_movers_win(machine):
        ended = js("$won - (outcome(next, after) == 2 - turn)", won=ended)
    favoured = machine.lower(_favoured(machine), machine.position())
    score = js(
        """$ended * 1e4                      // Win, and never lose at once.
        - wins(next, 1 - turn).length * 8   // Block.
        + !!wins(next, turn)[1] * 4         // Fork.
        - $exposed * 2                      // Block a fork.
        + $favoured                         // Centre or opposite corner; then the order of `moves`.
        """,
        ended=ended,
        exposed=exposed,
        favoured=machine.speller.spell(favoured, ADDEND),
    )
    return js(
        """best = -1e5,
        $weighed.map(([next, after, cell]) =>
            (value = $score) > best && (best = value, chosen = [next, after])),
        chosen""",
        weighed=weighed,
        score=score,
    )


def _most_moves(machine: Machine) -> int:
    """Where any blank may be filled, no position has more different moves than the start."""
    game = machine.program.game
    fills = filled_glyph(machine.program) is not None and never_stuck(machine.program)
    return len(set(game.moves(game.start).states)) if fills else machine.program.grid.size


def _always_quick(machine: Machine) -> bool:
    """Any number at all is a small board whose every move fills a cell."""
    fills = filled_glyph(machine.program) is not None
    quick_lines = machine.board.value.type.kind == "int" and machine.layout.guard
    return fills and quick_lines and machine.program.grid.size <= _MOST_QUICK_CELLS


def _winners(machine: Machine) -> list[int]:
    """For each ending, one more than the winner's index, or 0."""
    players = machine.program.rules.players
    return [
        players.index(ending.player) + 1
        if isinstance(ending, Win) and ending.player in players
        else 0
        for ending in machine.program.endings
    ]


def _only_movers_win(machine: Machine) -> bool:
    """Whether the turn always passes, and no ending is a win for the player that it passes to."""
    program = machine.program
    winner = program.by_ending(_winners(machine))
    return passes_turn(program) and all(
        eq(substitute(winner, {program.turn: const(turn)}), const(turn + 1)) is FALSE
        for turn in (0, 1)
    )


def _favoured(machine: Machine) -> Node:
    program = machine.program
    preferences = Preferences(program.game)

    def among(cells: list[int]) -> Node:
        return table(program.click.cell, {cell: cell in cells for cell in range(program.grid.size)})

    opposite = FALSE
    if marks := player_glyphs(program):
        across = boards.get(program.board, scaled(program.click.cell, -1, program.grid.size - 1))
        theirs = table(program.turn, {0: marks[1], 1: marks[0]})
        opposite = all_of(among(preferences.corners), eq(across, theirs))
    return any_of(among(preferences.centre), opposite)
