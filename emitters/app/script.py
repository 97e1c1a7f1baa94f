"""The app's script, put together from fragments and the compiled rules.

`grid`, `statusLine`, `tally`, `sideMenu` and `levelMenu` are elements, reached by their ids.
"""

from golf.compiler.facts import never_stuck
from golf.compiler.ir import boards
from golf.compiler.ir.logic import table
from golf.compiler.ir.node import Node, Type, var
from golf.compiler.js import tree
from golf.compiler.js.parse import fragments
from golf.compiler.js.tree import Js
from golf.compiler.machine import Machine
from golf.compiler.opponents import NO_WINNER, hard_choice, rule_functions
from golf.compiler.spell.forms import OPERAND
from golf.compiler.spell.text import Pieces, chosen_text, concatenated
from golf.opponent.hard import Preferences
from golf.rules.colours import parse_colour
from golf.rules.words import TURN_SUFFIX

js = fragments("""board turn number newGame show timer side level sideMenu levelMenu options
    moves reply score statusLine tally winning wins blocking trail undo grid outcome""")

# The glyph that an app shows as an empty tile.
BLANK = "_"
# Hues this far apart stay distinct however many there are. The first two are cyan and pink.
_FIRST_HUE, _HUE_STEP = 50, 137

_AGAINST_COMPUTER = """
    newGame = unused => show(
        $start, clearTimeout(timer), side = sideMenu.selectedIndex, level = levelMenu.selectedIndex
    );
    show = move => (
        [board, turn] = move,
        options = moves(board, turn),
        $paint,
        options[0]
            ? turn - side && (timer = setTimeout(
                reply, 200 * (2 + level + Math.random() * [3, 5, 6][level])
            ))
            : score[$scorer]++,
        statusLine.innerText = $status,
        tally.innerText = $tally
    );
    reply = unused => show(
        level > 1 ? $hard : (
            [winning] = wins(board, turn),
            // Take the cell that the other side would win with.
            blocking = wins(board, 1 - turn).flatMap(threat => moves(board, turn, [threat[2]]))[0],
            level ? Math.random() > .25 && (winning || blocking || moves(board, turn, $centre)[0])
                : blocking || Math.random() < .2 && winning
        ) || options[Math.random() * options.length | 0]
    );
    score = [timer = 0, 0, 0]
"""
_ALONE = """
    newGame = unused => show(trail = [$start]);
    undo = unused => show(trail[1] && trail.pop());
    show = unused => (
        $state = trail.at(-1),
        $paint,
        statusLine.innerText = $status,
        tally.innerText = 'Moves: ' + (trail.length - 1)
    )
"""


def has_opponent(players: tuple[str, ...]) -> bool:
    return len(players) == 2


def app_script(machine: Machine) -> Js:
    machine.declare()
    number = var("number", Type(0, machine.game.size - 1))
    machine.speller.declare(number, js("number"))
    position = machine.layout.position(number)
    start = [machine.speller.spell(value) for value in machine.stored(machine.game.start) or ()]
    write = _against_computer if has_opponent(machine.game.players) else _alone
    return tree.block(
        write(machine, position, start),
        js(
            "grid.innerHTML = '<button>'.repeat($cells); newGame()",
            cells=tree.number(machine.game.size),
        ),
    )


def _against_computer(machine: Machine, position: Node, start: list[Js]) -> Js:
    click = js(
        "turn - side || moves(board, turn, [$position]).map(show)",
        position=machine.speller.spell(position),
    )
    status = js("turn - side ? 'Thinking' : 'Your turn'")
    ended = js("outcome(board, turn)")
    if not never_stuck(machine.program, machine.game):
        status = js("options[0] ? $status : 'No moves'", status=status)
        ended = js("$ended || $none", ended=ended, none=tree.number(NO_WINNER))
    scores = [js(f"score[{number}]") for number in range(3)]
    return tree.block(
        rule_functions(machine, by_cell=True),
        js(
            _AGAINST_COMPUTER,
            start=tree.array(*start),
            paint=_paint(machine, position, click),
            # Outcomes 1 and 2 swap when the person is second, and a tie is 3 either way.
            scorer=js("$ended * (side + 1) % 3", ended=ended),
            status=_status(machine, status),
            tally=concatenated(["You ", scores[1], " · Ties ", scores[0], " · CPU ", scores[2]]),
            hard=hard_choice(machine),
            centre=machine.positions(Preferences(machine.game).centre),
        ),
    )


def _alone(machine: Machine, position: Node, start: list[Js]) -> Js:
    def state(values: list[Js]) -> Js:
        return values[0] if len(values) == 1 else tree.array(*values)

    speller, program = machine.speller, machine.program
    after = state([speller.spell(value) for value in machine.after_click(position)])
    click = speller.when(
        machine.lower(program.legal, position), js("show(trail.push($after))", after=after)
    )
    turns = {turn: player + TURN_SUFFIX for turn, player in enumerate(machine.game.players)}
    status = chosen_text(speller, machine.lower(program.turn), turns if len(turns) > 1 else {})
    return js(
        _ALONE,
        start=state(start),
        state=state(machine.variables),
        paint=_paint(machine, position, click),
        status=_status(machine, concatenated(status)),
    )


def _paint(machine: Machine, position: Node, click: Js) -> Js:
    """The buttons stay in place, so that keyboard focus survives a move."""
    game, program, speller = machine.game, machine.program, machine.speller
    glyph = machine.lower(boards.get(program.board, program.cell), position)
    labels = {n: "" if each == BLANK else game.labels[each] for n, each in enumerate(game.glyphs)}
    marks = [n for n, label in labels.items() if label]
    hue = speller.spell(table(glyph, {n: rank for rank, n in enumerate(marks, 1)}), OPERAND)
    hue = js(
        "$rank * $step + $first",
        rank=hue,
        step=tree.number(_HUE_STEP),
        first=tree.number(_FIRST_HUE),
    )
    painting = js(
        """[...grid.children].map((button, number) => (
            button.innerText = $label,
            button.style.color = $colour,
            button.onclick = unused => $click
        ))""",
        label=concatenated(chosen_text(speller, glyph, labels)),
        colour=concatenated(["hsl(", hue, ",99%,70%)"]),
        click=click,
    )
    colours = [
        parse_colour(getattr(ending, "background", None)) or "" for ending in program.endings
    ]
    if not any(colours):
        return painting
    return tree.comma(
        painting,
        js(
            "document.body.style.background = $colour",
            colour=concatenated(_by_ending(machine, colours)),
        ),
    )


def _status(machine: Machine, otherwise: Js) -> Js:
    texts = [ending.text if ending else "" for ending in machine.program.endings]
    result = concatenated(_by_ending(machine, texts), as_string=True)
    if otherwise is tree.string("") or not any(texts):
        return result if any(texts) else otherwise
    return js("$result || $otherwise", result=result, otherwise=otherwise)


def _by_ending(machine: Machine, texts: list[str]) -> Pieces:
    return chosen_text(
        machine.speller, machine.lower(machine.program.ending), dict(enumerate(texts))
    )
