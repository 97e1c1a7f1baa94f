"""A page's sheets and scripts, and how much of its markup they could notice."""

import re
from typing import Any

import tinycss2
from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.shrink.checks.scripts import sees_white_space

_OUTSIDE = "link[rel*=style i][href], link[as=style i][href], template[shadowrootmode]"
_RUNNABLE = {"", "module", "text/javascript", "application/javascript"}
_RUNNABLE |= {"text/ecmascript", "application/ecmascript"}


class Dependencies:
    def __init__(self, tree: LexborHTMLParser) -> None:
        scripts = [node for node in tree.css("script") if is_runnable(node)]
        handlers = [
            value
            for node in tree.css("*")
            for name, value in node.attributes.items()
            if value and (name.startswith("on") or value.strip().lower().startswith("javascript:"))
        ]
        self.scripts = {*(script.text() for script in scripts), *handlers}
        self.code = "\n".join(sorted(self.scripts))
        self.css = "\n".join(node.text() for node in tree.css("style"))
        self.has_outside_files = bool(
            any(script.attributes.get("src") or script.attributes.get("href") for script in scripts)
            or tree.css_first(_OUTSIDE)
            or "@import" in self.css.lower()
        )
        self.reads_markup = any(map(sees_white_space, self.scripts))
        self.rules = _rules(self.css)
        """Each selector with its declarations, whatever condition it is under."""
        named = re.findall(r"(?:\[|Attribute\(|attr\()\W*([\w-]+)", self.css + self.code)
        self._attributes = {name.lower() for name in named}
        if "className" in self.code:
            self._attributes.add("class")

    def notice(self, attribute: str) -> bool:
        """Whether the attribute's exact spelling, or its presence, could matter."""
        return self.has_outside_files or attribute in self._attributes


def is_runnable(script: LexborNode) -> bool:
    return (script.attributes.get("type") or "").strip().lower() in _RUNNABLE


def _rules(css: str) -> list[tuple[list[Any], list[Any]]]:
    rules: list[tuple[list[Any], list[Any]]] = [([], tinycss2.parse_stylesheet(css))]
    for selector, content in rules:
        for node in content:
            is_rule = node.type == "qualified-rule"
            if is_rule or (node.type == "at-rule" and "keyframes" not in node.lower_at_keyword):
                own = [token for token in node.prelude if token.type != "comment"]
                inside = tinycss2.parse_blocks_contents(node.content or [])
                rules.append((own if is_rule else selector, inside))
    return rules
