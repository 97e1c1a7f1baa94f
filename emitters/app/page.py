"""The app's markup and style sheet."""

from golf import Turn
from golf.emitter import Job, escape
from golf.script import Script, text_width

_VIEWPORT = "<meta name=viewport content=width=device-width>"
_LEVELS = ("Easy", "Medium", "Hard")
_TWO_PLAYERS = "Two players"
# The board may take this much of the window's width and height, in percent.
_BOARD_WIDTH, _BOARD_HEIGHT = 92, 58
Sheet = dict[str, list[str]]
# Everything is sized in em, from two font sizes that follow the window.
_SHEET: Sheet = {
    "html": [
        "min-height:100%",
        "display:grid",
        "place-content:center",
        "text-align:center",
        "font:600 min(5vw,3vh)system-ui",
        "color-scheme:dark",
    ],
    "body": ["background:radial-gradient(#337,#012)"],
    "button,select": [
        "font:inherit",
        "background:#448",
        "border:0",
        "border-radius:.4em",
        "padding:.5em",
        "margin:.2em",
        "cursor:pointer",
    ],
    "button:hover": ["background:#55a"],
}
_TILE = ["padding:0", "margin:.05em", "text-shadow:0 0 .4em"]


def has_fixed_board(job: Job) -> bool:
    return job.game.fixed_board is not None and not job.game.has_chance


def has_opponent(job: Job) -> bool:
    """Otherwise all who play share the screen."""
    game = job.game
    tells_turns = game.fixed_board is not None or bool(game.source.uses(Turn))
    return bool(job.options.cpu) or (len(game.players) == 2 and tells_turns and not game.has_chance)


def app_page(job: Job, script: Script) -> str:
    title = escape(job.options.title or job.game.title, script.encoding, before="<")
    grid, is_fixed = selector_of(script, "grid"), has_fixed_board(job)
    sheet = _SHEET | (_board_sheet(job, grid) if is_fixed else _screens_sheet(job, grid))
    places = [f"<p id={script.name(element)}>" for element in ("grid", "statusLine")]
    if not is_fixed:  # A paragraph cannot hold the pieces.
        places[0] = f"<div id={script.name('grid')}></div>"
    lines = [
        "<!doctype html>",
        *["<meta charset=utf-8>"] * script.readable,
        _VIEWPORT,
        f"<title>{title}</title>",
        f"<style>{_readable(sheet) if script.readable else _golfed(sheet)}</style>",
        f"<h2>{title}</h2>",
        *menu(job, script),
        *places,
        script.element,
    ]
    return "\n".join([*lines, ""]) if script.readable else "".join(lines)


def selector_of(script: Script, element: str) -> str:
    """`$` is a name in JavaScript, and not in CSS."""
    return "#" + script.name(element).replace("$", "\\$")


def marks_of(job: Job) -> list[str]:
    """The players, as a board shows them."""
    board = job.game.fixed_board
    return [board.labels.get(player, player) if board else player for player in job.game.players]


def offers_undo(job: Job) -> bool:
    return job.game.look.undo or not job.options.polished


def menu(job: Job, script: Script) -> list[str]:
    game, options, name = job.game, job.options, script.name

    def select(variable: str, title: str, labels: list[str], chosen: int) -> str:
        named = f" aria-label={title}" * options.polished
        tags = ["<option selected>" if 0 < n == chosen else "<option>" for n in range(len(labels))]
        return (
            f"<select id={name(variable)}{named}>{''.join(map(str.__add__, tags, labels))}</select>"
        )

    def button(function: str, label: str) -> str:
        return f"<button onclick={name(function)}()>{label}</button>"

    if not has_opponent(job):
        undo = [button("undo", "Undo")] if offers_undo(job) else []
        return [*undo, button("newGame", "New game" if options.polished else "Restart")]
    players = [escape(player, script.encoding, before="<") for player in marks_of(job)]
    return [
        select(
            "sideMenu", "Side", players, (game.turn(game.start) or 0) ^ (options.side == "second")
        ),
        select(
            "levelMenu",
            "Opponent",
            [*_LEVELS, *[_TWO_PLAYERS] * options.polished],
            2 if options.cpu else 1,
        ),
        button("newGame", "New game" if options.polished else "New Game"),
    ]


def _board_sheet(job: Job, grid: str) -> Sheet:
    board = job.game.need_board("the app emitter")
    longest = max(map(text_width, board.labels.values()))
    tile = max(1.5, 0.65 * longest + 0.4)
    pitch = tile + 0.1
    across, down = _BOARD_WIDTH / board.width / pitch, _BOARD_HEIGHT / board.height / pitch
    return {
        grid: [
            "display:grid",
            f"grid:auto-flow {_number(pitch)}em/repeat({board.width},{_number(pitch)}em)",
            "place-content:center",
            f"font-size:min({_number(across)}vw,{_number(down)}vh)",
        ],
        f"{grid},{grid} *": _TILE,
    }


def _screens_sheet(job: Job, grid: str) -> Sheet:
    """Text keeps its line ends, and its columns if the first screen has any."""
    first = job.game.screen(job.game.start)
    has_columns = not first.grids and "  " in "".join(first.parts(()))
    font = ["font:min(4vw,3vh)monospace", "text-align:left", "width:fit-content"] * has_columns
    return {
        grid: ["white-space:pre-wrap", "max-width:40em", "margin:auto", *font],
        **({f"{grid}>button": ["padding:.5em 0", "margin:.2em 0"]} if has_columns else {}),
        "h2,h3,h4": ["margin:1vh"],
        f"{grid} p": ["display:grid", "place-content:center"],
        f"{grid} p,{grid} p *": _TILE,
    }


def _number(value: float) -> str:
    """Two significant digits, rounded down."""
    digits = 0 if value >= 10 else 1 if value >= 1 else 2
    return f"{int(value * 10**digits + 1e-9) / 10**digits:g}".removeprefix("0")


def _golfed(sheet: Sheet) -> str:
    """The last brace may be left out."""
    return "".join(f"{selector}{{{';'.join(rules)}}}" for selector, rules in sheet.items())[:-1]


def _readable(sheet: Sheet) -> str:
    return "\n" + "".join(
        f"  {selector} {{\n"
        + "".join(f"    {rule.replace(':', ': ', 1)};\n" for rule in rules)
        + "  }\n"
        for selector, rules in sheet.items()
    )
