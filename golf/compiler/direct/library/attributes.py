"""Reading and setting attributes, apart for each kind of owner that keeps them in its own way."""

import builtins
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property, partial
from types import FunctionType, MemberDescriptorType

from golf.compiler.code.classes import MISSING, declared, is_written
from golf.compiler.code.nodes import Local
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct import variables
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.types import NONE, Type, class_of, kinds
from golf.compiler.direct.library import (
    boards,
    classes,
    exceptions,
    instances,
    records,
    streams,
    tables,
    text,
)
from golf.compiler.direct.library.equality import equal, is_none, truth
from golf.compiler.direct.library.numbers import boolean
from golf.compiler.direct.values import ALWAYS, NOT_EVER, NOTHING, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.rules.board import Board
from golf.rules.words import Turn

MOST_NAMES = 20
# Ways to an attribute: among an instance's own, in a class that is a value, and as Python has it.
OWN, _OF_CLASS, _BUILT_IN = "own", "of a class", "built in"


def has_own_classes(type: Type) -> bool:
    """Whether it may be a record, an instance or a class itself, or be of several enums."""
    is_own = (site.is_instance or records.field_names(site.cls) for site in type.sites)
    of_atoms = {atom.__class__ for atom in type.atoms}
    return any(is_own) or len(of_atoms) > 1 or any(issubclass(c, builtins.type) for c in of_atoms)


def way_to(ctx: Context, name: str, kind: Type) -> Hashable:
    """Kinds with the same way share their code for the attribute. None if the kind has none."""
    cls = class_of(kind)
    if kind.atoms and isinstance(space := kind.atoms[0], type):
        return (_OF_CLASS, space) if hasattr(space, name) else None
    if kind.sites and name in (fields := records.field_names(cls) or ()):
        return fields.index(name)
    held = declared(cls, name)
    if instances.any_in(kind):
        if name == "args" and issubclass(cls, BaseException):
            ctx.facts.mark(Mark.ARGUMENTS)
        if name in instances.names_of(ctx, cls) and not instances.getter(held):
            return OWN
    elif kind.atoms and is_written(instances.getter(held) or held):
        return cls
    elif kind.atoms or not (kind.sites and records.field_names(cls)):
        return _BUILT_IN if hasattr(kind.atoms[0] if kind.atoms else cls, name) else None
    if held is MISSING or isinstance(held, MemberDescriptorType):
        return None
    return id(held), cls if isinstance(held, classmethod) else None


def for_each_way(ctx: Context, owner: Value, name: str, then: Callable[[Value], Value]) -> Value:
    if owner.type.none and ctx.checks(AttributeError):
        owner = ctx.once(owner)
        message = str(_missing(NONE, name))
        exceptions.require(ctx, AttributeError, lambda: ~is_none(ctx, owner), message)
    owner = replace(owner, type=owner.type.present)
    if not owner.type:
        raise Unreachable(mistake=_missing(NONE, name))
    is_caught = ctx.checks(AttributeError)
    if has_own_classes(owner.type) and not (is_caught or owner.type.atoms):
        first, *others = kinds(owner.type)
        is_alone = all(class_of(each) is class_of(first) for each in others)
        if is_alone and way_to(ctx, name, first) is None:
            raise Unreachable(mistake=_missing(first, name))
    if not (has_own_classes(owner.type) or is_caught):
        return then(owner)

    def way(kind: Type) -> Hashable:
        own = way_to(ctx, name, kind)
        return class_of(kind) if own is None and is_caught else own

    def found(part: Value) -> Value:
        kind = kinds(part.type)[0]
        if (own := way_to(ctx, name, kind)) is None or (own == OWN and _is_looked_for(ctx)):
            part = ctx.once(part)
            message = str(_missing(kind, name))
            has = partial(has_attribute, ctx, part, ctx.constant(name))
            exceptions.require(ctx, AttributeError, lambda: truth(ctx, has()), message)
        return then(part)

    return ctx.by_kind(owner, way, found)


def _missing(kind: Type, name: str) -> AttributeError:
    return AttributeError(f"'{class_of(kind).__name__}' object has no attribute '{name}'")


def _is_looked_for(ctx: Context) -> bool:
    """Only a handler that names the error makes it worth asking if an attribute has been set."""
    return any(AttributeError in each.classes for each in ctx.route(AttributeError).handlers)


def has_attribute(ctx: Context, owner: Value, name: Value, /) -> Value:
    """`hasattr`."""
    wanted = text.constant_text(name, "an attribute's name")

    def way(kind: Type) -> Hashable:
        found = way_to(ctx, wanted, kind)
        return OWN if found == OWN else found is not None

    def answer(part: Value) -> Value:
        if (found := way(kinds(part.type)[0])) != OWN:
            return ctx.constant(found)
        return boolean(
            ctx, Test.of(tree.binary("in", tree.number(instances.place(ctx, wanted)), part.js))
        )

    return ctx.by_kind(owner, way, answer)


def named_attribute(
    ctx: Context, owner: Value, name: Value, default: Value | None = None, /
) -> Value:
    """`getattr`."""
    if default or not name.known():
        owner, default = ctx.once(owner), default and ctx.once(default)

    def found(wanted: str) -> Value:
        if not default:
            return attribute(ctx, owner, wanted)
        has = truth(ctx, has_attribute(ctx, owner, ctx.constant(wanted)))
        if has == NOT_EVER:
            return default
        value = ctx.whole(lambda: streams.stored(ctx, attribute(ctx, owner, wanted)))
        return Value(value.type | default.type, has.branch(value.js, default.js))

    return for_each_name(ctx, name, found)


def set_named(ctx: Context, owner: Value, name: Value, value: Value, /) -> Value:
    """`setattr`."""
    owner, value = ctx.once(owner), ctx.once(value)
    return for_each_name(
        ctx, name, lambda wanted: ctx.did(set_attribute(ctx, owner, wanted, value))
    )


def for_each_name(ctx: Context, name: Value, then: Callable[[str], Value]) -> Value:
    """Goes on apart for each text that it may be."""
    names = name.type.options(MOST_NAMES) if name.type.is_text else None
    if not names:
        raise Refusal(
            "a name that only play can tell", "keep the choices in a dict, and look it up."
        )
    if len(names) == 1:
        return then(names[0])
    name, result = ctx.once(name), NOTHING
    for each in names:
        with ctx.at((ctx.place, each)):
            answer = ctx.whole(lambda: streams.stored(ctx, then(each)))  # noqa: B023
        is_it = equal(ctx, name, ctx.constant(each)) if result is not NOTHING else ALWAYS
        result = Value(result.type | answer.type, is_it.branch(answer.js, result.js))
    return result


def set_attribute(ctx: Context, owner: Value, name: str, value: Value) -> Js:
    def way(kind: Type) -> Hashable:
        if kind.atoms and isinstance(kind.atoms[0], type):
            return _OF_CLASS, kind.atoms[0]
        if not instances.any_in(kind):
            return way_to(ctx, name, kind) if has_own_classes(kind) else None
        held = declared(class_of(kind), name)
        return held if isinstance(held, property) else OWN

    def stored(part: Value) -> Value:
        match way(kinds(part.type)[0]):
            case property(fset=setter):
                return ctx.call(ctx.constant(setter), part, value)
            case [_, type() as space] if part.type.atoms:
                return Value(NONE, _set_on_class(ctx, space, name, value))
            case found if found == OWN:
                return Value(NONE, instances.write(ctx, part, name, value))
        return Value(NONE, records.set_field(ctx, part, name, value))

    ways = {way(kind) for kind in kinds(owner.type)} - {None}
    if not ways:
        return records.set_field(ctx, owner, name, value)  # It says why not.
    value = ctx.once(value) if len(ways) > 1 else value
    return ctx.by_kind(owner, way, stored).js


def _set_on_class(ctx: Context, cls: type, name: str, value: Value) -> Js:
    held = vars(cls).get(name)
    if not isinstance(held, Local):
        fix = "keep the value in an object, or in the state."
        if ctx.is_program:
            fix = f"give `{name}` a first value in the body of {cls.__name__}."
        raise Refusal(f"setting `{cls.__name__}.{name}`", fix)
    return variables.write(ctx, held, value)


def attribute(ctx: Context, owner: Value, name: str) -> Value:
    if name == "__class__":
        return classes.class_value(ctx, owner)
    return for_each_way(ctx, owner, name, lambda part: _attribute(ctx, part, name))


def _attribute(ctx: Context, owner: Value, name: str) -> Value:
    type = owner.type
    if type.atoms and isinstance(type.atoms[0], builtins.type):
        return ctx.constant(getattr(type.atoms[0], name), name)
    if name in ("__name__", "__doc__") and all(map(_is_function, kinds(type))):
        return ctx.by_kind(owner, lambda kind: kind.atoms, partial(_of_function, ctx, name))
    if instances.any_in(type):
        return of_instance(ctx, owner, name)
    if type.is_only(Board) and name in boards.PROPERTIES:
        return boards.PROPERTIES[name](ctx, owner)
    if name == "score" and any(site.cls is Turn for site in type.sites):
        ctx.facts.mark(Mark.SCORES)
    if found := records.having(owner, name):
        return records.part(ctx, *found)
    own = records.own(type, name)
    if (
        isinstance(own, property)
        and own.fget
        and (ctx.is_program or not type.atoms)
        and is_written(own.fget)
    ):
        return ctx.call_library(own.fget, owner)
    is_of_atoms = type == Type(atoms=type.atoms) and not callable(own)
    if is_of_atoms and (table := tables.tabulated(ctx, getattr, owner, ctx.constant(name))):
        return table
    if own is not None and not callable(own) and not hasattr(own, "__get__"):
        return ctx.constant(own, name)
    return streams.as_method(owner, name)


def _is_function(kind: Type) -> bool:
    return class_of(kind) is FunctionType


def _of_function(ctx: Context, name: str, function: Value) -> Value:
    if function.type.atoms:
        return ctx.constant(getattr(function.type.atoms[0], name))
    [routine, *others] = [site.routine for site in function.type.sites]
    if name != "__name__" or others or not (routine and routine.has_own_name):
        raise Refusal(f"`.{name}` of an inner function", "keep the text beside the function.")
    return ctx.constant("<lambda>" if routine.name == "lambda" else routine.name)


def of_instance(ctx: Context, owner: Value, name: str) -> Value:
    held = declared(owner.type.sites[0].cls, name)
    if isinstance(held, cached_property):
        return _cached(ctx, ctx.once(owner), name, held.func)
    if getter := instances.getter(held):
        return ctx.call(ctx.constant(getter), owner)
    if way_to(ctx, name, kinds(owner.type)[0]) == OWN:
        return instances.read(ctx, owner, name)
    return streams.as_method(owner, name) if hasattr(held, "__get__") else ctx.constant(held, name)


def _cached(ctx: Context, owner: Value, name: str, getter: object) -> Value:
    first = ctx.whole(lambda: ctx.call(ctx.constant(getter), owner))
    storing, kept = instances.write(ctx, owner, name, first), instances.read(ctx, owner, name)
    is_set = tree.binary("in", tree.number(instances.place(ctx, name)), owner.js)
    return Value(kept.type, tree.ternary(is_set, kept.js, storing))


def inherited(ctx: Context, after: type, owner: Value, name: str) -> Value:
    """`super().name`, where it is not called."""

    def found(part: Value) -> Value:
        held = declared(class_of(kinds(part.type)[0]), name, after)
        if getter := instances.getter(held):
            return ctx.call(ctx.constant(getter), part)
        if held is MISSING or hasattr(held, "__get__"):
            raise Refusal(f"keeping `super().{name}` without calling it", "wrap it in a lambda.")
        return ctx.constant(held, name)

    return ctx.by_kind(owner, lambda kind: id(declared(class_of(kind), name, after)), found)
