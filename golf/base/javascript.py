"""Reading JavaScript with tree-sitter's grammar, and finding the engine that runs it."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from golf.base.errors import Unsupported

if TYPE_CHECKING:
    from tree_sitter import Language, Node

# The grammar takes this for a variable called `let`, and ends the statement there.
_LET_AT_LINE_END = re.compile(rb"\blet(?:[ \t]*(?://.*)?\r?\n)+")
_CALLS_IN_TRY = re.compile(r"\((\w+)=>\{try\{return \1\(\)\}catch\{\}\}\)\(")


class NoEngine(Unsupported):
    """QuickJS is not installed, since it has no wheel for some platforms."""


def load_quickjs() -> Any:
    try:
        import quickjs
    except ImportError:
        raise NoEngine(
            "scripts are checked in QuickJS, which is not installed",
            fix="run `pip install quickjs-ng` in golf's environment; where it has no wheel, that "
            "needs a C compiler. Pages from -e anchor need no scripts.",
        ) from None
    return quickjs


def syntax_tree(code: str) -> "Node | None":
    """The concrete syntax tree, or None if the grammar finds an error."""
    from tree_sitter import Parser

    data = code.encode(errors="replace")
    root = Parser(_grammar()).parse(data).root_node

    def joined(found: re.Match[bytes]) -> bytes:
        word = root.descendant_for_byte_range(found.start(), found.start() + 3)
        is_misread = word and word.type == "identifier" and word.text == b"let"
        return b"let".ljust(len(found[0])) if is_misread else found[0]

    if (mended := _LET_AT_LINE_END.sub(joined, data)) != data:
        root = Parser(_grammar()).parse(mended).root_node
    return None if root.has_error else root


def nodes(root: "Node", whole: frozenset[str] = frozenset()) -> Iterator["Node"]:
    """Every node but comments, in the order of the source. Kinds in `whole` are not entered."""
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type != "comment":
            yield node
            pending += [] if node.type in whole else reversed(node.children)


def has_role(node: "Node", role: str, parent: "Node | None") -> bool:
    return parent is not None and parent.child_by_field_name(role) == node


def is_assigned(node: "Node", parent: "Node | None") -> bool:
    is_assignment = parent is not None and "assignment_expression" in parent.type
    return is_assignment and has_role(node, "left", parent)


def last_name(node: "Node") -> str:
    """`c` for both `c` and `a.b.c`."""
    last = node.child_by_field_name("property") or node
    return "" if last.child_count else source(last)


def is_in_try(node: "Node") -> bool:
    """Whether what it throws is caught, in its own function or by one that is written round it."""
    while parent := node.parent:
        if parent.type == "try_statement" and node == parent.child_by_field_name("body"):
            return parent.child_by_field_name("handler") is not None
        if node.type.endswith(("function", "function_expression", "function_declaration")):
            return bool(parent.parent and _CALLS_IN_TRY.match(source(parent.parent)))
        node = parent
    return False


def source(node: "Node") -> str:
    return (node.text or b"").decode()


@cache
def _grammar() -> "Language":
    import tree_sitter_javascript
    from tree_sitter import Language

    return Language(tree_sitter_javascript.language())


def error_line(code: str) -> int | None:
    """The line, counted from 1, at which the grammar first finds an error."""
    from tree_sitter import Parser

    node = Parser(_grammar()).parse(code.encode(errors="replace")).root_node
    if not node.has_error:
        return None
    while faulty := [child for child in node.children if child.has_error]:
        node = faulty[0]
    return node.start_point[0] + 1
