"""Values that may be of several types. Each type gets code of its own, and a test chooses."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import NEVER, Type, class_of, kinds
from golf.compiler.direct.library import classes, streams
from golf.compiler.direct.library.mistakes import mistakes
from golf.compiler.direct.values import NOTHING, Unreachable, Value


def by_kind(
    ctx: Context, value: Value, key: Callable[[Type], Hashable], then: Callable[[Value], Value]
) -> Value:
    """The kinds that have one key go together. On those whose key is None, Python would raise."""
    groups: dict[Hashable, Type] = {}
    for kind in kinds(value.type):
        name = key(kind)
        groups[name] = groups.get(name, NEVER) | kind
    if not (ctx.checks(TypeError) or ctx.checks(AttributeError)):
        groups.pop(None, None)
    if not groups.keys() - {None}:
        raise Unreachable
    if len(groups) == 1:
        [type] = groups.values()
        return then(value if type == value.type else Value(type, value.js))

    def branch(name: Hashable, type: Type) -> Value:
        if name is None:
            raise Unreachable
        with ctx.at((ctx.place, name)):
            return streams.stored(ctx, then(Value(type, value.js)))

    value, known = ctx.fixed(value), ctx.frame.known
    result, rest = NOTHING, NEVER
    for name, type in reversed(groups.items()):
        answer, ctx.frame.known = ctx.whole(partial(branch, name, type)), known
        if answer is NOTHING:
            continue
        test = ctx.whole_test(
            partial(classes.is_among, ctx, Value(type | rest, value.js), type, rest)
        )
        result = Value(answer.type | result.type, test.branch(answer.js, result.js))
        rest |= type
    if not result.type:
        raise Unreachable(result.js, is_explained=True)
    return result


def for_any_types(
    ctx: Context,
    operands: Sequence[Value],
    translate: Callable[..., Value],
    in_python: Callable[..., object] | None,
    is_part: bool = False,
) -> Value:
    """Translates an operation as a whole, or if that is refused, for each type of its operands.

    It is tried `in_python` on samples, to find the types on which it would only raise. Those get
    code of their own if there are no others, or if the `TypeError` is caught.
    """
    if any(each.stream or each.method for each in operands):
        return translate(*operands)
    types, route = [each.type for each in operands], ctx.route(TypeError)

    def errors(given: Sequence[Type]) -> list[Exception | None]:
        return mistakes(in_python, given) if in_python else [None]

    def outcomes(at: int, kind: Type) -> Hashable:
        found = errors([*types[:at], kind, *types[at + 1 :]])
        return tuple(str(each) if route.is_read else bool(each) for each in found)

    def split(at: int, key: Callable[[Type], Hashable], is_part: bool) -> Value:
        fixed = list(map(ctx.once, operands))

        def for_part(part: Value) -> Value:
            given = [*fixed[:at], part, *fixed[at + 1 :]]
            return for_any_types(ctx, given, translate, in_python, is_part)

        return by_kind(ctx, fixed[at], key, for_part)

    if route.handlers or (route.is_seen and not is_part):
        found = errors(types)
        are_wrong = [isinstance(each, TypeError) for each in found]
        if (any if route.handlers else all)(are_wrong) and found:
            for at, type in enumerate(types):
                if len({outcomes(at, kind) for kind in kinds(type)}) > 1:
                    return split(at, partial(outcomes, at), is_part)
            raise Unreachable(mistake=found[0])
    before = len(ctx.frame.prefix)
    try:
        return translate(*operands)
    except Refusal as refusal:
        if refusal.line:
            raise
        del ctx.frame.prefix[before:]
        for family in (_family, class_of):
            for at, type in enumerate(types):
                if len(set(map(family, kinds(type)))) > 1:
                    ctx.has_dispatched = True
                    return split(at, family, is_part=True)
        if (is_part or route.handlers) and any(errors(types)):
            raise Unreachable from None
        raise


def _family(kind: Type) -> type:
    return float if kind.is_number else class_of(kind)
