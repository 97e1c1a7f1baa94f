"""IR nodes and their types. Equal nodes are one object, so `is` compares whole expressions."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

# An int, or plus or minus infinity.
Bound = Any
LONGEST_LIST = 1 << 20
SMALL_DOMAIN = 130


class Type(NamedTuple):
    """`lo` and `hi` bound an integer, or every integer inside a list, a string or a board."""

    lo: Bound
    hi: Bound
    kind: str = "int"
    """`int` (booleans are 0 and 1), `list`, `string` (of digits) or `board`."""
    depth: int = 0
    """How many lists deep the integers are."""
    shortest: int = 0
    longest: int = 0
    loose: bool = False
    """Whether JavaScript may hold the integers as strings of digits."""

    def join(self, other: Type) -> Type:
        lo, hi = min(self.lo, other.lo), max(self.hi, other.hi)
        lengths = min(self.shortest, other.shortest), max(self.longest, other.longest)
        depth = max(self.depth, other.depth)
        return Type(lo, hi, self.kind, depth, *lengths, self.loose or other.loose)

    def listed(self, shortest: int, longest: int) -> Type:
        return Type(self.lo, self.hi, "list", self.depth + 1, shortest, longest, self.loose)

    def element(self) -> Type:
        if self.depth > 1:
            return self._replace(depth=self.depth - 1, shortest=0, longest=LONGEST_LIST)
        return Type(self.lo, self.hi, loose=self.loose)


BOOLEAN = Type(0, 1)


class Node:
    """An operation on `args`. One that binds variables also has `params` and a `body`.

    Operations assume what Python would have raised over: indexes in range, divisors not zero.
    Where that fails they give garbage, which only a branch not taken can see. A `risky` node may
    throw or run on instead, so it is never evaluated ahead of the conditions that guard it.
    """

    op: str
    args: tuple[Node, ...]
    value: Any
    params: tuple[Node, ...]
    body: Node | None
    type: Type
    lo: Bound
    hi: Bound
    free: frozenset[Node]
    risky: bool

    @property
    def is_const(self) -> bool:
        return self.op == "const"

    @property
    def is_boolean(self) -> bool:
        return self.type.kind == "int" and self.lo >= 0 and self.hi <= 1

    def domain(self) -> Sequence[int] | None:
        """Every value that an integer can take, if there are few."""
        if self.op == "var" and self.value.domain:
            return tuple(self.value.domain)
        if self.type.kind == "int" and self.hi - self.lo < SMALL_DOMAIN:
            return range(self.lo, self.hi + 1)
        return None

    def __call__(self, *values: Node) -> Node:
        """The body, with these in place of the params."""
        assert self.body is not None
        return substitute(self.body, dict(zip(self.params, values, strict=True)))

    def __repr__(self) -> str:
        if self.op in ("const", "var"):
            return str(self.value.name if self.op == "var" else self.value)
        parts = [*self.args, self.value, self.params or None, self.body]
        return f"{self.op}({', '.join(repr(part) for part in parts if part is not None)})"


class Variable(NamedTuple):
    name: str
    serial: int
    domain: tuple[int, ...]


_nodes: WeakValueDictionary[object, Node] = WeakValueDictionary()
_serials = count()
_CONSTRUCTORS: dict[str, Callable[..., Node]] = {}
Constructor = TypeVar("Constructor", bound=Callable[..., Node])


def make(
    op: str,
    type: Type,
    *args: Node,
    value: Any = None,
    params: tuple[Node, ...] = (),
    body: Node | None = None,
    risky: bool = False,
) -> Node:
    if type.kind == "int" and type.lo == type.hi and op not in ("const", "var"):
        return const(type.lo)
    key = (op, args, value, params, body, type)
    node = _nodes.get(key)
    if node is None:
        node = _nodes[key] = Node()
        node.op, node.args, node.value, node.params, node.body = op, args, value, params, body
        node.type, node.lo, node.hi = type, type.lo, type.hi
        free = frozenset([node]) if op == "var" else frozenset().union(*[a.free for a in args])
        node.free = free | body.free.difference(params) if body else free
        node.risky = risky or any(arg.risky for arg in args) or bool(body and body.risky)
    return node


def const(value: int) -> Node:
    return make("const", Type(int(value), int(value)), value=int(value))


FALSE, TRUE = ZERO, ONE = const(0), const(1)


def var(name: str, type: Type, domain: Sequence[int] = ()) -> Node:
    return make("var", type, value=Variable(name, next(_serials), tuple(domain)))


def operation(op: str) -> Callable[[Constructor], Constructor]:
    """Register how to build an `op` again: from its args, its body as a function, and `value=`."""

    def register(constructor: Constructor) -> Constructor:
        _CONSTRUCTORS[op] = constructor
        return constructor

    return register


# Given a node and its new args, a hook returns a replacement, or None to leave the node be.
Hook = Callable[[Node, list[Node]], Node | None]


def substitute(root: Node, bindings: Mapping[Node, Node], hook: Hook | None = None) -> Node:
    """Build the expression again with variables replaced, simplifying on the way up."""
    done: dict[object, Node] = {}

    def visit(node: Node, bound: Mapping[Node, Node]) -> Node:
        if node in bound:
            return bound[node]
        relevant = tuple([new for old, new in bound.items() if old in node.free])
        if not relevant and hook is None:
            return node
        key = (node, relevant)
        if key not in done:
            args = [visit(arg, bound) for arg in node.args]
            done[key] = (hook and hook(node, args)) or rebuild(node, args, bound)
        return done[key]

    def rebuild(node: Node, args: list[Node], bound: Mapping[Node, Node]) -> Node:
        if node.op in ("const", "var"):
            return node
        static = {} if node.value is None else {"value": node.value}
        if (body := node.body) is None:
            return _CONSTRUCTORS[node.op](*args, **static)

        def rebuilt_body(*values: Node) -> Node:
            return visit(body, {**bound, **dict(zip(node.params, values, strict=True))})

        return _CONSTRUCTORS[node.op](*args, body=rebuilt_body, **static)

    return visit(root, bindings)


def walk(*roots: Node) -> Iterator[Node]:
    """Each distinct node once, parents before their children."""
    seen: set[Node] = set()
    stack = list(reversed(roots))
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield node
            stack += [node.body] if node.body else []
            stack += reversed(node.args)


def replace(root: Node, old: Node, new: Node) -> Node:
    """Like `substitute`, for any expression."""
    if old not in walk(root):
        return root
    return substitute(root, {}, lambda node, _: new if node is old else None)
