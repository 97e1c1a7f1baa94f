"""The script of an app for a fixed board, whose buttons stay in place."""

from emitters.app.play import BLANK, FIRST_HUE, HUE_STEP, against_computer, alone, js
from golf import Solved, Turn
from golf.emitter import Job
from golf.script import Cell, Js, Opponent, Rules, text


def board_script(job: Job, rules: Rules) -> Js:
    board, cell = job.game.need_board("the app emitter"), rules.cell(js("number"))
    labels = {glyph: "" if glyph == BLANK else label for glyph, label in board.labels.items()}
    if len(board.players) == 2:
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
    if opponent.may_be_stuck:
        status = js("options[0] ? $status : 'No moves'", status=status)
    paint = _paint(rules, cell, labels, click)
    return against_computer(opponent, rules.start, paint, js("turn - side"), _status(rules, status))


def _alone(rules: Rules, cell: Cell, labels: dict[str, str]) -> Js:
    click = cell.if_move(js("show(trail.push($after))", after=cell.after))
    paint = js(
        "$state = trail.at(-1), $paint, statusLine.innerText = $status",
        state=rules.state,
        paint=_paint(rules, cell, labels, click),
        status=_status(rules, rules.by_player(lambda player: Turn(player).text)),
    )
    return alone(rules.start, paint)


def _paint(rules: Rules, cell: Cell, labels: dict[str, str], click: Js) -> Js:
    """The buttons stay in place, so that keyboard focus survives a move."""
    marks = [glyph for glyph, label in labels.items() if label]
    hues = {glyph: FIRST_HUE + rank * HUE_STEP for rank, glyph in enumerate(marks, 1)}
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
