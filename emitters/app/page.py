"""The app's markup and style sheet."""

import ast

from golf import Turn
from golf.emitter import Job, escape
from golf.script import Script, text_width

_VIEWPORT = "<meta name=viewport content=width=device-width>"
_LEVELS = ("Easy", "Medium", "Hard")
_LONGEST_TITLE = 24
# The board may take this much of the window's width and height, in percent.
_BOARD_WIDTH, _BOARD_HEIGHT = 92, 58
Sheet = dict[str, list[str]]
# Everything is sized in em, from two font sizes that follow the window.
_SHEET: Sheet = {
    "html": [
        "height:100%",
        "display:grid",
        "place-content:center",
        "text-align:center",
        "font:600 min(5vw,3vh) system-ui",
        "color-scheme:dark",
    ],
    "body": ["margin:0", "background:radial-gradient(#337,#012)"],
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
    "p,h2": ["margin:2vh 0", "min-height:1lh"],
}


def has_fixed_board(job: Job) -> bool:
    return job.game.fixed_board is not None and not job.game.has_chance


def has_opponent(job: Job) -> bool:
    """Otherwise all who play share the screen."""
    game = job.game
    tells_turns = game.fixed_board is not None or bool(game.source.uses(Turn))
    return bool(job.options.cpu) or (len(game.players) == 2 and tells_turns and not game.has_chance)


def app_page(job: Job, script: Script) -> str:
    title = escape(job.options.title or _title(job), script.encoding, before="<")
    grid, is_fixed = "#" + script.name("grid").replace("$", "\\$"), has_fixed_board(job)
    sheet = _SHEET | (_board_sheet(job, grid) if is_fixed else _screens_sheet(job, grid))
    elements = ["statusLine"] * (is_fixed or has_opponent(job)) + ["grid", "tally"]
    places = [f"<p id={script.name(element)}>" for element in elements]
    if not is_fixed:  # A paragraph cannot hold the pieces.
        places[-2] = f"<div id={script.name('grid')}></div>"
    lines = [
        "<!doctype html>",
        *["<meta charset=utf-8>"] * script.readable,
        _VIEWPORT,
        f"<title>{title}</title>",
        f"<style>{_readable(sheet) if script.readable else _golfed(sheet)}</style>",
        f"<h2>{title}</h2>",
        *_menu(job, script),
        *places,
        script.element,
    ]
    return "\n".join([*lines, ""]) if script.readable else "".join(lines)


def _title(job: Job) -> str:
    """The start of a docstring like "Tic-tac-toe: three in a row wins.", or the file's name."""
    opening = (
        (ast.get_docstring(job.game.source.tree) or "")
        .partition("\n")[0]
        .partition(":")[0]
        .rstrip(".")
    )
    return (
        opening
        if 0 < len(opening) <= _LONGEST_TITLE
        else job.game.name.replace("_", " ").capitalize()
    )


def _menu(job: Job, script: Script) -> list[str]:
    game, options, name = job.game, job.options, script.name

    def select(variable: str, labels: list[str], chosen: int) -> str:
        tags = ["<option selected>" if 0 < n == chosen else "<option>" for n in range(len(labels))]
        return f"<select id={name(variable)}>{''.join(map(str.__add__, tags, labels))}</select>"

    def button(function: str, label: str) -> str:
        return f"<button onclick={name(function)}()>{label}</button>"

    if not has_opponent(job):
        return [button("undo", "Undo"), button("newGame", "Restart")]
    players = [escape(player, script.encoding, before="<") for player in game.players]
    return [
        select("sideMenu", players, (game.turn(game.start) or 0) ^ (options.side == "second")),
        select("levelMenu", list(_LEVELS), 2 if options.cpu else 1),
        button("newGame", "New Game"),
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
        f"{grid} *": ["padding:0", "margin:.05em", "text-shadow:0 0 .4em"],
    }


def _screens_sheet(job: Job, grid: str) -> Sheet:
    """Text keeps its line ends, and its columns if the first screen has any."""
    first = job.game.screen(job.game.start)
    has_columns = not first.grids and "  " in "".join(first.parts(()))
    font = ["font:min(4vw,3vh) monospace", "text-align:left"] * has_columns
    return {
        "html": [rule.replace("height", "min-height") for rule in _SHEET["html"]],
        grid: ["white-space:pre-wrap", "max-width:40em", "padding:2vh 2vw", *font],
        **({f"{grid}>button": ["padding:.5em 0", "margin:.2em 0"]} if has_columns else {}),
        "h3,h4": ["margin:1vh"],
        f"{grid} p": ["display:grid", "place-content:center"],
        f"{grid} p *": ["padding:0", "margin:.05em", "text-shadow:0 0 .4em"],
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
