"""The tree that a browser builds for a page, in a form that is easy to change."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.shrink.checks.licences import is_licence

MAX_DEPTH = 512
SPACE = " \t\n\r\f"
COMMENT = "-comment"
VOID = frozenset(
    {"area", "base", "basefont", "bgsound", "br", "col", "embed", "frame", "hr", "img", "input"}
    | {"keygen", "link", "meta", "param", "source", "track", "wbr"}
)
# Elements whose text is not markup. A template's content is carried the same way, untouched.
RAW = frozenset(
    {"script", "style", "xmp", "iframe", "noembed", "noframes", "noscript", "plaintext", "template"}
)
# Inside these, SVG and MathML go back to HTML.
_HOLDS_HTML = {"foreignObject", "desc", "title", "mi", "mo", "mn", "ms", "mtext"}
_DOCTYPE = re.compile(r"(?:\s|<!--.*?-->|<\?[^>]*>)*+(<!doctype[^>]*>)", re.IGNORECASE | re.DOTALL)
_SCRIPT_TYPES = re.compile(r"|module|(text|application)/(java|ecma)script")


class TooDeep(Exception):
    """Elements nest past `MAX_DEPTH`."""


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)
    is_foreign: bool = False
    """Whether it is SVG or MathML."""

    @property
    def text(self) -> str:
        return "".join(child for child in self.children if isinstance(child, str))

    @property
    def type(self) -> str:
        return self.attributes.get("type", "").strip().lower()

    @property
    def is_script(self) -> bool:
        return self.tag == "script" and bool(_SCRIPT_TYPES.fullmatch(self.type))

    def has_handler(self, attribute: str) -> bool:
        """A custom element may mean anything by an attribute such as `online`."""
        return attribute.startswith("on") and "-" not in self.tag

    def walk(self) -> Iterator["Element"]:
        """This element and all inside it, in the page's order."""
        pending = [self]
        while pending:
            element = pending.pop()
            yield element
            pending += [child for child in reversed(element.children) if isinstance(child, Element)]

    def copy(self) -> "Element":
        twin = Element(self.tag, dict(self.attributes), [], self.is_foreign)
        for child in self.children:
            twin.children.append(child if isinstance(child, str) else child.copy())
        return twin


@dataclass(frozen=True)
class Document:
    doctype: str
    root: Element
    licences: str = ""
    """The comments outside the root that give a licence."""

    @property
    def head(self) -> Element:
        return self._part("head")

    @property
    def body(self) -> Element:
        return self._part("body", "frameset")

    def copy(self) -> "Document":
        return Document(self.doctype, self.root.copy(), self.licences)

    def _part(self, *tags: str) -> Element:
        return next(c for c in self.root.children if isinstance(c, Element) and c.tag in tags)


def parse(html: str) -> Document:
    root = LexborHTMLParser(html.encode(errors="replace"), scripting=True).root
    assert root is not None
    doctype = _DOCTYPE.match(html)
    outside = root.parent.iter(include_text=True) if root.parent else ()
    comments = (node.html or "" for node in outside if node.is_comment_node)
    licences = "".join(filter(is_licence, comments))
    return Document(doctype[1] if doctype else "", _element(root, False, depth=1), licences)


def _element(node: LexborNode, in_foreign: bool, depth: int) -> Element:
    if depth > MAX_DEPTH:
        raise TooDeep
    tag = node.tag or ""
    attributes = {name: value or "" for name, value in node.attributes.items()}
    element = Element(tag, attributes, [], in_foreign or tag in ("svg", "math"))
    if tag == "template" and not in_foreign:
        whole = node.html or ""
        opening = re.match(r'(?:"[^"]*"|[^>])*>', whole)
        element.children.append(whole[opening.end() if opening else 0 : -len("</template>")])
    child = node.first_child
    while child is not None:
        if child.is_text_node:
            element.children.append(child.text_content or "")
        elif child.is_element_node:
            inside = element.is_foreign and tag not in _HOLDS_HTML
            element.children.append(_element(child, inside, depth + 1))
        else:
            element.children.append(Element(COMMENT, {}, [child.html or ""]))
        child = child.next
    return element
