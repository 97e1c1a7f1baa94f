"""The app's script, put together from fragments and the compiled rules.

`grid`, `statusLine`, `tally`, `sideMenu` and `levelMenu` are elements, reached by their ids.
"""

from golf import Solved, Turn
from golf.emitter import Job
from golf.script import Cell, Js, Opponent, Rules, fragments, text

js = fragments("""board turn number newGame show timer side level sideMenu levelMenu options
    moves reply score statusLine tally winning wins blocking trail undo grid outcome""")

# The glyph that an app shows as an empty tile.
BLANK = "_"
# Hues this far apart stay distinct however many there are. The first two are cyan and pink.
_FIRST_HUE, _HUE_STEP = 50, 137

_AGAINST_COMPUTER = """
    $definitions;
    newGame = unused => show(
        $start, clearTimeout(timer), side = sideMenu.selectedIndex, level = levelMenu.selectedIndex
    );
    show = move => (
        [board, turn] = move,
        options = $clicks(board, turn),
        $paint,
        options[0]
            ? turn - side && (timer = setTimeout(
                reply, 200 * (2 + level + Math.random() * [3, 5, 6][level])
            ))
            : score[$scorer]++,
        statusLine.innerText = $status,
        tally.innerText = $tally
    );
    reply = unused => show((
        $whole_turns,
        level > 1 ? $hard : (
            [winning] = wins(board, turn),
            // Take the cell that the other side would win with.
            blocking = wins(board, 1 - turn).flatMap(threat => moves(board, turn, [threat[2]]))[0],
            level ? Math.random() > .25 && (winning || blocking || moves(board, turn, $centre)[0])
                : blocking || Math.random() < .2 && winning
        ) || options[Math.random() * options.length | 0]
    ));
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


def app_script(job: Job, rules: Rules) -> Js:
    board, cell = job.game.need_board("the app emitter"), rules.cell(js("number"))
    labels = {glyph: "" if glyph == BLANK else label for glyph, label in board.labels.items()}
    if has_opponent(board.players):
        play = _against_computer(rules, cell, labels, rules.opponent(job.options.cpu == "search"))
    else:
        play = _alone(rules, cell, labels)
    return js(
        "$play; grid.innerHTML = '<button>'.repeat($cells); newGame()",
        play=play,
        cells=js(str(board.size)),
    )


def _against_computer(rules: Rules, cell: Cell, labels: dict[str, str], opponent: Opponent) -> Js:
    click = js(
        "turn - side || $clicks(board, turn, [$key]).map(show)",
        clicks=opponent.clicks,
        key=cell.key,
    )
    status = js("turn - side ? 'Thinking' : 'Your turn'")
    ended = js("outcome(board, turn)")
    if opponent.may_be_stuck:
        status = js("options[0] ? $status : 'No moves'", status=status)
        ended = js("$ended || 3", ended=ended)
    return js(
        _AGAINST_COMPUTER,
        definitions=opponent.definitions,
        start=rules.start,
        paint=_paint(rules, cell, labels, click),
        # Outcomes 1 and 2 swap when the person is second, and a tie is 3 either way.
        scorer=js("$ended * (side + 1) % 3", ended=ended),
        status=_status(rules, status),
        tally=text("You ", js("score[1]"), " · Ties ", js("score[0]"), " · CPU ", js("score[2]")),
        clicks=opponent.clicks,
        whole_turns=js(";" if opponent.clicks is js("moves") else "options = moves(board, turn)"),
        hard=opponent.best,
        centre=opponent.centre,
    )


def _alone(rules: Rules, cell: Cell, labels: dict[str, str]) -> Js:
    click = cell.if_move(js("show(trail.push($after))", after=cell.after))
    return js(
        _ALONE,
        start=rules.start,
        state=rules.state,
        paint=_paint(rules, cell, labels, click),
        status=_status(rules, rules.by_player(lambda player: Turn(player).text)),
    )


def _paint(rules: Rules, cell: Cell, labels: dict[str, str], click: Js) -> Js:
    """The buttons stay in place, so that keyboard focus survives a move."""
    marks = [glyph for glyph, label in labels.items() if label]
    hues = {glyph: _FIRST_HUE + rank * _HUE_STEP for rank, glyph in enumerate(marks, 1)}
    painting = js(
        """[...grid.children].map((button, number) => (
            button.innerText = $label,
            button.style.color = $colour,
            button.onclick = unused => $click
        ))""",
        label=cell.text(labels),
        colour=text("hsl(", cell.number(hues), ",99%,70%)"),
        click=click,
    )
    colour = rules.by_ending(lambda end: (isinstance(end, Solved) and end.background) or "")
    if colour is None:
        return painting
    return js(
        "$painting, document.body.style.background = $colour", painting=painting, colour=colour
    )


def _status(rules: Rules, otherwise: Js | None) -> Js:
    result = rules.by_ending(lambda ending: ending.text)
    if result and otherwise:
        return js("$result || $otherwise", result=result, otherwise=otherwise)
    return result or otherwise or text()
