"""IR nodes and their types. Equal nodes are one object, so `is` compares whole expressions."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from types import UnionType
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar, dataclass_transform

from golf.compiler.interning import Interned
from golf.compiler.ir.ranges import LONGEST, SAFE, Bound

# A number with fewer values than this, such as a cell of a small board, is tried for each.
SMALL_DOMAIN = 130


class Type(NamedTuple):
    """`lo` and `hi` bound an integer, or every integer inside a list, a string or a board."""

    lo: Bound
    hi: Bound
    kind: Literal["int", "list", "string", "board", "tuple"] = "int"
    """Booleans are the integers 0 and 1, and a string holds digits."""
    depth: int = 0
    """How many lists deep the integers are."""
    shortest: int = 0
    longest: int = 0
    loose: bool = False
    """Whether JavaScript may hold the integers as strings of digits."""

    @property
    def bounds(self) -> tuple[Bound, Bound]:
        return self.lo, self.hi

    def join(self, other: "Type") -> "Type":
        lo, hi = min(self.lo, other.lo), max(self.hi, other.hi)
        lengths = min(self.shortest, other.shortest), max(self.longest, other.longest)
        depth = max(self.depth, other.depth)
        return Type(lo, hi, self.kind, depth, *lengths, self.loose or other.loose)

    def listed(self, shortest: int, longest: int) -> "Type":
        return Type(self.lo, self.hi, "list", self.depth + 1, shortest, longest, self.loose)

    def element(self) -> "Type":
        if self.depth > 1:
            return self._replace(depth=self.depth - 1, shortest=0, longest=LONGEST)
        return Type(self.lo, self.hi, loose=self.loose)


BOOLEAN = Type(0, 1)


class Rebuild(Protocol):
    """Gives the new form of a part of a node. `bindings` replace variables inside that part."""

    def __call__(self, node: "Node", bindings: "Mapping[Node, Node] | None" = None) -> "Node": ...


_nodes: Interned["Node"] = Interned()
_serials = count()
Builder = TypeVar("Builder", bound=Callable[..., "Node"])


@dataclass_transform(eq_default=False, frozen_default=True)
class Node:
    """An operation. A subclass declares its fields as a dataclass does, and `match` reads them.

    Build one with the function beside its class, which simplifies first: `div(a, b)` for `Div`.

    Operations assume what Python would have raised over: indexes in range, divisors not zero.
    Where that fails they give garbage, which only a branch not taken can see. A `risky` node may
    throw or run on instead, so it is never evaluated ahead of the conditions that guard it.
    """

    args: tuple["Node", ...]
    """The fields that are nodes, but for a binder's body."""
    parts: tuple["Node", ...]
    """The args, and a binder's body."""
    label: tuple[object, ...]
    """The class, and the fields that are no nodes."""
    type: Type
    lo: Bound
    hi: Bound
    free: frozenset["Node"]
    risky: bool
    # Each field's name, and whether it holds a node, a tuple of nodes, or neither.
    _layout: ClassVar[tuple[tuple[str, bool, bool], ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._layout += tuple(
            (name, held is Node and name != "body", held == tuple[Node, ...])
            for name, held in inspect.get_annotations(cls).items()
        )
        setattr(cls, "__match_args__", tuple(name for name, _, _ in cls._layout))  # noqa: B010

    def __new__(cls, *fields: Any) -> "Node":
        """An integer whose range holds one value comes back as that constant."""
        key: tuple[object, ...] = (cls, *fields)
        node = _nodes.get(key)
        if node is None:
            node = object.__new__(cls)
            args: list[Any] = []
            label: list[object] = [cls]
            for (name, is_node, is_nodes), field in zip(cls._layout, fields, strict=True):
                setattr(node, name, field)
                if is_node:
                    args.append(field)
                elif is_nodes:
                    args += field
                else:
                    label.append(field)
            node.label = tuple(label)
            node.args = node.parts = tuple(args)
            node.type = held = node.infer()
            if held.lo == held.hi and held.kind == "int" and cls is not Const and cls is not Var:
                return const(held.lo)
            node.lo, node.hi = held.lo, held.hi
            node._analyse()
            _nodes.add(key, node)
        return node

    def infer(self) -> Type:
        raise NotImplementedError

    def rebuilt(self, new: Rebuild) -> "Node":
        """The same operation on new parts, simplified."""
        fields = []
        for name, is_node, is_nodes in self._layout:
            field = getattr(self, name)
            fields.append(new(field) if is_node else tuple(map(new, field)) if is_nodes else field)
        return self.build(*fields)

    @classmethod
    def build(cls, *fields: Any) -> "Node":
        """`builds` replaces this, for a class that has a simplifying function."""
        return cls(*fields)

    def may_throw(self) -> bool:
        return False

    def implied(self, value: "Node") -> Sequence["Node"]:
        """Conditions that hold wherever this equals the constant."""
        return ()

    def domain(self) -> Sequence[int] | None:
        """Every value that an integer can take, if there are few."""
        if self.type.kind == "int" and self.hi - self.lo < SMALL_DOMAIN:
            return range(self.lo, self.hi + 1)
        return None

    @property
    def is_boolean(self) -> bool:
        return self.type.kind == "int" and self.lo >= 0 and self.hi <= 1

    @property
    def is_big(self) -> bool:
        """Whether JavaScript needs a BigInt for it."""
        return bool(self.lo < -SAFE or self.hi > SAFE)

    def _analyse(self) -> None:
        free: frozenset[Node] = frozenset()
        risky = self.may_throw()
        for arg in self.args:
            free = free | arg.free if free else arg.free
            risky = risky or arg.risky
        self.free, self.risky = free, risky

    def __repr__(self) -> str:
        fields = (repr(getattr(self, name)) for name, _, _ in self._layout)
        return f"{self.__class__.__name__}({', '.join(fields)})"


def builds(cls: type[Node]) -> Callable[[Builder], Builder]:
    """Marks the function that simplifies a class's nodes, so that `rebuilt` goes through it."""

    def register(function: Builder) -> Builder:
        cls.build = staticmethod(function)  # type: ignore[method-assign]
        return function

    return register


class Predicate(Node):
    """A test, which is 0 or 1."""

    def infer(self) -> Type:
        return BOOLEAN


class Scalar(Node):
    """An integer that follows from integer args alone, so it can be worked out while compiling."""

    def compute(self, *args: int) -> int | None:
        raise NotImplementedError

    def apply(self, args: Sequence[int | None]) -> int | None:
        """None is a value that cannot matter, as after a division by zero."""
        return None if None in args else self.compute(*args)  # type: ignore[arg-type]


class Const(Scalar):
    value: int

    def infer(self) -> Type:
        return Type(self.value, self.value)

    def rebuilt(self, new: Rebuild) -> Node:
        return self

    def compute(self, *args: int) -> int:
        return self.value

    def __repr__(self) -> str:
        return str(self.value)


class Var(Node):
    name: str
    declared: Type
    values: tuple[int, ...]
    """The only values that it takes, if it skips some of its range."""
    serial: int

    def infer(self) -> Type:
        return self.declared

    def rebuilt(self, new: Rebuild) -> Node:
        return self

    def domain(self) -> Sequence[int] | None:
        return self.values or super().domain()

    def _analyse(self) -> None:
        self.free, self.risky = frozenset([self]), False

    def __repr__(self) -> str:
        return self.name


class Binder(Node):
    """An operation with a function in it, such as a loop."""

    params: tuple[Var, ...]
    body: Node

    def __call__(self, *values: Node) -> Node:
        """The body, with these in place of the params."""
        return substitute(self.body, dict(zip(self.params, values, strict=True)))

    def function(self, new: Rebuild) -> Callable[..., Node]:
        """The rebuilt body, as a function of new params."""
        return lambda *values: new(self.body, dict(zip(self.params, values, strict=True)))

    def _analyse(self) -> None:
        super()._analyse()
        self.parts += (self.body,)
        self.free |= self.body.free.difference(self.params)
        self.risky |= self.body.risky


def const(value: int) -> Const:
    return Const(int(value))


ZERO: Node = const(0)
ONE: Node = const(1)
FALSE, TRUE = ZERO, ONE


def var(name: str, type: Type, domain: Sequence[int] = ()) -> Var:
    return Var(name, type, tuple(domain), next(_serials))


# Given a node and the way to rebuild its parts, a hook returns a replacement, or None for none.
Hook = Callable[[Node, Rebuild], Node | None]


def substitute(root: Node, bindings: Mapping[Node, Node], hook: Hook | None = None) -> Node:
    """Build the expression again with variables replaced, simplifying on the way up."""
    done: dict[object, Node] = {}

    def scope(bound: Mapping[Node, Node]) -> Rebuild:
        def new(node: Node, bindings: Mapping[Node, Node] | None = None) -> Node:
            if bindings:
                return scope({**bound, **bindings})(node)
            if node in bound:
                return bound[node]
            relevant = tuple([value for name, value in bound.items() if name in node.free])
            if not relevant and hook is None:
                return node
            key = (node, relevant)
            if key not in done:
                done[key] = (hook and hook(node, new)) or node.rebuilt(new)
            return done[key]

        return new

    return scope(bindings)(root)


def walk(*roots: Node) -> Iterator[Node]:
    """Each distinct node once, parents before their children."""
    seen: set[Node] = set()
    stack = list(reversed(roots))
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield node
            stack += reversed(node.parts)


def has_part(root: Node, kind: type | UnionType) -> bool:
    return any(isinstance(node, kind) for node in walk(root))


def alike(a: Node, b: Node, names: Mapping[Node, Node] | None = None) -> bool:
    """Whether they differ only in the variables of their loops, and as `names` maps a's to b's."""
    twins, known = dict(names or {}), set[tuple[Node, Node]]()

    def same(x: Any, y: Any) -> bool:
        if type(x) is not type(y) or isinstance(x, Var):
            return twins.get(x, x) is y if isinstance(x, Var) else False
        if type(x) is tuple:
            return len(x) == len(y) and all(map(same, x, y))
        if not isinstance(x, Node):
            return bool(x == y)
        if (x, y) not in known:
            if isinstance(x, Binder):
                twins.update(zip(x.params, y.params, strict=False))
            if not all(same(getattr(x, name), getattr(y, name)) for name, _, _ in x._layout):
                return False
            known.add((x, y))
        return True

    return same(a, b)


def sharing_twins() -> Callable[[Node], Node]:
    """A function that makes loops which are `alike` one node, in all that it is given."""
    known: dict[object, list[Node]] = {}

    def shared(node: Node, new: Rebuild) -> Node | None:
        if not isinstance(node, Binder):
            return None
        made = node.rebuilt(new)
        twins = known.setdefault((type(made), made.free, made.type), [])
        twins.append(made)
        return next(twin for twin in twins if twin is made or alike(twin, made))

    return lambda root: substitute(root, {}, shared)


def replace(root: Node, old: Node, new: Node) -> Node:
    """Like `substitute`, for any expression."""
    if old not in walk(root):
        return root
    return substitute(root, {}, lambda node, _: new if node is old else None)
