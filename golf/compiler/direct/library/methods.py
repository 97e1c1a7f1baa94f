"""Calling a method: of an instance, of a record, through `super()`, or one of Python's."""

from collections.abc import Hashable, Mapping, Sequence
from types import FunctionType

from golf.compiler.code.classes import MISSING, declared, is_written
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import Type, class_of, describe, kinds
from golf.compiler.direct.library import instances, records, streams, tables
from golf.compiler.direct.library.attributes import (
    OWN,
    attribute,
    for_each_way,
    has_own_classes,
    of_instance,
    way_to,
)
from golf.compiler.direct.library.built_in_methods import call_built_in
from golf.compiler.direct.library.dispatch import for_any_types
from golf.compiler.direct.library.numbers import plain
from golf.compiler.direct.values import Value


def call_inherited(
    ctx: Context,
    after: type,
    owner: Value,
    name: str,
    arguments: Sequence[Value],
    named: Mapping[str, Value],
) -> Value:
    """`super().name(...)` in a method of the class `after`. `owner` is `self` or `cls`."""

    def cls_of(kind: Type) -> type:
        return kind.atoms[0] if kind.atoms and isinstance(kind.atoms[0], type) else class_of(kind)

    def way(kind: Type) -> Hashable:
        held = declared(cls_of(kind), name, after) if issubclass(cls_of(kind), after) else MISSING
        is_shared = is_written(held) and not isinstance(held, classmethod)
        return None if held is MISSING else held if is_shared else cls_of(kind)

    def called(part: Value) -> Value:
        cls = cls_of(kinds(part.type)[0])
        if name == "__init__":
            instances.initialise(ctx, ctx.once(part), cls, after, arguments, named)
            return ctx.constant(None)
        held = declared(cls, name, after)
        if name == "__str__" and issubclass(cls, BaseException) and not is_written(held):
            return instances.read(ctx, part, instances.MESSAGE)
        if not is_written(held):
            raise Refusal(
                f"`super().{name}()` of one of Python's classes", "write out what it does."
            )
        return _call_declared(ctx, held, cls, part, arguments, named)

    if len({way(kind) for kind in kinds(owner.type)} - {None}) > 1:
        arguments, named = _once(ctx, arguments, named)
    return ctx.by_kind(owner, way, called)


def _call_declared(
    ctx: Context,
    held: object,
    cls: type,
    owner: Value,
    arguments: Sequence[Value],
    named: Mapping[str, Value],
) -> Value:
    if isinstance(held, staticmethod):
        return ctx.call(ctx.constant(held.__func__), *arguments, **named)
    if isinstance(held, classmethod):
        return ctx.call(ctx.constant(held.__func__), ctx.constant(cls), *arguments, **named)
    return ctx.call(ctx.constant(held), owner, *arguments, **named)


def _once(
    ctx: Context, arguments: Sequence[Value], named: Mapping[str, Value]
) -> tuple[list[Value], dict[str, Value]]:
    """For a call that is written several times."""
    by_place = [ctx.once(streams.stored(ctx, each)) for each in arguments]
    return by_place, {name: ctx.once(streams.stored(ctx, each)) for name, each in named.items()}


def call_method(
    ctx: Context, owner: Value, name: str, arguments: Sequence[Value], named: Mapping[str, Value]
) -> Value:
    if (
        has_own_classes(owner.type)
        and len({way_to(ctx, name, each) for each in kinds(owner.type)} - {None}) > 1
    ):
        arguments, named = _once(ctx, arguments, named)

    def built_in(part: Value, *given: Value) -> Value:
        return _call_method(ctx, part, name, given, named)

    def called(part: Value) -> Value:
        kind = kinds(part.type)[0]
        if kind.atoms and isinstance(kind.atoms[0], type):
            return ctx.call(ctx.constant(getattr(kind.atoms[0], name)), *arguments, **named)
        if kind.sites and records.field_names(class_of(kind)):
            return built_in(part, *arguments)
        if not instances.any_in(kind):
            return for_any_types(
                ctx, [part, *arguments], built_in, lambda it, *_: getattr(it, name)
            )
        held = declared(cls := class_of(kind), name)
        is_method = is_written(held) or hasattr(held, "cache_info")
        if is_method and way_to(ctx, name, kind) != OWN:
            return _call_declared(ctx, held, cls, part, arguments, named)
        if (function := of_instance(ctx, part, name)).method:
            raise Refusal(f"`.{name}()` of {describe(part.type)}", "write that method yourself.")
        return ctx.call(function, *arguments, **named)

    return for_each_way(ctx, owner, name, called)


def _call_method(
    ctx: Context, owner: Value, name: str, arguments: Sequence[Value], named: Mapping[str, Value]
) -> Value:
    own = records.own(owner.type.present, name)
    if isinstance(own, FunctionType | staticmethod | classmethod) and name != "_replace":
        return _call_declared(ctx, own, class_of(kinds(owner.type)[0]), owner, arguments, named)
    owner = plain(owner)
    if records.having(owner, name):  # A function that is kept in a field.
        return ctx.call(attribute(ctx, owner, name), *arguments, **named)

    def in_python(subject: object, method: str, *given: object) -> object:
        return getattr(subject, method)(*given)

    is_lazy = any(each.stream or each.method for each in arguments)
    is_scalar = not (owner.type.sites or named or is_lazy)
    cases = (owner, ctx.constant(name), *arguments)
    try:
        result = call_built_in(ctx, owner, name, arguments, named)
    except Refusal:
        if is_scalar and (table := tables.unless_it_raises(ctx, in_python, *cases)):
            return table
        raise
    return tables.refined(ctx, result, in_python, *cases) if is_scalar else result
