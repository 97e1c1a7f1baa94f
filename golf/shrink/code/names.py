"""A script's top-level names, and the ways in which other code can reach them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from golf.base.javascript import source, syntax_tree
from golf.shrink.checks.syntax import FUNCTION_DECLARATIONS

_HAS_OWN_THIS = {*FUNCTION_DECLARATIONS, "function_expression", "generator_function"}
_METHODS = {"method_definition", "class_body"}
_SCOPES = {*_HAS_OWN_THIS, *_METHODS, "arrow_function"}
_VARIABLES = {"identifier", "shorthand_property_identifier"}
_BOUND = {"identifier", "shorthand_property_identifier_pattern"}
_WINDOWS = {"window", "self", "globalThis", "top", "parent", "frames", "opener"}
_GIVES_A_WINDOW = {"window", "contentWindow", "defaultView", "opener"}
_RUNS_STRINGS = re.compile(r"""\bon[a-z]{3,}\s*=|^on[a-z]*$|javascript:|<script""", re.IGNORECASE)
_WORD = re.compile(r"[\w$]+")
# At the top level, `var` does not make these: it finds the window's own, which do things.
_OF_THE_WINDOW = re.compile(
    r"on[a-z]+|name|status|location|top|self|parent|window|document|length|event|origin|opener"
    r"|closed|frames|history|navigator|screen\w{0,4}|(inner|outer)(Width|Height)|scroll[XY]"
    r"|(local|session)Storage|performance|crypto|console|devicePixelRatio|external"
)


class Declaration(NamedTuple):
    node: Node
    names: tuple[str, ...]
    is_lexical: bool
    """`let`, `const` and `class` make no member of the window."""


@dataclass
class ReachableNames:
    """The top-level names, of any script, that some code could get at by their spelling."""

    variables: set[str] = field(default_factory=set)
    """Those that it uses as variables, which matters only to other scripts."""
    spelt: set[str] = field(default_factory=set)
    """Those in strings that may be run."""
    stems: set[str] = field(default_factory=set)
    """Words at the end of such strings, which may be the start of a name."""
    members: set[str] = field(default_factory=set)
    """Those that it may look up on a window."""
    any_member: bool = False
    any_name: bool = False
    any_name_line: int = 0
    other_windows: bool = False
    loads_scripts: bool = False

    def add(self, other: "ReachableNames", is_own: bool = False) -> None:
        self.spelt |= other.spelt | (set() if is_own else other.variables)
        self.stems |= other.stems
        self.members |= other.members
        self.any_member |= other.any_member
        self.any_name |= other.any_name

    def reaches(self, name: str, declaration: Declaration) -> bool:
        is_member = self.any_member or name in self.members or _OF_THE_WINDOW.fullmatch(name)
        return bool(
            self.any_name
            or name in self.spelt
            or name.startswith(tuple(self.stems))
            or (is_member and not declaration.is_lexical)
        )


def declarations(program: Node) -> Iterator[Declaration]:
    """All that makes a top-level name, which a `var` or a function does from inside a block too."""
    pending = [(child, True) for child in reversed(program.named_children)]
    while pending:
        node, is_top = pending.pop()
        kind = node.child_by_field_name("kind") if node.type == "for_in_statement" else None
        if node.type in FUNCTION_DECLARATIONS or (is_top and node.type == "class_declaration"):
            yield Declaration(
                node, bound_names(node, "name"), node.type not in FUNCTION_DECLARATIONS
            )
        elif node.type == "variable_declaration" or (is_top and node.type == "lexical_declaration"):
            names = [name for each in node.named_children for name in bound_names(each, "name")]
            yield Declaration(node, tuple(names), node.type == "lexical_declaration")
        elif kind and kind.type == "var":
            yield Declaration(node, bound_names(node, "left"), False)
        if node.type not in _SCOPES and not node.type.endswith(("expression", "declaration")):
            pending += [(child, False) for child in reversed(node.named_children)]


def is_strict(program: Node) -> bool:
    for statement in program.named_children:
        if statement.type not in ("comment", "hash_bang_line"):
            if [child.type for child in statement.named_children[:1]] != ["string"]:
                return False
            if source(statement.named_children[0])[1:-1] == "use strict":
                return statement.type == "expression_statement"
    return False


def reach_of_text(texts: Iterable[str]) -> ReachableNames:
    """Markup that may become elements later, such as a template."""
    return ReachableNames(spelt={word for text in texts for word in _WORD.findall(text)})


@lru_cache(maxsize=1024)
def reach_of(code: str) -> ReachableNames:
    tree = syntax_tree(code)
    if tree is None:
        words = set(_WORD.findall(code))
        return ReachableNames(spelt=words, any_name="eval" in words)
    return _Reader(tree).reach


class _Reader:
    def __init__(self, tree: Node) -> None:
        self.reach = reach = ReachableNames()
        self._strings: list[str] = []
        self._properties: set[str] = set()
        self._runs_strings = self._passes_window_on = False
        visits = list(_visits(tree))
        own = {name for node, _, _ in visits for name in _locals(node)}
        self._windows = _WINDOWS - (own - {"window", "globalThis"})
        for node, parent, this in visits:
            self._visit(node, parent, this)
        text = "\n".join(self._strings)
        words = set(_WORD.findall(text))
        if self._runs_strings or any(map(_RUNS_STRINGS.search, self._strings)):
            reach.spelt |= words
            reach.stems |= set(re.findall(r"""[="';]([A-Za-z_$][\w$]+)$""", text, re.MULTILINE))
        reach.spelt |= set(re.findall(r"(?<![\w$.])([\w$]+)\(", text))
        if self._passes_window_on:
            reach.members |= self._properties | words
        reach.loads_scripts |= "script" in words

    def _visit(self, node: Node, parent: Node, this: str) -> None:
        reach = self.reach
        word = "" if node.child_count else source(node)
        if node.type == "string_fragment":
            self._strings.append(word)
        elif node.type == "import":
            reach.loads_scripts = True
        elif node.type in ("property_identifier", "shorthand_property_identifier_pattern"):
            self._properties.add(word)
            reach.variables |= {word} if node.type != "property_identifier" else set()
        elif node.type in _VARIABLES:
            reach.variables.add(word)
        elif node.type == "with_statement":
            reach.spelt |= set(_WORD.findall(source(node)))
        elif node.type == "variable_declarator" and node.named_child_count == 2:
            # `var URL = URL || webkitURL` reads the window's own.
            name, value = node.named_children
            if value.type == "binary_expression" and source(name) in _WORD.findall(source(value)):
                reach.members.add(source(name))
        elif node.type == "member_expression":
            word = source(node.children[-1])
        if node.type in ("identifier", "member_expression"):
            self._visit_call(word, node, parent)
        is_named_window = word in (self._windows if node.type == "identifier" else _GIVES_A_WINDOW)
        if is_named_window and node.type in ("identifier", "member_expression"):
            reach.other_windows |= word not in ("window", "self", "globalThis")
            self._visit_window(node, parent, is_certain=True)
        elif node.type == "this" and this != "object":
            self._visit_window(node, parent, is_certain=this == "window")

    def _visit_call(self, word: str, node: Node, parent: Node) -> None:
        arguments = parent.child_by_field_name("arguments")
        given = [each.type for each in arguments.named_children] if arguments else None
        if word == "eval" or (word == "Function" and given):
            self._runs_strings = True
            if given is None or set(given) != {"string"}:
                self.reach.any_name, self.reach.any_name_line = True, node.start_point[0]
        elif word in ("setTimeout", "setInterval") and given:
            self._runs_strings |= given[0] in ("string", "template_string", "binary_expression")
        elif word == "open" and given and source(node) in ("open", "window.open"):
            self._passes_window_on = self.reach.other_windows = True

    def _visit_window(self, node: Node, parent: Node, is_certain: bool) -> None:
        """`this` in a plain function is the window only if the function is called plainly."""
        is_owner = parent.child_by_field_name("object") == node
        key = parent.child_by_field_name("property") or parent.child_by_field_name("index")
        if is_owner and key and key.type in ("property_identifier", "string"):
            self.reach.members.add(source(key).strip("'\""))
        elif is_owner and key:
            self.reach.any_member |= is_certain
            self._passes_window_on = True
        elif is_certain and parent.type != "unary_expression":
            self._passes_window_on = True


def _visits(tree: Node) -> Iterator[tuple[Node, Node, str]]:
    """Each node, its parent, and what `this` is there."""
    pending = [(tree, tree, "window")]
    while pending:
        node, _, this = visit = pending.pop()
        yield visit
        this = "object" if node.type in _METHODS else this
        this = "unknown" if node.type in _HAS_OWN_THIS else this
        pending += [(child, node, this) for child in node.named_children]


def _locals(node: Node) -> tuple[str, ...]:
    if node.type == "formal_parameters":
        return tuple(_pattern_names(node))
    return bound_names(node, "name") if node.type == "variable_declarator" else ()


def bound_names(node: Node, role: str) -> tuple[str, ...]:
    pattern = node.child_by_field_name(role)
    return tuple(_pattern_names(pattern)) if pattern else ()


def _pattern_names(pattern: Node) -> Iterator[str]:
    pending = [pattern]
    for node in pending:
        if node.type in _BOUND:
            yield source(node)
        # Neither a key nor a default value is a name that is bound.
        part = node.child_by_field_name("value") or node.child_by_field_name("left")
        pending += [part] if part else node.named_children
