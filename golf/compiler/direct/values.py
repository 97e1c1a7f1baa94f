"""A translated expression: its type, its JavaScript, and whatever else may shorten its user."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from golf.compiler.code import nodes
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import NEVER, AllocationSite, Type
from golf.compiler.ir.node import Node
from golf.compiler.js import tree
from golf.compiler.js.tree import Js


class Unreachable(Exception):
    """Python would have raised by now, or no value has been seen to get here."""

    def __init__(
        self, js: Js = tree.EMPTY, is_explained: bool = False, mistake: Exception | None = None
    ) -> None:
        self.js = js
        """What runs before that, which matters where an exception is caught."""
        self.is_explained = is_explained
        """Whether that code itself throws, or never ends."""
        self.mistake = mistake
        """What Python raises for the types that get here, such as a string added to a number."""


class Test(NamedTuple):
    """A condition, written twice: one truthy where it holds, and one where it does not."""

    yes: Js
    no: Js

    @classmethod
    def of(cls, js: Js) -> Test:
        return cls(js, tree.unary("!", js))

    @classmethod
    def comparing(cls, op: str, opposite: str, a: Js, b: Js) -> Test:
        return cls(tree.binary(op, a, b), tree.binary(opposite, a, b))

    @classmethod
    def shortest(cls, yes: Js, no: Js) -> Test:
        """Each side may be shorter as `!` of the other."""
        return cls(tree.shortest(yes, tree.unary("!", no)), tree.shortest(no, tree.unary("!", yes)))

    def __invert__(self) -> Test:
        return Test(self.no, self.yes)

    def __and__(self, other: Test) -> Test:
        if self in (ALWAYS, NOT_EVER) or other == ALWAYS:
            return other if self == ALWAYS else self
        yes, no = tree.binary("&&", self.yes, other.yes), tree.binary("||", self.no, other.no)
        return Test.shortest(yes, no)

    def __or__(self, other: Test) -> Test:
        return ~(~self & ~other)

    def after(self, effects: Js) -> Test:
        return Test(tree.comma(effects, self.yes), tree.comma(effects, self.no))

    def branch(self, yes: Js, no: Js) -> Js:
        if self in (ALWAYS, NOT_EVER):
            return yes if self == ALWAYS else no
        return tree.shortest(tree.ternary(self.yes, yes, no), tree.ternary(self.no, no, yes))

    def then(self, effect: Js) -> Js:
        """Runs the effect only where the condition holds."""
        if self in (ALWAYS, NOT_EVER):
            return effect if self == ALWAYS else tree.EMPTY
        return tree.shortest(
            tree.binary("&&", self.yes, effect),
            tree.binary("||", self.no, effect),
            self.branch(effect, tree.number(0)),
        )


ALWAYS = Test(tree.number(1), tree.number(0))
NOT_EVER = ~ALWAYS
# A variable, and what leads from it to a value that cannot change: fields, or one `Term`.
Path = tuple[nodes.Local, tuple[Hashable, ...]]


class Term(NamedTuple):
    """An operation on paths and constants."""

    op: nodes.Operator
    left: Hashable
    right: Hashable
    locals: frozenset[nodes.Local]
    operations: int


class Coordinate(NamedTuple):
    """`cell // width + step`, that times the width, `cell % width + step`, or their `divmod`."""

    kind: Literal["row", "start of row", "column", "pair"]
    cell: Value
    width: Value
    step: Value


class Cut(NamedTuple):
    """`whole[start:stop]`, and the sequences that have since been added to it."""

    whole: Value
    start: Value | None
    stop: Value | None
    added: tuple[Value, ...] = ()


@dataclass(frozen=True, eq=False)
class Value:
    type: Type
    js: Js
    node: Node | None = None
    """A whole number as arithmetic, which its user may write in a looser form."""
    test: Test | None = None
    parts: tuple[Value, ...] | None = None
    """The members, where `js` only lists them."""
    path: Path | None = None
    constant: tuple[Any] | None = None
    """The Python object, where it is one of the rules' constants."""
    entry: tuple[Value, Value] | None = None
    """The constant and the key, where it was looked up in one."""
    measured: Value | None = None
    """The sequence whose length it is, where that has no falsy member."""
    coordinate: Coordinate | None = None
    cut: Cut | None = None
    stream: Stream | None = None
    """Of an iterator that is used on the spot. It then has no `js`."""
    method: tuple[Value, str] | None = None
    """Of a method that is called on the spot. It then has no `js`."""

    def known(self) -> tuple[Any] | None:
        """The one Python value that it can have."""
        options = self.type.options(1)
        return self.constant or ((options[0],) if options else None)


NOTHING = Value(NEVER, tree.number(0))
# Stands for a function or a method of Python's. It takes the context, then the same arguments.
Handler = Callable[..., Value]
# A handler's parameter that takes a stream, a method or a closure as it is.
Members = Annotated[Value, "as it is"]


@dataclass(frozen=True)
class Long:
    """Among a stream's makers: a call, such as of `range`, that may give too much to list."""

    place: Hashable


@dataclass(frozen=True)
class Round:
    """One loop of a stream."""

    source: Js
    item: Js
    index: Js
    """This and `item` are the parameters of a callback."""
    test: Test = ALWAYS
    count: Js | None = None
    """Where only the index matters, how many rounds there are."""
    is_live: bool = False
    """Whether it needs `for…of`: it steps an iterator, or an array that grows or shrinks."""


@dataclass(frozen=True)
class Stream:
    """Members that nested loops give, before it is known what is done with them."""

    rounds: tuple[Round, ...]
    element: Value
    length: Span
    unordered: bool = False
    """Whether the order is a set's, which the page does not share with Python."""
    has_effects: bool = False
    walked: tuple[AllocationSite, ...] = ()
    """Arrays that are read as the loops go."""
    copied: tuple[AllocationSite, ...] = ()
    """Objects whose changes Python would see, and these loops would not."""
    seen: tuple[AllocationSite, ...] = ()
    """Objects that its conditions and its element may look at."""
    has_own_keys: bool = False
    """Whether it gives pairs, and equal keys come with equal values or in a fixed order."""
    is_view: type | None = None
    """For a range or a dict's view, which can be gone through again, the class that it acts as."""
    bounds: tuple[Value, Value] | None = None
    """The start and the stop of a range that counts up by one."""
    makers: tuple[Hashable, ...] = ()
    """The calls and generator expressions that it came from."""
    constant: tuple[Any] | None = None
    """The constant that its first loop goes through."""
