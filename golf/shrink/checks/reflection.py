"""What scripts can learn of their own spelling, through a function's `name` or its text.

A function's name stays unless every use of the function is understood not to pass it on. Its text
stays if it is seen to become a string. Where strings are run as code, as by a worker, any function
that is passed on may be in them, so it keeps the names that it calls others by.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from golf.shrink.checks.scopes import Scopes
from golf.shrink.checks.scripts import may_spell
from golf.shrink.checks.syntax import CLASSES, FUNCTIONS, Syntax, read_script

_HAS_TEXT = FUNCTIONS | CLASSES
_ASSIGNS = {"variable_declarator": ("name", "value"), "assignment_pattern": ("left", "right")}
_ASSIGNS |= dict.fromkeys(
    ("assignment_expression", "augmented_assignment_expression"), ("left", "right")
)
_VISITS_ITEMS = {"map", "flatMap", "forEach", "filter", "find", "findIndex", "some", "every"}
_ONLY_CALLS = {*_VISITS_ITEMS, "sort", "reduce", "then", "catch", "finally", "replace", "Promise"}
_ONLY_CALLS |= {"addEventListener", "removeEventListener", "requestAnimationFrame"}
_ONLY_CALLS |= {"setTimeout", "setInterval", "queueMicrotask"}
_RUNS_TEXT = {"Worker", "SharedWorker", "addModule", "importScripts", "eval", "Function"}
_TAKES_TEXT = {"String", "Blob", "File", "eval", "Function", "btoa", "encodeURI"}
_TAKES_TEXT |= {"encodeURIComponent", "alert", "append", "write", "createTextNode"}
_HOLDS_TEXT = {"textContent", "innerHTML", "innerText", "text", "srcdoc"}
_LEADS_TO_A_CLASS = {"constructor", "callee", "caller"}
_MOST_STEPS = 40


class Reflection(NamedTuple):
    names: frozenset[str] = frozenset()
    """Variables of these names must stay as they are."""
    texts: frozenset[str] = frozenset()
    """The functions and classes that must keep every character."""
    sends_code: bool = False
    """Whether the text of a function may be read or run, so that its insides matter."""
    names_methods: bool = False
    """Whether a function may be asked for the name that it has from its key in an object."""


def reflection_of(scripts: Iterable[str], has_unread: bool = False) -> Reflection:
    """For scripts that run together. One that was not read may ask any function for its name."""
    return _reflection(frozenset(scripts), has_unread)


def is_understood(code: str) -> bool:
    return _read(code) is not None


def function_names(program: Syntax) -> set[str]:
    functions = (node for node in program.walk() if node.kind in _HAS_TEXT)
    return {name.text for function in functions for name in _names_of(function)}


@lru_cache(maxsize=64)
def _reflection(codes: frozenset[str], has_unread: bool) -> Reflection:
    scripts = [script for script in map(_read, codes) if script]
    flows = _Flows(scripts)
    shown = {function for each in scripts for text in each.texts for function in flows.text(text)}
    runs_text = any(script.runs_text for script in scripts)
    reads_names = has_unread or len(scripts) < len(codes) or any(s.reads_names for s in scripts)
    finds_classes = has_unread or any(script.finds_classes for script in scripts)
    reads_names = reads_names or may_spell(codes, "name", in_pieces=True)
    finds_classes = finds_classes or may_spell(codes, "constructor", in_pieces=True)
    names: set[str] = set()
    for script in scripts:
        for function in script.functions if reads_names or runs_text or shown else ():
            is_out = flows.is_passed_on(function, finds_classes)
            if function in shown or (is_out and runs_text):
                names |= script.names_from_outside(function)
            if function in shown or (is_out and (runs_text or reads_names)):
                names |= {name.text for name in _names_of(function)}
    texts = frozenset(function.written for function in shown)
    functions = (function for script in scripts for function in script.functions)
    names_methods = reads_names and any(map(flows.is_taken_from_object, functions))
    return Reflection(frozenset(names), texts, bool(texts) or runs_text, names_methods)


class _Script:
    """What one script holds. A top-level variable goes by its name, since scripts share those."""

    def __init__(self, program: Syntax) -> None:
        nodes = list(program.walk())
        self._variable_of = Scopes(program).variable_of
        self.functions = [node for node in nodes if node.kind in _HAS_TEXT]
        self.texts = [text for node in nodes if node.parts for text in _made_text(node)]
        self.reads_names = any(map(_reads_a_name, nodes))
        self.runs_text = any(map(_runs_text, nodes))
        self.finds_classes = any(map(_finds_a_class, nodes))
        self.keys: dict[Syntax, Hashable] = {
            name: variable if variable.scope.outer else name.text
            for name, variable in self._variable_of.items()
        }
        self.keys |= {node: "." + node.text for node in nodes if "property_identifier" in node.kind}
        self.mentions: dict[Hashable, list[Syntax]] = defaultdict(list)
        for name, key in self.keys.items():
            self.mentions[key].append(name)

    def names_from_outside(self, function: Syntax) -> set[str]:
        inside = set(function.walk())
        variables = {self._variable_of[node] for node in inside if _is_variable(node)}
        return {each.name for each in variables if inside.isdisjoint(each.declarations)}


@lru_cache(maxsize=64)  # The pages of a site share their scripts.
def _read(code: str) -> _Script | None:
    program = read_script(code)
    return _Script(program) if program else None


class _Flows:
    """Follows values back through variables, parameters, arrays and object literals."""

    def __init__(self, scripts: list[_Script]) -> None:
        self._scripts = scripts
        self._held: dict[Hashable, set[Syntax]] = {}
        self._depth = 0

    def is_passed_on(self, function: Syntax, finds_classes: bool) -> bool:
        names = list(_names_of(function))
        uses = [use for name in names for use in self._mentions(self._key(name))]
        is_assigned = function.parent.kind in _ASSIGNS and any(n.parent != function for n in names)
        if not function.kind.endswith("declaration"):
            uses.append(function.parent if is_assigned else function)
        return not all(_keeps_it_in(use, finds_classes) for use in uses)

    def is_taken_from_object(self, function: Syntax) -> bool:
        holder = function.parent if function.role == "value" else function
        keys = holder.operands[:1] if holder.parent.kind == "object" else []
        uses = (use for key in keys for use in self._mentions("." + key.text.strip("'\"")))
        return not all(_keeps_it_in(use.parent, True) for use in uses if use.role == "property")

    def text(self, expression: Syntax) -> set[Syntax]:
        """The functions whose source shows when this expression becomes a string."""
        found = self._values(expression)
        return {each for each in found | self._items(found) if each.kind in _HAS_TEXT}

    def _mentions(self, key: Hashable) -> Iterator[Syntax]:
        return (node for script in self._scripts for node in script.mentions.get(key, ()))

    def _key(self, name: Syntax) -> Hashable:
        return next((script.keys[name] for script in self._scripts if name in script.keys), None)

    def _values(self, node: Syntax) -> set[Syntax]:
        """The functions, classes, arrays and objects that an expression is seen to give."""
        if node.kind in _HAS_TEXT or node.kind in ("array", "object"):
            return {node}
        if self._depth > _MOST_STEPS:
            return set()
        self._depth += 1
        found = self._followed(node)
        self._depth -= 1
        return found

    def _followed(self, node: Syntax) -> set[Syntax]:
        operands = node.operands
        if node.kind == "identifier":
            return self._values_held(self._key(node))
        if node.kind in ("parenthesized_expression", "ternary_expression"):
            return {value for operand in operands[-2:] for value in self._values(operand)}
        if node.kind == "spread_element":
            return self._items(self._values(operands[0]))
        if node.kind == "member_expression":
            return self._items(self._values(operands[0]), node.last_name)
        if node.kind == "subscript_expression":
            index = operands[-1]
            key = index.text.strip("'\"") if index.kind in ("number", "string") else None
            owners = self._values(operands[0])
            return self._items({each for each in owners if key or each.kind == "array"}, key)
        if node.kind == "call_expression" and operands[0].last_name == "values":
            return {value for each in operands[-1].operands for value in self._values(each)}
        return set()

    def _items(self, containers: set[Syntax], key: str | None = None) -> set[Syntax]:
        found: set[Syntax] = set()
        for container in (each for each in containers if each.kind in ("array", "object")):
            for at, item in enumerate(container.operands):
                name = item.get("key") or item.get("name") if container.kind == "object" else None
                is_wanted = key in (None, name.text.strip("'\"") if name else str(at))
                if is_wanted and not any(part.text in ("get", "set") for part in item.parts[:1]):
                    found |= self._values(item["value"] if item.kind == "pair" else item)
        return found

    def _values_held(self, key: Hashable) -> set[Syntax]:
        if key not in self._held:
            self._held[key] = set()
            self._held[key] = {v for name in self._mentions(key) for v in self._given_to(name)}
        return self._held[key]

    def _given_to(self, name: Syntax) -> set[Syntax]:
        user = name.parent
        if user.kind in _HAS_TEXT and name.role == "name":
            return {user}
        if user.kind in _ASSIGNS and name.role == _ASSIGNS[user.kind][0]:
            value = user.get(_ASSIGNS[user.kind][1])
            return self._values(value) if value else set()
        if user.kind == "for_in_statement" and name.role == "left":
            arrays = {each for each in self._values(user["right"]) if each.kind == "array"}
            return self._items(arrays) if user["operator"].text == "of" else set()
        if user.kind == "formal_parameters":
            return self._arguments(user.parent, user.operands.index(name))
        return self._arguments(user, 0) if name.role == "parameter" else set()

    def _arguments(self, function: Syntax, at: int) -> set[Syntax]:
        callee = function.parent.parent.get("function")
        if function.parent.kind == "arguments" and callee and callee.last_name in _VISITS_ITEMS:
            return self._items(self._values(callee.parts[0])) if callee.parts and not at else set()
        names = [function["name"]] if function.kind == "method_definition" else _names_of(function)
        uses = [use for name in names for use in self._mentions(self._key(name))]
        callees = [use.parent if use.role == "property" else use for use in uses]
        calls = [each.parent for each in [*callees, function.parent] if each.role == "function"]
        given = (argument for call in calls for argument in call.parts[-1].operands[at : at + 1])
        return {value for argument in given for value in self._values(argument)}


def _is_variable(node: Syntax) -> bool:
    return node.kind == "identifier"


def _names_of(function: Syntax) -> Iterator[Syntax]:
    """Its own name, and the variable that it is put in, from which it may take one."""
    yield from (part for part in function.parts if part.role == "name" and _is_variable(part))
    holder = function.parent
    while holder.kind == "parenthesized_expression":
        holder = holder.parent
    if holder.kind in _ASSIGNS and _is_variable(holder.parts[0]):
        yield holder.parts[0]


def _keeps_it_in(use: Syntax, finds_classes: bool) -> bool:
    """Whether this use of a function is understood, and hands the function to nobody."""
    while use.parent.kind == "parenthesized_expression":
        use = use.parent
    user = use.parent
    if use.role == "constructor" or user.kind == "class_heritage":
        return not finds_classes
    if user.kind == "member_expression":
        is_plain = user.last_name not in ("name", "bind", "toString", "valueOf")
        return is_plain and (user.last_name in ("call", "apply") or not finds_classes)
    if user.kind == "arguments":
        return user.parent.operands[0].last_name in _ONLY_CALLS
    if user.kind == "assignment_expression" and use.role == "right":
        is_handler = re.fullmatch("on[a-z]{4,}", user.parts[0].last_name)
        return bool(is_handler) and user.parent.kind == "expression_statement"
    if user.kind == "binary_expression":
        return user["operator"].text in ("instanceof", "===", "!==")
    is_declared = use.role in ("name", "left", "parameter") or use.kind == "variable_declarator"
    is_dropped = user.kind in ("expression_statement", "unary_expression", "formal_parameters")
    return use.role == "function" or is_declared or is_dropped


def _made_text(node: Syntax) -> list[Syntax]:
    """The expressions that this one turns into text."""
    operands = node.operands
    if node.kind == "template_substitution":
        return operands
    if node.kind in ("binary_expression", "augmented_assignment_expression"):
        return operands if node["operator"].text in ("+", "+=") else []
    if node.kind == "assignment_expression" and node.parts[0].kind == "member_expression":
        return operands[1:] if operands[0].last_name in _HOLDS_TEXT else []
    if node.kind not in ("call_expression", "new_expression") or operands[-1].kind != "arguments":
        return []
    callee, given = operands[0], operands[-1].operands
    words = [leaf.text for leaf in (callee.walk(_HAS_TEXT) if callee.last_name == "call" else ())]
    if callee.last_name in _TAKES_TEXT or {"Function", "toString"} <= set(words):
        return given[:1] if callee.last_name == "Blob" else given
    maps_to_text = callee.last_name == "map" and [each.text for each in given] == ["String"]
    return callee.parts[:1] if callee.last_name in ("toString", "join") or maps_to_text else []


def _reads_a_name(node: Syntax) -> bool:
    user = node.parent
    if node.text.strip("'\"`") != "name" or node.kind == "identifier":
        return False
    if user.kind != "member_expression":
        return user.kind not in ("pair", "method_definition", "field_definition")
    is_assigned = user.role == "left" and user.parent.kind == "assignment_expression"
    return not is_assigned and (user.parts[0].kind != "this" or _may_be_a_class(user))


def _finds_a_class(node: Syntax) -> bool:
    """Whether it leads from an instance, or from inside a function, to the function itself."""
    if node.kind == "this":
        return any(part.text == "static" for part in _owner_of_this(node).parts)
    if node.kind == "meta_property":
        return node.parts[0].text == "new"
    is_definition = node.parent.kind == "method_definition"
    return node.text.strip("'\"") in _LEADS_TO_A_CLASS and not is_definition


def _may_be_a_class(this: Syntax) -> bool:
    owner = _owner_of_this(this)
    return owner.kind != "method_definition" or owner.parts[0].text == "static"


def _owner_of_this(node: Syntax) -> Syntax:
    owners = {*FUNCTIONS, "field_definition", "class_static_block", "program"} - {"arrow_function"}
    return next(each for each in node.above() if each.kind in owners)


def _runs_text(node: Syntax) -> bool:
    """`new Worker("a.js")` and `new Worker(new URL(…))` run a file, and no text."""
    if node.kind != "arguments" or node.parent.operands[0].last_name not in _RUNS_TEXT:
        return False
    given = node.operands[-1:] if node.parent.operands[0].text == "Function" else node.operands[:1]
    return any(each.kind not in ("string", "new_expression") for each in given)
