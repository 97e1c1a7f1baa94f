"""Whether a polished page is fit to play, as a browser has laid it out on a desktop and a phone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.resources import files
from itertools import pairwise, product
from math import inf
from typing import Any, NamedTuple

from selenium import webdriver

from golf.browsers.graphical import GraphicalBrowser
from golf.browsers.sight import polling
from golf.rules.colours import contrast, parse_colour
from golf.rules.game import Game
from golf.rules.look import BLANK, is_blank
from golf.rules.scene import Cells
from golf.rules.words import NEW_GAME_LABEL, Tile
from golf.verify.shown import Fault

Seen = dict[str, Any]


class Window(NamedTuple):
    name: str
    width: int
    height: int


DESKTOP, PHONE = Window("a desktop", 1280, 720), Window("a phone", 390, 720)
# In these a page need only fit.
_SMALL = Window("a small phone", 375, 553), Window("a phone held sideways", 667, 331)
# Where a click must reach a tile. A card is covered but for its top, and others have no corners.
_POINTS = {"squares": 0.15, "cards": 0.1}
_MEASURE = files("golf.browsers").joinpath("geometry.js").read_text("utf-8")
_INNER_SIZE = "return [innerWidth, innerHeight]"
_SQUARENESS, _LEAST_CONTRAST = 4 / 3, 4.5
# In a phone's pixels. A map may be smaller so that it fits, and New game is seldom tapped.
_LEAST_TILE, _LEAST_TEXT, _LEAST_MAP_TEXT, _LEAST_LINK, _LEAST_SMALL_LINK = 40, 15, 11, 38, 24
# A board of more columns or rows than these cannot have tiles of that size.
_MOST_COLUMNS, _MOST_ROWS = 9, 10
_SLACK = 1.5


class Geometry:
    def __init__(self, browser: GraphicalBrowser, game: Game, title: str) -> None:
        self._driver, self._game, self._title = browser.driver, game, title
        has_phone = isinstance(self._driver, webdriver.Chrome)
        self.windows = tuple(
            f"{w.width}×{w.height}" for w in ((DESKTOP, PHONE, *_SMALL) if has_phone else [DESKTOP])
        )

    @contextmanager
    def on_a_desktop(self) -> Iterator[None]:
        """For as long as the page is played. A window's own bars are left out of its size."""
        driver, before = self._driver, self._driver.get_window_size()
        width, height = inner = driver.execute_script(_INNER_SIZE)
        if inner != [DESKTOP.width, DESKTOP.height]:
            driver.set_window_size(
                before["width"] + DESKTOP.width - width, before["height"] + DESKTOP.height - height
            )
            for _ in polling():
                if driver.execute_script(_INNER_SIZE) == [DESKTOP.width, DESKTOP.height]:
                    break
        yield
        if inner != [DESKTOP.width, DESKTOP.height]:
            driver.set_window_size(before["width"], before["height"])

    def check(self, grids: Sequence[Cells] | None, on_a_phone: bool = True) -> None:
        """Only Chromium can stand in for a phone.

        Without `grids`, which chance may hide, boards are taken to keep the start's shape.
        """
        self._check_in(DESKTOP, grids)
        if on_a_phone and isinstance(driver := self._driver, webdriver.Chrome):
            try:
                for window in (PHONE, *_SMALL):
                    size = {"width": window.width, "height": window.height, "deviceScaleFactor": 1}
                    driver.execute_cdp_cmd(
                        "Emulation.setDeviceMetricsOverride", size | {"mobile": True}
                    )
                    self._check_in(window, grids)
            finally:
                driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})

    def _check_in(self, window: Window, grids: Sequence[Cells] | None) -> None:
        shown = self._game.screen(self._game.start).grids if grids is None else grids
        shapes = [grid.shape for grid in shown]
        shape = self._game.look.shape
        near, far = (edge := _POINTS.get(shape, 0.3)), 1 - edge
        points = (
            [(0.5, 0.5), *product((near, far), repeat=2)] if shape != "cards" else [(0.5, near)]
        )
        for _ in polling():  # A new size takes a moment to arrive.
            seen = self._driver.execute_script(_MEASURE, shapes, points)
            width, height = seen["window"]
            if abs(width / height - window.width / window.height) < 0.1:
                break
        problems: list[str] = []
        for grid, tiles in zip(shown, seen["boards"], strict=True):
            if tiles:
                problems += _shape_problems(tiles, grid.width, seen["window"], window, shape)
                problems += self._tile_problems(tiles, grid, is_known=grids is not None)
            elif grids is not None:
                problems.append("the board's cells are not tiles")
        if problems := [*problems, *self._page_problems(seen, window)]:
            raise Fault(f"on {window.name} of {window.width}×{window.height}, {problems[0]}")

    def _page_problems(self, seen: Seen, window: Window) -> Iterator[str]:
        (width, height), scale = seen["window"], window.width / seen["window"][0]
        if seen["title"].split() != self._title.split():
            yield f"the title is {seen['title']!r}, and should be {self._title!r}"
        if seen["size"][0] > width + _SLACK:
            yield "the page scrolls sideways"
        if any(seen["boards"]) and seen["size"][1] > height + _SLACK:
            yield "the board and its result do not fit without scrolling"
        for words in seen["words"] if window not in _SMALL else ():
            least = _LEAST_MAP_TEXT if words["isFixedWidth"] else _LEAST_TEXT
            if (size := words["size"] * scale) < least:
                yield f"{words['text']!r:.40} is {size:.0f} px high, and should be {least}"
            yield from _contrast_problems(words)
        for control in seen["controls"] if window is PHONE else ():
            left, top, right, bottom = control["box"]
            is_in_map = control["isFixedWidth"]  # Then its letters decide its width.
            is_small = is_in_map or control["text"] == NEW_GAME_LABEL
            least = _LEAST_SMALL_LINK if is_small else _LEAST_LINK
            size = (
                min(bottom - top, inf if is_in_map or control["isInRow"] else right - left) * scale
            )
            if size < least:
                yield f"{control['text']!r:.40} is {size:.0f} px across, and needs {least} to tap"

    def _tile_problems(self, tiles: list[Seen], grid: Cells, is_known: bool) -> Iterator[str]:
        look = self._game.look
        by_label = {
            grid.labels.get(glyph, glyph): glyph for glyph in {**look.tiles, **look.colours}
        }
        for cell, tile in enumerate(tiles):
            text, is_clear = tile["text"].strip(), not parse_colour(tile["colour"])
            glyph = grid.glyphs[cell] if is_known else by_label.get(text, "") if text else None
            if is_known and is_blank(label := grid.labels[grid.glyphs[cell]]):
                if text and not is_clear:
                    yield f"cell {cell} shows {text!r}, and should be an empty tile"
            elif is_known and (text != label.strip() or is_clear):
                yield f"cell {cell} should show {label!r}"
            centre, *corners = tile["reached"]
            is_missed = bool(centre) != tile["isControl"] or any(at != centre for at in corners)
            if is_missed and (text or look.shape != "cards"):
                yield f"a click on part of cell {cell} misses it, or reaches another"
            own = (grid.tiles[cell] if is_known and grid.tiles else None) or Tile("")
            # Where chance hides the state, any tile may have colours of its own.
            may_have_own = "Tile" in self._game.extras and not is_known
            for key, colours in (("background", look.tiles), ("colour", look.colours)):
                wanted = (
                    colours.get(glyph) if key == "background" or text not in ("", BLANK) else None
                )
                source = "its Tile" if getattr(own, key) else "LOOK"
                wanted = getattr(own, key) or (None if may_have_own else wanted)
                if parse_colour(wanted) not in (None, parse_colour(tile[key])):
                    yield f"cell {cell} has the {key} {tile[key]}, and {source} gives {wanted}"
            if text and not is_clear:
                left, _, right, _ = tile["box"]
                if abs(tile["ink"][0] + tile["ink"][2] - left - right) > (right - left) / 5:
                    yield f"{text!r} is not in the middle of its tile"
                if tile["ink"][2] - tile["ink"][0] > right - left + _SLACK:
                    yield f"{text!r} is wider than its tile"
                # Rules may choose any colours, as to hide a glyph.
                if not (glyph in look.colours or own.colour or may_have_own):
                    yield from _contrast_problems(tile)


def _shape_problems(
    tiles: list[Seen], columns: int, page: Sequence[float], window: Window, shape: str
) -> Iterator[str]:
    boxes = [tile["box"] for tile in tiles]
    boxes = boxes[::-1] if boxes[0][:2] > boxes[-1][:2] else boxes  # It is turned for a player.
    widths = [right - left for left, _, right, _ in boxes]
    heights = [bottom - top for _, top, _, bottom in boxes]
    if max(widths) - min(widths) > _SLACK or max(heights) - min(heights) > _SLACK:
        yield "the tiles are not all of one size"
    is_regular = shape not in ("hex", "cards")
    short, long = sorted((widths[0], heights[0]))
    if is_regular and long > _SQUARENESS * short + _SLACK:
        yield f"a tile is {widths[0]:.0f}×{heights[0]:.0f}, and should be between 3:4 and 4:3"
    rows = [boxes[at : at + columns] for at in range(0, len(boxes), columns)]
    for lines, along, across in (
        ((rows, 0, 1), (zip(*rows, strict=True), 1, 0)) if is_regular else ()
    ):
        for one, other in (pair for line in lines for pair in pairwise(line)):
            if abs(one[across] - other[across]) > _SLACK or other[along] < one[along + 2] - _SLACK:
                yield "the tiles do not stand in rows and columns"
    if min(boxes[0][:2]) < -_SLACK or any(boxes[-1][2 + n] > page[n] + _SLACK for n in (0, 1)):
        yield "the board does not fit in the window"
    size = min(*widths, *heights) * window.width / page[0]
    has_room = is_regular and columns <= _MOST_COLUMNS and len(rows) <= _MOST_ROWS
    if window is PHONE and has_room and size < _LEAST_TILE - 0.05:
        yield f"a tile is {size:.0f} px, and should be {_LEAST_TILE}"


def _contrast_problems(words: Seen) -> Iterator[str]:
    colours = words["colour"], words["background"]
    if not all(map(parse_colour, colours)):
        yield f"{words['text']!r:.40} is see-through"
    elif (ratio := contrast(*colours)) < _LEAST_CONTRAST:
        yield f"{words['text']!r:.40} has a contrast of {ratio:.1f}, and needs {_LEAST_CONTRAST}"
