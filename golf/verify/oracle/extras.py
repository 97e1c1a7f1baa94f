"""A scene's tiles, right clicks, clues and fields, as the marks that a page is read with."""

from collections.abc import Collection, Container, Iterable, Iterator

from golf.rules.action import Action
from golf.rules.colours import parse_colour, tile_colour
from golf.rules.look import Look, is_blank
from golf.rules.scene import Cells, Choice, Field, Piece, Text
from golf.rules.words import Tile
from golf.verify.layout import EMPTY_TILE
from golf.verify.marks import END_OF_PAINT, FIELD, INK, paint_mark

NO_MOVE = Action("cell", -1)
CLUE = "\0clue "
_PLAIN = Tile("")


def with_clues(grid: Cells) -> Cells:
    """They are one more column and one more row, of cells that are no moves."""
    if not (grid.left or grid.top):
        return grid
    width, size = grid.width, len(grid.glyphs)
    left = grid.left or [()] * (size // width)
    above = ["", *map("\n".join, grid.top)] if grid.top else []
    order: list[int | str] = [*above]
    for row, clues in enumerate(left):
        order += [" ".join(clues), *range(row * width, row * width + width)]
    glyphs = tuple(grid.glyphs[at] if isinstance(at, int) else CLUE + at for at in order)
    labels = {**grid.labels, **{CLUE + at: at for at in order if isinstance(at, str)}}
    actions, right_clicks = (
        given and tuple(given[at] if isinstance(at, int) else NO_MOVE for at in order)
        for given in (grid.actions, grid.right_clicks)
    )
    tiles = grid.tiles and tuple(grid.tiles[at] if isinstance(at, int) else None for at in order)
    padding = dict.fromkeys(labels, "")
    return Cells(
        glyphs, width + 1, actions, labels, padding, tiles, right_clicks, grid.left, grid.top
    )


def with_marks(
    pieces: Iterable[Piece], legal: Container[Action], extras: Collection[str], look: Look | None
) -> Iterator[Piece]:
    """Only for the `extras` that the page is read for. `look` is a polished page's."""
    has_tiles = "Tile" in extras
    for piece in pieces:
        if isinstance(piece, Cells):
            offered = piece.right_clicks if "right_click" in extras else ()
            grid = piece._replace(right_clicks=tuple(a if a in legal else NO_MOVE for a in offered))
            yield _painted_grid(grid, look) if has_tiles else grid
        elif isinstance(piece, Field) and "Input" in extras:
            yield piece._replace(text=piece.text + FIELD)
        elif isinstance(piece, Text) and piece.tile and has_tiles:
            yield piece._replace(text=_painted(piece.text, piece.tile, look))
        elif isinstance(piece, Choice) and piece.tile and has_tiles:
            yield piece._replace(label=_painted(piece.label, piece.tile, look))
        else:
            yield piece


def _painted_grid(grid: Cells, look: Look | None) -> Cells:
    glyphs, labels, padding = [], {}, {}
    for cell, glyph in enumerate(grid.glyphs):
        label = grid.labels[glyph]
        shown = _painted(label, (grid.tiles and grid.tiles[cell]) or _PLAIN, look, glyph)
        glyphs.append(glyph if shown == label else shown)
        labels[glyphs[-1]], padding[glyphs[-1]] = shown, grid.padding[glyph]
    return grid._replace(glyphs=tuple(glyphs), labels=labels, padding=padding)


def _painted(label: str, tile: Tile, look: Look | None, glyph: str | None = None) -> str:
    """A cell also has the colours that `LOOK` gives its glyph."""
    background = tile.background or (look and look.tiles.get(glyph))
    colour = tile.colour or (
        None if parse_colour(tile.background) else look and look.colours.get(glyph)
    )
    codes = [tile_colour(each) or "" if each else "" for each in (colour, background, tile.ring)]
    is_empty = label == EMPTY_TILE or bool(look and glyph and is_blank(label))
    name = tile.name if look else None
    mark = paint_mark("" if is_empty else label, codes[0] or INK, codes[1], codes[2], name or "")
    shown = " " if is_empty and label != EMPTY_TILE else label
    return mark + shown + END_OF_PAINT if mark else label
