"""The style sheet of a polished page of links, and the sizes in it.

Every size follows the window, so a phone needs no viewport. A board is a <pre> whose font size
is that of a tile, and its line height too: so a tile is `1lh` wide whatever its own font.
"""

from collections.abc import Callable, Iterable, Mapping
from math import inf
from typing import NamedTuple

from golf.drawing.polished.colours import plain_tile, unless
from golf.drawing.polished.extent import (
    BOLD_LETTER,
    DESKTOP,
    LETTER,
    PHONE,
    SMALL_PHONE,
    Extent,
    Line,
    Window,
    letters_in,
    rounded_down,
    wrapped,
)
from golf.rules.colours import css_colour, ink_on
from golf.rules.glyphs import is_wide, split_glyphs
from golf.rules.look import Look

Sheet = dict[str, list[str]]
# The lines around every screen, each with its font size in em.
Frame = list[tuple[Line, float]]
# In percent of the window's width and of its height.
TEXT_SIZE, LARGEST_TILE = (4.4, 3), (28, 20)
_SMALLEST_TEXT, _GUTTER, _SPACE = 2.9, 3, 1.5
# In tiles. Blocks take their room from the other gaps, so that nine tiles still fit a phone.
_GAP, _GAP_IN_BLOCKS, _BLOCK_GAP = 0.04, 0.02, 0.14
# In em: a line of text, and what a link's padding and margin add across and down.
_LINE, _LINK_WIDTH, _LINK_HEIGHT = 1.22, 2.4, 1.7
TITLE_SCALE, _HEADING_SCALE = 2, 1.5
_WIDE_BOARD = 8
# In a phone's pixels, what a finger needs.
_LEAST_TILE = 40
# A narrow map grows up to this size, while its lines fit this much of the window's height.
_LARGEST_MAP_TEXT, _MAP_ROOM = (8, 5), 64
# In em: what a link in a map has above it and below it.
_MAP_LINK_PADDING, _MAP_LINK_MARGIN = 0.5, 0.1


class Room(NamedTuple):
    """What the tiles of one screen may take, in percent of the window's width and height."""

    across: float
    down: float
    down_on_a_phone: float
    """It is more, since text there is smaller beside the window's height."""


def room_for_tiles(extent: Extent, look: Look, frame: Callable[[Window], Frame]) -> Room:
    def left(window: Window) -> float:
        fixed = frame(window)
        used = sum(_height(line, scale, window) for line, scale in fixed)
        used += caption_height(extent, window)
        return 100 - 100 * used / window.height - _SPACE * (len(fixed) + extent.grids + 2)

    across, down = (gap(look) + each for each in pitches(look))
    width = 99.5 if extent.columns >= _WIDE_BOARD else 100 - 2 * _GUTTER
    least = max(min(left(DESKTOP), left(SMALL_PHONE)), 30)
    return Room(width / across, least / down, max(left(PHONE), least) / down)


def gap(look: Look) -> float:
    """Between two tiles, in tiles."""
    return _GAP_IN_BLOCKS if look.blocks else _GAP


def pitches(look: Look) -> tuple[float, float]:
    """A tile with its share of the gaps between blocks, across and down."""
    across, down = look.blocks or (inf, inf)
    return 1 + _BLOCK_GAP / across, 1 + _BLOCK_GAP / down


def caption_height(extent: Extent, window: Window) -> float:
    """In pixels, the most that the text beside a grid takes."""

    def height(lines: tuple[Line, ...]) -> float:
        # Each run of text ends at a margin, and `room_for_tiles` allows for one.
        runs = sum(line.follows_block and not line.is_heading for line in lines)
        own = (_height(line, _HEADING_SCALE if line.is_heading else 1, window) for line in lines)
        return sum(own) + max(runs - 1, 0) * _SPACE * window.height / 100

    return max(map(height, extent.captions), default=0)


def tile_size(extent: Extent, room: Room, more_rows: int = 0) -> str:
    across = min(room.across / max(extent.columns, 1), LARGEST_TILE[0])
    rows = max(extent.rows + more_rows, 1)
    down = f"{_short(min(room.down / rows, LARGEST_TILE[1]))}vh"
    return f"min({_short(across)}vw,{share_on_a_phone(extent, room, rows) or down})"


def share_on_a_phone(extent: Extent, room: Room, parts: float) -> str | None:
    """Where tiles would be too small for a finger, a share of the height that grows on a phone.

    An em is 3vh, but less in a tall window, and the board takes the room that this frees.
    """
    down = room.down / max(extent.rows, 1) * PHONE.height
    if not down < _LEAST_TILE * 100 <= room.across / max(extent.columns, 1) * PHONE.width:
        return None
    freed = TEXT_SIZE[1] - TEXT_SIZE[0] * PHONE.width / PHONE.height
    ems = round((room.down_on_a_phone - room.down) / freed / parts, 1)
    return f"({rounded_down(room.down / parts + ems * TEXT_SIZE[1])}vh - {ems:g}em)"


def label_size(labels: Iterable[str]) -> str:
    """The font size at which all of these fit a tile."""
    widest = max(map(letters_in, labels), default=1)
    size = min(0.9 / (BOLD_LETTER * widest), 0.6)
    return rounded_down(size, 1 + (size < 0.3)) + "em"


def text_sheet(extent: Extent, look: Look, keeps_lines: bool) -> Sheet:
    """Prose and maps stand on the left, in a column of their own."""
    across, down = TEXT_SIZE
    body = [f"font:min({across}vw,{down}vh)system-ui", f"margin:0 {_GUTTER}vw"]
    if extent.widest_columns:
        body = [map_font(extent), "margin:auto", "padding:0 4vw", "width:fit-content"]
    elif not extent.grids:
        font = f"font:min({across}vw,{down}vh)/1.4 {extent.prose_font}"
        body = [font, "margin:auto", "padding:1em", "max-width:34em"]
    if keeps_lines:
        body.append("white-space:pre-wrap")
    if look.background:
        body += declarations(look.background, unless(ink_on(look.background), "#000"))
    sheet = {"body": body, "h1,h2,p": [f"margin:{_SPACE}vh 0"]}
    if _is_narrow_map(extent):  # The title and the help do not grow with it.
        sheet["p"] = [f"font:min({across}vw,{down}vh)system-ui"]
        sheet["h1"] = [f"font:700 min({TITLE_SCALE * across}vw,{TITLE_SCALE * down}vh)system-ui"]
        sheet["h2"] = ["font-size:1em"]
    return sheet


def map_font(extent: Extent) -> str:
    """Spaces line a map up, so its links can grow only with its letters."""
    most_across, most_down = _LARGEST_MAP_TEXT if _is_narrow_map(extent) else TEXT_SIZE
    link = 2 * (_MAP_LINK_PADDING + _MAP_LINK_MARGIN)
    heights = (
        sum(_LINE * (1 + line.is_heading) + link * bool(line.links) for line in lines)
        for lines in extent.texts
    )
    across = min(max(_map_size(extent), _SMALLEST_TEXT), most_across)
    down = min(max(_MAP_ROOM / (max(heights, default=0) or 1), TEXT_SIZE[1]), most_down)
    return f"font:min({rounded_down(across)}vw,{rounded_down(down)}vh)monospace"


def _map_size(extent: Extent) -> float:
    """In percent of the window's width, the font size at which the widest line fits."""
    return 92 / (0.61 * extent.widest_columns)


def _is_narrow_map(extent: Extent) -> bool:
    is_alone = extent.widest_columns and not (extent.grids or extent.has_long_lines)
    return bool(is_alone) and _map_size(extent) > TEXT_SIZE[0]


def tile_sheet(extent: Extent, look: Look, room: Room, tile: str, labels: Iterable[str]) -> Sheet:
    """`tile` selects the tiles. `labels` are those that must fit without a size of their own."""
    labels = list(labels)
    margin = f"{_SPACE}vh -{_GUTTER}vw" if extent.columns >= _WIDE_BOARD else f"{_SPACE}vh 0"
    board = [f"font:{tile_size(extent, room)}/1em system-ui", f"margin:{margin}"]
    own = [
        "width:1lh",
        f"font-size:{label_size(labels)}",
        f"margin:{rounded_down(gap(look) / 2, 2)}lh",
    ]
    own += ["vertical-align:top", *(["text-align:center"] if extent.widest_columns else [])]
    return {"pre": board + emoji_rule([*labels, *extent.labels]), tile: own}


def block_sheet(extent: Extent, look: Look, tile: str) -> Sheet:
    """Wider gaps after each block. `tile` is a selector with `{}` for the tile's number."""
    if not look.blocks:
        return {}
    across, down = look.blocks
    wide = rounded_down(_BLOCK_GAP + gap(look) / 2, 2) + "lh"
    every = extent.widest_grid
    columns = [f"{across}n"] if every % across == 0 else []
    columns = columns or [f"{every}n+{column}" for column in range(across, every, across)]
    sheet = {",".join(tile.replace("{}", each) for each in columns): [f"margin-right:{wide}"]}
    sheet |= {tile.replace("{}", f"{every * down}n"): [f"margin-bottom:{wide}"]}
    return {selector: rules for selector, rules in sheet.items() if selector}


def button_sheet(look: Look, tile: str | None, button: str, in_map: str | None = None) -> Sheet:
    """Tiles, and the links around them or in a map, share their plain colours."""
    plain = plain_tile(look)
    shared = ["display:inline-block", *declarations(plain, ink_on(plain)), "border-radius:.2em"]
    return merged(
        {",".join(filter(None, (tile, button, in_map))): shared},
        {",".join(filter(None, (button, in_map))): ["text-decoration:none"]},
        {button: ["padding:.65em 1em", "margin:.2em"]},
        {in_map: map_link()} if in_map else {},
    )


def map_link() -> list[str]:
    """A link in a map may be taller than its letters, but no wider. An edge parts two of them."""
    padding, margin = map(rounded_down, (_MAP_LINK_PADDING, _MAP_LINK_MARGIN))
    return [f"padding:{padding}em 0", f"margin:{margin}em 0", "box-shadow:inset 0 0 0 .05em#999"]


def declarations(background: str | None, ink: str | None) -> list[str]:
    named = {"background": background, "color": ink}
    return [f"{name}:{css_colour(colour)}" for name, colour in named.items() if colour]


def emoji_rule(labels: Iterable[str]) -> list[str]:
    """Some text fonts have the oldest emoji, such as ⚪, and Chromium would prefer those."""
    glyphs = (glyph for label in labels for glyph in split_glyphs(label))
    is_in_doubt = any(is_wide(glyph) and glyph < "\u2e80" and len(glyph) == 1 for glyph in glyphs)
    return ["font-variant-emoji:unicode"] if is_in_doubt else []


def merged(*sheets: Mapping[str, list[str]]) -> Sheet:
    whole: Sheet = {}
    for sheet in sheets:
        for selector, rules in sheet.items():
            whole[selector] = [*whole.get(selector, ()), *rules]
    return whole


def style_element(sheet: Mapping[str, list[str]], readable: bool = False) -> str:
    """The last brace may be left out. What has no selector is CSS already."""
    if not readable:
        text = "".join(
            f"{key}{{{';'.join(rules)}}}" if key else "".join(rules) for key, rules in sheet.items()
        )
        return f"<style>{text[:-1]}</style>"
    lines = ["<style>"]
    for selector, rules in sheet.items():
        spaced = [r if r.endswith("}") else r.replace(":", ": ", 1) + ";" for r in rules]
        lines += [f"  {selector} {{", *(f"    {r}" for r in spaced), "  }"] if selector else rules
    return "\n".join([*lines, "</style>"])


def _height(line: Line, scale: float, window: Window) -> float:
    """The pixels that a line takes once it has wrapped, with its margin if it is a heading."""
    em = scale * min(TEXT_SIZE[0] * window.width, TEXT_SIZE[1] * window.height) / 100
    width = line.letters * (BOLD_LETTER if scale > 1 else LETTER) + line.links * _LINK_WIDTH
    lines = 1 if line.is_row else wrapped(width * em, window.width * (100 - 2 * _GUTTER) / 100)
    margin = _SPACE * window.height / 100 if line.is_heading else 0
    return lines * em * (_LINE + _LINK_HEIGHT * bool(line.links)) + margin


def _short(size: float) -> str:
    """A whole number, unless that would waste much."""
    return rounded_down(size, 0 if size >= 11 or size % 1 < size / 50 else 1)
