"""What a page's style sheets and scripts may depend on, which shrinking must leave alone."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import tinycss2

from golf.shrink.checks.dependencies import Dependencies
from golf.shrink.tree import Document


class Surroundings:
    def __init__(self, document: Document, dependencies: Dependencies) -> None:
        self.elements = list(document.root.walk())
        self.dependencies = dependencies
        self.css, self.code = dependencies.css, dependencies.code


@lru_cache(maxsize=16)
def declarations_of(css: str) -> list[tuple[str, str, str]]:
    """The selector, property and value of everything that the sheets set."""
    return list(_declarations(tinycss2.parse_stylesheet(css), "*"))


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
