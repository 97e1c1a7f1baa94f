"""Carriage returns, clearing the screen and colours: the code for those that a program prints.

A control sequence may be printed a letter at a time, so such a page keeps all that was printed in
one string, and draws it afresh whenever the program waits.
"""

import ast
import re
from collections.abc import Iterable

from golf.compiler.js import tree
from golf.compiler.js.parse import fragments
from golf.compiler.js.strings import summed
from golf.compiler.js.tree import Js
from golf.rules.terminal.game import TerminalGame

_js = fragments(
    "all_printed the_transcript text_styles ansi_codes ansi_code"
    " line_cells cursor_column cell_style token"
)
PRINTED = tree.variable("all_printed")

_STYLE = r"\x1b\[[\d;]*m"
_CLEAR = r"\x1b(c|\[2J|\[[01;]*H)"
_ERASE = r"\x1b\[(0?J|[012]?K)"
# Such as hiding the cursor, or erasing what follows a cursor that never goes back.
_IGNORED = r"\x1b\[[\d;?]*[^m\d;?]|\x07"
_SEQUENCE = r"\x1b(c|\[[\d;?]*[a-zA-Z])"
# Erased text leaves its styles behind, from the last reset on.
_ONLY_STYLES = rf"erased => erased.replace(/^[^]*(\x1b\[0?m)|({_STYLE})|[^]/g, '$1$2')"

# A line in which the cursor goes back is typed again, a letter to a cell. With colours, the text
# is markup by now: each cell takes the latest tags, and those of other lines are only noted.
_RETYPED = r"""
$text.replace(/(?<![^\n])[^\n]*[\r\x08\x1b][^\n]*{tags}/g, line => (
  line_cells = [], cursor_column = 0,
  line.replace(/{sequences}[^]/gu, token => $obey),
  {cells}.join``{style}))"""
_TAGS = "<.+?<.+?>"
_RETURN = r"token == '\r' ? cursor_column = 0 : $otherwise"
_BACKSPACE = r"token == '\b' ? cursor_column && cursor_column-- : $otherwise"
_ERASE_REST = "token[1] == '[' ? line_cells.splice(cursor_column) : $otherwise"
_ERASE_START = """token[2] > 0 & token[1] == '['
  ? line_cells = token[2] > 1 ? [] : line_cells.fill(0, 0, cursor_column + 1) : $otherwise"""
_STYLED_CELL = """token[1] == '/' ? cell_style = token
  : line_cells[cursor_column++] = cell_style + token"""
_NO_STYLE = "</span><span>"

# Each code sets one member of `text_styles`. An emphasis is 1 to 4, and 20 more ends it.
_EMPHASIS = """
ansi_code < 5 ? text_styles[ansi_code] =
  ['font-weight:700', 'opacity:.6', 'font-style:italic', 'text-decoration:underline']
  [ansi_code - 1]
: ansi_code == 22 ? text_styles[1] = text_styles[2] = ''
: ansi_code == 23 | ansi_code == 24 ? text_styles[ansi_code - 20] = '' : $otherwise"""
_REVERSE = "ansi_code == 7 | ansi_code == 27 ? text_styles.r = ansi_code < 8 : $otherwise"
# 3x and 9x are for the text, and 4x and 10x for what is behind it.
_COLOUR = """
ansi_code > 29
  && (text_styles[ansi_code % 60 > 39 ? 'b' : 'c'] = ansi_code % 10 > 8 ? '' : $colour)"""
_OF_SIXTEEN = (
    "`rgb(${[1, 2, 4].map(bit => (ansi_code % 10 & bit ? 225 : 60) + (ansi_code > 89) * 50)})`"
)
# `38;2;r;g;b`, or `38;5;n`: 16 colours, a cube with 6 to a side, and 24 greys.
_OF_MILLIONS = """
ansi_code % 10 < 8 ? $usual : `rgb(${ansi_codes.shift() < 5 ? ansi_codes.splice(0, 3) : (
  ansi_code = +ansi_codes.shift(),
  [36, 6, 1].map((step, at) =>
    ansi_code < 16 ? (ansi_code >> at & 1 ? 225 : 60) + (ansi_code > 7) * 50
    : ansi_code > 231 ? ansi_code * 10 - 2312
    : (step = (ansi_code - 16) / step % 6 | 0) && step * 40 + 55))})`"""
_INKS = "`color:${text_styles.c};background:${text_styles.b}`"
_REVERSED_INKS = """
text_styles.r ? `color:${text_styles.b || '#000'};background:${text_styles.c || '#ccc'}` : $usual"""
_COLOURED = r"""
$text
  .replace(/[<&]/g, letter => `&#${letter.charCodeAt()};`)
  .replace(/\x1b\[([\d;]*)m/g, (sequence, codes) => {
    for (ansi_codes = codes.split`;`; ansi_codes.length;)
      (ansi_code = +ansi_codes.shift()) ? $obey : text_styles = [];
    return $opening
  })"""


class Controls:
    def __init__(self, game: TerminalGame, texts: Iterable[str], may_pause_inside: bool) -> None:
        """`texts` are the script's strings. One that pauses inside a line may split a sequence."""
        # The library's own strings have control characters too, which are never printed.
        unused = set("\a\b\r").difference(*map(_spelt_by, game.nodes()))
        self._all = "\n".join(texts).translate(dict.fromkeys(map(ord, unused)))
        self._is_computed = "\x1b" in re.sub(_SEQUENCE, "", self._all)
        """Whether play puts a sequence together, so that it may be any."""
        self._may_pause_inside = may_pause_inside
        self.has_colours = self._has(_STYLE)
        self.are_used = bool(re.search("[\x1b\a\b\r]", self._all))

    def drawing(self) -> Js:
        """Statements that show all that has been printed."""
        erased = _ONLY_STYLES if self.has_colours else "''"
        goes_back = re.search(r"[\r\b]|\x1b\[[12]K", self._all)
        ignored = f"(?!{_ERASE}){_IGNORED}" if goes_back and self._has(_ERASE) else _IGNORED
        tidied = "all_printed"
        if self._has(_CLEAR):
            tidied += f".replace(/^[^]*{_CLEAR}/, {erased})"
        if self._is_computed or re.search(ignored, re.sub(_CLEAR, "", self._all)):
            tidied += f".replace(/{ignored}/g, '')"
        text = PRINTED if tidied == "all_printed" else _js(f"all_printed = {tidied}")
        if self._may_pause_inside and "\x1b" in self._all:  # The rest is still to be printed.
            text = _js(r"$text.replace(/\x1b\[?[\d;?]*$/, '')", text=text)
        text = self._coloured(text) if self.has_colours else text
        text = self._retyped(text) if goes_back else text
        if not self.has_colours:
            return _js("the_transcript.textContent = $text", text=text)
        plain = _js(f"cell_style = '{_NO_STYLE}'") if goes_back else tree.EMPTY
        return tree.comma(
            plain, _js("text_styles = [], the_transcript.innerHTML = $text", text=text)
        )

    def _retyped(self, text: Js) -> Js:
        obey = _js(_STYLED_CELL if self.has_colours else "line_cells[cursor_column++] = token")
        leaves_gaps = self._has(r"\x1b\[[12]K")
        for is_used, code in [
            (self._has(_ERASE), _ERASE_REST),
            (leaves_gaps, _ERASE_START),
            ("\b" in self._all, _BACKSPACE),
            ("\r" in self._all, _RETURN),
        ]:
            obey = _js(code, otherwise=obey) if is_used else obey
        sequences = f"{_ERASE}|" if self._has(_ERASE) else ""
        tags = style = gap = ""
        if self.has_colours:
            sequences += f"{_TAGS}|&#..;|"
            tags, style, gap = f"|{_TAGS}", " + cell_style", _NO_STYLE
        cells = f"[...line_cells].map(cell => cell || '{gap} ')" if leaves_gaps else "line_cells"
        code = _RETYPED.format(tags=tags, sequences=sequences, cells=cells, style=style)
        return _js(code, text=text, obey=obey)

    def _coloured(self, text: Js) -> Js:
        colour, styles = _js(_OF_SIXTEEN), _js(_INKS)
        if self._has_code("[34]8"):
            colour = _js(_OF_MILLIONS, usual=colour)
        obey = _js(_COLOUR, colour=colour)
        if self._has_code("7"):
            obey, styles = _js(_REVERSE, otherwise=obey), _js(_REVERSED_INKS, usual=styles)
        if self._has_code("[1-4]"):
            obey = _js(_EMPHASIS, otherwise=obey)
            styles = _js("[...text_styles, $inks].join`;`", inks=styles)
        opening = summed([tree.string("</span><span style="), styles, tree.string(">")])
        return _js(_COLOURED, text=text, obey=obey, opening=opening)

    def _has(self, pattern: str) -> bool:
        return self._is_computed or bool(re.search(pattern, self._all))

    def _has_code(self, code: str) -> bool:
        return self._has(rf"\x1b\[([\d;]*;)?0*{code}(;[\d;]*)?m")


def _spelt_by(node: ast.AST) -> str:
    match node:
        case ast.Constant(str() as text):
            return text
        case ast.Call(ast.Name("chr"), [ast.Constant(int() as code)]) if 0 <= code < 32:
            return chr(code)
    return ""
