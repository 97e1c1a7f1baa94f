"""One game's polished page: the frame around every screen, and the markup of each piece."""

from collections.abc import Container, Iterable, Sequence

from golf.base.options import Options
from golf.markup.escape import escape
from golf.polished import sheet
from golf.polished.extent import Extent, Line, letters_in, sampled_states
from golf.polished.sheet import Sheet
from golf.rules.colours import ink_on
from golf.rules.game import Game
from golf.rules.look import is_blank
from golf.rules.scene import Cells, Choice, Piece, Scene, Text
from golf.rules.words import NEW_GAME_LABEL, Link, Outcome, Solved, Turn

# An element that HTML does not know has no style to undo, and no name is shorter.
TILE = "x"
_BLOCK_ENDS = ("</pre>", "</h2>")
_TAGS = {"heading": "h2", "bold": "b", "italic": "i"}


class Design:
    def __init__(self, game: Game, options: Options, scenes: Iterable[Scene] | None = None) -> None:
        """Without `scenes`, sizes come from a sample of play."""
        self.look, self.title = game.look, options.title or game.title
        self.extent = Extent(map(game.screen, sampled_states(game)) if scenes is None else scenes)
        self.colours = sheet.tile_colours(self.look, sheet.plain_tile(self.look))
        """For some glyphs, the colours of their tile and their text. Either may be None."""
        self._options = options
        adds_links = options.side == "choose" or options.restart
        self._has_links = adds_links or self.extent.has_links or bool(game.source.uses(Link))
        frame = [(Line(letters_in(self.title)), sheet.TITLE_SCALE), (Line(8, links=1), 1)]
        frame += [(Line(letters_in(self.look.help)), 1)] if self.look.help else []
        frame += [(Line(15, links=1), 1)] * (options.side == "choose")
        self.room = sheet.room_for_tiles(self.extent, self.look, frame)

    def sheet(
        self, labels: Iterable[str] | None = None, keeps_lines: bool = True, tile: str = TILE
    ) -> Sheet:
        """`labels` must fit a tile without a size of their own; by default, all that were seen.

        `keeps_lines` is for line ends and spaces outside the board. With `tile` as "a", each
        tile is its own link, and no element within one.
        """
        extent, look = self.extent, self.look
        text = sheet.text_sheet(extent, look, keeps_lines)
        # A link in a map must take no more room than its letters.
        button = "p>a" if extent.widest_columns or not self._has_links else ":not(pre)>a"
        if extent.widest_columns:
            text["a"] = ["color:inherit"]
        if not extent.grids and labels is None:
            return sheet.merged(text, sheet.button_sheet(look, None, button))
        numbered = "pre>:nth-child({})"
        tile, numbered = (
            ("pre>a", numbered)
            if tile == "a"
            else (tile, f"pre>{tile}:nth-child({{}}),{numbered}>*")
        )
        return sheet.merged(
            text,
            sheet.button_sheet(look, tile, button),
            sheet.tile_sheet(
                extent, look, self.room, tile, extent.labels if labels is None else labels
            ),
            sheet.block_sheet(extent, look, numbered),
        )

    def opening(self, rules: Sheet) -> str:
        """For a script to write before a screen."""
        centre = "<center>" * bool(self.extent.grids and not self.extent.widest_columns)
        return sheet.style_element(rules) + centre + self.heading()

    def heading(self) -> str:
        return f"<h1>{text(self.title, '<')}</h1>" + (
            f"<p>{text(self.look.help, '<')}</p>" if self.look.help else ""
        )

    def closing(self) -> str:
        """For a script to write after a screen. Nothing follows, so no tag needs its end."""
        link = f"<p><a href=?>{NEW_GAME_LABEL}"
        return link + ("</a>" if self._options.readable else f"<title>{text(self.title, ' ')}")

    def style(self, glyph: str) -> str:
        """The attribute that colours a glyph's tile, if it needs one."""
        rules = sheet.declarations(*self.colours.get(glyph, (None, None)))
        return f" style={';'.join(rules)}" if rules else ""

    def parts(self, pieces: Sequence[Piece], legal: Container[int]) -> list[str]:
        """A screen as markup: what stands before a link, the link's content, and so on."""
        parts = [""]
        for piece in pieces:
            if isinstance(piece, Choice):
                parts += [text(piece.label, "<"), ""]
            elif isinstance(piece, Cells):
                self._add_tiles(piece, legal, parts)
            elif isinstance(piece, Text) and not piece.emphasis:
                follows_block = parts[-1].endswith(_BLOCK_ENDS)
                parts[-1] += text(piece.text.removeprefix("\n" * follows_block))
            elif isinstance(piece, Text):
                tag = _TAGS[piece.emphasis or ""]
                parts[-1] += f"<{tag}>{text(piece.text, '<')}</{tag}>"
            else:
                parts[-1] += f"<h2>{status(piece)}</h2>"
        return parts

    def with_added_links(self, parts: list[str], labels: Iterable[str]) -> list[str]:
        """Each link that golf adds to a screen goes on a line of its own."""
        for label in labels:
            follows_block = parts[-1].endswith(_BLOCK_ENDS)
            parts = [*parts[:-1], parts[-1] + "\n" * (not follows_block), text(label, "<"), ""]
        return parts

    def _add_tiles(self, grid: Cells, legal: Container[int], parts: list[str]) -> None:
        for cell, glyph in enumerate(grid.glyphs):
            parts[-1] += "" if cell % grid.width else "\n" if cell else "<pre>"
            tile = f"<{TILE}{self.style(glyph)}>{tile_text(grid.labels[glyph])}</{TILE}>"
            if grid.first_click is not None and grid.first_click + cell in legal:
                parts += [tile, ""]
            else:
                parts[-1] += tile
        parts[-1] += "</pre>"


def text(words: str, before: str | None = None) -> str:
    return escape(words, "utf-8", before=before)


def tile_text(label: str) -> str:
    """A tile that held nothing would have no height."""
    return " " if is_blank(label) else text(label, "<")


def status(piece: Outcome | Turn) -> str:
    """Its words, and the page's background where it has one."""
    background = piece.background if isinstance(piece, Solved) else None
    return text(piece.text, "<").replace("\n", "<br>") + (
        backdrop(background) if background else ""
    )


def backdrop(colour: str) -> str:
    """A second <body> tag gives its attributes to the first."""
    return f"<body style={';'.join(sheet.declarations(colour, ink_on(colour)))}>"
