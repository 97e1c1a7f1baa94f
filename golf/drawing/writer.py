"""A scene as markup, at build time, for pages that list their screens."""

from collections.abc import Container, Iterable

from golf.drawing.polished.sheet import declarations
from golf.drawing.theme import Theme
from golf.markup.escape import escape
from golf.rules.action import Action
from golf.rules.look import is_blank
from golf.rules.scene import Cells, Choice, Field, RowStart, Scene, Text
from golf.rules.words import Outcome, Solved, Turn

_BLOCK_ENDS = ("</pre>", "</h2>")


class SceneWriter:
    """A page that writes text, links or cells in a way of its own overrides that method."""

    def __init__(self, theme: Theme, has_backdrops: bool = True) -> None:
        self._theme, self._has_backdrops = theme, has_backdrops

    def parts(self, scene: Scene, legal: Container[Action], added: Iterable[str] = ()) -> list[str]:
        """Markup, a link's content, markup, and so on. `added` are the labels of further links."""
        parts = [""]
        for piece in scene.pieces:
            follows_block = parts[-1].endswith(_BLOCK_ENDS)
            if isinstance(piece, Choice):
                parts += [self.link(piece.label), ""]
            elif isinstance(piece, Cells):
                before, _, after = self._theme.templates["grid"].partition("{rows}")
                first, *rest = self.rows(piece, piece.are_moves(legal))
                parts[-1:] = [parts[-1] + before + first, *rest]
                parts[-1] += after
            elif isinstance(piece, Text) and not piece.emphasis:
                words = piece.text.removeprefix("\n") if follows_block else piece.text
                parts[-1] += self.text(words, follows_block or parts == [""], is_enclosed=False)
            elif not isinstance(piece, Field | RowStart):  # No page that lists screens has those.
                parts[-1] += self.block(piece)
        for label in added:
            if not parts[-1].endswith(_BLOCK_ENDS):
                parts[-1] += self.text("\n", is_enclosed=False)
            parts += [self.link(label), ""]
        return parts

    def text(self, words: str, starts_line: bool = True, is_enclosed: bool = True) -> str:
        """A tag follows text that `is_enclosed`."""
        return escape(words, "utf-8", before="<" if is_enclosed else None)

    def link(self, label: str) -> str:
        return self.text(label)

    def rows(self, grid: Cells, are_moves: list[bool]) -> list[str]:
        """The grid as markup, a link's content, markup, and so on."""
        parts = [""]
        for cell, glyph in enumerate(grid.glyphs):
            if cell and not cell % grid.width:
                parts[-1] += self._theme.row_start
            if are_moves[cell]:
                parts += [self._cell(glyph, grid.labels[glyph]), ""]
            else:
                parts[-1] += self._cell(glyph, grid.labels[glyph])
        return parts

    def block(self, piece: Text | Turn | Outcome) -> str:
        colour = piece.background if isinstance(piece, Solved) and self._has_backdrops else None
        if isinstance(piece, Text):
            name = str(piece.emphasis)
        else:
            name = "turn" if isinstance(piece, Turn) else "ending"
        template = self._theme.templates["ending with backdrop" if colour else name]
        return template.format(
            text=self.text(piece.text).replace("\n", "<br>"),
            backdrop=self._theme.backdrop(colour) if colour else "",
        )

    def face(self, label: str) -> str:
        """A tile that held nothing would have no height."""
        return " " if is_blank(label) else self.text(label)

    def style(self, glyph: str) -> str:
        rules = declarations(*self._theme.colours.get(glyph, (None, None)))
        return f" style={';'.join(rules)}" if rules else ""

    def _cell(self, glyph: str, label: str) -> str:
        return self._theme.templates["cell"].format(style=self.style(glyph), face=self.face(label))
