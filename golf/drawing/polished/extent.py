"""How much room a game's screens take, and so how large its tiles can be."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from math import ceil
from typing import NamedTuple

from golf.markup import flow
from golf.rules.game import Game, State
from golf.rules.glyphs import is_wide, split_glyphs
from golf.rules.look import Shape
from golf.rules.scene import Cells, Choice, Field, RowStart, Scene, Text


class Window(NamedTuple):
    width: int
    height: int


# A polished page fits them all without scrolling.
DESKTOP, PHONE, SMALL_PHONE = Window(1280, 720), Window(390, 720), Window(375, 553)
# Widths in em, of a wide font's letters, with what a line loses where it wraps.
LETTER, BOLD_LETTER = 0.58, 0.68
# A run of signs, such as the bar `###...`, needs letters of one width.
_DRAWING = re.compile(r"[#=*.|_~+-]{5}")
# In tiles, the room for each of a line's clues.
_CLUE = 0.6
_NEAREST_STATES, _RANDOM_CLICKS = 20, 60


class Line(NamedTuple):
    """A line of a screen, outside its grids."""

    letters: int = 0
    links: int = 0
    is_heading: bool = False
    follows_block: bool = False
    """Whether it is the first line, or comes straight after a grid or a heading."""
    is_row: bool = False


_UNSEEN_RESULT = Line(letters=12, is_heading=True)


class Extent:
    """The most that any of these screens needs."""

    def __init__(self, scenes: Iterable[Scene], shape: Shape = "squares") -> None:
        listed = list(scenes)
        grids = [grid for scene in listed for grid in scene.grids]
        self.shapes = {grid.shape for grid in grids}
        self.widest_grid = max((width for width, _ in self.shapes), default=0)
        self.has_clues = any(grid.left or grid.top for grid in grids)
        rooms = [_room(scene, shape) for scene in listed]
        self.columns, self.rows = (max(lengths) for lengths in zip(*rooms, strict=True))
        """In tiles, for all the grids on one screen."""
        self.grids = max(len(scene.grids) for scene in listed)
        self.labels = {label for grid in grids for label in grid.labels.values()}
        self.captions = {tuple(_lines(scene)) for scene in listed if scene.grids}
        """The lines that stand with a grid."""
        if not any(scene.outcome for scene in listed):  # Random play solves few puzzles.
            self.captions |= set(map(_with_result, self.captions))
        self.texts = {tuple(_lines(scene)) for scene in listed if not scene.grids}
        """The lines of each other screen."""
        self.has_links = any(scene.links for scene in listed)
        self.keyed_links = {link for scene in listed for link in scene.links if link.key}
        texts = {_text(scene) for scene in listed}
        self.has_long_lines = flow.has_long_lines(texts)
        has_drawings = not self.has_long_lines and any(map(_DRAWING.search, texts))
        self.prose_font = "monospace" if has_drawings else "system-ui"
        lines = (line for text in texts if flow.has_columns([text]) for line in text.split("\n"))
        self.widest_columns = max(map(len, lines), default=0)
        """In letters, where spaces line text up as a map or a table."""
        self.has_links_in_map = any(s.links and flow.has_columns([_text(s)]) for s in listed)


def _room(scene: Scene, shape: Shape) -> tuple[float, float]:
    """Grids in a row stand side by side."""
    lines: list[list[tuple[float, float]]] = []
    left_in_row = 0
    for piece in scene.pieces:
        if isinstance(piece, RowStart):
            left_in_row = piece.grids
            lines.append([])
        elif isinstance(piece, Cells):
            rows = piece.shape[1]
            across = piece.width + _CLUE * max(map(len, piece.left), default=0)
            down = rows + _CLUE * max(map(len, piece.top), default=0)
            across += {"hex": rows / 2, "discs": 0.3}.get(shape, 0)
            down += {"cards": 1.15 - 0.4 * rows, "discs": 0.3}.get(shape, 0)
            lines += [] if left_in_row > 0 else [[]]
            left_in_row -= 1
            lines[-1].append((across, down))
    sizes = [(sum(w for w, _ in line), max(h for _, h in line)) for line in lines if line]
    return max((w for w, _ in sizes), default=0), sum(h for _, h in sizes)


def sampled_states(game: Game) -> list[State]:
    """The first few, those of SOLUTION, and those of a seeded game."""
    states = {game.start: None}
    states |= dict.fromkeys(game.moves(game.start).states[:_NEAREST_STATES])
    state = game.start
    for action in game.solution:
        following = game.try_action(state, action)
        states[state := game.start if following is None else following] = None
    return list(states | dict.fromkeys(islice(game.random_play(), 1 + _RANDOM_CLICKS)))


def letters_in(label: str) -> int:
    """An emoji counts for two."""
    return sum(1 + is_wide(glyph) for glyph in split_glyphs(label))


def wrapped(width: float, room: float) -> int:
    """How many lines text takes."""
    return max(ceil(width / room), 1)


def rounded_down(value: float, digits: int = 1) -> str:
    """The number as CSS writes it: 0.58 becomes `.5`."""
    return f"{int(value * 10**digits + 1e-9) / 10**digits:g}".removeprefix("0") or "0"


def _with_result(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Where it takes most room, which is between two lines. A pad of keys gives way to it."""
    lines = tuple(line for line in lines if not (line.is_row and line.links))
    rest = [line._replace(follows_block=True) for line in lines[1:2]] + [*lines[2:]]
    return (*lines[:1], _UNSEEN_RESULT, *rest)


def _lines(scene: Scene) -> Iterator[Line]:
    line, after_grid = Line(follows_block=True), False
    for piece in scene.pieces:
        if isinstance(piece, Cells):
            after_grid = True
            continue
        if isinstance(piece, RowStart):
            line = line._replace(is_row=True)
        is_link = isinstance(piece, Choice | Field)
        is_heading = not is_link and (not isinstance(piece, Text) or piece.emphasis == "heading")
        text = piece.label if isinstance(piece, Choice) else piece.text
        for number, words in enumerate(text.split("\n")):
            if number:
                if not after_grid:
                    yield line
                line, after_grid = Line(follows_block=after_grid or line.is_heading), False
            if words:
                letters, links = line.letters + letters_in(words), line.links + is_link
                line = line._replace(letters=letters, links=links, is_heading=is_heading)
    if line.letters:
        yield line


def _text(scene: Scene) -> str:
    pieces = (piece for piece in scene.pieces if not isinstance(piece, Cells))
    return "".join(piece.label if isinstance(piece, Choice) else piece.text for piece in pieces)
