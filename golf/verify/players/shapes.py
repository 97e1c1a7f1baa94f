"""Reading markup quickly where it differs from earlier markup only in its words and queries.

A query page writes the same tags for thousands of states. They are laid out once, with a blank
for each word and query, and the blanks are filled in for each state.
"""

import re
from typing import NamedTuple

from golf.verify.layout import Layout, parse
from golf.verify.shown import Shown

# A word straight after a tag, or the query of a link. Neither can change how the rest is parsed.
_FILLING = re.compile(r"""((?<=>)[^\s<>&"'\0-\x1f]+|(?<=href=)\?[\w,.-]*|(?<=href=")\?[\w,.-]*)""")
_BLANK = re.compile("\ue000(\\d+)\ue001")
_MOST_SHAPES, _LONGEST_MARKUP = 4000, 20_000


class _Shape(NamedTuple):
    marked: str
    hrefs: list[str]
    """Both for `str.format`."""
    font_sizes: frozenset[str]


class Shapes:
    def __init__(self) -> None:
        self._known: dict[tuple[str, ...], _Shape | None] = {}

    def read(self, html: str) -> Shown | None:
        """For markup without style sheets. None where it has to be laid out in full."""
        if len(html) > _LONGEST_MARKUP or "\ue000" in html:
            return None
        pieces = _FILLING.split(html)
        tags, fillings = tuple(pieces[::2]), pieces[1::2]
        if tags not in self._known and len(self._known) < _MOST_SHAPES:
            self._known[tags] = _shape_of(tags)
        if not (shape := self._known.get(tags)):
            return None
        hrefs = tuple([href.format(*fillings) for href in shape.hrefs])
        return Shown(shape.marked.format(*fillings), hrefs, None, shape.font_sizes)


def _shape_of(tags: tuple[str, ...]) -> _Shape | None:
    """None unless every blank ends up in the text or in a link, and so decides nothing else."""
    html = "".join(f"{tag}\ue000{number}\ue001" for number, tag in enumerate(tags[:-1])) + tags[-1]
    shown = Shown.drawn(Layout(parse(html)), None, ())
    blanks = set(_BLANK.findall("".join([shown.marked, *shown.hrefs])))
    if shown.emphasis or len(blanks) != len(tags) - 1:
        return None
    return _Shape(_template(shown.marked), list(map(_template, shown.hrefs)), shown.font_sizes)


def _template(text: str) -> str:
    return _BLANK.sub(r"{\1}", text.replace("{", "{{").replace("}", "}}"))
