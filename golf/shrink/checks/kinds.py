"""Telling elements apart by all that could make them look or act differently, except link ids."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from golf.shrink.checks.dependencies import Dependencies
from golf.shrink.checks.scripts import spells_out_every_id
from golf.verify.shown import Fault

# A selector that looks at neighbours or at a value may match otherwise after a change.
_LOOKS_AROUND = re.compile(r"[+~\[]|:(nth|first|last|only|has|empty)")
_STATE = re.compile(r"::?(target|hover|active|focus[\w-]*|visited|checked|before|after|marker)\b")
_HAS_OWN_STATE = {"audio", "canvas", "details", "dialog", "embed", "iframe", "input", "object"}
_HAS_OWN_STATE |= {"script", "select", "style", "textarea", "video"}
_NAMES_NO_ID = {"id", "class", "alt", "title", "lang", "dir", "role", "type", "rel"}


class Kinds:
    """Two pages are read with one numbering, and both by the original's sheets and scripts."""

    def __init__(self, original: LexborHTMLParser) -> None:
        self._around = around = Dependencies(original)
        self._numbers: dict[Hashable, int] = {}
        self._mentions = text = "\n".join([around.code, *_other_attributes(original)])
        self._words = {*re.findall(r"[\w$]+", text), *re.findall(r"[\w-]+", text)}
        self._words |= set(map(str.lower, _hashes(tinycss2.parse_component_value_list(around.css))))
        self._all_ids_matter = bool(
            around.has_outside_files
            or around.unread
            or around.reads_markup
            or not spells_out_every_id(around.scripts, {node.id for node in original.css("[id]")})
            or re.search(r"attr\(\s*(id|name|href)", around.css)
            or original.css_first("base")
        )
        self._order_matters = bool(re.search(r"counter|:target[^,{]*\+", around.css))

    def of(self, tree: LexborHTMLParser, target_of: dict[int, int]) -> dict[int, int]:
        """A number for each element, equal where the element and all its ancestors are alike."""
        matches, targets = self._matches(tree), set(target_of.values())
        kinds: dict[int, int] = {}
        serial: Counter[Hashable] = Counter()
        for node in tree.css("*"):
            identity, parent = node.mem_id, node.parent or node
            series: Hashable = None
            if (parent.tag, node.tag) == ("ol", "li"):
                series = parent.mem_id
            elif node.tag in _HAS_OWN_STATE or (self._order_matters and identity in targets):
                series = node.tag
            serial[series] += series is not None
            attributes = tuple(self._attributes(node, is_link=identity in target_of))
            own = node.tag, attributes, serial[series], *matches[identity]
            kind = kinds.get(parent.mem_id), own
            kinds[identity] = self._numbers.setdefault(kind, len(self._numbers))
        return kinds

    def _attributes(self, node: LexborNode, is_link: bool) -> Iterator[Hashable]:
        for name, value in sorted(node.attributes.items()):
            names_element = name == "id" or (name, node.tag) == ("name", "a")
            if name == "href" and is_link and not self._all_ids_matter:
                yield name
            elif not names_element or self._matters(value or ""):
                yield name, value or ""
        if node.tag == "template":
            yield (node.html or "").partition(">")[2]

    def _matters(self, name: str) -> bool:
        if self._all_ids_matter or name in self._words or name.lower() in self._words:
            return True
        return not re.fullmatch(r"[\w-]+", name) and name in self._mentions

    def _matches(self, tree: LexborHTMLParser) -> dict[int, list[str]]:
        """For each element, the selectors that look around it and match it in some state."""
        found = defaultdict(list)
        for prelude, _ in self._around.rules:
            selector = tinycss2.serialize(prelude)
            if _LOOKS_AROUND.search(selector):
                try:
                    for node in tree.css(_STATE.sub(":is(*)", selector)):
                        found[node.mem_id].append(selector)
                except SelectolaxError:
                    raise Fault(f"the selector {selector} cannot be checked") from None
        return found


def _other_attributes(tree: LexborHTMLParser) -> Iterator[str]:
    """The places, besides sheets, scripts and plain links, where an id can be named."""
    yield from (node.html or "" for node in tree.css("template, noscript"))
    for node in tree.css("*"):
        for name, value in node.attributes.items():
            if name == "href" and node.tag in ("a", "area"):
                before, _, fragment = (value or "").strip().partition("#")
                yield fragment if before or ":~:" in fragment else ""
            elif name not in _NAMES_NO_ID and (name, node.tag) != ("name", "a"):
                yield value or ""


def _hashes(tokens: list[Any]) -> Iterator[str]:
    for token in tokens:
        if token.type == "hash" or (token.type == "url" and token.value.startswith("#")):
            yield token.value.removeprefix("#")
        tokens += getattr(token, "content", None) or getattr(token, "arguments", [])
