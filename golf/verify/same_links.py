"""Proving that a page with merged states and new ids still shows the same after every click.

A page is a list of nodes in order, each known by its own markup and that of its ancestors. A
screen begins at each target that is linked to. What lies outside all screens is the frame.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote, unquote

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from golf.verify.dependencies import Dependencies
from golf.verify.layout import parse
from golf.verify.shown import Fault

_FINDS_IDS_UNSEEN = re.compile(
    r"location|\bhash\b|href|URL\b|\.(id|name|children)\b|eval|(window|self|this|top)\s*\["
    r"|getAttribute|querySelectorAll|getElementsBy|document\.(links|anchors|all)"
    r"""|(getElementById|querySelector)(?!\s*\(\s*(["'])[^"'\\]*\5\s*\))"""
)
# A selector that looks at neighbours or at a value may match otherwise after a change.
_LOOKS_AROUND = re.compile(r"[+~\[]|:(nth|first|last|only|has|empty)")
_STATE = re.compile(r"::?(target|hover|active|focus[\w-]*|visited|checked|before|after|marker)\b")
_HAS_OWN_STATE = {"audio", "canvas", "details", "dialog", "embed", "iframe", "input", "object"}
_HAS_OWN_STATE |= {"script", "select", "style", "textarea", "video"}
_NAMES_NO_ID = {"id", "class", "alt", "title", "lang", "dir", "role", "type", "rel"}
_SPACES = " \t\n\r\f"


@dataclass(eq=False)
class _Screen:
    name: str
    nodes: list[tuple[int, Hashable]] = field(default_factory=list)
    """For each node, its kind, and its text or None."""
    links: list[int] = field(default_factory=list)


def check_same_links(original: str, shrunk: str) -> str:
    """Raise a `Fault` unless the pages play alike and no content is lost. Says what was played."""
    trees = parse(original), parse(shrunk)
    reading = _Reading(trees[0])
    (old_frame, old), (new_frame, new) = map(reading.screens, trees)
    if len(old_frame) != len(new_frame) or bool(old) != bool(new):
        raise Fault("content outside the screens was lost or added")
    seen: set[tuple[_Screen, _Screen]] = set()
    old_left, new_left = dict.fromkeys(old.values()), dict.fromkeys(new.values())
    pending = list(zip(old_frame, new_frame, strict=True))
    while pending or (old_left and new_left):
        # Screens that no link leads to are reached by scrolling, so they pair up in order.
        before, after = pair = (
            pending.pop() if pending else (next(iter(old_left)), next(iter(new_left)))
        )
        if pair in seen:
            continue
        seen.add(pair)
        old_left.pop(before, None)
        new_left.pop(after, None)
        if before.nodes != after.nodes:
            raise Fault(
                f"{before.name} of the original differs from {after.name} of the shrunk page"
            )
        pending += [(old[a], new[b]) for a, b in zip(before.links, after.links, strict=True)]
    if old_left or new_left:
        raise Fault(f"{next(iter(old_left or new_left)).name} is in only one of the pages")
    links = sum(len(screen.links) for screen in (*old_frame, *old.values()))
    return f"all {len(old) + 1:,} screens and {links:,} links play as in the original"


class _Reading:
    """Reads both pages with one numbering of kinds, and by the original's sheets and scripts."""

    def __init__(self, original: LexborHTMLParser) -> None:
        self._around = around = Dependencies(original)
        self._kinds: dict[Hashable, int] = {}
        self._mentions = "\n".join([around.code, *_other_attributes(original)])
        self._words = {
            *re.findall(r"[\w$]+", self._mentions),
            *re.findall(r"[\w-]+", self._mentions),
        }
        self._words |= {
            name.lower() for name in _hashes(tinycss2.parse_component_value_list(around.css))
        }
        self._all_ids_matter = bool(
            around.has_outside_files
            or around.reads_markup
            or _FINDS_IDS_UNSEEN.search(around.code)
            or re.search(r"attr\(\s*(id|name|href)", around.css)
            or original.css_first("base")
        )
        self._order_matters = bool(re.search(r"counter|:target[^,{]*\+", around.css))

    def screens(self, tree: LexborHTMLParser) -> tuple[list[_Screen], dict[int, _Screen]]:
        """The pieces of the frame, and the screen that begins at each target."""
        target_of = _targets(tree)
        targets = set(target_of.values())
        holding = Counter(
            id_
            for node in tree.css("[id], a[name]")
            if node.mem_id in targets
            for id_ in _lineage(node)
        )
        matches = self._matches(tree)
        frame, screens = [_Screen("the start")], dict[int, _Screen]()
        current, floor, serial = frame[0], -1, Counter[Hashable]()
        # Each entry: a node, its parent's kind, its depth, and the depth of its screen's container.
        pending = [(tree.root, -1, 0, 0)] if tree.root else []
        while pending:
            node, parent, depth, container = pending.pop()
            is_footer = node.tag in ("footer", "script") and len(screens) == len(targets)
            if depth <= floor or (is_footer and floor >= 0 and depth == floor + 1):
                current, floor = _Screen("the text after " + current.name), -1
                frame.append(current)
            if node.is_text_node:
                current.nodes.append((parent, node.text_content))
            if not node.is_element_node:
                continue
            identity, tag = node.mem_id, node.tag or ""
            own = [tag, *self._attributes(node, identity in target_of), *matches[identity]]
            if tag == "li" and node.parent and node.parent.tag == "ol":
                serial[node.parent.mem_id] += 1
                own.append(serial[node.parent.mem_id])
            if tag in _HAS_OWN_STATE or (self._order_matters and identity in targets):
                serial[tag] += 1
                own.append(serial[tag])
            kind = self._kinds.setdefault((parent, *own), len(self._kinds))
            if identity in targets:
                name = node.id or node.attributes.get("name")
                current, floor = screens.setdefault(identity, _Screen(f"#{name}")), container
            # A target's ancestors are part of its kind, so they need no place of their own.
            if identity in targets or not holding[identity]:
                is_separator = own in (["hr"], ["br"]) and identity not in targets
                current.nodes.append((kind, "\n" if is_separator else None))
            if identity in target_of:
                current.links.append(target_of[identity])
            inner = depth if holding[identity] > 1 or tag == "body" else container
            pending += [(child, kind, depth + 1, inner) for child in node.iter(True)][::-1]
        for screen in (*frame, *screens.values()):
            screen.nodes = _without_separators(screen.nodes)
        return [frame[0], *(piece for piece in frame[1:] if piece.nodes)], screens

    def _attributes(self, node: LexborNode, is_link: bool) -> Iterator[Hashable]:
        for name, value in sorted(node.attributes.items()):
            if name == "href" and is_link and not self._all_ids_matter:
                yield name
            elif not (name == "id" or (name, node.tag) == ("name", "a")) or self._matters(
                value or ""
            ):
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


def _targets(tree: LexborHTMLParser) -> dict[int, int]:
    """For each link to a fragment that the page has, the element that it finds."""
    tables = [
        {node.attributes[key]: node.mem_id for node in reversed(tree.css(selector))}
        for key, selector in (("id", "[id]"), ("name", "a[name]"))
    ]
    found: dict[int, int] = {}
    for link in tree.css("a[href], area[href]"):
        url = (link.attributes.get("href") or "").strip(_SPACES).translate(dict.fromkeys(b"\t\n\r"))
        if url.startswith("#") and url != "#" and ":~:" not in url:
            fragment = re.sub(r'[^!-~]|["<>`]', lambda unsafe: quote(unsafe[0]), url[1:])
            hits = [
                table[key]
                for key in (fragment, unquote(fragment))
                for table in tables
                if key in table
            ]
            found |= {link.mem_id: hits[0]} if hits else {}
    return found


def _lineage(node: LexborNode | None) -> Iterator[int]:
    while node is not None:
        yield node.mem_id
        node = node.parent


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


def _without_separators(nodes: list[tuple[int, Hashable]]) -> list[tuple[int, Hashable]]:
    """Rules, line breaks and white space at the end of a screen only set it apart."""
    while nodes and isinstance(text := nodes[-1][1], str):
        kind = nodes.pop()[0]
        if text.rstrip(_SPACES):
            return [*nodes, (kind, text.rstrip(_SPACES))]
    return nodes
