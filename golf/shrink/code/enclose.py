"""A script inside a function, so that a minifier may shorten or drop its top-level names.

Names that other code can reach are declared outside, and only assigned inside:

    function go(){count++} let count=0    ►    var go;(()=>{go=function(){count++};let count=0})()
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from golf.base.javascript import source, syntax_tree
from golf.shrink.checks.syntax import FUNCTION_DECLARATIONS
from golf.shrink.code.names import Declaration, ReachableNames, bound_names, declarations, is_strict
from golf.shrink.code.simplify import cannot_fail

STRICT = '"use strict";'
_ONE_CLOSURE = re.compile(r"\s*\(\s*\(\s*\)\s*=>\s*\{(.*)\}\s*\)\s*\(\s*\)[\s;]*", re.DOTALL)
_Edit = tuple[int, int, str]


class Enclosed(NamedTuple):
    outside: str
    """The declarations of the names that other code can reach."""
    body: str

    def around(self, body: str) -> str:
        return f"{self.outside}(()=>{{{body}}})()"


def reached_names(code: str, reach: ReachableNames) -> frozenset[str]:
    found = _declarations(code)
    return frozenset(name for each in found for name in each.names if reach.reaches(name, each))


@lru_cache(maxsize=256)  # The pages of a site share their scripts.
def _declarations(code: str) -> list[Declaration]:
    return list(declarations(tree)) if (tree := syntax_tree(code)) else []


def body_of(code: str) -> str | None:
    """What is inside a script that is nothing but `(() => {…})()`."""
    found = _ONE_CLOSURE.fullmatch(code)
    return found[1] if found and syntax_tree(found[1]) else None


def enclosed(code: str, kept: frozenset[str]) -> Enclosed | None:
    """None where nothing would be gained, or the script's meaning could change."""
    if (body := body_of(code)) is not None:
        return Enclosed("", body)
    tree = syntax_tree(code)
    found = list(declarations(tree)) if tree else []
    if not tree or code.startswith("#!") or all(kept.issuperset(each.names) for each in found):
        return None
    outside: dict[str, str] = {}
    inside: dict[str, str] = {}
    hoisted: list[str] = []
    edits: list[_Edit] = []
    top_level = {statement.id for statement in tree.children}
    for node, names, is_lexical in found:
        if kept.isdisjoint(names):
            continue
        for name in names:
            (outside if name in kept else inside)[name] = "let" if is_lexical else "var"
        if node.type not in FUNCTION_DECLARATIONS:
            edits += _as_assignment(node, names)
        elif node.id in top_level:
            hoisted.append(f"{names[0]}={_nameless(node)};")
            edits.append((node.start_byte, node.end_byte, ";"))
        else:
            return None  # Whether a function in a block is global depends on much.
    for statement in tree.named_children:
        if [child.type for child in statement.named_children[:1]] == ["string"]:
            edits.append((statement.start_byte, statement.end_byte, ";"))
    start = (STRICT if is_strict(tree) else "") + _declaring(inside) + "".join(hoisted)
    return Enclosed(_declaring(outside), f"{start}{_edited(code, edits)}\n")


def with_errors_reported(code: str) -> str:
    """A script that other code can follow, since an error in it stops only its own statements.

    Top-level names must not end up inside the block, so their declarations go before it:

        let a=1,b=f();g()    ►    let a=1;let b;try{(b=f());g()}catch(e){reportError(e)}
    """
    tree = syntax_tree(code)
    assert tree
    before, inside = list[str](), list[str]()
    for statement in tree.named_children:
        text = source(statement)
        if statement.type in ("lexical_declaration", "class_declaration"):
            for whole, names, assignment in _one_by_one(statement):
                if cannot_fail(whole):
                    before.append(whole)
                else:
                    before.append(f"let {','.join(names) or '{}=0'}")
                    inside.append(assignment)
        elif statement.type in (*FUNCTION_DECLARATIONS, "comment") or (
            not inside and cannot_fail(text)
        ):
            before.append(text)
        else:
            inside.append(text)
    if not inside:
        return code
    guarded = "try{" + "\n;".join(inside) + "\n}catch(e){reportError(e)}"
    return "\n;".join([*before, guarded])


def _one_by_one(declaration: Node) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Each part of a `let`, `const` or `class`: as a declaration, its names, as an assignment."""
    if declaration.type == "class_declaration":
        names = bound_names(declaration, "name")
        yield source(declaration), names, f"{names[0]}={source(declaration)}"
    for part in declaration.named_children:
        if part.type == "variable_declarator":
            whole = f"{source(declaration.children[0])} {source(part)}"
            yield whole, bound_names(part, "name"), f"({source(part)})"


def _as_assignment(node: Node, names: tuple[str, ...]) -> list[_Edit]:
    start, end = node.start_byte, node.end_byte
    if node.type == "class_declaration":
        return [(start, start, f";{names[0]}="), (end, end, ";")]
    if node.type == "for_in_statement":
        keyword = node.child_by_field_name("kind") or node
        return [(keyword.start_byte, keyword.end_byte, "")]
    # After `0,` a pattern in braces is not taken for a block.
    return [(start, node.children[0].end_byte, "0,")]


def _nameless(function: Node) -> str:
    name = function.child_by_field_name("name")
    return " ".join(
        source(part) for part in function.children if part != name and not part.is_extra
    )


def _declaring(keywords: dict[str, str]) -> str:
    lists = {word: [name for name in keywords if keywords[name] == word] for word in ("var", "let")}
    return "".join(f"{word} {','.join(names)};" for word, names in lists.items() if names)


def _edited(code: str, edits: list[_Edit]) -> str:
    data, pieces, done = code.encode(errors="replace"), [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[0]):
        pieces += [data[done:start], text.encode()]
        done = end
    return b"".join([*pieces, data[done:]]).decode()
