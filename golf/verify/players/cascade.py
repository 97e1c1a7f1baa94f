"""A style sheet with nested rules, variables and `::after`, applied by Lexbor's selectors."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.verify.players.styles import Specificity, declarations_in, matching, sheets_of
from golf.verify.shown import Fault

# For each property that decides what is shown and what can be chosen, whether it is inherited.
_READ = {"display": False, "content": False, "appearance": False}
_READ |= {"visibility": True, "pointer-events": True, "quotes": True}
_KEYWORDS = {
    "display": r"none|block|flex|grid|inline(-block|-flex|-grid)?",
    "visibility": "visible|hidden|collapse",
    "pointer-events": "auto|none",
}
# Each variable of a chain may use the next twice, which doubles the work.
_LONGEST_CHAIN = 12
_AFTER = re.compile(r"::?after$")
_BRACKETS = re.compile(r":(is|where)\(|:has\((?!\s*[+~>])")
# A value is its tokens, without white space. None is the initial one.
Value = Sequence[Any] | None
Style = Mapping[str, Value]


class _Declaration(NamedTuple):
    rank: tuple[bool, Specificity, int]
    name: str
    value: Sequence[Any]


class Cascade:
    """Rules under an @ are left out."""

    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        self._rules = defaultdict[tuple[str, bool], list[_Declaration]](list)
        for order, (selector, weight, entry) in enumerate(declarations_in(sheets_of(tree))):
            name = entry.name if entry.name.startswith("--") else entry.lower_name
            own = _AFTER.sub("", selector)
            where = own + "*" if own[-1:] in " +>~" else own, own != selector
            for each in _READ if name == "all" else [name]:
                if each in _READ or each.startswith("--"):
                    rank = entry.important, weight, order
                    self._rules[where].append(_Declaration(rank, each, _tokens(entry.value)))
        self._styles: dict[tuple[int, tuple[int, ...]], Style] = {}
        self._matched: dict[tuple[int, bool], list[_Declaration]] = {}

    def match(self) -> None:
        """Call it whenever other buttons have the attribute `checked`."""
        self._matched = defaultdict(list)
        for (selector, is_after), declarations in self._rules.items():
            for element in self._select(re.sub(r":is\(:checked\)|:checked", "[checked]", selector)):
                self._matched[element.mem_id, is_after] += declarations

    def style(self, element: LexborNode, parent: Style, is_after: bool = False) -> Style:
        declarations = self._matched.get((element.mem_id, is_after), [])
        key = id(parent), tuple(map(id, declarations))
        if key not in self._styles:
            self._styles[key] = _computed(declarations, parent)
        return self._styles[key]

    def _select(self, selector: str) -> list[LexborNode]:
        """Lexbor gives up too soon on a search that has such brackets, so it gets those first."""
        if not (found := _BRACKETS.search(selector)):
            return matching(self._tree, selector)
        inside, rest = _bracketed(selector[found.end() :])
        name, elements = f"data-golf-{len(selector)}", self._select(inside)
        if found[0] == ":has(":
            elements = [holder for element in elements for holder in _ancestors(element)]
        holders = {element.mem_id: element for element in elements}
        for holder in holders.values():
            holder.attrs[name] = ""
        matches = self._select(f"{selector[: found.start()]}[{name}]{rest}")
        for holder in holders.values():
            del holder.attrs[name]
        return matches


def keyword(style: Style, name: str) -> str | None:
    value = style.get(name)
    return value[0].lower_value if value and value[0].type == "ident" else None


def _ancestors(element: LexborNode) -> Iterator[LexborNode]:
    while (parent := element.parent) and parent.is_element_node:
        yield (element := parent)


def _bracketed(text: str) -> tuple[str, str]:
    """What comes before the bracket that closes an open one, and what comes after."""
    depths = accumulate((sign == "(") - (sign == ")") for sign in text + ")" * len(text))
    end = next(at for at, depth in enumerate(depths) if depth < 0)
    return text[:end], text[end + 1 :]


def _tokens(tokens: Sequence[Any]) -> list[Any]:
    return [token for token in tokens if token.type not in ("whitespace", "comment")]


def _computed(declarations: list[_Declaration], parent: Style) -> Style:
    winners = {each.name: each.value for each in sorted(declarations, key=lambda d: d.rank)}
    style = {name: value for name, value in parent.items() if _READ.get(name, True)}

    def resolved(name: str, within: tuple[str, ...] = ()) -> Value:
        if name not in winners:
            return style.get(name)
        value = None if name in within else substituted(winners[name], (*within, name))
        word = tinycss2.serialize(value or []).lower()
        is_valid = value is not None and re.fullmatch(_KEYWORDS.get(name, "(?s).*"), word)
        if word in ("initial", "inherit"):
            return parent.get(name) if word == "inherit" else None
        if word == "unset" or not is_valid:
            is_lost = name.startswith("--") and word != "unset"
            return None if is_lost else style.get(name)
        return value

    def substituted(tokens: Sequence[Any], within: tuple[str, ...]) -> Value:
        found: list[Any] = []
        for token in tokens:
            if token.type != "function" or token.lower_name != "var":
                found.append(token)
                continue
            name, *rest = _tokens(token.arguments) or [token]
            if name.type != "ident":
                return None
            if len(within) > _LONGEST_CHAIN:
                raise Fault(f"more than {_LONGEST_CHAIN} CSS variables are made of each other")
            value = resolved(name.value, within)
            if value is None and (not rest or (value := substituted(rest[1:], within)) is None):
                return None
            found += value
        return found

    return style | {name: resolved(name) for name in winners}


def generated(style: Style, depth: int) -> tuple[str, int]:
    """A pseudo-element's text, and the depth of quotation after it."""
    text, marks = "", [token.value for token in style.get("quotes") or () if token.type == "string"]
    for token in style.get("content") or ():
        word = token.lower_value if token.type == "ident" else token.type
        if word == "string":
            text += token.value
        elif word in ("open-quote", "no-open-quote"):
            depth += 1
            text += (marks[::2] or ["“"])[:depth][-1] if word == "open-quote" else ""
        elif word not in ("none", "normal"):
            raise Fault(f"the content {token.serialize()!r:.40} cannot be read")
    return text, depth
