"""Reading markup quickly where it differs from earlier markup only in its words and queries.

A query page writes the same tags for thousands of states. They are laid out once, with a blank
for each word and query, and the blanks are filled in for each state.
"""

import re
from collections.abc import Callable

from golf.verify.layout import Layout, parse
from golf.verify.shown import Shown

# A word straight after a tag, or the query of a link. Neither can change how the rest is parsed.
_FILLING = re.compile(r"""((?<=>)[^\s<>&"'\0-\x1f]+|(?<=href=)\?[\w,.-]*|(?<=href=")\?[\w,.-]*)""")
# On a polished page, only a word that is alone in an element which is no heading or title.
_TILE_FILLING = re.compile(
    r"""((?<=>)[^\s<>&"'\0-\x1f]+(?=</(?:x|button)>)|(?<=href=)\?[\w,.?-]*|(?<=href=")\?[\w,.?-]*)"""
)
_BLANK = re.compile("\ue000(\\d+)\ue001")
_MOST_SHAPES, _LONGEST_MARKUP = 4000, 20_000


class Shapes:
    def __init__(self, lay_out_tiles: Callable[[str], Shown] | None = None) -> None:
        """Without `lay_out_tiles`, it is for markup without style sheets."""
        self._lay_out = lay_out_tiles or _plain
        self._filling = _TILE_FILLING if lay_out_tiles else _FILLING
        self._known: dict[tuple[str, ...], Shown | None] = {}
        """With their text and links as templates for `str.format`."""

    def read(self, html: str) -> Shown | None:
        """None where it has to be laid out in full."""
        if len(html) > _LONGEST_MARKUP or "\ue000" in html:
            return None
        pieces = self._filling.split(html)
        tags, fillings = tuple(pieces[::2]), pieces[1::2]
        if tags not in self._known and len(self._known) < _MOST_SHAPES:
            self._known[tags] = self._shape_of(tags)
        if not (shape := self._known.get(tags)):
            return None
        hrefs = tuple([href.format(*fillings) for href in shape.hrefs])
        return Shown(shape.marked.format(*fillings), hrefs, *shape[2:])

    def _shape_of(self, tags: tuple[str, ...]) -> Shown | None:
        """None unless every blank ends up in the text or in a link, and so decides nothing else."""
        html = "".join(f"{tag}\ue000{n}\ue001" for n, tag in enumerate(tags[:-1])) + tags[-1]
        shown = self._lay_out(html)
        blanks = set(_BLANK.findall("".join([shown.marked, *shown.hrefs])))
        if any("\ue000" in word for word, _ in shown.emphasis) or len(blanks) != len(tags) - 1:
            return None
        return shown._replace(
            marked=_template(shown.marked), hrefs=tuple(map(_template, shown.hrefs))
        )


def _plain(html: str) -> Shown:
    return Shown.drawn(Layout(parse(html)), None, ())


def _template(text: str) -> str:
    return _BLANK.sub(r"{\1}", text.replace("{", "{{").replace("}", "}}"))
