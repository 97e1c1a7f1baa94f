"""JavaScript nodes. Equal nodes are one object, and each knows its golfed size."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from golf.compiler.js import layout

_NOTHING: frozenset[Js] = frozenset()
# Calling any other built-in changes nothing and may be shared.
_EFFECTS = {"write", "close", "pop", "random", "setTimeout", "clearTimeout", "push"}
_MAY_THROW = {"with", "BigInt", "Array", "RegExp", "match"}


class Js:
    """`kind` is a case of `layout.pieces`, which also says what `value` and `kids` hold."""

    kind: str
    value: Any
    kids: tuple[Js, ...]
    precedence: int
    size: int
    """In bytes, with a letter for each variable."""
    first: str
    last: str
    reads: frozenset[Js]
    writes: frozenset[Js]
    has_effects: bool
    calls: bool
    """Whether it calls or stores one of the program's own functions, which may change anything."""
    risky: bool

    def size_at(self, precedence: int) -> int:
        return self.size + 2 * (self.precedence < precedence)

    def with_kids(self, kids: Sequence[Js]) -> Js:
        return self if tuple(kids) == self.kids else node(self.kind, self.value, *kids)


_nodes: WeakValueDictionary[object, Js] = WeakValueDictionary()
# A search builds much the same nodes in every trial, so recent ones are kept alive.
_recent: deque[Js] = deque(maxlen=60_000)


def node(kind: str, value: Any = None, *kids: Js) -> Js:
    key = (kind, value, kids)
    js = _nodes.get(key)
    if js is None:
        js = _nodes[key] = Js()
        js.kind, js.value, js.kids = kind, value, kids
        js.precedence = layout.precedence(js)
        js.size, js.first, js.last = layout.measure(js)
        _analyse(js)
        _recent.append(js)
    return js


def _analyse(js: Js) -> None:
    reads = writes = _NOTHING
    effects = calls = risky = False
    for kid in js.kids:
        reads = reads | kid.reads if reads else kid.reads
        writes = writes | kid.writes if writes else kid.writes
        effects, calls, risky = effects or kid.has_effects, calls or kid.calls, risky or kid.risky
    head = js.kids[0] if js.kids else js
    match js.kind:
        case "var":
            reads = frozenset([js])
        case "arrow":
            reads = reads.difference(*[param.reads for param in js.kids[:-1]])
        case "assign" | "step" | "postfix" | "forof":
            writes, effects = writes | head.reads, True
            calls = calls or js.kids[-1].kind == "arrow"
        case "recur":
            reads, risky = reads - head.reads, True
        case "call" | "tagged":
            calls = calls or head.kind == "var"
            effects = effects or calls or head.value in _EFFECTS
            risky = risky or head.value in _MAY_THROW
            writes = writes | head.reads if head.value in ("pop", "push") else writes
        case "helper":
            risky = risky or js.value
        case "index" | "member":
            risky = risky or head.kind in ("index", "call")
        case "raw":
            risky = js.value[0].isdigit() and js.value.endswith("n")  # BigInt division may throw.
    js.reads, js.writes, js.has_effects, js.calls, js.risky = reads, writes, effects, calls, risky


EMPTY = node("empty")


def variable(name: str) -> Js:
    """Golfed pages give it a letter; readable ones keep the name."""
    return node("var", name)


def raw(text: str) -> Js:
    """A global's name, or a literal that needs no escaping."""
    return node("raw", text)


@lru_cache(maxsize=4096)
def number(value: int) -> Js:
    if value < 0:
        return unary("-", number(-value))
    digits = str(value)
    stem = digits.rstrip("0") or "0"
    spellings = [raw(digits), raw(f"{stem}e{len(digits) - len(stem)}"), raw(hex(value))]
    if value > 99999 and value & value - 1 == 0:
        spellings.append(binary("**", raw("2"), number(value.bit_length() - 1)))
    return min(spellings, key=lambda spelling: spelling.size_at(layout.POWER))


def string(text: str) -> Js:
    return node("string", text)


def unary(op: str, operand: Js) -> Js:
    return node("unary", op, operand)


def binary(op: str, left: Js, right: Js) -> Js:
    if op in ("|", "&", "^", "&&", "||") and (right.kind, right.value) == ("binary", op):
        return binary(op, binary(op, left, right.kids[0]), right.kids[1])
    return node("binary", op, left, right)


def ternary(test: Js, yes: Js, no: Js) -> Js:
    return node("ternary", None, test, yes, no)


def assign(target: Js, value: Js, op: str = "=") -> Js:
    return node("assign", op, target, value)


def comma(*parts: Js) -> Js:
    flat = [p for part in parts for p in (part.kids if part.kind in ("comma", "empty") else [part])]
    return node("comma", None, *flat) if len(flat) > 1 else flat[0] if flat else EMPTY


def block(*statements: Js) -> Js:
    nested = ("block", "empty")
    return node(
        "block", None, *[s for x in statements for s in (x.kids if x.kind in nested else [x])]
    )


def call(function: Js, *arguments: Js) -> Js:
    return node("call", None, function, *arguments)


def member(owner: Js, name: str) -> Js:
    return node("member", name, owner)


def method(owner: Js, name: str, *arguments: Js) -> Js:
    return call(member(owner, name), *arguments)


def tagged(function: Js, text: str) -> Js:
    """A call without parentheses, for functions that turn their argument into a string."""
    return node("tagged", text, function)


def index(owner: Js, key: Js) -> Js:
    return node("index", None, owner, key)


def array(*members: Js) -> Js:
    return node("array", None, *members)


def spread(sequence: Js) -> Js:
    return node("spread", None, sequence)


def arrow(params: Sequence[Js], body: Js) -> Js:
    """Unused parameters at the end are left out."""
    kept = list(params)
    while len(kept) > 1 and kept[-1].kind == "var" and kept[-1] not in body.reads:
        kept.pop()
    return node("arrow", None, *kept, body)


def shortest(*spellings: Js, precedence: int = layout.ASSIGNMENT) -> Js:
    return min(spellings, key=lambda spelling: spelling.size_at(precedence))


def walk(root: Js) -> Iterator[Js]:
    """Each distinct node once, in order of first appearance."""
    seen, stack = set(), [root]
    while stack:
        js = stack.pop()
        if js not in seen:
            seen.add(js)
            yield js
            stack += reversed(js.kids)


def transform(root: Js, rewrite: Callable[[Js], Js]) -> Js:
    """Rewrite every node, from the leaves up."""
    done: dict[Js, Js] = {}

    def visit(js: Js) -> Js:
        if js not in done:
            done[js] = rewrite(js.with_kids([visit(kid) for kid in js.kids]))
        return done[js]

    return visit(root)
