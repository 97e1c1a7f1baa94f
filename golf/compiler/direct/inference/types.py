"""What is known of a value: every kind that it may be, and the range of each.

| Python | JavaScript |
|---|---|
| None | `null` or `undefined`, or `0` in rules that never need to tell the two apart |
| bool | `true` or `false`, or also 1 or 0 in rules that never need to tell those apart |
| int, float, str | a number (a wide one may be a BigInt), a number, a string |
| list, tuple, deque, Board, a record, an instance | an array |
| set, dict | an array without repeats; an array of pairs |
| an iterator, an inner function | the same |
"""

from __future__ import annotations

import dataclasses
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from math import inf
from string import digits
from types import FunctionType, NoneType
from typing import Any, NamedTuple, TypeVar

from golf.compiler.code.classes import has_instances
from golf.compiler.code.nodes import Routine
from golf.compiler.direct.inference.spans import ANY_LENGTH, SIGNED_ZERO, Span, exactly
from golf.rules.board import Board

Part = TypeVar("Part")
MOST_TEXTS = 300
# A number that is counted up as text would add one value in every pass.
_MOST_NUMERALS, _NUMERAL = 20, frozenset(digits + "-")


# Among a text's letters, it stands for any that a player may type beyond ASCII.
ANY_LETTER = "\U0010fffd"


class TextType(NamedTuple):
    letters: frozenset[str]
    length: Span
    values: frozenset[str] | None = None
    """All that it can be, where those are few."""

    @classmethod
    def among(cls, values: Iterable[str]) -> TextType:
        texts = frozenset(values)
        lengths = Span(min(map(len, texts)), max(map(len, texts)))
        are_few = len(texts) <= MOST_TEXTS and ANY_LETTER not in texts
        return cls(frozenset("".join(texts)), lengths, texts if are_few else None)

    @classmethod
    def typed(cls) -> TextType:
        """What an `Input` gives. U+FFFD tells code that sorts that there may be letters so high."""
        return cls(frozenset([*map(chr, range(32, 127)), "\ufffd", ANY_LETTER]), ANY_LENGTH)

    @property
    def is_narrow(self) -> bool:
        """Whether JavaScript counts its characters as Python does."""
        return max(self.letters, default="") <= "\uffff"

    def __or__(self, other: TextType) -> TextType:
        values = self.values and other.values and self.values | other.values
        few = values if values and len(values) <= MOST_TEXTS else None
        return TextType(self.letters | other.letters, self.length | other.length, few)


@dataclass(frozen=True)
class Type:
    none: bool = False
    bools: frozenset[bool] = frozenset()
    ints: Span | None = None
    floats: Span | None = None
    text: TextType | None = None
    atoms: tuple[Any, ...] = ()
    """Constants that have no parts: an enum's members, functions and classes."""
    sites: tuple[AllocationSite, ...] = ()

    def __bool__(self) -> bool:
        """False for the type of what is never reached."""
        return bool(self.text) or not self.is_text

    def __or__(self, other: Type) -> Type:
        if self is other or other is NEVER or self is NEVER:
            return other if self is NEVER else self
        return Type(
            self.none or other.none,
            self.bools | other.bools,
            _either(self.ints, other.ints),
            _either(self.floats, other.floats),
            _either(self.text, other.text),
            (*self.atoms, *[a for a in other.atoms if not any(a is b for b in self.atoms)]),
            tuple(dict.fromkeys(self.sites + other.sites)) if other.sites else self.sites,
        )

    @property
    def present(self) -> Type:
        """Without None, on which Python would have raised."""
        return replace(self, none=False) if self.none else self

    @property
    def scalars(self) -> Type:
        return replace(self, sites=())

    @property
    def whole(self) -> Span | None:
        """The range of its integers and booleans together."""
        bools = Span(int(min(self.bools)), int(max(self.bools))) if self.bools else None
        return _either(self.ints, bools)

    @property
    def numbers(self) -> Span | None:
        return _either(self.whole, self.floats)

    @property
    def is_wide(self) -> bool:
        return bool(self.ints and self.ints.is_wide)

    @property
    def is_number(self) -> bool:
        return not (self.none or self.text or self.atoms or self.sites)

    @property
    def is_whole(self) -> bool:
        return self.is_number and not self.floats

    @property
    def is_int(self) -> bool:
        """Unlike `is_whole`, it rules out a bool."""
        return self.is_whole and not self.bools

    @property
    def objects(self) -> Type:
        return Type(sites=self.sites)

    @property
    def is_text(self) -> bool:
        return not (self.ints or self.sites or self.bools or self.none or self.floats or self.atoms)

    def is_only(self, *classes: type) -> bool:
        """Whether it is an object of one of these classes."""
        return not self.scalars and all(issubclass(site.cls, classes) for site in self.sites)

    def slot(self, name: str | int) -> Type:
        return union(site.slots[name].type for site in self.sites)

    def at(self, place: int) -> Type:
        """What stands at this index of a sequence."""
        return union(s.slots[place % s.arity if s.arity else MEMBERS].type for s in self.sites)

    @property
    def members(self) -> Type:
        return self.slot(MEMBERS)

    @property
    def length(self) -> Span:
        lengths = [site.length for site in self.sites] + ([self.text.length] if self.text else [])
        return reduce(Span.__or__, lengths) if lengths else ANY_LENGTH

    @property
    def arity(self) -> int | None:
        """The number of fields, if it is a tuple or a record that always has the same number."""
        arities = {site.arity for site in self.sites}
        return arities.pop() if len(arities) == 1 and not self.scalars else None

    def options(self, most: int) -> list[Any] | None:
        """Every value that it can have, if it is no object and they are few."""
        ints, text = self.ints, self.text
        if self.sites or (text and not text.values) or (ints and ints.most - ints.least >= most):
            return None
        if self.floats and self.floats.lo != self.floats.hi:
            return None
        found = [
            *([None] if self.none else ()),
            *sorted(self.bools),
            *(range(ints.least, ints.most + 1) if ints else ()),
            *([float(self.floats.lo)] if self.floats else ()),
            *(sorted(text.values or ()) if text else ()),
            *sorted(self.atoms, key=_place_in_enum),
        ]
        return found if len(found) <= most else None

    def widened(self, before: Type) -> Type:
        ints, floats, text = self.ints, self.floats, self.text
        if ints and before.ints:
            ints = ints.widened(before.ints)
        if floats and before.floats:
            lo = floats.lo if floats.lo == before.floats.lo else 0 if floats.lo >= 0 else -inf
            floats = Span(lo, floats.hi if floats.hi == before.floats.hi else inf)
        if text and before.text and text != before.text and is_counting(text):
            text = TextType(text.letters | set(digits), text.length)
        if text and before.text and text.length != before.text.length and not text.values:
            text = text._replace(length=Span(min(text.length.lo, 1), ANY_LENGTH.hi))
        return replace(self, ints=ints, floats=floats, text=text)


NEVER = Type()
NONE = Type(none=True)
BOOL = Type(bools=frozenset([False, True]))


def _place_in_enum(atom: object) -> int:
    members = list(type(atom)) if isinstance(atom, Enum) else []
    return members.index(atom) if atom in members else 0


def is_counting(text: TextType) -> bool:
    return len(text.values or ()) > _MOST_NUMERALS and text.letters <= _NUMERAL


def whole_between(lo: int, hi: int) -> Type:
    return Type(ints=Span(lo, hi)) if lo <= hi else NEVER


def union(types: Iterable[Type]) -> Type:
    return reduce(Type.__or__, types, NEVER)


def of_scalar(value: object) -> Type:
    if isinstance(value, Enum) or not isinstance(value, int | float | str | None):
        return Type(atoms=(value,))
    if isinstance(value, bool):
        return Type(bools=frozenset([value]))
    if isinstance(value, str):
        return Type(text=TextType.among([value]))
    if value is None:
        return NONE
    if isinstance(value, int):
        return Type(ints=exactly(value))
    return Type(floats=SIGNED_ZERO if str(value) == "-0.0" else exactly(value))


def _either(a: Part | None, b: Part | None) -> Part | None:
    return b if a is None else a if b is None else a | b  # type: ignore[operator]


@dataclass(eq=False)
class Slot:
    """Somewhere that values are put. Its type covers them all."""

    type: Type = NEVER
    growths: int = 0


# The slots of a site, beside its numbered fields. A dict's members are its keys.
MEMBERS, LENGTH, VALUES, DEFAULT, WIDTH = "members", "length", "values", "default", "width"
# A dict's `VALUES` are also kept apart by key, in `value_slot(key)`, so that one which is used as a
# record has a type for each field. These are the values whose key is no known text.
UNKEYED = "unkeyed"
SETS = (set, frozenset)
SEQUENCES = (list, tuple, deque, range, Board)
ITERATOR: type = Iterator
CLOSURE: type = FunctionType


@dataclass(eq=False)
class AllocationSite:
    """All the objects that one place in the rules makes."""

    cls: type
    arity: int | None
    slots: dict[str | int, Slot] = field(default_factory=lambda: defaultdict(Slot), repr=False)
    constant: str | None = None
    """The name of the top-level constant that it is, or is inside."""
    routine: Routine | None = None
    """What runs when it is called or stepped."""
    can_be_labelled: bool = False
    """Whether its objects are all that some expression gives."""

    @property
    def length(self) -> Span:
        known = self.slots[LENGTH].type.ints
        return exactly(self.arity) if self.arity is not None else known or exactly(0)

    @property
    def is_record(self) -> bool:
        """A dataclass, which unlike a named tuple is no sequence."""
        return dataclasses.is_dataclass(self.cls) and not self.is_instance

    @property
    def is_instance(self) -> bool:
        """Of a plain class or an exception. It has a slot such as ".hp" for each attribute."""
        return has_instances(self.cls)


def value_slot(key: str) -> str:
    return f"[{key}]"


def reachable(types: Iterable[Type]) -> list[AllocationSite]:
    """The objects that values of these types hold, at any depth."""
    found = dict.fromkeys(site for each in types for site in each.sites)
    order = list(found)
    for site in order:
        for inner in (inner for slot in list(site.slots.values()) for inner in slot.type.sites):
            if inner not in found:
                found[inner] = None
                order.append(inner)
    return order


def runs_code(sites: Iterable[AllocationSite]) -> bool:
    """Whether one of the objects is an iterator or a closure, whose use may do anything."""
    return any(site.cls in (ITERATOR, CLOSURE) for site in sites)


def only(type: Type, keeps: Callable[[AllocationSite], bool]) -> Type:
    return Type(sites=tuple(filter(keeps, type.sites)))


def kinds(type: Type) -> list[Type]:
    """The parts of a type, each of one class."""
    scalars = [
        Type(none=type.none),
        Type(bools=type.bools),
        Type(ints=type.ints),
        Type(floats=type.floats),
        Type(text=type.text),
    ]
    others = [
        *[Type(atoms=(each,)) for each in type.atoms],
        *[Type(sites=(s,)) for s in type.sites],
    ]
    return [*filter(None, scalars), *others]


def class_of(kind: Type) -> type:
    """Of one of the `kinds`."""
    if kind.sites or kind.atoms:
        return kind.sites[0].cls if kind.sites else kind.atoms[0].__class__
    held = {bool: kind.bools, int: kind.ints, float: kind.floats, str: kind.text}
    return next((cls for cls, part in held.items() if part), NoneType)


def describe(type: Type) -> str:
    """The type in words, for a refusal: "an int or None"."""
    kinds = [
        (type.ints, "an int"),
        (type.bools, "a bool"),
        (type.floats, "a float"),
        (type.text, "a string"),
        *[(True, f"a {site.cls.__name__}") for site in type.sites],
        *[(True, f"`{getattr(atom, '__name__', atom)}`") for atom in type.atoms[:1]],
        (type.none, "None"),
    ]
    return " or ".join(dict.fromkeys(name for holds, name in kinds if holds))
