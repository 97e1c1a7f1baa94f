"""Which ids something other than a link refers to, so that they must stay as they are."""

import re

from golf.shrink.checks.dependencies import Dependencies
from golf.shrink.tree import Element

# With these, a script can reach an id, or count screens, without spelling the id out.
_COMPUTES_IDS = re.compile(
    r"location|\bhash\b|href|URL\b|\.(id|name|children)\b|eval|(window|self|this|top)\s*\["
    r"|getAttribute|querySelectorAll|getElementsBy|document\.(links|anchors|all)"
    r"""|(getElementById|querySelector)(?!\s*\(\s*("[^"\\]*"|'[^'\\]*')\s*\))"""
)
# `a[href]` and `a[href^=http]` cannot tell one fragment from another.
_SELECTS_BY_VALUE = re.compile(
    r"""\[\s*(id|name)\b|attr\(\s*(id|name|href)|\[\s*href\s*(?!\s|\]|\^=\s*["']?(\w|#["']))""",
    re.IGNORECASE,
)
_CSS_ID = re.compile(r"#((?:[\w-]|[^\0-\x7f])+)")
_PROSE = {"id", "class", "alt", "title", "lang", "dir", "role", "type", "rel"}


class References:
    def __init__(self, elements: list[Element], around: Dependencies) -> None:
        values = [value for element in elements for value in _referring_values(element)]
        self._text = "\n".join([around.code, *values])
        self._words = {*re.findall(r"[\w-]+", self._text), *re.findall(r"[\w$]+", self._text)}
        self._words |= set(_CSS_ID.findall(around.css))
        self._words = {word.lower() for word in self._words}
        self.unknown = bool(
            around.has_outside_files
            or around.unread
            or around.reads_markup
            or _COMPUTES_IDS.search(around.code)
            or _SELECTS_BY_VALUE.search(around.css + around.code)
            or re.search(r"#[\w-]*\\", around.css)
        )
        """Whether any id at all might be referred to."""

    def __contains__(self, name: str) -> bool:
        is_word = re.fullmatch(r"[\w-]+", name)
        return name.lower() in self._words or (not is_word and name in self._text)


def _referring_values(element: Element) -> list[str]:
    """Labels, ARIA, SVG, data attributes and links that name the file can all hold an id."""
    values = [element.text] if element.tag in ("template", "noscript", "script") else []
    for name, value in element.attributes.items():
        is_link = element.tag in ("a", "area") and name == "href"
        if is_link:
            is_ordinary = value.lstrip().startswith("#") and ":~:" not in value
            values.append("" if is_ordinary else value.partition("#")[2])
        elif name not in _PROSE and (element.tag, name) != ("a", "name"):
            values.append(value)
    return values
