"""What style sheets and the browser's own rules hide, switch off and resize."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from golf.verify.layout import Look, look_of

UNCHECKED = "where its style sheets put things, and in what colours (`golf verify --browser` looks)"

_BROWSER_SHEET = """
button { display: inline-block }
[hidden], dialog:not([open]), [popover], details:not([open]) > :not(summary:first-of-type),
:is(audio, canvas, iframe, video) *, datalist { display: none }
[inert], button[disabled], fieldset[disabled] button, a[download] {
  pointer-events: none !important
}
"""
_SIGNS = ["<style", "<details", "<dialog", "<audio", "<canvas", "<iframe", "<video", "<datalist"]
_SIGNS += ["popover", "inert", "disabled", "download", "visibility", "opacity", "pointer-events"]
_SIGNS += ["white-space", "size:0", "size: 0", "font:0", "font: 0", "scale"]
_HIDING = {"display": "none", "visibility": "hidden|collapse", "content-visibility": "hidden"}
_HIDING |= {"opacity": r"0*\.?0+%?", "scale": "0", "transform": r"scale[xy]?\(0\)"}
_READ = {*_HIDING, "pointer-events", "white-space", "font", "font-size", "font-weight"}
_WIDTHS, _GRIDS = {"width", "min-width"}, ("grid-template-columns", "grid-template", "grid")
_READ |= {"font-style", "float", *_WIDTHS, *_GRIDS}
_VARIABLE = re.compile(r"var\((--[\w-]+)\)")
_TRACK = re.compile(r"repeat\( ?(\d+) ?,((?:[^()]|\([^()]*\))*)\)|(?:[^\s()]|\([^()]*\))+")
_TARGET = "data-golf-target"
_BROWSER, _SHEET, _INLINE = range(3)
Specificity = tuple[int, int, int]
# For each element and property, the rank and the value of the declaration that wins.
_Winners = dict[int, dict[str, tuple[tuple[int, ...], str]]]


class _Rule(NamedTuple):
    rank: tuple[int, ...]
    selector: str
    name: str
    value: str


def is_plain(html: str, other_signs: Sequence[str] = ()) -> bool:
    """Whether its `style` attributes say all that matters, which spares the slow cascade."""
    return not any(map(html.lower().__contains__, [*_SIGNS, *other_signs]))


def sheets_of(tree: LexborHTMLParser) -> str:
    sheets = tree.css("style:not([media]), style[media=all], style[media=screen]")
    return "\n".join(filter(None, (style.text().strip() for style in sheets)))


def looks_in(
    tree: LexborHTMLParser, sheets: str, target: LexborNode | None = None
) -> dict[int, Look]:
    """The cascade, by `mem_id`, with `target` as the :target. Rules under @media are left out."""
    if target:
        target.attrs[_TARGET] = ""
    winners: _Winners = defaultdict(dict)
    matches = [(rule, matching(tree, rule.selector)) for rule in _rules(sheets)]
    for node in tree.css("[style]"):
        matches += [(rule, [node]) for rule in _inline(node.attributes["style"] or "")]
    for (rank, _, name, value), nodes in matches:
        for node in nodes:
            declared = winners[node.mem_id]
            if name not in declared or rank >= declared[name][0]:
                declared[name] = rank, value
    if target:
        del target.attrs[_TARGET]
    looks = {
        element: _look(tuple([(name, value) for name, (_, value) in declared.items()]))
        for element, declared in winners.items()
    }
    grids = (nodes for rule, nodes in matches if rule.name in _GRIDS)
    for grid in {node.mem_id: node for nodes in grids for node in nodes}.values():
        if columns := _columns(grid, winners):
            cells = (each.mem_id for each in grid.iter() if each.is_element_node)
            shown = [cell for cell in cells if not looks.get(cell, Look()).hidden]
            for number, cell in enumerate(shown, 1):
                look = looks.get(cell, Look())
                looks[cell] = look._replace(is_box=True, ends_a_row=not number % columns)
    root, body = tree.root, tree.body
    if root and body and (outer := looks.get(root.mem_id)):  # Layout starts at the body.
        inner = looks.get(body.mem_id, Look())
        looks[body.mem_id] = Look._make(
            own or other for own, other in zip(inner, outer, strict=True)
        )
    return looks


def _columns(grid: LexborNode, winners: _Winners) -> int:
    """How many a CSS grid has, where it counts or lists them. Otherwise 0."""

    def inherited(variable: re.Match[str]) -> str:
        node: LexborNode | None = grid
        while node and variable[1] not in winners.get(node.mem_id, ()):
            node = node.parent
        return winners[node.mem_id][variable[1]][1] if node else ""

    def count(tracks: str) -> int:
        return sum(int(n) * count(inner) if n else 1 for n, inner in _TRACK.findall(tracks))

    declared = winners[grid.mem_id]
    if "display" not in declared or not declared["display"][1].endswith("grid"):
        return 0
    _, value, name = max((*declared[name], name) for name in _GRIDS if name in declared)
    tracks = value if name.endswith("columns") else value.partition("/")[2]
    return 0 if "auto-f" in tracks else count(_VARIABLE.sub(inherited, tracks))


@lru_cache(1024)
def _look(declarations: tuple[tuple[str, str], ...]) -> Look:
    values = dict(declarations)
    font = look_of(";".join(f"{name}:{value}" for name, value in declarations if "font" in name))
    hidden = any(re.fullmatch(hides, values.get(name, "")) for name, hides in _HIDING.items())
    is_in_line = values.get("display", "").startswith("inline-") or values.get("float") == "left"
    return font._replace(
        hidden=hidden or bool(re.fullmatch(r"0+[a-z%]*", font.font_size)),
        dead=values.get("pointer-events") == "none",
        preformatted=values.get("white-space") in ("pre", "pre-wrap", "break-spaces"),
        is_box=is_in_line and not _WIDTHS.isdisjoint(values),
    )


def matching(tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
    try:
        return tree.css(selector)
    except SelectolaxError:
        return []  # Browsers drop a rule whose selector they cannot parse.


@lru_cache(16)
def _rules(sheets: str) -> list[_Rule]:
    return [
        _rule(entry, selector.replace(":target", f"[{_TARGET}]"), origin, *weight)
        for origin, sheet in ((_BROWSER, _BROWSER_SHEET), (_SHEET, sheets))
        for selector, weight, entry in declarations_in(sheet)
        if _is_read(entry) and "::" not in selector
    ]


@lru_cache(1024)
def _inline(style: str) -> list[_Rule]:
    entries = tinycss2.parse_blocks_contents(style)
    return [_rule(entry, "", _INLINE) for entry in entries if _is_read(entry)]


def _is_read(entry: Any) -> bool:
    return entry.type == "declaration" and (entry.lower_name in _READ or entry.name[:2] == "--")


def _rule(entry: Any, selector: str, *rank: int) -> _Rule:
    value = tinycss2.serialize(entry.value).strip().lower()
    return _Rule((entry.important, *rank), selector, entry.lower_name, value)


def declarations_in(sheet: str) -> Iterator[tuple[str, Specificity, Any]]:
    """Each declaration with each of its selectors, in order. Nested rules are spelt out."""

    def read(entries: list[Any], selectors: list[str]) -> Iterator[tuple[str, Specificity, Any]]:
        weights = [_weight(tinycss2.parse_component_value_list(each)) for each in selectors]
        for entry in entries:
            if entry.type == "qualified-rule":
                own = [_nested(part, selectors) for part in _split(entry.prelude)]
                yield from read(tinycss2.parse_blocks_contents(entry.content), own)
            elif entry.type == "declaration":
                yield from zip(selectors, weights, repeat(entry))

    return read(tinycss2.parse_stylesheet(sheet), [])


def _split(tokens: Sequence[Any]) -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for token in tokens:
        if token == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _nested(tokens: Sequence[Any], parents: list[str]) -> str:
    selector: str = tinycss2.serialize(tokens).replace("/**/", "").strip()
    if not parents:
        return selector
    outer = f":is({','.join(parents)})"
    return selector.replace("&", outer) if "&" in selector else f"{outer} {selector}"


def _weight(tokens: Sequence[Any]) -> Specificity:
    weights = [(0, 0, 0)]
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "function":
            words = [getattr(each, "lower_value", "") for each in token.arguments]
            is_nth = token.lower_name.startswith("nth-")
            inner = token.arguments[words.index("of") + 1 :] if "of" in words else []
            inner = [] if token.lower_name == "where" else inner if is_nth else token.arguments
            weights += [(0, int(is_nth), 0), max(map(_weight, _split(inner)))]
        elif token.type in ("hash", "[] block"):
            weights.append((1, 0, 0) if token.type == "hash" else (0, 1, 0))
        elif token.type == "ident":
            is_class = before in (".", ":") and token.lower_value != "after"
            weights.append((0, 1, 0) if is_class else (0, 0, 1))
    ids, classes, tags = map(sum, zip(*weights, strict=True))
    return ids, classes, tags
