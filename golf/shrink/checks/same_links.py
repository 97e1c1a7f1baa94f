"""Proving that a page with merged states and new ids still shows the same after every click.

A page is a list of nodes in order, each known by its kind or its text. A
screen begins at each target that is linked to. What lies outside all screens is the frame.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.shrink.checks.kinds import Kinds
from golf.shrink.checks.same_content import doctype_of
from golf.verify.layout import parse
from golf.verify.shown import Fault

_SPACES = " \t\n\r\f"


@dataclass(eq=False)
class _Screen:
    name: str
    nodes: list[tuple[int, str | None]] = field(default_factory=list)
    """For an element, its kind. For text, its parent's kind and the text."""
    links: list[int] = field(default_factory=list)


def check_same_links(original: str, shrunk: str) -> str:
    """Raise a `Fault` unless the pages play alike and no content is lost. Says what was played."""
    trees = parse(original), parse(shrunk)
    kinds = Kinds(trees[0])
    (old_frame, old), (new_frame, new) = (_read(tree, kinds) for tree in trees)
    if doctype_of(original) != doctype_of(shrunk):
        raise Fault("the doctype differs")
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
            raise Fault(f"{before.name} of the original differs from {after.name}")
        pending += [(old[a], new[b]) for a, b in zip(before.links, after.links, strict=True)]
    if old_left or new_left:
        raise Fault(f"{next(iter(old_left or new_left)).name} is in only one of the pages")
    links = sum(len(screen.links) for screen in (*old_frame, *old.values()))
    count = len(old) + bool(old_frame[0].links)
    return f"all {count:,} screens and {links:,} links play as in the original"


def _read(tree: LexborHTMLParser, kinds: Kinds) -> tuple[list[_Screen], dict[int, _Screen]]:
    """The pieces of the frame, and the screen that begins at each target."""
    target_of = _targets(tree)
    targets, kind_of = set(target_of.values()), kinds.of(tree, target_of)
    holding: Counter[int] = Counter()
    for named in tree.css("[id], a[name]"):
        holding.update(_lineage(named) if named.mem_id in targets else ())
    frame, screens = [_Screen("the start")], dict[int, _Screen]()
    # A screen ends where the page leaves its container, which lies at the depth `floor`.
    current, floor = frame[0], -1
    # Each entry: a node, its parent's kind, its depth, and the depth of its container.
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
        identity = node.mem_id
        if identity in targets:
            screens[identity] = _Screen(f"#{node.id or node.attributes.get('name')}")
            current, floor = screens[identity], container
        # A target's ancestors are part of its kind, so they need no place of their own.
        if identity in targets or not holding[identity]:
            is_separator = node.tag in ("hr", "br") and not node.attributes
            current.nodes.append((kind_of[identity], "\n" if is_separator else None))
        if identity in target_of:
            current.links.append(target_of[identity])
        inner = depth if holding[identity] > 1 or node.tag == "body" else container
        pending += [(child, kind_of[identity], depth + 1, inner) for child in node.iter(True)][::-1]
    for screen in (*frame, *screens.values()):
        screen.nodes = _without_separators(screen.nodes)
    return [frame[0], *(piece for piece in frame[1:] if piece.nodes)], screens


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


def _without_separators(nodes: list[tuple[int, str | None]]) -> list[tuple[int, str | None]]:
    """Rules, line breaks and white space at the end of a screen only set it apart."""
    while nodes and isinstance(text := nodes[-1][1], str):
        kind = nodes.pop()[0]
        if text.rstrip(_SPACES):
            return [*nodes, (kind, text.rstrip(_SPACES))]
    return nodes
