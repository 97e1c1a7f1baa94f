"""What a Python expression stands for while rules run on symbols.

A value is a plain Python constant, an integer `Node`, a tuple or list of values, or one of the
classes here. Strings, None and results never reach the IR: they are an index into a `Choice`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from golf.compiler.ir.arithmetic import combination
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.logic import table
from golf.compiler.ir.node import Const, Node, const

Value = Any
Scope = dict[str, Value]
MOST_TABLE_ENTRIES = 2000


class OutsideSubset(Exception):
    """The rules use something that the compiler does not know."""

    def __init__(self, what: str, line: int | None = None) -> None:
        super().__init__(what)
        self.what, self.line = what, line


@dataclass(frozen=True, eq=False)
class Choice:
    """One of a few constants."""

    index: Node
    options: tuple[object, ...]


@dataclass(frozen=True, eq=False)
class Maybe:
    """A value or None."""

    present: Node
    value: Value


@dataclass(frozen=True, eq=False)
class BoardValue:
    cells: Node
    keeps_turn: Node


@dataclass(frozen=True, eq=False)
class ListValue:
    """A list whose length or members are not known. `shape` says how a member is packed."""

    node: Node
    shape: Any
    kind: type = list
    """list, tuple, set or str. Python tells them apart in ==, + and `in`."""


@dataclass(frozen=True, eq=False)
class Truth:
    """Only whether a value is true: `n > 0 and items` may be a number or a list."""

    holds: Node


@dataclass(frozen=True, eq=False)
class Closure:
    """A function or method that exists only while compiling."""

    call: Callable[..., Value]


_SYMBOLIC = (Node, Choice, Maybe, BoardValue, ListValue, Truth, Closure)


def is_constant(value: Value) -> bool:
    if isinstance(value, tuple | list):
        return all(map(is_constant, value))
    if isinstance(value, dict):
        return all(map(is_constant, value.values()))
    return not isinstance(value, _SYMBOLIC)


def as_node(value: Value) -> Node:
    """The value as an integer."""
    if isinstance(value, Maybe):
        return as_node(value.value)  # Python would have raised on None.
    if isinstance(value, Choice) and any(isinstance(option, int) for option in value.options):
        numbers = {n: o for n, o in enumerate(value.options) if isinstance(o, int)}
        if not any(isinstance(option, float) for option in value.options):
            return table(value.index, numbers)
    if isinstance(value, int | Node):
        return const(value) if isinstance(value, int) else value
    raise OutsideSubset(f"{describe(value)} where a whole number is needed")


def is_integer(value: Value) -> bool:
    return isinstance(value, int | Node) or (isinstance(value, Maybe) and is_integer(value.value))


def settled(value: Value) -> Value:
    """The constant, if the value has turned out to be one."""
    if isinstance(value, Const):
        return value.value
    if isinstance(value, Choice) and isinstance(value.index, Const):
        return value.options[min(max(value.index.value, 0), len(value.options) - 1)]
    if isinstance(value, Maybe) and isinstance(value.present, Const):
        return value.value if value.present.value else None
    return value


def same_constant(a: object, b: object) -> bool:
    return type(a) is type(b) and a == b


def position_among(options: list[object], option: object) -> int:
    """Where the constant is, after adding it if it is new."""
    for at, known in enumerate(options):
        if same_constant(known, option):
            return at
    options.append(option)
    return len(options) - 1


def lookup(key: Node, entries: dict[int, object]) -> Value:
    """The constant that each value of the key stands for."""
    if all(isinstance(result, int) for result in entries.values()):
        return settled(table(key, entries))  # type: ignore[arg-type]
    options: list[object] = []
    index = table(key, {k: position_among(options, result) for k, result in entries.items()})
    return settled(Choice(index, tuple(options)))


def tabulate(function: Callable[..., object], *arguments: Value) -> Value:
    """Call a pure function for every case of its arguments, if there are few, and keep a table."""
    unknowns = list(dict.fromkeys(node for a in arguments for node in _unknowns(a)))
    # A row and a column come from one cell, and then have fewer cases together than apart.
    keys = min(unknowns, atoms(*unknowns), key=_cases)
    if _cases(keys) > MOST_TABLE_ENTRIES:
        raise OutsideSubset("an operation on values that have too many cases to list")
    spans = [range(key.lo, key.hi + 1) for key in keys]
    entries: dict[int, object] = {}
    failure: Exception | None = None
    for number, case in enumerate(product(*spans)):
        given = dict(zip(keys, case, strict=True))
        try:
            entries[number] = _frozen(function(*[_concrete(a, given) for a in arguments]))
        except Exception as error:  # In play, the rules never get here with this case.
            failure = error
    if not entries:
        raise OutsideSubset(f"an operation that always fails ({failure!r})")
    strides = [prod(map(len, spans[n + 1 :])) for n in range(len(spans))]
    offset = -sum(key.lo * stride for key, stride in zip(keys, strides, strict=True))
    return lookup(combination(zip(keys, strides, strict=True), offset), entries)


def _cases(keys: Sequence[Node]) -> float:
    return prod(key.hi - key.lo + 1 for key in keys)


def _frozen(result: Any) -> object:
    """A generator can be read only once."""
    return list(result) if hasattr(result, "__next__") else result


def _unknowns(value: Value) -> list[Node]:
    if isinstance(value, tuple | list):
        return [node for member in value for node in _unknowns(member)]
    if isinstance(value, Maybe):
        return [value.present, *_unknowns(value.value)]
    if isinstance(value, Choice | Node):
        return [value.index if isinstance(value, Choice) else value]
    if not is_constant(value):
        raise OutsideSubset(f"this operation on {describe(value)}")
    return []


def _concrete(value: Value, given: dict[Node, int]) -> object:
    if isinstance(value, tuple | list):
        return like(value, [_concrete(member, given) for member in value])
    if isinstance(value, Maybe):
        return _concrete(value.value, given) if evaluate(value.present, given) else None
    if isinstance(value, Choice | Node):
        number = evaluate(value.index if isinstance(value, Choice) else value, given)
        if number is None:
            raise LookupError
        return value.options[number] if isinstance(value, Choice) else number
    return value


def like(sequence: Sequence[Value], members: list[Value]) -> Value:
    """A list, tuple or named tuple of the same type."""
    kind: Any = type(sequence)
    return kind(*members) if hasattr(kind, "_fields") else kind(members)


def describe(value: Value) -> str:
    if isinstance(value, Node):
        return "a number"
    names = {BoardValue: "a board", Closure: "a function"}
    if isinstance(value, ListValue):
        return "a string" if value.kind is str else f"a {value.kind.__name__}"
    if isinstance(value, Truth):
        return "an `and` or `or` of different types"
    if isinstance(value, Maybe | Choice):
        return describe(value.value if isinstance(value, Maybe) else value.options[-1])
    return names.get(type(value)) or f"a value of type {type(value).__name__}"
