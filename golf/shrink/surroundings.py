"""What a page's style sheets and scripts may depend on, which shrinking must leave alone."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import tinycss2

from golf.shrink.tree import Document, Element

# With these, a script sees white space and comments, or decides how they are drawn.
_READS_MARKUP = re.compile(
    r"childNodes|(first|last)Child|(next|previous)Sibling|nodeValue|white-?space|TreeWalker"
    r"|(innerHTML|outerHTML|textContent)(?!\s*\+?=[^=])|\.text\b(?!\s*[(=])",
    re.IGNORECASE,
)


class Surroundings:
    def __init__(self, document: Document) -> None:
        self.elements = list(document.root.walk())
        self.css = "\n".join(e.text for e in self.elements if e.tag == "style")
        self.code = "\n".join(code for element in self.elements for code in _code_of(element))
        self.outside = [url for element in self.elements if (url := _loads(element))]
        """Scripts and sheets in other files, which could depend on anything."""
        self.outside += re.findall(r"@import[^;]*", self.css, re.IGNORECASE)
        self.reads_markup = bool(_READS_MARKUP.search(self.code))

    @cached_property
    def declarations(self) -> list[tuple[str, str, str]]:
        """The selector, property and value of everything that the sheets set."""
        return list(_declarations(tinycss2.parse_stylesheet(self.css), "*"))

    def may_look_at(self, attribute: str) -> bool:
        """Whether a selector or a script could tell if the attribute were spelt otherwise."""
        return bool(self.outside) or attribute in self._inspected

    @cached_property
    def _inspected(self) -> set[str]:
        found = re.findall(r"""(?:\[|Attribute\(|attr\()[\s"'`]*([\w-]+)""", self.css + self.code)
        return {name.lower() for name in found} | ({"class"} if "className" in self.code else set())


def _code_of(element: Element) -> Iterator[str]:
    if element.is_script:
        yield element.text
    for name, value in element.attributes.items():
        if name.startswith("on") or value.lstrip()[:11].lower() == "javascript:":
            yield value


def _loads(element: Element) -> str | None:
    attributes = element.attributes
    if element.is_script:
        return attributes.get("src") or attributes.get("href")
    if element.tag == "link" and re.search(
        "style", attributes.get("rel", "") + attributes.get("as", ""), re.IGNORECASE
    ):
        return attributes.get("href")
    return "a shadow root" if "shadowrootmode" in attributes else None


def _declarations(nodes: list[Any], selector: str) -> Iterator[tuple[str, str, str]]:
    pending = [(nodes, selector)]
    for nodes, selector in pending:
        for node in nodes:
            if node.type == "declaration":
                yield selector, node.lower_name, _text(node.value).lower()
            elif node.type in ("qualified-rule", "at-rule") and node.content:
                inner = _text(node.prelude) if node.type == "qualified-rule" else selector
                if node.type == "at-rule" and node.lower_at_keyword.endswith("keyframes"):
                    continue
                pending.append((tinycss2.parse_blocks_contents(node.content), inner))


def _text(tokens: list[Any]) -> str:
    return str(tinycss2.serialize(token for token in tokens if token.type != "comment")).strip()
