"""What a state shows, as checked pieces. Every game is read through these."""

import dataclasses
from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from golf.rules.action import TICK, Action
from golf.rules.contents import Held, attributes_of, is_instance_class
from golf.rules.glyphs import split_glyphs
from golf.rules.words import Emphasis, Outcome, Tile, Turn

# Any hashable value, or one that is `Held` by its contents.
State = Any


class Text(NamedTuple):
    text: str
    emphasis: Emphasis | None = None
    tile: Tile | None = None


class Choice(NamedTuple):
    """A link."""

    label: str
    action: Action
    key: str | None = None
    tile: Tile | None = None


class Field(NamedTuple):
    """An `Input`."""

    text: str
    """Its label."""
    action: Action
    """With nothing typed."""
    is_number: bool


class RowStart(NamedTuple):
    """The line that it opens is a `Row`."""

    grids: int
    text: str = ""


Clues = tuple[tuple[str, ...], ...]


class Cells(NamedTuple):
    """A grid."""

    glyphs: tuple[str, ...]
    width: int
    actions: tuple[Action, ...]
    """The click on each cell. Empty where the grid is only to be looked at."""
    labels: Mapping[str, str]
    """What each glyph shows."""
    padding: Mapping[str, str]
    """The spaces before each glyph's label. The first column has one fewer."""
    tiles: tuple[Tile | None, ...] = ()
    """For each cell, if any is one."""
    right_clicks: tuple[Action, ...] = ()
    left: Clues = ()
    top: Clues = ()

    @property
    def shape(self) -> tuple[int, int]:
        """Its columns and rows."""
        return self.width, len(self.glyphs) // self.width

    def are_moves(self, legal: Container[Action]) -> list[bool]:
        """For each cell, whether a click on it is legal."""
        return [action in legal for action in self.actions] or [False] * len(self.glyphs)


Piece = Text | Choice | Cells | Field | RowStart | Turn | Outcome
NEW_LINE = Text("\n")


class Scene(NamedTuple):
    pieces: tuple[Piece, ...]
    """In reading order. Every line end between them is in a `Text`, so they are simply joined."""
    outcome: Outcome | None = None
    turn: int | None = None
    """Whose move it is, as an index into the game's players, whether or not that is shown."""
    seconds: float | None = None
    """Those of its `After`."""

    @property
    def grids(self) -> list[Cells]:
        return [piece for piece in self.pieces if isinstance(piece, Cells)]

    @property
    def links(self) -> list[Choice]:
        return [piece for piece in self.pieces if isinstance(piece, Choice)]

    @property
    def fields(self) -> list[Field]:
        return [piece for piece in self.pieces if isinstance(piece, Field)]

    @property
    def actions(self) -> list[Action]:
        """Every cell that can be clicked, whether or not that is a move; links; and the rest."""
        grids = self.grids
        listed = [action for grid in grids for action in grid.actions]
        listed += [link.action for link in self.links]
        listed += [action for grid in grids for action in grid.right_clicks]
        return listed if self.seconds is None else [*listed, TICK]

    @property
    def extras(self) -> set[str]:
        """What it has beside text and clicks, by the names that rules write."""
        found = {"After": self.seconds is not None}
        for piece in self.pieces:
            names = {"Input": isinstance(piece, Field), "Row": isinstance(piece, RowStart)}
            if isinstance(piece, Cells):
                names = {"Tile": any(piece.tiles), "right_click": bool(piece.right_clicks)}
                names |= {"left": bool(piece.left), "top": bool(piece.top)}
            elif isinstance(piece, Text | Choice):
                names = {"Tile": bool(piece.tile)}
            found |= {name: True for name, is_there in names.items() if is_there}
        return {name for name, is_there in found.items() if is_there}

    def parts(self, legal: Container[Action]) -> tuple[str, ...]:
        """As plain text: text, a link's label, text, and so on, ending in text."""
        parts = [""]
        for piece in self.pieces:
            if isinstance(piece, Choice):
                parts += [piece.label, ""]
            elif isinstance(piece, Cells):
                _write_cells(piece, legal, parts)
            else:
                parts[-1] += piece.text
        return tuple(parts)


class Moves(NamedTuple):
    """The legal clicks in reading order, then any other actions, and where each leads."""

    actions: tuple[Action, ...]
    states: tuple[State, ...]


def fields_of(state: State) -> dict[str, object]:
    """A state's parts by name. Those of a plain tuple are numbered; a lone value is `state`."""
    if isinstance(state, Held):
        state = state.value
        if isinstance(state, dict):
            return {str(key): part for key, part in state.items()}
        if is_instance_class(type(state)):
            return attributes_of(state)
    if dataclasses.is_dataclass(state) and not isinstance(state, type):
        return {field.name: getattr(state, field.name) for field in dataclasses.fields(state)}
    if isinstance(state, tuple):
        names = getattr(state, "_fields", map(str, range(len(state))))
        return dict(zip(names, state, strict=True))
    return {"state": state}


def padding_for(labels: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each glyph and its label, the spaces that keep columns apart, if any label is long."""
    lengths = {glyph: len(split_glyphs(label)) for glyph, label in labels}
    longest = max(lengths.values())
    column = longest + 1 if longest > 1 else 1
    return {glyph: " " * (column - length) for glyph, length in lengths.items()}


def _write_cells(grid: Cells, legal: Container[Action], parts: list[str]) -> None:
    glyphs, width, _, labels, padding, *_ = grid
    text, are_moves = parts.pop(), grid.are_moves(legal)
    for cell, glyph in enumerate(glyphs):
        text += padding[glyph] if cell % width else ("\n" if cell else "") + padding[glyph][1:]
        if are_moves[cell]:
            parts += [text, labels[glyph]]
            text = ""
        else:
            text += labels[glyph]
    parts.append(text)
