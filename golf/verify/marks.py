"""What a screen has beside words and links, written into its text so that places are compared too.

A page is read so only if its game has these things. A `Tile`'s colours are read from `style`,
`color` and `bgcolor` attributes.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from golf.rules.colours import contrast, parse_colour, tile_colour

# Painted text stands between END_OF_COLOURS and END_OF_PAINT. RIGHT_CLICK follows its cell.
PAINT, END_OF_COLOURS, END_OF_PAINT, RIGHT_CLICK, FIELD = "\3", "\4", "\5", "\6", "\7"
INK = "ink"
_MARKS = re.compile(f"{PAINT}[^{END_OF_COLOURS}]*{END_OF_COLOURS}|[\5-\7]")
_AS_SEEN = str.maketrans({PAINT: "{", END_OF_COLOURS: ":", END_OF_PAINT: "}", RIGHT_CLICK: "^"})
_PROPERTIES = {"color": 0, "background": 1, "background-color": 1, "box-shadow": 2, "outline": 2}
_LAST_COLOUR = re.compile(r"([\w-]+\([^()]*\)|[#\w]+)\s*$")
_WORKED_OUT_INK = re.compile(r"lch\(from (.*) calc\(\(50 - l\)\*999\) 0 0/1\)")
_PLACE = re.compile(r", row \d+, column \d+[^,]*(, [a-z ]+)?$")
_LEAST_CONTRAST = 4.5


def paint_mark(text: str, colour: str, background: str, ring: str, name: str) -> str:
    """The colours are codes, or empty. Black or white on a background that it suits is INK."""
    is_plain = colour in ("#000000", "#ffffff")
    if not text.strip():
        colour = ""
    elif parse_colour(background):
        colour = INK if is_plain and contrast(colour, background) >= _LEAST_CONTRAST else colour
    elif colour == INK:
        colour = ""
    name = "" if name == (text.strip() or "empty") else "".join(name.split())
    named = {"colour": colour, "background": background, "ring": ring, "name": name}
    listed = ",".join(f"{key}={value}" for key, value in named.items() if value)
    return listed and PAINT + listed + END_OF_COLOURS


def paint_of(text: str, attributes: Mapping[str, str | None]) -> str:
    """The mark of an element, or nothing. An app adds a cell's place to its name."""
    old = "".join(
        f"{name}:{attributes[attribute]};"
        for attribute, name in (("color", "color"), ("bgcolor", "background"))
        if attribute in attributes
    )
    name = _PLACE.sub("", attributes.get("aria-label") or "")
    return paint_mark(text, *_colours(old + (attributes.get("style") or "")), name)


@lru_cache(4096)
def _colours(style: str) -> tuple[str, str, str]:
    found = ["", "", ""]
    for declaration in style.split(";"):
        name, _, value = map(str.strip, declaration.lower().partition(":"))
        if (place := _PROPERTIES.get(name)) is not None:
            if (ink := _WORKED_OUT_INK.fullmatch(value)) and tile_colour(ink[1]) == found[1]:
                found[place] = INK
            elif last := _LAST_COLOUR.search(value):
                found[place] = tile_colour(last[1]) or found[place]
    return found[0], found[1], found[2]


def without_marks(marked: str) -> str:
    return _MARKS.sub("", marked)


def visible(marked: str) -> str:
    """The text with its marks spelt out, for a message."""
    return marked.translate(_AS_SEEN).replace(FIELD, "[field]")
