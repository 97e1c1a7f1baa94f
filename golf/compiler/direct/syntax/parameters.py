"""Matching a call's arguments to a function's parameters, and filling in the defaults."""

from collections.abc import Mapping, Sequence

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Local, Routine
from golf.compiler.code.refusal import Mismatch
from golf.compiler.direct import variables
from golf.compiler.direct.context import REST, Context
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.syntax import variants
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js


def matched(
    ctx: Context, routine: Routine, by_place: Sequence[Value], by_name: Mapping[str, Value]
) -> list[Js]:
    """In the order of the parameters, whose types grow to take them."""
    left, named, given = list(by_place), dict(by_name), list[Js | None]()
    for local, kind, default in routine.parameters:
        if kind == "rest" and REST in named and not _spreads(ctx, routine):
            value = named.pop(REST)
        elif kind == "rest":
            with ctx.at((ctx.place, local)):
                value, left = ctx.made_of(tuple, left), []
            if _spreads(ctx, routine):
                ctx.facts.grow(ctx.facts.slots[routine, local], value.type)
                given += value.js.kids
                continue
        elif kind == "keywords":
            with ctx.at((ctx.place, local)):
                value, named = variants.keywords(ctx, named), {}
        elif left and kind == "positional":
            value = left.pop(0)
        elif local.name in named:
            value = named.pop(local.name)
        elif isinstance(default, nodes.Constant) and has_own_defaults(ctx, routine):
            type = ctx.constant(default.value, default.name).type
            ctx.facts.grow(ctx.facts.slots[routine, local], type)
            given.append(None)
            continue
        elif isinstance(default, nodes.Constant):
            value = ctx.constant(default.value, default.name)
        elif default:
            given.append(None)
            continue
        else:
            left.append(ctx.constant(None))
            break
        ctx.facts.grow(ctx.facts.slots[routine, local], value.type)
        is_late = has_own_defaults(ctx, routine) or not isinstance(default, nodes.Constant)
        is_late = bool(is_late and default and value.type.none)
        given.append(tree.binary("??", value.js, tree.raw("null")) if is_late else value.js)
    if left or named:
        raise Mismatch(f"{routine.name}() with these arguments", "give it those that it declares.")
    while given and given[-1] is None:
        given.pop()
    return [js or tree.raw("undefined") for js in given]


def has_own_defaults(ctx: Context, routine: Routine) -> bool:
    return ctx.facts.marked(Mark.OWN_DEFAULTS, routine)


def _spreads(ctx: Context, routine: Routine) -> bool:
    """Whether its `*args` are passed one by one, as other functions in its place take them."""
    return has_own_defaults(ctx, routine) and routine.parameters[-1].kind == "rest"


def declared(ctx: Context, routine: Routine, parameter: nodes.Parameter) -> Js:
    """A constant default is usually left to the callers, of which few need it."""
    name, default = variables.name_of(ctx, parameter.local), parameter.default
    if parameter.kind == "rest" and _spreads(ctx, routine):
        return tree.spread(name)
    if has_late_default(parameter):
        return tree.assign(name, kept_default(ctx, parameter.local))
    if isinstance(default, nodes.Constant) and has_own_defaults(ctx, routine):
        return tree.assign(name, ctx.constant(default.value, default.name).js)
    return name


def kept_default(ctx: Context, parameter: Local) -> Js:
    return ctx.name("default", (parameter, "default"))


def are_alike(routines: Sequence[Routine | None]) -> bool:
    """Whether one list of arguments serves them all."""
    shapes = {
        tuple((each.kind, bool(each.default)) for each in r.parameters) for r in routines if r
    }
    return len(shapes) == 1 and (len(routines) == 1 or not any(has for _, has in shapes.pop()))


def has_late_default(parameter: nodes.Parameter) -> bool:
    return parameter.default is not None and not isinstance(parameter.default, nodes.Constant)
