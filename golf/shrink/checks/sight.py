"""How much of a page's spelling a script could notice, decided from its syntax tree.

A script notices nothing if every member that it uses is understood: it is JavaScript's own, is
listed in `understood.txt`, or is one that the page's scripts define themselves.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from tree_sitter import Node

from golf.base.javascript import has_role, is_assigned, last_name, nodes, source, syntax_tree
from golf.shrink.checks.scopes import ScopedName, Scopes
from golf.shrink.checks.scripts import evaluated, may_spell, without_comments
from golf.shrink.checks.syntax import Syntax, read_script


class Sees(Enum):
    """Each value completes "…, which"."""

    UNKNOWN = "is not known to be harmless"
    LAYOUT = "can make white space show"
    BUILT = "may stand for a name that is put together, such as childNodes"
    TEXT = "reads the page's text"
    MARKUP = "reads the page's markup"
    NODES = "finds text nodes and comments"


class Doubt(NamedTuple):
    sees: Sees
    word: str
    line: int
    """Counted from 0, in the script."""


# A script may define members of these names, and still use the DOM's.
_NEVER_ITS_OWN = {
    **dict.fromkeys(("childNodes", "firstChild", "lastChild", "hasChildNodes"), Sees.NODES),
    **dict.fromkeys(("nextSibling", "previousSibling", "isEqualNode", "XPathResult"), Sees.NODES),
    **dict.fromkeys(("createTreeWalker", "createNodeIterator", "createRange"), Sees.NODES),
    **dict.fromkeys(("getSelection", "getHTML", "serializeToString"), Sees.NODES),
    **dict.fromkeys(("innerHTML", "outerHTML"), Sees.MARKUP),
    **dict.fromkeys(("textContent", "text"), Sees.TEXT),
    **dict.fromkeys(("innerText", "outerText", "eval", "Function"), Sees.UNKNOWN),
}
_NEEDS_NO_ENTRY = re.compile(r"[A-Z].*|on[a-z]+|[#_].*|.*_")
_HOLDS_NO_NODES = {"style", "dataset", "localStorage", "sessionStorage", "Math", "getComputedStyle"}
_SETS_WHITE_SPACE = re.compile(r"whiteSpace\w*|white-space[\w-]*|.*white-space[\w-]*\s*:.*", re.S)
_SAYS_SO = re.compile(r"white-space[\w-]*")
_DEFINES = {"pair": "key", "method_definition": "name", "field_definition": "property"}
_BINDS = {"variable_declarator": ("name", "value"), "assignment_expression": ("left", "right")}
_ONLY_READS = {"member_expression", "subscript_expression", "arguments", "return_statement"}
_ONLY_READS |= {"array", "pair", "binary_expression", "spread_element"}
# With these, a script gets at names that it does not spell, not even in pieces.
_MAKES_NAMES = re.compile(
    r"\b(fromC(harCode|odePoint)|atob|unescape|decodeURI\w*|TextDecoder|fetch|XMLHttpRequest"
    r"|getOwnPropertyNames|ownKeys)\b"
)
_FOR_IN = re.compile(r"\bfor\s*\([\w$\s]+\sin\b")
_TELLING_NAMES = [*(name for name in _NEVER_ITS_OWN if name != "Function"), "whiteSpace"]
_TAKE_A_KEY = {"get", "getOwnPropertyDescriptor"}
_JAVASCRIPT_WORDS = """JSON.stringify(
[...Object.getOwnPropertyNames(globalThis).map(n=>globalThis[n]),
Object.getPrototypeOf(Int8Array),[].values().__proto__].flatMap(o=>[o,o?.prototype])
.flatMap(o=>Object(o)===o&&o!==globalThis?Object.getOwnPropertyNames(o):[]))"""


class _Reading(NamedTuple):
    defined: frozenset[str]
    doubts: tuple[Doubt, ...]
    """The first use of each word that is not understood, unless some script defines it."""
    computed_key: Doubt | None = None
    """The first such as `node[name]`, which matters only if a script may build a telling name."""


def doubts_about(scripts: Sequence[str], data: Iterable[str] = ()) -> Iterator[tuple[int, Doubt]]:
    """What the scripts of one page use that is not understood, each with its script's number.

    `data` is what they could read in the markup.
    """
    readings = list(map(_read, scripts))
    for number, reading in enumerate(readings):
        for doubt in reading.doubts:
            may_be_own = doubt.sees is Sees.UNKNOWN and doubt.word not in _NEVER_ITS_OWN
            if not (may_be_own and any(doubt.word in each.defined for each in readings)):
                yield number, doubt
    keys = [(n, each.computed_key) for n, each in enumerate(readings) if each.computed_key]
    if keys and _may_build_a_telling_name(scripts, data):
        yield keys[0]


def _may_build_a_telling_name(scripts: Sequence[str], data: Iterable[str]) -> bool:
    in_markup = set(re.findall(r"\w+", " ".join(data))) - {"text"}
    return any(map(_may_make_names, scripts)) or any(
        name in in_markup or may_spell(scripts, name) for name in _TELLING_NAMES
    )


def _may_make_names(code: str) -> bool:
    """A `for…in` gives the names of a node's members, unless it is surely over something else."""
    bare = without_comments(code)
    if (makes_names := _MAKES_NAMES.search(bare)) or not _FOR_IN.search(bare):
        return bool(makes_names)
    if not (program := read_script(code)):
        return True
    loops = (node for node in program.walk() if any(part.text == "in" for part in node.parts))
    variables = Scopes(program).variable_of
    listed = (node.get("right") for node in loops if node.kind == "for_in_statement")
    return not all(each in variables and _holds_literals(variables[each]) for each in listed)


def _holds_literals(variable: ScopedName) -> bool:
    def is_fine(name: Syntax) -> bool:
        user = name.parent
        if user.kind in _BINDS and name.role == _BINDS[user.kind][0]:
            value = user.get(_BINDS[user.kind][1])
            return not value or value.kind in ("object", "array")
        return user.kind in _ONLY_READS or (user.kind, name.role) == ("for_in_statement", "right")

    return bool(variable.declarations) and all(map(is_fine, variable.declarations + variable.uses))


@cache
def understood_members() -> frozenset[str]:
    listed = files(__package__).joinpath("understood.txt").read_text("utf-8")
    built_in = json.loads(evaluated(_JAVASCRIPT_WORDS) or "[]")
    return frozenset([*re.sub("#.*", "", listed).split(), *built_in])


@lru_cache(maxsize=1024)  # The pages of a site share their scripts.
def _read(code: str) -> _Reading:
    tree = syntax_tree(code)
    if tree is None:
        return _Reading(frozenset(), (Doubt(Sees.UNKNOWN, "syntax that cannot be read", 0),))
    # Asking a node for its parent takes a walk from the root, so parents are kept here.
    pairs = [(node, child) for node in nodes(tree) for child in node.named_children]
    parents = {child.id: node for node, child in pairs}
    plain = _plain_objects(pairs)
    defined, doubts = set[str](), dict[str, Doubt]()
    for parent, node in pairs:
        if node.named_child_count or node.type == "comment":
            continue
        word, user = source(node), parents.get(parent.id, parent)
        if _is_defined(node, parent, user):
            defined.add(word)
        if word not in doubts and (sees := _sees(word, node, parent, user, plain)):
            doubts[word] = Doubt(
                sees, (_SAYS_SO.search(word) or [word[:40]])[0], node.start_point[0]
            )
    keys = (key for _, node in pairs if (key := _computed_key(node, plain)))
    doubt = next((Doubt(Sees.BUILT, f"[{source(k):.40}]", k.start_point[0]) for k in keys), None)
    return _Reading(frozenset(defined - {""}), tuple(doubts.values()), doubt)


def _computed_key(node: Node, plain: set[str]) -> Node | None:
    """The key in `owner[key]`, `{[key]: a} = owner` or `Reflect.get(…)`, if it may be a name."""
    key = None
    if node.type == "subscript_expression" and source(node.children[0])[:99] not in plain:
        key = node.child_by_field_name("index")
    elif node.type == "pair_pattern" and node.children[0].type == "computed_property_name":
        key = node.children[0].children[1]
    elif node.type == "call_expression" and last_name(node.children[0]) in _TAKE_A_KEY:
        return node.children[-1] if node.children[-1].named_child_count > 1 else None
    return None if key is None or key.type == "string" or _is_no_name(key) else key


def _is_no_name(key: Node) -> bool:
    """A number, or text with a number in it."""
    while key.type == "binary_expression" and key.children[1].type == "+":
        if key.children[-1].type == "number":
            return True
        key = key.children[0]
    if key.type == "binary_expression":
        return key.children[1].type not in ("||", "&&", "??")
    return key.type in ("number", "update_expression", "unary_expression")


def _sees(word: str, node: Node, parent: Node, user: Node, plain: set[str]) -> Sees | None:
    """`user` is the node above `parent`."""
    if node.type != "identifier" and _SETS_WHITE_SPACE.fullmatch(word):
        return Sees.LAYOUT
    if parent.type == "member_expression" and has_role(node, "property", parent):
        owner = parent.child_by_field_name("object") or parent
        is_called = has_role(parent, "function", user)
        maker = owner.children[0] if owner.type == "call_expression" else owner
        if last_name(maker) in _HOLDS_NO_NODES or source(owner)[:99] in plain:
            return None
        if is_assigned(parent, user) or (word == "text" and is_called):
            return None
    elif node.type == "shorthand_property_identifier_pattern" or (
        parent.type == "pair_pattern" and has_role(node, "key", parent)
    ):
        pass
    elif node.type in ("identifier", "string_fragment"):
        # A handler sees its element's members as variables, and a string may be used as a key.
        is_key = node.type == "string_fragment" and has_role(parent, "index", user)
        is_harmless = is_assigned(node, parent) or (word == "text" and not is_key)
        return None if is_harmless else _NEVER_ITS_OWN.get(word)
    else:
        return None
    if word in _NEVER_ITS_OWN:
        return _NEVER_ITS_OWN[word]
    return None if word in understood_members() or _NEEDS_NO_ENTRY.fullmatch(word) else Sees.UNKNOWN


def _is_defined(node: Node, parent: Node, user: Node) -> bool:
    if parent.type == "member_expression":
        return has_role(node, "property", parent) and is_assigned(parent, user)
    if parent.type == "string":
        node, parent = parent, user
    is_key = parent.type in _DEFINES and has_role(node, _DEFINES[parent.type], parent)
    return is_key or node.type == "shorthand_property_identifier"


def _plain_objects(pairs: list[tuple[Node, Node]]) -> set[str]:
    """The variables that are never given anything but an object literal."""
    given, others = set[str](), set[str]()
    for parent, node in pairs:
        if node.type == "shorthand_property_identifier_pattern":
            others.add(source(node))
        elif node.type == "identifier" and parent.type not in _ONLY_READS:
            target, value = _BINDS.get(parent.type, ("", ""))
            bound = parent.child_by_field_name(value) if target else None
            if bound != node:
                (given if bound and bound.type == "object" else others).add(source(node))
    return given - others
