"""From the list that `screen` returns to a checked `Scene`."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from golf.base.errors import suggest
from golf.rules.board import MAX_CELLS, Board
from golf.rules.checks import is_label, outcome_fix
from golf.rules.glyphs import unshowable
from golf.rules.keys import key_fix
from golf.rules.scene import Cells, Choice, Emphasis, Piece, Scene, State, Text, padding_for
from golf.rules.words import Bold, Grid, Heading, Italic, Link, Outcome, Turn

_EMPHASIS: dict[type, Emphasis] = {Heading: "heading", Bold: "bold", Italic: "italic"}


class BadPiece(Exception):
    def __init__(self, what: str, fix: str, piece: object = None) -> None:
        self.what, self.fix, self.piece = what, fix, piece


class Composition(NamedTuple):
    scene: Scene
    targets: dict[int, State]
    """Where each link leads, by its click."""
    clickers: dict[int, Callable[[int], State]]
    """The function of each clickable grid, by its first click."""


def compose(returned: list[object], players: tuple[str, ...]) -> Composition:
    targets: dict[int, State] = {}
    clickers: dict[int, Callable[[int], State]] = {}
    grids: dict[int, Cells] = {}
    clicks = 0
    for place, given in enumerate(returned):
        if isinstance(given, Grid):
            grids[place] = _cells(given, clicks if given.click else None)
            if given.click:
                clickers[clicks] = given.click
                clicks += len(grids[place].glyphs)
    pieces: list[Piece] = []
    for place, given in enumerate(returned):
        if isinstance(given, Link):
            pieces.append(_choice(given, clicks + len(targets)))
            targets[clicks + len(targets)] = given.next_state
        else:
            pieces.append(grids.get(place) or _wording(given))
    if all(not isinstance(p, Cells | Choice) and not p.text.strip() for p in pieces):
        raise BadPiece("nothing to show", "give every screen some text.")
    _check_keys(returned)
    scene = Scene(_laid_out(pieces), _outcome(pieces), _turn(pieces, players))
    return Composition(scene, targets, clickers)


def _text(text: object, piece: object) -> str:
    """Tabs become spaces, which every page draws alike."""
    if not isinstance(text, str):
        raise BadPiece(
            f"{piece!r:.80}",
            "return a list of strings and pieces such as Link(label, next_state) and Grid(board). "
            "Labels and text are strings: use str() or an f-string.",
            piece,
        )
    text = text.replace("\r\n", "\n").replace("\t", "    ")
    if character := unshowable(text):
        raise BadPiece(f"{piece!r:.80}", f"remove U+{ord(character):04X}, which no page can show.")
    return text


def _wording(piece: object) -> Text | Turn | Outcome:
    if isinstance(piece, Heading | Bold | Italic):
        return Text(_text(piece.text, piece), _EMPHASIS[type(piece)])
    if isinstance(piece, Turn):
        if not is_label(piece.player):
            raise BadPiece(f"{piece!r:.80}", "give Turn the player's mark, as a string.", piece)
        return piece
    if isinstance(piece, Outcome):
        if fix := outcome_fix(piece):
            raise BadPiece(f"{piece!r:.80}", fix, piece)
        return piece
    if isinstance(piece, Board):
        raise BadPiece(f"{piece!r:.80}", "show a board with Grid(board), imported from golf.")
    return Text(_text(piece, piece))


def _choice(link: Link, click: int) -> Choice:
    label = _text(link.label, link)
    if not label.strip():
        raise BadPiece(f"{link!r:.80}", "give the link a label that can be seen.", link)
    if link.key is not None and (fix := key_fix(link.key)):
        raise BadPiece(f"the link {label!r} with the unknown key {link.key!r:.80}", fix, link)
    return Choice(label, click, link.key)


def _cells(grid: Grid, first_click: int | None) -> Cells:
    def bad(what: str, fix: str) -> BadPiece:
        return BadPiece(f"a Grid {what}", fix, grid)

    if not isinstance(grid.cells, Iterable):
        raise bad(f"of {grid.cells!r:.80}", "give Grid a Board, or a list of cells and a width.")
    if not (grid.click is None or callable(grid.click)):
        raise bad(
            f"whose click is {grid.click!r:.80}",
            "give a function, as in Grid(cells, lambda cell: ..., width=4).",
        )
    given, width = tuple(grid.cells), grid.width
    glyphs = tuple([str(cell) if isinstance(cell, int) else cell for cell in given])
    for cell, glyph in enumerate(glyphs):
        if not (isinstance(glyph, str) and _is_glyph(glyph)):
            raise bad(
                f"with {glyph!r:.80} in cell {cell}",
                "give one flat list of cells, each an integer or one line of text; "
                'for an empty cell use "." or " ".',
            )
    if width is None and isinstance(grid.cells, Board):
        width = grid.cells.width
    if type(width) is not int or width < 1:
        what = "with no width" if width is None else f"with a width of {width!r:.80}"
        raise bad(what, "say how many cells make a row, as in Grid(cells, width=4).")
    if not 0 < len(glyphs) <= MAX_CELLS:
        raise bad(f"of {len(glyphs):,} cells", f"give it 1 to {MAX_CELLS:,} cells.")
    if len(glyphs) % width:
        raise bad(
            f"with ragged rows: {len(glyphs)} cells do not fill rows of {width}",
            "change the width, or fill up the last row.",
        )
    return Cells(glyphs, width, first_click, *_spelling(frozenset(glyphs)))


_is_glyph = lru_cache(4096)(is_label)


@lru_cache(4096)
def _spelling(glyphs: frozenset[str]) -> tuple[dict[str, str], dict[str, str]]:
    labels = {glyph: glyph for glyph in sorted(glyphs)}
    return labels, padding_for(labels.items())


def _check_keys(pieces: list[object]) -> None:
    labels: dict[str, str] = {}
    for link in pieces:
        if isinstance(link, Link) and link.key is not None:
            if link.key in labels:
                raise BadPiece(
                    f"two links with the key {link.key!r}: {labels[link.key]!r} and {link.label!r}",
                    "give each link on a screen a key of its own.",
                    link,
                )
            labels[link.key] = link.label


def _outcome(pieces: list[Piece]) -> Outcome | None:
    endings = [piece for piece in pieces if isinstance(piece, Outcome)]
    if len(endings) > 1:
        raise BadPiece(
            f"{endings[0]!r:.80} and {endings[1]!r:.80}", "give a screen one ending.", endings[1]
        )
    return endings[0] if endings else None


def _turn(pieces: list[Piece], players: tuple[str, ...]) -> int | None:
    turns = [piece for piece in pieces if isinstance(piece, Turn)]
    if len(turns) > 1:
        raise BadPiece(
            f"{turns[0]!r:.80} and {turns[1]!r:.80}", "give a screen one Turn.", turns[1]
        )
    if not (turns and players):
        return None
    if (player := turns[0].player) not in players:
        raise BadPiece(
            f"{turns[0]!r:.80}, who is not in PLAYERS", suggest(player, players), turns[0]
        )
    return players.index(player)


def _laid_out(pieces: list[Piece]) -> tuple[Piece, ...]:
    """Blocks get lines of their own, plain text is joined, and blank lines at either edge go."""
    laid: list[Piece] = []
    plain: list[str] = []
    at_line_start = True
    for piece in pieces:
        text = piece.label if isinstance(piece, Choice) else getattr(piece, "text", "#")
        if not text:
            continue
        is_block = (
            piece.emphasis == "heading"
            if isinstance(piece, Text)
            else not isinstance(piece, Choice)
        )
        if isinstance(piece, Text) and not piece.emphasis:
            plain.append(text)
        else:
            before = "".join(plain) + "\n" * (is_block and not at_line_start)
            before = before if laid else before.lstrip("\n")
            laid += [Text(before), piece] if before else [piece]
            plain = ["\n"] * is_block
        at_line_start = is_block or text.endswith("\n")
    last = "".join(plain).rstrip("\n ")
    last = last if laid else last.lstrip("\n")
    return (*laid, Text(last)) if last else tuple(laid)
