"""Named tuples, dataclasses and golf's own words: arrays whose fields have names."""

import dataclasses
from collections.abc import Mapping, Sequence
from enum import Enum
from functools import cache
from inspect import getattr_static
from types import FunctionType
from typing import Any

from golf.compiler.code.classes import UNUSUAL, has_instances, is_written, written
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.types import AllocationSite, Type, describe, only
from golf.compiler.direct.library import labels
from golf.compiler.direct.values import ALWAYS, NOT_EVER, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.rules.dice import MODULE_NAME
from golf.rules.words import WORDS, Link, Row, Tile, Turn

# The tag of an instance that may stand where a list does. No text of the rules has this character.
_UNLISTED = "\x1e"


@cache
def field_names(cls: type) -> tuple[str, ...] | None:
    if cls is Link:
        return "label", "next_state", "key"
    if cls is Row:
        return ("pieces",)
    if dataclasses.is_dataclass(cls) and not has_instances(cls):
        return tuple(each.name for each in dataclasses.fields(cls))
    if not (issubclass(cls, tuple) and hasattr(cls, "_fields")):
        return None
    if unusual := [name for name in UNUSUAL if written(cls, name)]:
        what = f"the named tuple {cls.__name__}, which has its own `{unusual[0]}`"
        raise Refusal(what, "make it a dataclass.")
    return tuple(cls._fields)


def own(type: Type, name: str) -> object:
    """What the rules' own class defines under the name, if that is the same for every class."""
    classes = {site.cls for site in type.sites} | {atom.__class__ for atom in type.atoms}
    found = {
        getattr_static(cls, name, None)
        for cls in classes
        if field_names(cls) is not None or issubclass(cls, Enum)
    }
    return found.pop() if len(found) == 1 else None


def special(type: Type, name: str) -> FunctionType | None:
    """A method such as `__add__` that the rules have written for their records."""
    methods = {
        getattr_static(site.cls, name, None) if field_names(site.cls) is not None else None
        for site in type.sites
    }
    found = [each for each in methods if isinstance(each, FunctionType) and is_written(each)]
    if found and (len(methods) > 1 or type.present.scalars):
        raise Refusal(f"`{name}` of {describe(type)}", "give it one type.")
    return found[0] if found else None


def tag(ctx: Context, cls: type) -> list[Js]:
    """The number that ends a record's array where its class must be told: `[x, y, 1]`."""
    return [_tag(ctx, cls)] if ctx.facts.marked(Mark.TAGGED, cls) else []


def _tag(ctx: Context, cls: Any) -> Js:
    """An exception's is the name that Python's last line has for it."""
    if issubclass(cls, BaseException):
        module = "" if cls.__module__ in ("builtins", MODULE_NAME) else f"{cls.__module__}."
        return tree.string("" if cls is SystemExit else module + cls.__qualname__)
    number = ctx.facts.gathered(Mark.TAGGED, cls).index(cls)
    is_text = ctx.facts.marked(Mark.AMONG_LISTS, cls)
    return tree.string(f"{_UNLISTED}{number}") if is_text else tree.number(number)


def constructed(
    ctx: Context, cls: Any, arguments: Sequence[Value], named: Mapping[str, Value]
) -> Value:
    names = field_names(cls) or ()
    given = {**dict(zip(names, arguments, strict=False)), **named}
    if len(arguments) > len(names) or not given.keys() <= set(names):
        raise Unreachable
    parts = [given[name] if name in given else default(ctx, cls, name) for name in names]
    made = ctx.made_of(cls, parts)
    if ctx.painter and cls in WORDS and not ctx.facts.marked(Mark.INSPECTED, cls):
        markup = ctx.painter(ctx, cls, dict(zip(names, parts, strict=True)))
        is_listed = ctx.facts.marked(Mark.LISTED_PIECES) and cls is not Tile
        return Value(made.type, tree.array(markup) if is_listed else markup)
    if cls is Turn and not ctx.facts.marked(Mark.SCORES):
        return Value(made.type, tree.array(parts[0].js, *tag(ctx, cls)))
    if tags := tag(ctx, cls):
        return Value(made.type, tree.array(*made.js.kids, *tags))
    return made


def default(ctx: Context, cls: Any, name: str) -> Value:
    if not dataclasses.is_dataclass(cls):
        defaults = {"key": None} if cls is Link else cls._field_defaults
        if name in defaults:
            return ctx.constant(defaults[name], name)
    for each in dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ():
        if each.name == name and each.default is not dataclasses.MISSING:
            return ctx.constant(each.default, name)
        if each.name == name and each.default_factory is not dataclasses.MISSING:
            with ctx.at((ctx.place, name)):
                return ctx.call(ctx.constant(each.default_factory))
    raise Unreachable


def inspect(ctx: Context, type: Type) -> None:
    """Pieces of this type must stay arrays until the screen is complete."""
    for site in type.sites:
        if site.cls in WORDS:
            ctx.facts.mark(Mark.INSPECTED, site.cls)


def part(ctx: Context, owner: Value, place: int) -> Value:
    """A field of a tuple or a record."""
    inspect(ctx, owner.type)
    if owner.parts:
        return owner.parts[place]
    type, path = owner.type.slot(place), None
    if owner.path and not ctx.any_changed(owner.type.sites):
        path = owner.path[0], (*owner.path[1], place)
        type = ctx.frame.known.get(path[0], {}).get(path[1], type)
    if not type:
        raise Unreachable
    return Value(type, tree.index(owner.js, tree.number(place)), path=path)


def parts(ctx: Context, owner: Value) -> list[Value]:
    owner = owner if owner.parts else ctx.once(owner)
    return [part(ctx, owner, place) for place in range(owner.type.arity or 0)]


def having(owner: Value, name: str) -> tuple[Value, int] | None:
    """The records among the owner that have the field, and its place in them."""
    places = {
        site: names.index(name)
        for site in owner.type.sites
        if name in (names := field_names(site.cls) or ())
    }
    if len(set(places.values())) > 1:
        raise Refusal(
            f"`.{name}` of {describe(owner.type)}", "test the class with isinstance() first."
        )
    if not places:
        return None
    return dataclasses.replace(owner, type=Type(sites=tuple(places))), max(places.values())


def set_field(ctx: Context, owner: Value, name: str, value: Value) -> Js:
    found = having(owner, name)
    if not (found and all(site.is_record for site in found[0].type.sites)):
        raise Refusal(
            f"setting `.{name}` of {describe(owner.type)}",
            "declare it as a field of a dataclass, or use a plain class.",
        )
    inspect(ctx, found[0].type)
    ctx.change(found[0].type, value.type)
    for site in found[0].type.sites:
        ctx.facts.grow(site.slots[found[1]], value.type)
    return tree.assign(tree.index(owner.js, tree.number(found[1])), value.js)


def replaced(ctx: Context, owner: Value, /, **changes: Value) -> Value:
    """`_replace` and `dataclasses.replace`."""
    classes = {site.cls for site in owner.type.sites}
    if len(classes) != 1 or (names := field_names(cls := classes.pop())) is None:
        raise Refusal(f"replacing fields of {describe(owner.type)}", "build the new one in full.")
    owner = ctx.once(dataclasses.replace(owner, type=owner.type.present))
    kept = {
        name: part(ctx, owner, place) for place, name in enumerate(names) if name not in changes
    }
    made = constructed(ctx, cls, (), kept | changes)
    changed = owner.js
    for name, value in changes.items():
        changed = tree.put(changed, tree.number(names.index(name)), value.js)
    return Value(made.type, changed) if changed.size < made.js.size and changes else made


def is_instance(ctx: Context, value: Value, wanted: Type) -> Test:
    """Whether an array comes from one of the wanted sites, and not from the value's others."""
    others = only(value.type, lambda site: site not in wanted.sites)
    if not (wanted and others):
        return ALWAYS if wanted else NOT_EVER
    inspect(ctx, value.type)
    yes, no = ({site.cls for site in each.sites} for each in (wanted, others))
    tagged = [site for site in value.type.sites if _is_taggable(site)]
    untagged = {site.cls for site in value.type.sites if site not in tagged}
    is_lopsided = untagged <= yes or untagged <= no
    # A URL's encodings take the tags of a state's records to be numbers.
    may_be_text = ctx.is_program or all(site.is_instance or site.cls in WORDS for site in tagged)
    if yes & no or not is_lopsided or (untagged and not may_be_text):
        return _by_labels(ctx, value, wanted, others)
    for site in tagged:
        ctx.facts.mark(Mark.TAGGED, site.cls)
        if untagged:
            ctx.facts.mark(Mark.AMONG_LISTS, site.cls)
    last = ctx.once(Value(value.type, ctx.js("$record.at(-1)", record=value))).js
    tested = (no if untagged <= yes else yes) if untagged else min(yes, no, key=len)
    tags = [_tag(ctx, cls) for cls in sorted(tested, key=lambda cls: cls.__qualname__)]
    are_numbers = not any(
        ctx.facts.marked(Mark.AMONG_LISTS, site.cls) or issubclass(site.cls, BaseException)
        for site in tagged
    )
    test = NOT_EVER
    for each in tags:
        test |= Test.comparing(*(("==", "-") if are_numbers else ("===", "!==")), last, each)
    return test if tested is yes else ~test


def _by_labels(ctx: Context, value: Value, wanted: Type, others: Type) -> Test:
    if {site.cls for site in wanted.sites}.isdisjoint(site.cls for site in others.sites):
        for side in sorted((wanted, others), key=lambda type: len(type.sites)):
            if test := labels.has_label(ctx, value, side):
                return test if side is wanted else ~test
    fix = "give it one type, or use classes of your own."
    raise Refusal(f"telling apart {describe(value.type)}", fix)


def _is_taggable(site: AllocationSite) -> bool:
    """A tag would count among a tuple's members."""
    return site.is_record or site.is_instance or site.cls is Link


def check_sequence(ctx: Context, type: Type) -> None:
    """A `Link` is a pair in Python, and longer here."""
    if any(_is_taggable(site) for site in type.sites):
        raise Refusal(f"{describe(type)} used as a sequence", "read its fields by their names.")
