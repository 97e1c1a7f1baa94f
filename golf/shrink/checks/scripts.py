"""What a script says and which ids it can reach, read from its syntax tree."""

import re
from collections.abc import Container, Hashable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from tree_sitter import Node

from golf.base.javascript import (
    NoEngine,
    error_line,
    has_role,
    is_assigned,
    load_quickjs,
    nodes,
    source,
    syntax_tree,
)

_STRICT = '"use strict";'
_LITERALS = frozenset({"string", "regex"})

# A script that uses only these, and names of its own, finds no id that it does not spell out.
_HARMLESS_GLOBALS = {"document", "window", "console", "alert", "confirm", "Math", "Date", "event"}
_HARMLESS_GLOBALS |= {"setTimeout", "setInterval", "clearTimeout", "clearInterval", "localStorage"}
_HARMLESS_GLOBALS |= {"addEventListener", "scrollTo", "Number", "String", "parseInt", "JSON"}
_HARMLESS_MEMBERS = _HARMLESS_GLOBALS - {"document", "window"}
_HARMLESS_MEMBERS |= {"body", "title", "style", "classList", "add", "remove", "toggle", "log"}
_HARMLESS_MEMBERS |= {"value", "checked", "hidden", "key", "focus", "play", "preventDefault"}
_HARMLESS_MEMBERS |= {"length", "random", "floor", "round", "min", "max", "now", "toFixed"}
_HARMLESS_MEMBERS |= {"getItem", "setItem", "parse", "stringify"}
# A longer word may not stand inside another by chance, as `text` does in `context`.
_LONGEST_BY_CHANCE = 4
_FINDS_BY_NAME = {"getElementById", "querySelector"}
_DECLARES = {"variable_declarator": "name", "function_declaration": "name"}
_DECLARES |= {"arrow_function": "parameter", "assignment_expression": "left"}
# Assigning to these is no declaration: it navigates, or renames an element.
_NAVIGATES_OR_NAMES = {"location", "hash", "href", "id", "name", "innerHTML", "outerHTML"}


@lru_cache(maxsize=1024)  # A page may repeat one handler thousands of times.
def script_meaning(code: str) -> Hashable:
    """Equal for scripts that differ only in comments and layout. If in doubt, the text itself."""
    tree = syntax_tree(code)
    if tree is None or not has_engine() or re.search("<!--|-->", without_comments(code)):
        return code
    # The grammar is more lenient than an engine: it takes `1in a`, for one.
    return compiles(code), tuple(map(_shape, nodes(tree, _LITERALS)))


@lru_cache(maxsize=1024)
def without_comments(code: str) -> str:
    data, done, pieces = code.encode(errors="replace"), 0, []
    for start, end in _comment_spans(code) or ():
        pieces.append(data[done:start])
        done = end
    return b" ".join([*pieces, data[done:]]).decode() if pieces else code


def comments_of(code: str) -> list[str] | None:
    """Lines of `//` that follow each other are one. None if the script cannot be read."""
    spans, data = _comment_spans(code), code.encode(errors="replace")
    runs: list[tuple[int, int]] = []
    for start, end in spans or ():
        is_line = runs and data[runs[-1][0] + 1] == data[start + 1] == ord("/")
        if is_line and re.fullmatch(rb"\n[ \t]*", data[runs[-1][1] : start]):
            start = runs.pop()[0]
        runs.append((start, end))
    return None if spans is None else [data[start:end].decode() for start, end in runs]


def _comment_spans(code: str) -> list[tuple[int, int]] | None:
    if "//" not in code and "/*" not in code:
        return []
    if (tree := syntax_tree(code)) is None:
        return None
    slashes = re.finditer(rb"/(?=[/*])", code.encode(errors="replace"))
    starts = (tree.descendant_for_byte_range(*found.span()) for found in slashes)
    return sorted({node.byte_range for node in starts if node and node.type == "comment"})


@lru_cache(maxsize=1024)
def imports_of(code: str) -> tuple[str, ...]:
    """The URLs of the modules that a script loads. One that is computed is given as its code."""
    tree = syntax_tree(code) if re.search("import|export", code) else None
    found = []
    for node in nodes(tree) if tree else ():
        url = node.child_by_field_name("source")
        if node.type == "call_expression" and node.children[0].type == "import":
            url = next(iter(node.children[-1].named_children), None)
        if url:
            found.append(source(url)[1:-1] if url.type == "string" else f"import({source(url)})")
    return tuple(found)


def may_spell(scripts: Iterable[str], name: str, in_pieces: bool = False) -> bool:
    """Whether their strings hold it: whole, backwards, or in pieces as `"child" + "Nodes"` does."""
    pieces = [_pieces_of_strings(code) for code in scripts]
    for word in (name.lower(), name.lower()[::-1]):
        if len(word) > _LONGEST_BY_CHANCE and any(word in each for own in pieces for each in own):
            return True
        ends = {0}
        for end in range(1, len(word) + 1):
            starts = ends - {0} if in_pieces and end == len(word) else ends
            if any(word[start:end] in own for start in starts for own in pieces):
                ends.add(end)
        if len(word) in ends:
            return True
    return False


@lru_cache(maxsize=1024)
def _pieces_of_strings(code: str) -> frozenset[str]:
    """The letters of each string, in lower case, and each word of a list such as "first,last"."""
    tree = syntax_tree(code)
    fragments = (node for node in nodes(tree) if node.type == "string_fragment") if tree else ()
    texts = {source(node) for node in fragments}
    words = {word for text in texts for word in re.split("[,|;]", text)}
    return frozenset(re.sub("[^a-z]", "", each.lower()) for each in texts | words)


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


@cache
def has_engine() -> bool:
    """QuickJS has no wheel for some platforms."""
    return evaluated("true") is not None


def evaluated(expression: str) -> Any:
    try:
        return load_quickjs().Context().eval(expression)
    except NoEngine:
        return None


@lru_cache(maxsize=256)
def compiles(code: str) -> bool:
    """Whether QuickJS compiles the code. Where it is missing, having parsed is enough."""
    compile_only = "code=>{try{return !!Function(code)}catch{return false}}"
    function = evaluated(compile_only)
    return bool(function(code) if function else syntax_tree(code))


@lru_cache(maxsize=256)
def syntax_error(code: str, is_module: bool) -> tuple[int, str] | None:
    """The line, counted from 1, and what is wrong there, if no engine would run the script."""
    code = re.sub(r"\A#!", "//", code)
    if not has_engine():
        return (line, "a syntax error") if (line := error_line(code)) else None
    if not is_module and compiles(code):
        return None
    quickjs = load_quickjs()
    context, unrun = quickjs.Context(), "throw 0;" + code.encode(errors="replace").decode()
    try:
        # Nothing after the `throw` runs, and no import is found.
        if is_module:
            context.module(unrun)
        else:
            context.eval(_STRICT + unrun if "use strict" in code else unrun)
    except quickjs.JSException as error:
        if found := re.match(r"SyntaxError: (.*)(?s:.*?):(\d+):", str(error)):
            return int(found[2]), f"a syntax error ({found[1]:.80})"
    return None


def _shape(node: Node) -> Hashable:
    parts = sum(child.type != "comment" for child in node.children)
    is_token = node.type in _LITERALS or (not node.children and node.type != "program")
    return node.type, source(node) if is_token else parts


def _is_harmless_member(member: Node) -> bool:
    name = source(member.children[-1])
    is_called = has_role(member, "function", member.parent)
    if name in _FINDS_BY_NAME and is_called and member.next_named_sibling:
        return [each.type for each in member.next_named_sibling.named_children] == ["string"]
    is_set = is_assigned(member, member.parent) and name not in _NAVIGATES_OR_NAMES
    return is_set or name in _HARMLESS_MEMBERS


def _declared(tree: Node) -> Iterator[str]:
    for node in nodes(tree):
        if node.type == "formal_parameters":
            yield from map(source, node.named_children)
        elif node.type in _DECLARES and (name := node.child_by_field_name(_DECLARES[node.type])):
            yield source(name)
