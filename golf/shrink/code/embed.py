"""Code that can stand between its tags, and scripts that can share one pair."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from golf.base.javascript import nodes, source, syntax_tree
from golf.shrink.checks.scripts import compiles, without_comments
from golf.shrink.checks.syntax import FUNCTION_DECLARATIONS, FUNCTIONS
from golf.shrink.code.names import declarations, is_strict

# After `<!--`, the HTML parser takes a `<script` to open what the next end tag closes.
_ENDS_SCRIPT = re.compile(r"</script|<!--(?=.*<script)|\0", re.IGNORECASE | re.DOTALL)
_MAY_BE_ESCAPED = re.compile(rb"(?<!\\)(?<!\(\?)<(?=/script|!--)", re.IGNORECASE)
_MINDS_ITS_PLACE = re.compile(r"\b(currentScript|reportError)\b|\.write(ln)?\b")
_QUEUES_WORK = re.compile(r"\b(await|Promise|queueMicrotask|MutationObserver)\b|\.then\b")
_RUNS_LATER = frozenset(FUNCTIONS)


def embeddable_script(code: str) -> str | None:
    if not _ENDS_SCRIPT.search(code):
        return code
    if (tree := syntax_tree(code)) is None:
        return None
    # A tag such as String.raw would see an escape.
    tagged = [
        range(node.start_byte, node.end_byte)
        for node in nodes(tree)
        if node.type == "call_expression" and node.children[-1].type == "template_string"
    ]

    def escaped(found: re.Match[bytes]) -> bytes:
        node = tree.descendant_for_byte_range(*found.span())
        is_text = node and node.type in ("string_fragment", "regex_pattern", "comment")
        return rb"\x3c" if is_text and not any(found.start() in t for t in tagged) else found[0]

    code = _MAY_BE_ESCAPED.sub(escaped, code.encode(errors="replace")).decode()
    return None if _ENDS_SCRIPT.search(code) else code


def embeddable_sheet(css: str) -> str:
    """`</style` can stand only in a string, a URL or a comment, where the escape means a slash."""
    return re.sub(r"<(?=/style)", r"<\\", css, flags=re.IGNORECASE)


def joined(scripts: list[str]) -> list[list[int]]:
    """Which of these neighbouring classic scripts can run as one, as runs of their numbers."""
    runs: list[list[int]] = []
    mode: bool | None = None
    declared, probed = set[str](), {"reportError"}
    for number, code in enumerate(scripts):
        tree = syntax_tree(code)
        if not tree or not compiles(code) or code.startswith("#!"):
            runs.append([number])
            mode = None
            continue
        found = list(declarations(tree))
        names = {name for each in found for name in each.names}
        early = [
            each for each in found if each.is_lexical or each.node.type in FUNCTION_DECLARATIONS
        ]
        # In one script, these would replace or hide an earlier script's names from the start.
        clashes = {name for each in early for name in each.names} & (declared | probed)
        if clashes or mode != is_strict(tree):
            runs.append([])
            declared, probed = set(), {"reportError"}
        runs[-1].append(number)
        declared |= names
        probed |= {source(node.children[-1]) for node in nodes(tree) if _is_typeof(node)}
        probed |= set(_used_at_once(tree))
        mode = None if _must_end_alone(code, tree, declared) else is_strict(tree)
    return runs


def _must_end_alone(code: str, tree: Node, declared: set[str]) -> bool:
    """After each script, the browser writes what it was given, and runs promises' callbacks."""
    text = without_comments(code)
    if _MINDS_ITS_PLACE.search(text):
        return True
    at_once = list(nodes(tree, _RUNS_LATER))
    callees = [node.children[0] for node in at_once if node.type == "call_expression"]
    words = {source(callee).rpartition(".")[2] for callee in callees}
    runs_its_own = words & declared or any(each.type.startswith("paren") for each in callees)
    return bool(
        words & {"then", "finally", "queueMicrotask", "observe"}
        or (runs_its_own and _QUEUES_WORK.search(text))
    )


def _is_typeof(node: Node) -> bool:
    return node.type == "unary_expression" and node.children[0].type == "typeof"


def _used_at_once(tree: Node) -> Iterator[str]:
    for node in nodes(tree, _RUNS_LATER):
        if node.type == "identifier":
            yield source(node)
        elif node.type == "member_expression" and source(node.children[0]) in ("window", "self"):
            yield source(node.children[-1])
