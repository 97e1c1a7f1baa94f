"""The rules' constants, as JavaScript literals with their types."""

import dataclasses
import json
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from functools import partial
from math import isfinite
from typing import Any

from golf.compiler.code.classes import has_instances
from golf.compiler.code.order import has_fixed_order
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.bits import as_bits
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Facts, Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH, exactly
from golf.compiler.direct.inference.types import (
    DEFAULT,
    MEMBERS,
    SETS,
    UNKEYED,
    VALUES,
    WIDTH,
    Type,
    of_scalar,
    reachable,
    union,
    value_slot,
)
from golf.compiler.direct.library import floats, instances, labels
from golf.compiler.direct.library.records import field_names, tag
from golf.compiler.direct.values import Value
from golf.compiler.ir.ranges import LONGEST, SAFE
from golf.compiler.js import tree
from golf.compiler.js.arrays import array_of
from golf.compiler.js.expressions import Literal
from golf.compiler.js.parse import js
from golf.compiler.js.tree import Js
from golf.compiler.selection.text import literal
from golf.rules.board import Board
from golf.rules.contents import attributes_of, is_named, is_value_class
from golf.rules.words import WORDS

_COLLECTIONS = (list, tuple, deque, range, set, frozenset, dict, defaultdict, Counter, Board)
# A longer tuple is a sequence of one type, and not a record of several.
MOST_FIELDS = 8
# No text of the rules has this character, so a painter may use it for its own ends.
MARK = "\x1e"
# The array of the top-level objects that must keep their identities.
NAMED = tree.variable("named_objects")
_MOST_KEYS = 20
_DEEPEST = 20
_LONGEST_INLINE_TEXT = 8


def is_composite(value: object) -> bool:
    is_record = dataclasses.is_dataclass(value) and not isinstance(value, type)
    is_instance = has_instances(value.__class__) and not isinstance(value, BaseException)
    return is_record or is_instance or type(value) in _COLLECTIONS or isinstance(value, tuple)


class Constants:
    """Lasts for all the passes, since a large table takes long to look through."""

    def __init__(self) -> None:
        self._types: dict[int, tuple[object, Type]] = {}
        self._numbers: dict[Hashable, int] = {}
        self._shared: set[int] = set()
        """The objects that can change, and that one constant refers to more than once."""
        self._typed: set[int] = set()
        self._named: dict[int, tuple[object, Type]] = {}
        """The top-level objects that the rules could tell from their copies."""

    def forget(self) -> None:
        self._types.clear()
        self._typed.clear()
        self._named.clear()

    def value(self, ctx: Context, value: object, name: str | None) -> Value:
        if not is_composite(value):
            type = of_scalar(value)
            if not (name and isinstance(value, str) and len(value) > _LONGEST_INLINE_TEXT):
                return Value(type, self._scalar(ctx, value))
        elif id(value) in self._types:
            type = self._types[id(value)][1]
        else:
            self._shared |= _shared_in(value).keys()
            type = self._type(ctx, value, name or "a constant", id(value), 0)
            self._types[id(value)] = value, type
        if found := self._by_identity(ctx, value):
            return Value(type, found, constant=(value,))
        variable = ctx.name(name or "table", ("constant", id(value)))
        if ctx.emitting and variable not in ctx.definitions:
            ctx.definitions[variable] = self.literal(ctx, value, type)
        return Value(type, variable, constant=(value,))

    def has_named_objects(self, facts: Facts) -> bool:
        return bool(self._named) and facts.marked(Mark.IDENTITIES)

    def named_objects(self, ctx: Context) -> Js | None:
        """An array of them all, where each must be made just once."""
        if not self.has_named_objects(ctx.facts):
            return None
        if ctx.emitting and NAMED not in ctx.definitions:
            objects, types = zip(*self._named.values(), strict=True)
            with ctx.at(NAMED):
                held = ctx.made(list, NAMED, union(types), ANY_LENGTH).type
            ctx.definitions[NAMED] = self._tangle(ctx, list(objects), held, lambda _: None)
            ctx.changing.add(NAMED)
        return NAMED

    def _by_identity(self, ctx: Context, value: object) -> Js | None:
        objects = self.named_objects(ctx) if id(value) in self._named else None
        return objects and tree.index(objects, tree.number(list(self._named).index(id(value))))

    def type_of_all(self, ctx: Context, values: Iterable[Hashable], name: str) -> Type:
        """One type for these values, whose ranges are no wider than they need."""
        type = union(self._type(ctx, value, name, name, 0) for value in values)
        for site in reachable([type]):
            if issubclass(site.cls, SETS):
                ctx.facts.mark(Mark.UNORDERED, site)
        return type

    def _type(self, ctx: Context, value: Any, name: str, path: Hashable, depth: int) -> Type:
        """Objects at the same place in one constant share a site."""
        if not is_composite(value):
            return of_scalar(value)
        if has_instances(value.__class__) or id(value) in self._shared:
            return self._type_of_object(ctx, value, name)
        return self._type_of_parts(ctx, value, name, path, depth)

    def _type_of_object(self, ctx: Context, value: Any, name: str) -> Type:
        """It has one site by whatever way it is reached, and may lead back to itself."""
        cls, is_instance = value.__class__, has_instances(value.__class__)
        path = (Constants, cls if is_instance else id(value))
        names = None if is_instance else field_names(cls)
        site = ctx.facts.site(path, cls, None if names is None else len(names))
        type = Type(sites=(site,))
        if id(value) in self._typed:
            return type
        self._typed.add(id(value))
        if not is_instance:
            return self._type_of_parts(ctx, value, name, path, 0)
        if is_named(value):
            self._named[id(value)], ctx.facts.grew = (value, type), True
        site.constant = site.constant or name
        ctx.facts.grow_length(site, ANY_LENGTH)
        for key, part in instances.attributes_of(ctx, value).items():
            held = self._type(ctx, part, name, (path, key), 0)
            instances.note(ctx, site, key, held, widens=False)
        return type

    def _type_of_parts(
        self, ctx: Context, value: Any, name: str, path: Hashable, depth: int
    ) -> Type:
        if depth > _DEEPEST:
            raise Refusal(f"`{name}`, which is nested over {_DEEPEST} deep", "flatten it.")
        if isinstance(value, range) and value[LONGEST:]:
            fix = "keep its ends as constants, and write range(...) in the loop itself."
            raise Refusal(f"`{name}`, a range with over 2**20 members", fix)
        cls: Any = type(value)
        facts = ctx.facts
        parts = _parts(value)
        has_fields = field_names(cls) is not None or (cls is tuple and len(parts) <= MOST_FIELDS)
        site = facts.site(path, cls, len(parts) if has_fields else None)
        site.constant = name

        def note(slot: str | int, part: object) -> Type:
            found = self._type(ctx, part, name, (path, slot), depth + 1)
            facts.grow(site.slots[slot], found, widens=False)
            return found

        for place, part in enumerate(parts):
            found = note(place if has_fields else MEMBERS, part)
            facts.grow(site.slots[MEMBERS], found, widens=False)
        entries = value.items() if isinstance(value, dict) else ()
        is_record = len({type(part) for _, part in entries}) > 1 and len(entries) <= _MOST_KEYS
        for key, part in entries:
            found = note(value_slot(key) if is_record and type(key) is str else UNKEYED, part)
            facts.grow(site.slots[VALUES], found, widens=False)
        facts.grow_length(site, exactly(len(parts)), widens=False)
        if isinstance(value, Board):
            facts.note_shape(exactly(len(value)), note(WIDTH, value.width).ints)
        if isinstance(value, defaultdict):
            note(DEFAULT, value.default_factory)
        if isinstance(value, SETS) and not has_fixed_order(value):
            facts.mark(Mark.UNORDERED, site)
        if (
            isinstance(value, SETS)
            and all(type(p) is int for p in parts)
            and parts != sorted(parts)
        ):
            facts.mark(Mark.UNSORTED, site)
        if cls in WORDS:
            facts.mark(Mark.INSPECTED, cls)
        return Type(sites=(site,))

    def _scalar(self, ctx: Context, value: Any) -> Js:
        if isinstance(value, Enum) and isinstance(value, int | str):
            value = value.value
        if isinstance(value, bool) and ctx.facts.marked(Mark.EXACT_BOOLS):
            return tree.unary("!", tree.number(int(not value)))
        if value is None:
            return tree.raw("null") if ctx.facts.marked(Mark.EXACT_NONE) else tree.number(0)
        if isinstance(value, str):
            if any("\ud800" <= letter <= "\udfff" for letter in value):
                raise Refusal("text with half a surrogate pair", "remove that character.")
            if MARK in value:
                raise Refusal("text with U+001E", "use another character.")
            return literal(value) if ctx.emitting and len(value) < 2000 else tree.string(value)
        if isinstance(value, int):
            size = tree.number(abs(value)) if abs(value) <= SAFE else Literal(f"{abs(value)}n")
        elif isinstance(value, float):
            digits = json.dumps(abs(value)).removesuffix(".0").replace("e+", "e")
            size = Literal(digits.removeprefix("0") or "0") if isfinite(value) else js("1 / 0")
            if value != value:
                raise Refusal("a float that is not a number", "use None instead.")
            if not isfinite(value):
                ctx.facts.mark(Mark.INFINITIES)
            if str(value) == "-0.0":
                ctx.facts.mark(Mark.NEGATIVE_FLOATS)
        else:
            if function := ctx.function_js(value):
                return function
            number = self.number_of(value)
            return (
                Literal(f"{number}.5") if ctx.facts.marked(Mark.ODD_ATOMS) else tree.number(number)
            )
        signed = tree.unary("-", size) if value < 0 or str(value) == "-0.0" else size
        return floats.boxed(ctx, signed) if isinstance(value, float) else signed

    def number_of(self, atom: object) -> int:
        """What JavaScript holds for an enum's member or a class. It is never 0."""
        for member in type(atom) if isinstance(atom, Enum) else ():  # In a row, to index a table.
            self._numbers.setdefault(member, len(self._numbers) + 1)
        return self._numbers.setdefault(atom, len(self._numbers) + 1)

    def literal(self, ctx: Context, value: Any, held: Type) -> Js:
        return self._tangle(ctx, value, held, partial(self._by_identity, ctx))

    def _tangle(
        self, ctx: Context, value: Any, held: Type, known: Callable[[object], Js | None]
    ) -> Js:
        """Objects that it holds twice are first made empty, so that each can refer to any."""
        shared = _shared_in(value, known)
        matters = ctx.facts.marked(Mark.IDENTITIES) or ctx.any_changed(reachable([held]))
        places = (
            {key: at for at, key in enumerate(shared)} if matters or any(shared.values()) else {}
        )
        empty, contents = tree.variable("shared_objects"), dict[int, Js]()

        def array(part: Any, type: Type) -> Js:
            sites = (site for site in type.sites if site.cls is part.__class__)
            return labels.labelled(ctx, self._array(ctx, part, type, written), sites)

        def written(part: Any, type: Type) -> Js:
            if not is_composite(part):
                return self._scalar(ctx, part)
            if found := known(part):
                return found
            if (at := places.get(id(part))) is None:
                return array(part, type)
            if at not in contents:
                contents[at] = empty
                contents[at] = array(part, type)
            return tree.index(empty, tree.number(at))

        whole = written(value, held)
        if not places:
            return whole
        return js(
            "($empty => ($contents.map((it, at) => Object.assign($empty[at], it)), $whole))($all)",
            empty=empty,
            contents=tree.array(*[contents[at] for at in range(len(places))]),
            whole=whole,
            all=js("[...Array($count)].map(unused => [])", count=tree.number(len(places))),
        )

    def _array(
        self, ctx: Context, value: Any, held: Type, written: Callable[[Any, Type], Js]
    ) -> Js:
        if isinstance(value, SETS) and ctx.bits.hold(held):
            return tree.number(as_bits(value))
        if has_instances(value.__class__):
            attributes = {
                key: written(part, held.slot(instances.slot_of(key)))
                for key, part in instances.attributes_of(ctx, value).items()
            }
            return instances.laid_out(ctx, value.__class__, attributes)
        members = [written(part, held.at(at)) for at, part in enumerate(_parts(value))]
        if isinstance(value, dict):
            values = (written(part, held.slot(VALUES)) for part in value.values())
            return tree.array(*map(tree.array, members, values))
        array = array_of([*members, *tag(ctx, type(value))])
        if isinstance(value, Board) and ctx.facts.marked(Mark.WIDTHS):
            return js(
                "Object.assign($array, {w: $width})", array=array, width=tree.number(value.width)
            )
        return array


def _shared_in(
    value: object, known: Callable[[object], object] = lambda _: None
) -> dict[int, bool]:
    """By `id`, those that can change and are met twice, and whether each holds itself."""
    shared, seen, open_ = dict[int, bool](), set[int](), set[int]()

    def visit(part: Any) -> None:
        if not is_composite(part) or isinstance(part, range | Board) or known(part):
            return
        if id(part) in seen:
            shared[id(part)] = shared.get(id(part)) or id(part) in open_
            return
        if not is_value_class(type(part)):
            seen.add(id(part))
        open_.add(id(part))
        for inner in [*part, *part.values()] if isinstance(part, dict) else _parts(part):
            visit(inner)
        open_.discard(id(part))

    visit(value)
    return shared


def _parts(value: Any) -> list[Any]:
    if has_instances(value.__class__):
        return list(attributes_of(value).values())
    if (names := field_names(value.__class__)) is not None:
        return [getattr(value, name) for name in names]
    is_unordered = isinstance(value, SETS) and not has_fixed_order(value)
    return sorted(value, key=_stable_text) if is_unordered else list(value)


def _stable_text(value: object) -> str:
    if has_instances(value.__class__):  # It may lead back to the set.
        return f"{[part for part in _parts(value) if isinstance(part, int | str)]}"
    return f"{[*map(_stable_text, _parts(value))]}" if is_composite(value) else repr(value)
