"""What a script says and what it can reach, read from its syntax tree.

Shrinking looks for telltale words in the text. These checks go by the tree and by what the DOM
offers, so that a word missing there is no hole here.
"""

from collections.abc import Container, Hashable, Iterable, Iterator
from functools import lru_cache

import quickjs
from tree_sitter import Node

from golf.base.javascript import nodes, source, syntax_tree

_LITERALS = frozenset({"string", "regex"})
# The DOM's ways to a text or comment node, which are also the only ways to one's text.
_FINDS_TEXT_NODES = {"childNodes", "firstChild", "lastChild", "nextSibling", "previousSibling"}
_FINDS_TEXT_NODES |= {"hasChildNodes", "isEqualNode", "createTreeWalker", "createNodeIterator"}
_FINDS_TEXT_NODES |= {"createRange", "getSelection", "getHTML", "serializeToString", "XPathResult"}
# These show an element's white space when they are read, and not when they are assigned.
_HOLDS_TEXT = {"innerHTML", "outerHTML", "textContent", "text"}

# A script that uses only these, and names of its own, finds no id that it does not spell out.
_HARMLESS_GLOBALS = {"document", "window", "console", "alert", "confirm", "Math", "Date", "event"}
_HARMLESS_GLOBALS |= {"setTimeout", "setInterval", "clearTimeout", "clearInterval", "localStorage"}
_HARMLESS_GLOBALS |= {"addEventListener", "scrollTo", "Number", "String", "parseInt", "JSON"}
_HARMLESS_MEMBERS = _HARMLESS_GLOBALS - {"document", "window"}
_HARMLESS_MEMBERS |= {"body", "title", "style", "classList", "add", "remove", "toggle", "log"}
_HARMLESS_MEMBERS |= {"value", "checked", "hidden", "key", "focus", "play", "preventDefault"}
_HARMLESS_MEMBERS |= {"length", "random", "floor", "round", "min", "max", "now", "toFixed"}
_HARMLESS_MEMBERS |= {"getItem", "setItem", "parse", "stringify"}
_FINDS_BY_NAME = {"getElementById", "querySelector"}
_DECLARES = {"variable_declarator": "name", "function_declaration": "name"}
_DECLARES |= {"arrow_function": "parameter", "assignment_expression": "left"}
# Assigning to these is no declaration: it navigates, or renames an element.
_NAVIGATES_OR_NAMES = {"location", "hash", "href", "id", "name", "innerHTML", "outerHTML"}


@lru_cache(maxsize=1024)  # A page may repeat one handler thousands of times.
def script_meaning(code: str) -> Hashable:
    """Equal for scripts that differ only in comments and layout. If in doubt, the text itself."""
    tree = syntax_tree(code)
    if tree is None or "<!--" in code or "-->" in code:
        return code
    # The grammar is more lenient than an engine: it takes `1in a`, for one.
    return _compiles(code), tuple(map(_shape, nodes(tree, _LITERALS)))


def sees_white_space(code: str) -> bool:
    """Whether the script could notice the page's comments or white space, or change its flow."""
    tree = syntax_tree(code)
    return tree is None or any(map(_sees_white_space, nodes(tree)))


def spells_out_every_id(scripts: Iterable[str], ids: Container[str | None]) -> bool:
    """Whether all that the scripts use is understood, so that they reach only ids they name."""
    tree = syntax_tree("\n;".join(sorted(scripts)))
    if tree is None:
        return False
    own = _HARMLESS_GLOBALS | set(_declared(tree)) - _NAVIGATES_OR_NAMES
    for node in nodes(tree):
        if node.type in ("identifier", "shorthand_property_identifier"):
            name = source(node)
            # No browser has a global of one letter.
            if len(name) > 1 and name not in own and name not in ids:
                return False
        elif node.type == "member_expression":
            if not _is_harmless_member(node):
                return False
        elif node.type in ("subscript_expression", "object_pattern", "with_statement"):
            return False
    return True


def _compiles(code: str) -> bool:
    compile_only = "code=>{try{return !!Function(code)}catch{return false}}"
    return bool(quickjs.Context().eval(compile_only)(code))


def _shape(node: Node) -> Hashable:
    parts = sum(child.type != "comment" for child in node.children)
    is_token = node.type in _LITERALS or (not node.children and node.type != "program")
    return node.type, source(node) if is_token else parts


def _sees_white_space(node: Node) -> bool:
    if node.children:
        return False
    word = source(node)
    if word in _FINDS_TEXT_NODES or "whitespace" in word.lower().replace("-", ""):
        return True
    if word not in _HOLDS_TEXT or node.parent is None:
        return False
    if node.type == "string_fragment":
        return word != "text"
    if node.parent.type == "member_expression" and node.type == "property_identifier":
        return not _is_assigned(node.parent) and not _is(node.parent, "function")
    return node.type == "shorthand_property_identifier_pattern" and word != "text"


def _is_harmless_member(member: Node) -> bool:
    name = source(member.children[-1])
    if name in _FINDS_BY_NAME and _is(member, "function") and member.next_named_sibling:
        return [each.type for each in member.next_named_sibling.named_children] == ["string"]
    return name in _HARMLESS_MEMBERS or (_is_assigned(member) and name not in _NAVIGATES_OR_NAMES)


def _is_assigned(node: Node) -> bool:
    return _is(node, "left") and node.parent is not None and "assignment" in node.parent.type


def _is(node: Node, role: str) -> bool:
    return node.parent is not None and node.parent.child_by_field_name(role) == node


def _declared(tree: Node) -> Iterator[str]:
    for node in nodes(tree):
        if node.type == "formal_parameters":
            yield from map(source, node.named_children)
        elif node.type in _DECLARES and (name := node.child_by_field_name(_DECLARES[node.type])):
            yield source(name)
