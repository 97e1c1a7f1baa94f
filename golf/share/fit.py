"""How to size a frame of the gallery, so that a page's first screen fills the space for it."""

import re
from typing import NamedTuple

from golf.rules.glyphs import is_wide, split_glyphs
from golf.verify.players.opening import open_page
from golf.verify.shown import Fault, Place, Shown

STAGE_PIXELS = 280
_TALLNESS = 1.5
_MOST_ZOOM = 4.0
_MARGIN = 8
_LINE_HEIGHT = 1.25
_NARROW_GLYPH = 0.6
_LONGEST_BOARD_ROW = 24
_DEFAULT_FONT = "14px"
_PIXELS = {"px": 1.0, "pt": 4 / 3, "em": 16.0, "rem": 16.0, "%": 0.16, "in": 96.0, "cm": 37.8}
_WINDOW_UNITS = ("vh", "vw", "vmin", "vmax")


class Fit(NamedTuple):
    zoom: float
    window: float
    """The width of the window that the page sees, in its own pixels. It is half as tall again."""
    indent: float = 0
    """Pixels to the left of the frame, which centre a narrow board."""
    is_board: bool = False


# A polished page is made for a phone.
POLISHED = Fit(STAGE_PIXELS / 390, 390)
# A page that lays itself out gets a small tablet's window, and a story gets a phone's.
_OWN_LAYOUT = Fit(0.5, STAGE_PIXELS / 0.5)
_PROSE = Fit(0.875, STAGE_PIXELS / 0.875)


def fit_for(page: bytes) -> Fit:
    try:
        shown = open_page(page).look(Place())
    except Fault:
        return _OWN_LAYOUT
    if not shown.hrefs or not all(href.startswith(("#", "?")) for href in shown.hrefs):
        return _OWN_LAYOUT
    return _fit_screen(shown, paints_result=b"bgColor" in page)


def _fit_screen(shown: Shown, paints_result: bool) -> Fit:
    """A result is a line under the board, or a background that must reach the stage's edges."""
    lines = shown.text.split("\n")
    rows = [split_glyphs(line) for line in lines if line]
    if max(map(len, rows)) > _LONGEST_BOARD_ROW:
        return _PROSE
    font = re.fullmatch(
        r"(\d+\.?\d*|\.\d+)(\D+)", min(filter(None, shown.font_sizes), default=_DEFAULT_FONT)
    )
    if not font or not float(font[1]) or font[2] not in (*_PIXELS, *_WINDOW_UNITS):
        return _OWN_LAYOUT
    # A font that follows the window is enlarged with a window larger than the part in view.
    follows_window = font[2] in _WINDOW_UNITS
    unit = 10 * (_TALLNESS if font[2] in ("vh", "vmax") else 1)
    em = float(font[1]) * (unit if follows_window else _PIXELS[font[2]])
    width = em * max(
        sum(_LINE_HEIGHT if is_wide(g) else _NARROW_GLYPH for g in row) for row in rows
    )
    # A result may have a gap above it, as a row has.
    gaps, result_line = len(lines) - len(rows) + (not paints_result), not paints_result
    height = em * (_LINE_HEIGHT * (len(rows) + result_line) + gaps)
    zoom = min(STAGE_PIXELS / (max(width, height / _TALLNESS) + 3 * _MARGIN), _MOST_ZOOM)
    indent = 0 if paints_result else max(STAGE_PIXELS - zoom * (width + 2 * _MARGIN), 0) / 2
    return Fit(zoom, 1000 if follows_window else STAGE_PIXELS / zoom, indent, is_board=True)
