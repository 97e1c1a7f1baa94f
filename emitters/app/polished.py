"""A polished app's markup and style sheet.

The board takes all the room that the header leaves: below it in a tall window, and beside it in a
wide one. A board's font size is that of a tile, and its line height too, so a tile is `1lh` wide.
"""

from math import ceil

from emitters.app.page import has_fixed_board, menu, selector_of
from emitters.app.tiles import LAST_MOVE, WINNING
from golf.emitter import Design, Job, escape
from golf.script import Script

Sheet = dict[str, list[str]]
_VIEWPORT = "<meta name=viewport content=width=device-width>"
_WIDE = "@media(min-aspect-ratio:5/4)"
_LARGEST_TILE, _WINNING_COLOUR = "10em", "#0a3"
# From this many columns on, a board needs all of a phone's width.
_WIDE_BOARD = 8


def polished_page(job: Job, design: Design, script: Script) -> str:
    def words(text: str) -> str:
        return escape(text, script.encoding, before="<")

    # A story's own text is its status.
    is_live = "" if design.extent.grids else " aria-live=polite"
    board = f"<p id={script.name('grid')}>" if has_fixed_board(job) else ""
    board = board or f"<div id={script.name('grid')}{is_live}></div>"
    lines = [
        "<!doctype html>",
        "<html lang=en>",
        *["<meta charset=utf-8>"] * script.readable,
        _VIEWPORT,
        f"<title>{words(design.title)}</title>",
        design.style_element(_sheet(job, design, selector_of(script, "grid"))),
        f"<header><h1>{words(design.title)}</h1>",
        f"<p>{words(design.look.help)}</p>" if design.look.help else "",
        *menu(job, script),
        f"<p id={script.name('statusLine')} role=status></header>",
        f"<main>{board}</main>",
        script.element,
    ]
    return "\n".join([*filter(None, lines), ""]) if script.readable else "".join(lines)


def board_size(design: Design, columns: str, rows: str) -> str:
    """The CSS of a board. Its columns and rows may be holes in a template."""
    across, down = (f"{ceil(1000 * pitch) / 1000:g}" for pitch in design.pitches)
    room = f"(100cqh - {design.caption_height + 1}rem)"
    grids = max(design.extent.grids, 1)
    width = f"{99 if design.extent.columns >= _WIDE_BOARD else 94}cqw/{columns}" + f"/{across}" * (
        across != "1"
    )
    height = f"{room}/{rows}" + f"/{down}" * (down != "1") + f"/{grids}" * (grids > 1)
    return f"grid:none/repeat({columns},auto);font-size:min({width},{height},{_LARGEST_TILE})"


def _sheet(job: Job, design: Design, grid: str) -> Sheet:
    look, extent, plain = design.look, design.extent, design.plain_tile
    page = (
        [f"background:{look.background}", f"color:{Design.ink_on(look.background)}"]
        if look.background
        else []
    )
    sheet: Sheet = {
        "html": ["font:max(16px,min(1.5vw,2.8vh))system-ui", "text-align:center"],
        "body": ["margin:0", "min-height:100dvh", "display:grid", "grid:auto 1fr/100%", *page],
        "h1,h2,p": ["margin:.5rem"],
        "[role]": ["min-height:2lh"],
        "[role]:first-line": ["font:700 1.4em system-ui"],
        "button,select": [
            "font:inherit",
            f"background:{plain}",
            f"color:{Design.ink_on(plain)}",
            "border:0",
            "border-radius:.2em",
            "padding:.7em",
            "margin:.15em",
        ],
        "button:not([aria-disabled=true])": ["cursor:pointer"],
    }
    if extent.grids:
        sheet |= _board_sheet(job, design)
    if not has_fixed_board(job):
        sheet[grid] = ["white-space:pre-wrap"]
        sheet[f"{grid}>button"] = ["min-width:2.6em"]
        if extent.widest_columns:  # A link in a map may be no wider than its letters.
            size = min(92 / (0.61 * extent.widest_columns), 4.2)
            sheet[grid] += [f"font:min({max(size, 2.9):.1f}vw,1rem)monospace", "width:fit-content"]
            sheet[f"{grid}>button"] = ["padding:.7em 0", "margin:0"]
        if extent.widest_columns or not extent.grids:
            sheet[grid] += ["text-align:left", "max-width:34em", "margin:auto", "padding:0 4vw 1em"]
            sheet[grid] += ["line-height:1.4"]
    return sheet


def _board_sheet(job: Job, design: Design) -> Sheet:
    ink = Design.ink_on(design.look.background or "#fff")
    side, margin = (f"{size:g}lh".lstrip("0") for size in (1 - design.gap, design.gap / 2))
    tile = [f"width:{side}", f"height:{side}", "padding:0", f"margin:{margin}", "white-space:pre"]
    board = ["display:grid", "place-content:center", "line-height:1em", "margin:.3rem 0"]
    if fixed := has_fixed_board(job) and job.game.fixed_board:
        board.append(board_size(design, str(fixed.width), str(fixed.height)))
        tile.append(f"font-size:{design.label_size(fixed.labels.values())}")
    return {
        "main": ["container-type:size", "min-height:16em", "display:grid", "align-content:center"],
        "main p": board + design.emoji_rule(),
        "main p *": [*tile, "place-content:center", "display:grid"],
        f".{LAST_MOVE}": [f"box-shadow:0 0 0 .03lh {ink}", "z-index:1"],
        f".{WINNING}": [
            f"box-shadow:0 0 0 .07lh {_WINNING_COLOUR}",
            "z-index:1",
            "font-weight:900",
        ],
        "main p :focus-visible": ["z-index:2", "outline:.04lh solid #06f"],
        **design.block_sheet("main p>:nth-child({})"),
        _WIDE: [
            "body{grid:1fr/min(22em,40%) 1fr;align-items:center;padding:0 3vw}main{height:96vh}"
        ],
    }
