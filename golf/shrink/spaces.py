"""Dropping the white space that a browser does not draw."""

import re
from collections import defaultdict
from enum import Enum, auto
from functools import lru_cache

import tinycss2

from golf.shrink.checks.dependencies import Dependencies, rules_of
from golf.shrink.tree import COMMENT, RAW, SPACE, Document, Element

_BLOCKS = {"address", "article", "aside", "blockquote", "body", "br", "caption", "center", "col"}
_BLOCKS |= {"colgroup", "dd", "details", "div", "dl", "dt", "fieldset", "figcaption", "figure"}
_BLOCKS |= {"footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "head", "header", "hgroup", "hr"}
_BLOCKS |= {"html", "legend", "li", "main", "menu", "nav", "ol", "optgroup", "option", "p", "pre"}
_BLOCKS |= {"section", "summary", "table", "tbody", "td", "tfoot", "th", "thead", "tr", "ul"}
_SHAPES = {"g", "defs", "path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "use"}
_SHAPES |= {"stop", "symbol", "linearGradient", "radialGradient", "clipPath", "mask"}
_PHRASES = {"a", "b", "code", "em", "font", "i", "label", "small", "span", "strong", "tt", "u"}
_BOXES = {"button", "select", "svg", "title"}
_UNSEEN = {"script", "style", "meta", "link", "base", "title", "template", COMMENT}
_PREFORMATTED = RAW | {"pre", "listing", "textarea", COMMENT}
_BLOCK_DISPLAY = re.compile(r"block|flex|grid|list-item|table|flow-root")
_DECLARATION = re.compile(r"([\w-]+)\s*:\s*([^;]*)")
_RUN = re.compile(f"[{SPACE}]+")
# Between two such characters, Firefox draws a line end as nothing, and a space as a space.
_FIRST_WIDE_CHARACTER = "\u2e80"


class _Trait(Enum):
    KEEPS_SPACES = auto()
    INLINE = auto()
    ABSENT = auto()
    """Hidden, floated or positioned: text may flow past as if it were not there."""
    DECORATED = auto()
    """::before or ::after may put text at its edges."""


def drop_spaces(document: Document, around: Dependencies, trim: bool) -> None:
    """Collapse each run of white space. With `trim`, also drop those at the edge of a block."""
    traits = _traits(document, around)
    selects_empty = ":empty" in around.css.lower()
    # The phrases that begin a line, and those that end one.
    at_edges: dict[bool, set[Element]] = {False: set(), True: set()}
    pending = [document.root]
    while pending:
        element = pending.pop()
        own = traits[element]
        if element.tag in _PREFORMATTED or _Trait.KEEPS_SPACES in own:
            continue
        is_box = element.tag in _BOXES or _is_block(element)
        has_edges = is_box and not own & {_Trait.INLINE, _Trait.DECORATED}
        children = element.children
        for index, child in enumerate(children):
            if isinstance(child, str):
                children[index] = _RUN.sub(_collapsed, child)
            else:
                pending.append(child)
        if trim and not (selects_empty and children == [" "]):
            for backwards, at_edge in at_edges.items():
                is_at_edge = has_edges or (element in at_edge and _Trait.DECORATED not in own)
                at_edge.update(_trim(children, is_at_edge, traits, backwards))
            element.children = [child for child in children if child != ""]


def _trim(
    children: list[Element | str],
    at_edge: bool,
    traits: dict[Element, set[_Trait]],
    backwards: bool,
) -> list[Element]:
    """Returns the phrases that stand at an edge, which are trimmed there in their turn."""
    phrases = []
    for index in range(len(children))[:: -1 if backwards else 1]:
        child = children[index]
        if at_edge and isinstance(child, Element) and child.tag in _PHRASES:
            phrases.append(child)
        if isinstance(child, str):
            if at_edge:
                child = children[index] = child.rstrip(SPACE) if backwards else child.lstrip(SPACE)
            at_edge &= not child
        elif _Trait.INLINE in traits[child]:
            at_edge = False
        elif _is_block(child):
            at_edge |= _Trait.ABSENT not in traits[child]
        else:
            at_edge &= child.tag in _UNSEEN
    return [phrase for phrase in phrases if not phrase.is_foreign]


def _collapsed(run: re.Match[str]) -> str:
    sides = run.string[max(run.start() - 1, 0) : run.start()], run.string[run.end() : run.end() + 1]
    return "\n" if "\n" in run[0] and min(sides) >= _FIRST_WIDE_CHARACTER else " "


def _is_block(element: Element) -> bool:
    return element.tag in (_SHAPES if element.is_foreign else _BLOCKS)


def _traits(document: Document, around: Dependencies) -> dict[Element, set[_Trait]]:
    traits: dict[Element, set[_Trait]] = defaultdict(set)
    ruled = _ruled(around.css, around.code.lower())
    scripts_inline = "inline" in around.code
    scripts_hide = bool(re.search(r"display|hidden|float|position|cssText", around.code))
    for element in document.root.walk():
        attributes = element.attributes
        own_style = _DECLARATION.findall(attributes.get("style", "").lower())
        found = {_trait(*pair) for pair in own_style}
        if ruled:
            marks = {element.tag.lower(), "#" + attributes.get("id", "").lower()}
            marks |= {"." + name for name in attributes.get("class", "").lower().split()}
            found |= {trait for subject, trait in ruled if subject <= marks}
        floats = element.tag == "table" and "align" in attributes
        if scripts_hide or floats or "hidden" in attributes or "popover" in attributes:
            found.add(_Trait.ABSENT)
        if attributes.get("xml:space") == "preserve" or "contenteditable" in attributes:
            found.add(_Trait.KEEPS_SPACES)
        if scripts_inline and element.tag not in {"html", "head", "body"} | _UNSEEN:
            found.add(_Trait.INLINE)
        if found:
            traits[element] = set(filter(None, found))
    return traits


@lru_cache(maxsize=16)  # The pages of a site share their sheets.
def _ruled(css: str, code: str) -> set[tuple[frozenset[str], _Trait]]:
    return {
        (subject, trait)
        for selector, entries in rules_of(css)
        for entry in entries
        if entry.type == "declaration"
        if (trait := _trait(entry.lower_name, tinycss2.serialize(entry.value).lower()))
        for subject in _subjects(tinycss2.serialize(selector), trait, code)
    }


def _trait(name: str, value: str) -> _Trait | None:
    value = value.partition("!")[0].strip()
    if name.startswith("white-space") and value not in ("normal", "nowrap"):
        return _Trait.KEEPS_SPACES
    if name in ("display", "all") and not _BLOCK_DISPLAY.fullmatch(value):
        return _Trait.ABSENT if value == "none" else _Trait.INLINE
    if name == "float" or (name == "position" and value not in ("static", "relative", "sticky")):
        return _Trait.ABSENT
    return _Trait.DECORATED if name == "content" else None


def _subjects(selector: str, trait: _Trait, code: str) -> list[frozenset[str]]:
    """For each selector in a list, the tag, id and classes that an element must have to match.

    Ancestors, states and attributes are ignored, and so are classes that a script could add.
    """
    if "\\" in selector or "|" in selector:
        return [frozenset()]
    bare, removed = selector.lower(), 1
    while removed:
        bare, removed = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", ":x", bare)
    subjects = []
    for one in bare.split(","):
        last = re.split(r"[\s>+~]+", one.strip())[-1]
        if re.search(":(before|after)", last) and trait is not _Trait.DECORATED:
            continue
        parts = re.findall(r"[.#]?[\w-]+", re.sub(r":+[\w-]+", "", last))
        subjects.append(frozenset(p for p in parts if p[0] not in ".#" or p[1:] not in code))
    return subjects
