"""The app's markup and style sheet."""

import ast
from collections.abc import Callable
from textwrap import indent

from emitters.app.script import has_opponent
from golf.compiler.js import names, tree
from golf.compiler.js.tree import Js
from golf.emitter import Options
from golf.markup.embed import as_ascii_script
from golf.markup.head import BYTE_ORDER_MARK, VIEWPORT, escape
from golf.rules.glyphs import is_wide, split_glyphs
from golf.rules.grid_game import GridGame

_LEVELS = ("Easy", "Medium", "Hard")
_LONGEST_TITLE = 24
# The board may take this much of the window's width and height, in percent.
_BOARD_WIDTH, _BOARD_HEIGHT = 92, 58
Sheet = dict[str, list[str]]


def app_page(game: GridGame, script: Js, options: Options, readable: bool) -> str:
    short = names.short_names(script)

    def name(variable: str) -> str:
        return variable if readable else short[tree.variable(variable)]

    def page(ascii_only: bool) -> str:
        def text(words: str) -> str:
            return escape(words, ascii_only, before="<")

        title, sheet = text(options.title or _title(game)), _sheet(game, "#" + name("grid"))
        head = [
            "<!doctype html>",
            *["<meta charset=utf-8>"] * readable,
            VIEWPORT,
            f"<title>{title}</title>",
        ]
        body = [f"<h2>{title}</h2>", *_menu(game, options, name, text)]
        body += [f"<p id={name(element)}>" for element in ("statusLine", "grid", "tally")]
        if readable:
            code = indent(names.readable(script), "  ")
            return "\n".join(
                [
                    *head,
                    f"<style>\n{_readable(sheet)}</style>",
                    *body,
                    f"<script>\n{code}</script>\n",
                ]
            )
        code = names.golfed(script, short)
        code = as_ascii_script(code) if ascii_only else code
        markup = "".join(
            [*head, f"<style>{_golfed(sheet)}</style>", *body, f"<script>{code}</script>"]
        )
        return markup if ascii_only else BYTE_ORDER_MARK + markup

    return page(False) if readable else min(page(True), page(False), key=lambda p: len(p.encode()))


def _title(game: GridGame) -> str:
    """The start of a docstring like "Tic-tac-toe: three in a row wins.", or the file's name."""
    opening = (
        (ast.get_docstring(game.source.tree) or "").partition("\n")[0].partition(":")[0].rstrip(".")
    )
    return (
        opening if 0 < len(opening) <= _LONGEST_TITLE else game.name.replace("_", " ").capitalize()
    )


def _menu(
    game: GridGame, options: Options, name: Callable[[str], str], text: Callable[[str], str]
) -> list[str]:
    def select(variable: str, labels: list[str], chosen: int) -> str:
        tags = ["<option selected>" if 0 < n == chosen else "<option>" for n in range(len(labels))]
        return f"<select id={name(variable)}>{''.join(map(str.__add__, tags, labels))}</select>"

    def button(function: str, label: str) -> str:
        return f"<button onclick={name(function)}()>{label}</button>"

    if not has_opponent(game.players):
        return [button("undo", "Undo"), button("newGame", "Restart")]
    return [
        select(
            "sideMenu", list(map(text, game.players)), game.start.turn ^ (options.side == "second")
        ),
        select("levelMenu", list(_LEVELS), 2 if options.cpu else 1),
        button("newGame", "New Game"),
    ]


def _sheet(game: GridGame, grid: str) -> Sheet:
    """Everything is sized in em, from two font sizes that follow the window."""
    longest = max(len(split_glyphs(label)) + is_wide(label) for label in game.labels.values())
    tile = max(1.5, 0.65 * longest + 0.4)
    pitch = tile + 0.1
    across, down = _BOARD_WIDTH / game.width / pitch, _BOARD_HEIGHT / game.height / pitch
    return {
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
        grid: [
            "display:grid",
            f"grid:auto-flow {_number(pitch)}em/repeat({game.width},{_number(pitch)}em)",
            "place-content:center",
            f"font-size:min({_number(across)}vw,{_number(down)}vh)",
        ],
        f"{grid} *": ["padding:0", "margin:.05em", "text-shadow:0 0 .4em"],
    }


def _number(value: float) -> str:
    """Two significant digits, rounded down."""
    digits = 0 if value >= 10 else 1 if value >= 1 else 2
    return f"{int(value * 10**digits + 1e-9) / 10**digits:g}".removeprefix("0")


def _golfed(sheet: Sheet) -> str:
    """The last brace may be left out."""
    return "".join(f"{selector}{{{';'.join(rules)}}}" for selector, rules in sheet.items())[:-1]


def _readable(sheet: Sheet) -> str:
    return "".join(
        f"  {selector} {{\n"
        + "".join(f"    {rule.replace(':', ': ', 1)};\n" for rule in rules)
        + "  }\n"
        for selector, rules in sheet.items()
    )
