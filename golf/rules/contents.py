"""States that hold lists, dicts, sets or objects, which Python cannot hash by what they hold.

`Held` keeps such a value beside a frozen picture of its contents. The picture is what is compared,
so the rest of golf can treat it as any other state.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import is_dataclass
from enum import Enum
from functools import cache, cached_property
from inspect import isroutine
from itertools import compress
from operator import is_, is_not
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from golf.rules.board import Board

Answer = TypeVar("Answer")
_ATOMS = frozenset({int, str, bool, type(None)})
_CONTAINERS = (list, deque, set, dict, defaultdict, Counter)
_HEAP_TYPE = 1 << 9
# Objects that top-level code has made, by `id`. Rules may tell such a one from its equal.
_NAMED: dict[int, object] = {}


def _for_each_class(question: Callable[[Any], Answer]) -> Callable[[Any], Answer]:
    return cache(question)


class NoContents(TypeError):
    """A value that can neither be hashed nor be looked into."""

    def __init__(self, part: object) -> None:
        self.part = part


class Entry(NamedTuple):
    key: Any
    value: Any


class Frozen(NamedTuple):
    """The picture of one object. Without a `kind`, it is a second reference to an earlier one."""

    kind: Any
    members: Any = ()
    label: int | None = None
    """Counts the objects that can change, in the order in which they are met."""
    names: tuple[str, ...] = ()
    """Of an instance's attributes."""
    setting: Any = None
    """A `defaultdict`'s function, or a `deque`'s limit."""


class Held:
    def __init__(self, value: object, contents: object) -> None:
        self.value, self.contents, self._hash = value, contents, hash(contents)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if self is other or not isinstance(other, Held):
            return self is other
        return self.contents == other.contents and has_same_numbers(self.contents, other.contents)

    def __repr__(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        return _shown(self.contents)

    @property
    def is_as_it_was(self) -> bool:
        try:
            return bool(frozen(self.value) == self.contents)
        except NoContents:
            return False
        except RecursionError:  # It is as deep as can be, so what it leads to will be refused.
            return True


def has_same_numbers(one: object, other: object) -> bool:
    """Of equal values. Python takes 1.0 and True for 1, and -0.0 for 0.0; a screen does not."""
    pairs: list[tuple[Any, Any]] = [(one, other)]
    for a, b in pairs:
        if isinstance(a, int | float):
            if type(a) is not type(b) or (not a and str(a) != str(b)):
                return False
        elif isinstance(a, tuple) and isinstance(b, tuple):
            pairs += compress(zip(a, b, strict=False), map(is_not, a, b))
        elif isinstance(a, frozenset) and type(a) is type(b):
            pairs.append((tuple(a), tuple(map(dict(zip(b, b, strict=True)).get, a))))
        elif is_dataclass(a) and type(a) is type(b):
            pairs.append((tuple(attributes_of(a).values()), tuple(attributes_of(b).values())))
    return True


def as_state(value: object) -> Any:
    """The value itself, if it has nothing that could change. Raises `NoContents`."""
    contents = frozen(value)
    return value if contents is value else Held(value, contents)


def value_of(state: object) -> Any:
    """The state as the rules know it."""
    return state.value if isinstance(state, Held) else state


def attributes_of(instance: object) -> dict[str, object]:
    slots = (name for name in _slots_of(type(instance)) if hasattr(instance, name))
    found = {name: getattr(instance, name) for name in slots} | getattr(instance, "__dict__", {})
    return dict(sorted(found.items()))


@_for_each_class
def _slots_of(cls: Any) -> list[str]:
    declared = (each for base in cls.__mro__ for each in vars(base).items())
    return [name for name, thing in declared if type(thing).__name__ == "member_descriptor"]


@_for_each_class
def is_instance_class(cls: Any) -> bool:
    """Whether all that its instances hold is in their attributes."""
    is_written = all(base.__flags__ & _HEAP_TYPE for base in cls.__mro__[:-1])
    is_constant = issubclass(cls, Enum | Board | type) or cls is object
    is_of_python = cls.__module__.partition(".")[0] in ("functools", "re", "fractions", "decimal")
    return cls is SimpleNamespace or (is_written and not (is_constant or is_of_python))


@_for_each_class
def is_value_class(cls: Any) -> bool:
    """Whether its instances cannot change, and are equal just when all their parts are."""
    params = getattr(cls, "__dataclass_params__", None)
    if params is None:
        return cls.__hash__ is not None and not is_instance_class(cls)
    compares_all = all(each.compare for each in cls.__dataclass_fields__.values())
    return bool(params.frozen and params.eq and compares_all)


def keep_identities(constants: Iterable[object]) -> None:
    """After `HALL, CAVE = Room(), Room()`, the two are different states, though they look alike."""
    pending, seen = list(constants), set()
    while pending:
        it = pending.pop()
        if type(it) in _ATOMS or id(it) in seen:
            continue
        seen.add(id(it))
        if isinstance(it, (tuple, frozenset, *_CONTAINERS)):
            pending += [*it, *it.values()] if isinstance(it, dict) else it
        elif is_instance_class(type(it)):
            pending += attributes_of(it).values()
            if type(it).__eq__ is object.__eq__:
                _NAMED[id(it)] = it


def is_named(value: object) -> bool:
    return id(value) in _NAMED


def frozen(value: object) -> object:
    """Parts that hold nothing which could change stay as they are."""
    labels: dict[int, int] = {}

    def each(parts: Iterable[Any]) -> tuple[object, ...]:
        return tuple([part if type(part) in _ATOMS else picture(part) for part in parts])

    def picture(it: Any) -> object:
        cls: Any = type(it)
        if id(it) in labels:
            return Frozen(None, label=labels[id(it)])
        if isinstance(it, tuple | frozenset):
            parts = it if isinstance(it, tuple) else in_order(it)
            if _ATOMS.issuperset(map(type, it)) or all(map(is_, members := each(parts), parts)):
                return it
            return Frozen(cls, members if isinstance(it, tuple) else frozenset(members))
        if cls in _CONTAINERS:
            label = labels[id(it)] = len(labels)
            if isinstance(it, dict):
                entries = tuple(Entry(*each(pair)) for pair in it.items())
                return Frozen(cls, entries, label, setting=getattr(it, "default_factory", None))
            if cls is set:
                return Frozen(cls, frozenset(each(in_order(it))), label)
            return Frozen(cls, each(it), label, setting=getattr(it, "maxlen", None))
        if id(it) in _NAMED or not is_instance_class(cls):
            if cls.__hash__ is None:
                raise NoContents(it)
            return it
        own = None if is_value_class(cls) else labels.setdefault(id(it), len(labels))
        attributes = attributes_of(it)
        members = each(attributes.values())
        if own is None and all(map(is_, members, attributes.values())):
            return it
        return Frozen(cls, members, own, tuple(attributes))

    def in_order(members: set[Any] | frozenset[Any]) -> list[Any]:
        """Objects must get their labels in an order that does not depend on their addresses."""
        if not any(map(is_instance_class, set(map(type, members)))):
            return list(members)
        return sorted(members, key=lambda it: (labels.get(id(it), -1), _outline(it)))

    return picture(value)


def _outline(it: object) -> str:
    parts = attributes_of(it).values() if is_instance_class(type(it)) else [it]
    return f"{type(it).__name__}{[part for part in parts if type(part) in _ATOMS]}"


def thawed(contents: object) -> Any:
    """A new value with these contents."""
    made: dict[int | None, object] = {}

    def rebuilt(part: object) -> Any:
        if not isinstance(part, Frozen):
            return part
        cls, members = part.kind, map(rebuilt, part.members)
        if cls is None:
            return made[part.label]
        if issubclass(cls, tuple | frozenset):
            return cls._make(members) if hasattr(cls, "_make") else cls(members)
        it: Any = deque[Any](maxlen=part.setting) if cls is deque else cls.__new__(cls)
        made[part.label] = it
        if cls is defaultdict:
            it.default_factory = part.setting
        if issubclass(cls, dict):
            dict.update(it, [(rebuilt(key), rebuilt(value)) for key, value in part.members])
        elif cls in _CONTAINERS:
            (it.update if cls is set else it.extend)(members)
        for name, member in zip(part.names, members, strict=False):
            object.__setattr__(it, name, member)
        return it

    return rebuilt(contents)


def _shown(part: object) -> str:
    """Much as `repr` would, but with no address in it, so that it is the same on every run."""
    if isinstance(part, Entry):
        return f"{_shown(part.key)}: {_shown(part.value)}"
    if not isinstance(part, Frozen):
        if id(part) in _NAMED:
            return _outline(part)
        return str(part.__name__) if isroutine(part) else repr(part)
    if part.kind is None:
        return "…"
    members = list(map(_shown, part.members))
    if names := part.names or getattr(part.kind, "_fields", ()):
        members = [f"{name}={member}" for name, member in zip(names, members, strict=True)]
    inside = ", ".join(sorted(members) if isinstance(part.members, frozenset) else members)
    ends = {list: "[]", tuple: "()", dict: "{}", set: "{}" if members else None}.get(part.kind)
    return f"{ends[0]}{inside}{ends[1]}" if ends else f"{part.kind.__name__}({inside})"
