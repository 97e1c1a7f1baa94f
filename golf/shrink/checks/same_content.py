"""Proving that two pages parse to the same content, significant white space included."""

import json
import re
from collections.abc import Hashable, Iterator
from itertools import zip_longest

from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.shrink.checks.dependencies import Dependencies, Setting, is_runnable
from golf.shrink.checks.scripts import script_meaning
from golf.shrink.checks.sheets import declaration_tokens, sheet_tokens
from golf.shrink.checks.spacing import Spacing
from golf.verify.layout import parse
from golf.verify.shown import Fault

_DOCTYPE = re.compile(r"(?:\s|<!--.*?-->|<\?[^>]*>)*+<!doctype([^>]*)>", re.IGNORECASE | re.DOTALL)
_SAID_BY_DEFAULT = {
    ("script", "type", "text/javascript"),
    ("style", "type", "text/css"),
    ("link", "type", "text/css"),
    ("form", "method", "get"),
    ("input", "type", "text"),
}
_ON_OR_OFF = re.compile(
    r"async|auto(focus|play)|checked|controls|defer|disabled|hidden|loop|multiple|muted|open"
    r"|readonly|required|selected"
)


class Content:
    """All that a browser could show or act on in a page, in a form that ignores its spelling."""

    def __init__(self, html: str, head_only: bool = False, setting: Setting | None = None) -> None:
        tree = parse(html)
        self._head_only = head_only
        self.dependencies = Dependencies(tree, setting)
        self._takes_additions = _takes_additions(html)
        self._items = list(self._flatten(html, tree))
        self._comments = _count_comments(html, tree)

    def check(self, shrunk: str) -> int:
        """Raise a `Fault` at the first difference. Returns how many comments were lost."""
        tree = parse(shrunk)
        for old, new in zip_longest(self._items, self._flatten(shrunk, tree)):
            if old != new:
                raise Fault(f"the original has {old!r:.200} where the shrunk page has {new!r:.200}")
        if self._takes_additions and not self._head_only and not _takes_additions(shrunk):
            raise Fault("an element that is left open would swallow what a host appends")
        return self._comments - _count_comments(shrunk, tree)

    def _flatten(self, html: str, tree: LexborHTMLParser) -> Iterator[Hashable]:
        """The original's sheets and scripts judge both pages, and are themselves compared."""
        yield "doctype", doctype_of(html)
        around = self.dependencies
        spacing = Spacing(tree, around)
        pending: list[tuple[LexborNode | str | None, bool]] = [(tree.root, around.keeps_spaces)]
        while pending:
            node, is_verbatim = pending.pop()
            if node is None or isinstance(node, str):
                yield node  # Text, or None for the end of an element.
            elif not node.is_element_node:
                yield "comment", node.html
            elif not (self._head_only and node.tag == "body"):
                yield node.tag, frozenset(self._attributes(node))
                is_verbatim |= spacing.is_verbatim(node)
                children = _children(node, with_comments=around.keeps_nodes)
                if node.tag in ("html", "head"):
                    children = [child for child in children if not isinstance(child, str)]
                if node.tag == "template":
                    yield (node.html or "").partition(">")[2]
                elif node.tag in ("script", "style") and not around.keeps_code:
                    yield _code(node)
                    children = [child for child in children if not isinstance(child, str)]
                elif not is_verbatim:
                    children = spacing.significant(node, children)
                pending += [(child, is_verbatim) for child in [None, *reversed(children)]]

    def _attributes(self, node: LexborNode) -> Iterator[tuple[str, Hashable]]:
        attributes = node.attributes
        for name, spelling in attributes.items():
            value = spelling or ""
            if (node.tag, attributes.get("name"), name) == ("meta", "viewport", "content"):
                yield name, tuple(part.strip(" ") for part in value.split(","))
            elif self.dependencies.could_notice(name):
                yield name, value
            elif name == "class":
                yield name, tuple(re.findall("[^ \t\n\r\f]+", value))
            elif name == "style":
                yield name, declaration_tokens(value)
            elif name.startswith("on") and "-" not in (node.tag or ""):
                yield name, script_meaning(value)
            elif _ON_OR_OFF.fullmatch(name) and value.lower() == name:
                yield name, ""
            elif (node.tag, name, value.lower()) not in _SAID_BY_DEFAULT:
                yield name, value


def doctype_of(html: str) -> str | None:
    """What decides between quirks and standards mode."""
    doctype = _DOCTYPE.match(html)
    return " ".join(doctype[1].lower().split()) if doctype else None


def _takes_additions(html: str) -> bool:
    """Whether a script after the end of the file would run. Some hosts append one."""
    added = parse(f"{html}<script data-added-by-a-host></script>")
    ways = ("script[data-added-by-a-host]", ":is(svg, math) [data-added-by-a-host]")
    return [bool(added.css_first(way)) for way in ways] == [True, False]


def _children(node: LexborNode, with_comments: bool) -> list[LexborNode | str]:
    """With neighbouring text joined. The declared encoding is proved apart, so it is left out."""
    children: list[LexborNode | str] = []
    child = node.first_child
    while child is not None:
        if child.is_text_node:
            before = children.pop() if children and isinstance(children[-1], str) else ""
            children.append(f"{before}{child.text_content}")
        elif not _names_encoding(child) if child.is_element_node else with_comments:
            children.append(child)
        child = child.next
    return children


def _names_encoding(node: LexborNode) -> bool:
    if node.tag != "meta":
        return False
    pragma = node.attributes.get("http-equiv") or ""
    return "charset" in node.attributes or pragma.lower() == "content-type"


def _code(node: LexborNode) -> Hashable:
    text, kind = node.text(), (node.attributes.get("type") or "").lower()
    if node.tag == "style":
        return sheet_tokens(text) if kind in ("", "text/css") else text
    if is_runnable(node):
        return script_meaning(text)
    try:
        return json.dumps(json.loads(text, parse_float=str)) if kind.endswith("json") else text
    except (ValueError, RecursionError):
        return text


def _count_comments(html: str, tree: LexborHTMLParser) -> int:
    document = tree.root.parent if tree.root and "<!--" in html else None
    return sum(node.is_comment_node for node in document.traverse(True)) if document else 0
