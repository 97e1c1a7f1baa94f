"""What a state shows, as checked pieces. Every game is read through these.

A click is a number. The cells of a scene's clickable grids come first, and its links follow.
"""

import dataclasses
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, NamedTuple

from golf.rules.glyphs import split_glyphs
from golf.rules.words import Outcome, Turn

# Any hashable value.
State = Any
Emphasis = Literal["heading", "bold", "italic"]


class Text(NamedTuple):
    text: str
    emphasis: Emphasis | None = None


class Choice(NamedTuple):
    """A link."""

    label: str
    click: int
    key: str | None = None


class Cells(NamedTuple):
    """A grid."""

    glyphs: tuple[str, ...]
    width: int
    first_click: int | None
    """Cell n is click `first_click + n`. None where the grid is only to be looked at."""
    labels: Mapping[str, str]
    """What each glyph shows."""
    padding: Mapping[str, str]
    """The spaces before each glyph's label. The first column has one fewer."""


Piece = Text | Choice | Cells | Turn | Outcome
NEW_LINE = Text("\n")


class Scene(NamedTuple):
    pieces: tuple[Piece, ...]
    """In reading order. Every line end between them is in a `Text`, so they are simply joined."""
    outcome: Outcome | None = None
    turn: int | None = None
    """Whose move it is, as an index into the game's players, whether or not that is shown."""

    @property
    def grids(self) -> list[Cells]:
        return [piece for piece in self.pieces if isinstance(piece, Cells)]

    @property
    def links(self) -> list[Choice]:
        return [piece for piece in self.pieces if isinstance(piece, Choice)]

    def parts(self, legal: Collection[int]) -> tuple[str, ...]:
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
    """The legal clicks in reading order, and where each leads."""

    clicks: tuple[int, ...]
    states: tuple[State, ...]


def fields_of(state: State) -> dict[str, object]:
    """A state's parts by name. Those of a plain tuple are numbered; a lone value is `state`."""
    if dataclasses.is_dataclass(state) and not isinstance(state, type):
        return {field.name: getattr(state, field.name) for field in dataclasses.fields(state)}
    if isinstance(state, tuple):
        names = getattr(state, "_fields", map(str, range(len(state))))
        return dict(zip(names, state, strict=True))
    return {"state": state}


def cells_among(only: int | None, first_click: int, size: int) -> range:
    """All of a grid's cells, or only the one with this click, if it has one."""
    if only is None:
        return range(size)
    return range(max(only - first_click, 0), min(only - first_click + 1, size))


def padding_for(labels: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each glyph and its label, the spaces that keep columns apart, if any label is long."""
    lengths = {glyph: len(split_glyphs(label)) for glyph, label in labels}
    longest = max(lengths.values())
    column = longest + 1 if longest > 1 else 1
    return {glyph: " " * (column - length) for glyph, length in lengths.items()}


def _write_cells(grid: Cells, legal: Collection[int], parts: list[str]) -> None:
    glyphs, width, first_click, labels, padding = grid
    text = parts.pop()
    for cell, glyph in enumerate(glyphs):
        text += padding[glyph] if cell % width else ("\n" if cell else "") + padding[glyph][1:]
        if first_click is not None and first_click + cell in legal:
            parts += [text, labels[glyph]]
            text = ""
        else:
            text += labels[glyph]
    parts.append(text)
