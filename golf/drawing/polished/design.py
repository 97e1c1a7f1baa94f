"""One game's polished page: its title, its colours, and the sheet that fits it to the window."""

from collections.abc import Callable, Container, Iterable

from golf.base.options import Options
from golf.drawing.polished import colours, hints, sheet
from golf.drawing.polished.extent import DESKTOP, Extent, Line, Window, letters_in, sampled_states
from golf.drawing.polished.lines import WinningLine, side_at_top, winning_line
from golf.drawing.polished.parts import chosen_parts
from golf.drawing.polished.sheet import Sheet
from golf.drawing.polished.unseen import Outline, unseen_scenes
from golf.rules.colours import css_colour, ink_on
from golf.rules.game import Game
from golf.rules.look import is_blank
from golf.rules.scene import Scene
from golf.rules.words import NEW_GAME_LABEL, Link

# An element that HTML does not know has no style to undo, and no name is shorter.
TILE = "x"
SWIPES = "Swipe to move."
_PARTS = {"Tile": "chip", "Row": "row", "Input": "field", "right_click": "held"}
_PARTS |= {"left": "clues", "top": "clues"}
_RING = "box-shadow:inset 0 0 0 .06lh#09f"


class Design:
    is_blank = staticmethod(is_blank)
    ink_on = staticmethod(ink_on)
    css_colour = staticmethod(css_colour)
    swipe_hint = SWIPES
    merged = staticmethod(sheet.merged)
    style_of = staticmethod(sheet.style_element)
    new_game = NEW_GAME_LABEL

    def __init__(
        self,
        game: Game,
        options: Options,
        scenes: Iterable[Scene] | None = None,
        has_keys: bool = False,
        outline: Outline | None = None,
    ) -> None:
        """Without all the `scenes`, sizes come from a sample of play and the `outline` of the rest.
        `has_keys` is for a page on which the keys of links work.
        """
        self.look, self.title = game.look, options.title or game.title
        sample = sampled_states(game)
        seen = list(map(game.screen, sample) if scenes is None else scenes)
        self.extent = Extent(seen + unseen_scenes(outline or Outline(), seen), self.look.shape)
        is_unplayed = self.extent.grids > 0 and not any(game.screen(s).grids for s in sample)
        self.marks_moves = is_unplayed or hints.moves_need_marks(game, sample)
        self.key_hint = hints.key_hint(self.extent.keyed_links) if has_keys else ""
        self.plain_tile = colours.plain_tile(self.look)
        self.colours = colours.tile_colours(game, self.extent.labels)
        """For some glyphs, the colours of their tile and their text. Either may be None."""
        labels = game.fixed_board.labels if game.fixed_board else self.look.labels
        self.labels = {glyph: text for glyph, text in labels.items() if text != glyph}
        is_plain = self.look.shape == "squares" and not self.look.blocks
        self.may_be_plain = is_plain and not colours.has_own_colours(self.look)
        """Whether a small board may do without colours, and so without most of the sheet."""
        self._game, self.options = game, options
        adds_links = options.side == "choose" or options.restart
        self._has_links = adds_links or self.extent.has_links or bool(game.source.uses(Link))
        self.room = sheet.room_for_tiles(self.extent, self.look, self._frame)

    def _frame(self, window: Window) -> sheet.Frame:
        has_arrows = any(link.key in hints.ARROWS for link in self.extent.keyed_links)
        on_a_phone = SWIPES if has_arrows and self.key_hint else ""
        help_line = (self.look.help or "") + (self.key_hint if window == DESKTOP else on_a_phone)
        frame = [(Line(letters_in(self.title)), sheet.TITLE_SCALE), (Line(8, links=1), 1.0)]
        if help_line:
            frame.append((Line(letters_in(help_line)), 1))
        return frame + ([(Line(15, links=1), 1)] if self.options.side == "choose" else [])

    def sheet(
        self, labels: Iterable[str] | None = None, keeps_lines: bool = True, tile: str | None = TILE
    ) -> Sheet:
        """`labels` must fit a tile without a size of their own; by default, all that were seen.

        `keeps_lines` is for line ends and spaces outside a board, which is a <pre>. `tile` is the
        tiles' tag: each "a" is its own link, any other is put inside one, and None leaves them out.
        """
        extent, look = self.extent, self.look
        text, hint = sheet.text_sheet(extent, look, keeps_lines), self.hint_sheet()
        button = "p>a" if extent.has_links_in_map or not self._has_links else ":not(pre)>a"
        in_map = ":not(pre,p)>a" if extent.has_links_in_map else None
        if tile is None:
            return sheet.merged(text, sheet.button_sheet(look, None, "pre+p>a"))
        if not extent.grids and labels is None:
            return sheet.merged(
                text, sheet.button_sheet(look, None, button, in_map), hint, self._extras()
            )
        numbered = "pre>:nth-child({} of :not(i))" if extent.has_clues else "pre>:nth-child({})"
        if tile == "a":
            tile, move = "pre>a", "pre>[href]"
        else:
            numbered, move = f"pre>{tile}:nth-child({{}}),{numbered}>*", f"a>{tile}"
        labels = extent.labels if labels is None else labels
        return sheet.merged(
            text,
            sheet.button_sheet(look, tile, button, in_map),
            sheet.tile_sheet(extent, look, self.room, tile, labels),
            sheet.block_sheet(extent, look, numbered),
            self.move_sheet(move),
            hint,
            self._extras(tile),
        )

    def _extras(self, tile: str = TILE) -> Sheet:
        """The parts of the sheet that the game's shape and words need."""
        shape, extras = self.look.shape, self._game.extras
        names = {shape, f"small {shape}", *(_PARTS[name] for name in extras.keys() & _PARTS)}
        if shape in ("chequer", "lines"):
            has_knights = not {"♘", "♞"}.isdisjoint(self.extent.labels)
            names |= {"figures", "small figures"} if has_knights else {"stones"}
        names |= set() if shape == "squares" else {"shaped"}
        # A lookup that finds no colour leaves `background:undefined` behind.
        css = self.parts(names, "pre", tile).replace("=ground]{", '=ground]:not([style*="d:u"]){')
        if shape == "cards":
            css += f"pre{{grid-template-columns:repeat({self.extent.widest_grid},1lh)}}"
        return {"": [css]} if css else {}

    def parts(self, names: Container[str], board: str, cell: str, game: str = "") -> str:
        """These parts of the sheet, for the selectors of a grid, its tiles and a screen."""
        return chosen_parts(
            names, {"BOARD": board, "CELL": cell, "GAME": game}, self.options.readable
        )

    @property
    def app_colours(self) -> colours.Colours:
        return colours.app_colours(self._game)

    @property
    def side_at_top(self) -> int | None:
        return side_at_top(self._game)

    def move_sheet(self, move: str) -> Sheet:
        """A ring inside each tile that `move` selects, where labels do not tell the moves."""
        return {move: [_RING]} if self.marks_moves else {}

    def hint_sheet(self) -> Sheet:
        """It follows the help line. A wide window is likely to have a keyboard."""
        hint, swipes = self.key_hint, dict[str, list[str]]()
        if hint and any(link.key in hints.ARROWS for link in self.extent.keyed_links):
            swipes = {"html": ["touch-action:pinch-zoom"], "h1+p:after": [f"content:' {SWIPES}'"]}
        return swipes | {"@media(width>99vh)": [f"h1+p:after{{content:' {hint}'}}"]} if hint else {}

    def tile_size(self, more_rows: int = 0) -> str:
        """A CSS length at which the largest board fits, with room for some more rows."""
        return sheet.tile_size(self.extent, self.room, more_rows)

    @property
    def winning_line(self) -> WinningLine | None:
        return winning_line(self._game)

    def style_element(self, rules: Sheet) -> str:
        return sheet.style_element(rules, self.options.readable)

    def heading(self, escaped: Callable[[str], str]) -> str:
        """The title and the help. What follows is centred, if the game has a board."""
        centre = "<center>" if self.extent.grids and not self.extent.widest_columns else ""
        has_help = self.look.help or self.key_hint
        help_line = f"<p>{escaped(self.look.help or '')}</p>" if has_help else ""
        return f"{centre}<h1>{escaped(self.title)}</h1>{help_line}"
