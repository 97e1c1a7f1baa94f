"""A scene of the rules as the text of a page, and whether a page of links shows it."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from enum import Enum
from itertools import accumulate
from typing import NamedTuple

from golf.rules.action import Action
from golf.rules.look import BLANK, is_blank
from golf.rules.scene import Cells, Choice, Piece, State, Text
from golf.verify.layout import CLOSE, EMPTY_TILE, OPEN, TILE, plain_spaces
from golf.verify.marks import RIGHT_CLICK, without_marks
from golf.verify.shown import Control, squeezed, unmarked


class Entry(Enum):
    """The two ways into a game, beside the states that clicks lead to."""

    START = "the page has just been opened"
    OPENING = "the computer was asked to start"


# How a line is compared. Blank lines beside any but the first kind do not count.
EXACT, BLOCK, SPACED_OUT, PADDED = range(4)
# A tile that is its own link holds the spaces that line it up in a text browser.
_PADDING_IN_A_LINK = re.compile(f"{OPEN}( +)(?=[^ {CLOSE}])")


class View(NamedTuple):
    """One screen that the page may show."""

    state: State
    marked: str
    clicks: tuple[int | str | Action, ...]
    """For each link in reading order, the cell as it is shown, or the label. Then other moves."""
    moves: tuple[Action | Entry, ...]
    """For each link, its action in the rules."""
    background: str | None = None
    lines: Sequence[tuple[str, int]] = ()
    """Each line, and how it is compared, such as `EXACT`."""
    caption: int | None = None
    """Under a lone board, the line at which its caption starts."""
    tabbed: Mapping[str, str] | None = None
    """Rows that have blank cells, by how they read with a tab between each two."""
    buttons: Sequence[int] | None = None
    """In an app, which of the page's buttons each link is."""
    dead_buttons: Sequence[int] = ()
    """In an app, those of the cells that are no move."""

    def button(self, link: int) -> Control:
        """What to tell a player to click, or to do."""
        if isinstance(action := self.clicks[link], Action):
            earlier = [each for each in self.clicks[:link] if isinstance(each, Action)]
            return action._replace(number=len(earlier)) if action.kind == "right click" else action
        return link if self.buttons is None else self.buttons[link]


def draw(
    state: State,
    pieces: Sequence[Piece],
    legal: Container[Action],
    arrangement: Sequence[int] | None = None,
    background: str | None = None,
) -> View:
    """`arrangement` gives the cell at each place of a board that is shown turned or mirrored."""
    texts, kinds = [""], [EXACT]
    clicks: list[int | str | Action] = []
    moves: list[Action | Entry] = []
    tabbed: dict[str, str] = {}
    for piece in pieces:
        kind = EXACT
        if isinstance(piece, Cells):
            order = arrangement or range(len(piece.glyphs))
            actions, are_moves = piece.actions, piece.are_moves(legal)
            places = [place for place, cell in enumerate(order) if are_moves[cell]]
            clicks += [actions[place].number for place in places]
            moves += [actions[order[place]] for place in places]
            rows, kind = _rows(piece, order, places, tabbed)
        elif isinstance(piece, Choice):
            # A label that spans lines is a link on each of them.
            lines = piece.label.split("\n")
            rows = [line and OPEN + line + CLOSE for line in lines]
            clicks += map(without_marks, filter(None, lines))
            moves += [piece.action for line in lines if line]
        else:
            rows = piece.text.split("\n")
            if not isinstance(piece, Text):
                kind = SPACED_OUT
            elif piece.emphasis == "heading":
                kind = BLOCK
        texts[-1] += rows[0]
        kinds[-1] = kind or kinds[-1]
        texts += rows[1:]
        kinds += [kind] * (len(rows) - 1)
    texts = list(map(plain_spaces, texts))
    caption = None
    if len(pieces) == 3 and isinstance(board := pieces[0], Cells) and kinds[-1] == SPACED_OUT:
        caption = board.shape[1]
    marked = "\n".join(texts).strip("\n")
    lines_compared = list(zip(texts, kinds, strict=True))
    return View(
        state,
        marked,
        tuple(clicks),
        tuple(moves),
        background,
        lines_compared,
        caption,
        tabbed or None,
    )


def tiled(grid: Cells) -> Cells:
    """As a polished page shows it. The first of a row loses the space before its mark."""
    labels = {glyph: EMPTY_TILE if is_blank(text) else text for glyph, text in grid.labels.items()}
    return grid._replace(labels=labels, padding=dict.fromkeys(labels, " " + TILE))


def with_gaps(grid: Cells, legal: Container[Action]) -> Cells:
    """As a polished page reads without its sheet: an empty tile is `_` only where it is a link."""
    labels = grid.labels
    glyphs = tuple(
        glyph + "\0" if is_move and is_blank(labels[glyph]) else glyph
        for glyph, is_move in zip(grid.glyphs, grid.are_moves(legal), strict=True)
    )
    shown = {glyph: " " if is_blank(text) else text for glyph, text in labels.items()}
    shown |= {glyph + "\0": BLANK for glyph in labels}
    padding = {glyph: grid.padding[glyph.rstrip("\0")] for glyph in shown}
    return grid._replace(glyphs=glyphs, labels=shown, padding=padding)


def with_other_moves(view: View, actions: Iterable[Action]) -> View:
    """The view with the moves that are no link too: right clicks first, typing and ticks."""
    others = tuple(action for action in actions if not action.is_click)
    return view._replace(clicks=view.clicks + others, moves=view.moves + others)


def with_link(view: View, label: str, entry: Entry) -> View:
    link = OPEN + label + CLOSE
    return view._replace(
        marked=f"{view.marked}\n{link}".lstrip("\n"),
        clicks=(*view.clicks, label),
        moves=(*view.moves, entry),
        lines=[*view.lines, (link, EXACT)],
        caption=None,
    )


def layouts(view: View) -> list[Sequence[tuple[str, int]]]:
    """A board's caption may be above it."""
    lines, caption = view.lines, view.caption
    return [lines, [*lines[caption:], *lines[:caption]]] if caption else [lines]


def agrees(view: View, marked: str) -> bool:
    """Boards may be spaced out, and blocks set apart by blank lines; other text must be exact."""
    if view.marked == marked:
        return True
    shown = marked.split("\n")
    if view.tabbed:
        shown = [
            view.tabbed.get(line.replace(" ", "").rstrip("\t"), line) if "\t" in line else line
            for line in shown
        ]
    return any(_same_lines(wanted, shown) for wanted in layouts(view))


def _same_lines(wanted: Sequence[tuple[str, int]], shown: list[str]) -> bool:
    at, blanks, is_free = 0, 0, True
    for text, kind in wanted:
        if not text:
            blanks, is_free = blanks + 1, is_free or kind != EXACT
            continue
        start = at
        while at < len(shown) and not shown[at]:
            at += 1
        if at == len(shown) or not (is_free or kind or at - start == blanks):
            return False
        # A link outside the board may be drawn as a box too.
        line = shown[at] if TILE in text else shown[at].replace(TILE + OPEN, OPEN)
        if kind == BLOCK and text != line:
            text, line = (_PADDING_IN_A_LINK.sub(rf"\1{OPEN}", each) for each in (text, line))
        if text != line:
            if kind < SPACED_OUT or squeezed(text) != squeezed(line):
                return False
            if kind == PADDED and not _word_ends(line) <= _word_ends(text):
                return False  # 1 16 is not 11 6.
        at, blanks, is_free = at + 1, 0, kind != EXACT
    return not any(shown[at:])


def _word_ends(line: str) -> set[int]:
    return set(accumulate(map(len, unmarked(line).split())))


def _rows(
    grid: Cells, order: Sequence[int], linked: list[int], tabbed: dict[str, str]
) -> tuple[list[str], int]:
    glyphs, width, _, labels, padding, *_ = grid
    cells = [labels[glyphs[cell]] for cell in order]
    for place in linked:
        cells[place] = OPEN + cells[place] + CLOSE
    for place, action in enumerate(grid.right_clicks):
        cells[place] += RIGHT_CLICK if action.number >= 0 else ""
    is_padded = any(padding.values())
    if is_padded:
        cells = [padding[glyphs[cell]] + text for cell, text in zip(order, cells, strict=True)]
    rows = ["".join(cells[at : at + width])[is_padded:] for at in range(0, len(cells), width)]
    if grid.left or grid.top:
        return "\n".join(rows).split("\n"), SPACED_OUT
    if any(map(str.isspace, labels.values())):
        for at, row in zip(range(0, len(cells), width), rows, strict=True):
            with_tabs = plain_spaces("\t".join(cells[at : at + width]))
            tabbed[with_tabs.replace(" ", "").rstrip("\t")] = plain_spaces(row)
        return rows, BLOCK
    return rows, PADDED if is_padded else SPACED_OUT


def arrangements(width: int, height: int) -> list[list[int]]:
    """Every turn and mirroring. A false symmetry is found out when its links are followed."""
    places = [(row, column) for row in range(height) for column in range(width)]
    found = []
    for transposed in (False, True)[: 1 + (width == height)]:
        for rows in (range(height), range(height)[::-1]):
            for columns in (range(width), range(width)[::-1]):
                turned = [(c, r) if transposed else (r, c) for r, c in places]
                found.append([rows[row] * width + columns[column] for row, column in turned])
    return found
