"""What kind of app a game gets, and a bare app's markup and style sheet."""

import re
from collections.abc import Sequence

from golf import Turn
from golf.emitter import Design, Job, escape
from golf.script import Script, text_width

VIEWPORT = "<meta name=viewport content=width=device-width>"
_LEVELS = ("Easy", "Medium", "Hard")
_STYLES_BODY = re.compile(r"body\.style=|body\.style = |<style>body")
# The board may take this much of the window's width and height, in percent.
_BOARD_WIDTH, _BOARD_HEIGHT = 92, 58
Sheet = dict[str, list[str]]
# Everything is sized in em, from two font sizes that follow the window. Within each rule, the order
# is the one that deflates best.
_ROOT = ["color-scheme:dark", "text-align:center"]
_BACKGROUND = "background:radial-gradient(#337,#012)"
_TEXT = ["font:600 min(5vw,3vh)system-ui", "min-height:100%"]
_CENTRED = ["display:grid", "place-content:center"]
_CONTROLS: Sheet = {
    "button,select": [
        "margin:.2em",
        "font:inherit",
        "border:0",
        "border-radius:.4em",
        "padding:.5em",
        "cursor:pointer",
        "background:#448",
    ],
    "button:hover": ["background:#55a"],
}
_TILE = ["margin:.05em", "text-shadow:0 0 .4em", "padding:0"]


def has_fixed_board(job: Job) -> bool:
    return job.game.fixed_board is not None and not job.game.has_chance


def has_opponent(job: Job) -> bool:
    """Otherwise all who play share the screen."""
    game = job.game
    tells_turns = game.fixed_board is not None or bool(game.source.uses(Turn))
    if job.options.cpu:
        return job.options.cpu != "none"
    is_all_clicks = not (game.has_chance or game.extras.keys() & {"After", "Input"})
    return len(game.players) == 2 and tells_turns and is_all_clicks


def is_compressed(job: Job) -> bool:
    """Then it is shorter to repeat something than to loop or to name it."""
    return job.options.pack or job.options.metric != "raw"


def _board_element(job: Job, script: Script) -> str:
    """A paragraph cannot hold a screen's pieces. Each button ends the one before."""
    board, name = job.game.fixed_board, script.name("grid")
    if not (board and has_fixed_board(job)):
        return f"<div id={name}></div>"
    if not is_compressed(job):
        return f"<p id={name}>"
    if script.readable:
        return f"<p id={name}>" + "<button></button>" * board.size
    return f"<p id={name}>" + "<button>" * board.size + "</button>"


def app_page(job: Job, script: Script) -> str:
    title = escape(job.options.title or job.game.title, script.encoding, before="<")
    code = script.element
    sheet = _sheet(
        job, selector_of(script, "grid"), styles_body=_STYLES_BODY.search(code) is not None
    )
    lines = [
        "<!doctype html>",
        *(["<meta charset=utf-8>"] if script.readable else []),
        VIEWPORT,
        f"<title>{title}</title>",
        Design.style_of(sheet, script.readable),
        f"<h2>{title}</h2>",
        *_controls(job, script),
        _board_element(job, script),
        f"<p id={script.name('statusLine')}>",
        code,
    ]
    return "\n".join([*lines, ""]) if script.readable else "".join(lines)


def selector_of(script: Script, element: str) -> str:
    """`$` is a name in JavaScript, and not in CSS."""
    return "#" + script.name(element).replace("$", "\\$")


def offers_undo(job: Job) -> bool:
    """A clock's ticks are no moves to take back."""
    return "After" not in job.game.extras and (job.game.look.undo or not job.options.polished)


def menus(
    job: Job, script: Script, more_levels: Sequence[str] = (), attributes: str = ""
) -> list[str]:
    """The markup of two menus: the person's side, and the computer's level."""
    game, options, board = job.game, job.options, job.game.fixed_board

    def select(variable: str, labels: Sequence[str], chosen: int) -> str:
        tags = ["<option selected>" if 0 < n == chosen else "<option>" for n in range(len(labels))]
        listed = "".join(map(str.__add__, tags, labels))
        return f"<select id={script.name(variable)}{attributes}>{listed}</select>"

    marks = [board.labels.get(player, player) if board else player for player in game.players]
    players = [
        escape(mark.strip() or p, script.encoding, before="<")
        for mark, p in zip(marks, game.players, strict=True)
    ]
    return [
        select("sideMenu", players, (game.turn(game.start) or 0) ^ (options.side == "second")),
        select("levelMenu", [*_LEVELS, *more_levels], 2 if options.cpu else 1),
    ]


def button(script: Script, function: str, label: str) -> str:
    return f"<button onclick={script.name(function)}()>{label}</button>"


def _controls(job: Job, script: Script) -> list[str]:
    if has_opponent(job):
        return [*menus(job, script), button(script, "newGame", "New Game")]
    undo = [button(script, "undo", "Undo")] if offers_undo(job) else []
    return [*undo, button(script, "newGame", "Restart")]


def _sheet(job: Job, grid: str, styles_body: bool) -> Sheet:
    """A result's background goes on the body, and fills the window only if the root has none."""
    root = {"html": [*_ROOT, *([] if styles_body else [_BACKGROUND]), *_TEXT]}
    root |= {"body": [_BACKGROUND]} if styles_body else {}
    board = grid if has_fixed_board(job) else f"{grid} p"
    own = _board_sheet(job, grid) if has_fixed_board(job) else _screens_sheet(job, grid)
    centred = ["html", board] if is_compressed(job) else [f"html,{board}"]
    tiles = {f"{board},{board} *": _TILE}
    return Design.merged(dict.fromkeys(centred, _CENTRED), root, own, _CONTROLS, tiles)


def _board_sheet(job: Job, grid: str) -> Sheet:
    board = job.game.need_board("the app emitter")
    longest = max(map(text_width, board.labels.values()))
    tile = max(1.5, 0.65 * longest + 0.4)
    pitch = tile + 0.1
    across, down = _BOARD_WIDTH / board.width / pitch, _BOARD_HEIGHT / board.height / pitch
    side = f"{_number(pitch)}em"
    tracks = f"auto-flow {side}/repeat({board.width},{side})"
    if is_compressed(job):
        tracks = "/".join(" ".join([side] * count) for count in (board.height, board.width))
    return {grid: [f"grid:{tracks}", f"font-size:min({_number(across)}vw,{_number(down)}vh)"]}


def _screens_sheet(job: Job, grid: str) -> Sheet:
    """Text keeps its line ends, and its columns if the first screen has any."""
    first = job.game.screen(job.game.start)
    has_columns = not first.grids and "  " in "".join(first.parts(()))
    sheet = {grid: ["white-space:pre-wrap", "max-width:40em", "margin:auto"]}
    if has_columns:
        sheet[grid] += ["font:min(4vw,3vh)monospace", "text-align:left", "width:fit-content"]
        sheet[f"{grid}>button"] = ["padding:.5em 0", "margin:.2em 0"]
    if "Row" in job.game.extras:
        sheet["nav"] = ["display:flex", "justify-content:center", "align-items:center"]
        sheet["nav>button"] = ["flex:0 1 auto", "min-width:0", "padding:.5em min(.5em,1vw)"]
    if job.game.extras.keys() & {"left", "top"}:
        sheet["p>i"] = ["font-size:.6em", "place-self:end center"]
    return sheet | {"h2,h3,h4": ["margin:1vh"]}


def _number(value: float) -> str:
    """Two significant digits, rounded down."""
    digits = 0 if value >= 10 else 1 if value >= 1 else 2
    return f"{int(value * 10**digits + 1e-9) / 10**digits:g}".removeprefix("0")
