"""What can be said of minified code without running it. Each test is for a fault seen in a tool."""

import re
from typing import Any

import tinycss2

from golf.base.javascript import nodes, syntax_tree
from golf.shrink.checks.scripts import compiles, imports_of, without_comments

_EFFECTS = ("call_expression", "assignment_expression")


def script_fault(original: str, minified: str, kept: frozenset[str], is_module: bool) -> str | None:
    """`kept` holds the top-level names that other code uses."""
    before, after = syntax_tree(original), syntax_tree(minified)
    if before is None or after is None or (compiles(original) and not compiles(minified)):
        return "is not valid JavaScript"
    if "\ufffd" in minified and "\ufffd" not in original:
        return "has a damaged string"
    if set(imports_of(minified)) != set(imports_of(original)) and "import(" not in original:
        return "imports other modules"
    old, new = (set(re.findall(r"[\w$]+", code)) for code in (original, minified))
    if lost := sorted(kept & old - new):
        return f"has lost the name {lost[0]}"
    if not is_module and ("use strict" in without_comments(original)) > ("use strict" in minified):
        return "is no longer strict"
    if not minified.strip() and any(node.type in _EFFECTS for node in nodes(before)):
        return "is empty"
    return None


def sheet_fault(original: str, minified: str) -> str | None:
    if "\ufffd" in minified and "\ufffd" not in original:
        return "has a damaged string"
    (old, old_errors), (new, new_errors) = _selected(original), _selected(minified)
    if new_errors > old_errors:
        return "is not valid CSS"
    return f"has lost the rules for {min(old - new)}" if old - new else None


def _selected(css: str) -> tuple[set[str], int]:
    """The classes and ids in selectors that set something, and the number of errors."""
    names, errors = set[str](), 0
    pending: list[tuple[list[Any], list[Any]]] = [([], tinycss2.parse_stylesheet(css))]
    for selector, content in pending:
        for node in content:
            errors += node.type == "error"
            if node.type in ("qualified-rule", "at-rule") and node.content:
                own = node.prelude if node.type == "qualified-rule" else []
                pending.append((selector + own, tinycss2.parse_blocks_contents(node.content)))
        if any(node.type == "declaration" for node in content):
            for before, token in zip([None, *selector], selector, strict=False):
                if token.type == "hash" or (token.type == "ident" and before == "."):
                    names.add(token.value)
    return names, errors
