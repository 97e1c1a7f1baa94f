"""Raising. Code checks for a failure only where something would notice: see `Context.checks`."""

from collections.abc import Callable, Hashable

from golf.compiler.code.classes import written
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import RAISES, Context
from golf.compiler.direct.inference.catching import handler_for
from golf.compiler.direct.inference.facts import Mark
from golf.compiler.direct.inference.types import TextType, Type
from golf.compiler.direct.library import instances
from golf.compiler.direct.values import ALWAYS, NOT_EVER, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js

Message = str | Callable[[], Value]
# The slot of a `try` statement that has all the exceptions which get to it.
ARRIVING = "arriving"
ENDING = "ending"
# It throws, and needs no function as `throw` does.
_ANY_ERROR = fragment("0()")
_ANY_TEXT = Type(text=TextType.typed())


def thrown(ctx: Context, error: Value) -> Js:
    """Throws an exception that has been made."""
    for site in error.type.sites:
        route, kind = ctx.route(site.cls), Type(sites=(site,))
        for catcher in [*route.attempts, ENDING] if route.ends_program else route.attempts:
            ctx.facts.grow(ctx.facts.slots[catcher, ARRIVING], kind)
    ctx.frame.changes.append(RAISES)
    is_looked_at = any(_is_looked_at(ctx, site.cls) for site in error.type.sites)
    return _throwing(ctx, error.js) if is_looked_at or not effects(error.js).pure else _ANY_ERROR


def _is_looked_at(ctx: Context, cls: type) -> bool:
    """Whether anything on its way reads it, or must tell it from another exception."""
    route = ctx.route(cls)
    for attempt in route.attempts:
        arriving = ctx.facts.slots[attempt, ARRIVING].type.sites
        if len({handler_for(attempt, site.cls) for site in arriving}) > 1:
            return True
    return route.is_read


def _throwing(ctx: Context, error: Js) -> Js:
    """`throw` is a statement, and this an expression."""
    return tree.call(_defined(ctx, thrown, fragment("error => {throw error}")), error)


def raised(ctx: Context, cls: type, message: Message = "") -> Js:
    """Throws a new exception. A `KeyError`'s message is the key."""

    def made() -> Value:
        if not ctx.route(cls).is_read:
            return instances.made(ctx, cls, {})
        text = ctx.constant(message) if isinstance(message, str) else message()
        if any(site.is_instance and not written(site.cls, "__repr__") for site in text.type.sites):
            text = ctx.constant("")  # Python would show the key's address.
        return instances.constructed(ctx, cls, [text], {})

    js = thrown(ctx, ctx.whole(made))
    key = cls, message, ctx.route(cls).is_read
    if isinstance(message, str) and ctx.facts.count(key) > 1 and key[2]:
        return tree.call(_defined(ctx, key, Arrow((), js)))
    return js


def require(ctx: Context, cls: type, holds: Callable[[], Test], message: Message) -> None:
    """Raises here unless the test holds, if anything would notice."""
    if ctx.route(cls).is_seen and (test := holds()) != ALWAYS:
        failure = raised(ctx, cls, message)
        if test == NOT_EVER:
            raise Unreachable(failure, is_explained=True)
        ctx.did((~test).then(failure))


def checked(
    ctx: Context,
    cls: type,
    test: str,
    result: str,
    message: str | Callable[..., Value],
    **holes: Value,
) -> Js:
    """`test ? result : throw message` as one function, if several places share it.

    Each is a fragment. The message may also be a function that is given the holes by name.
    """
    key = test, result, message, cls, ctx.route(cls).is_read, _is_looked_at(ctx, cls)
    is_shared = ctx.facts.count((test, result)) > 1
    names = {
        name: ctx.name(name, (checked, name)) if is_shared else ctx.temporary(name)
        for name in holes
    }

    def said() -> Value:
        if isinstance(message, str):
            return Value(_ANY_TEXT, fragment(message, **names))
        return message(**names)

    failure = raised(ctx, cls, said)
    body = fragment(f"({test}) ? ({result}) : $failure", failure=failure, **names)
    if not is_shared:
        return tree.comma(
            *[tree.assign(names[name], each.js) for name, each in holes.items()], body
        )
    function = _defined(ctx, key, Arrow(tuple(names.values()), body))
    return tree.call(function, *[each.js for each in holes.values()])


def _defined(ctx: Context, key: Hashable, function: Js) -> Js:
    name = ctx.name("fail", key)
    ctx.definitions.setdefault(name, function)
    return name


def error_of(failing: Callable[[], object]) -> Exception:
    """In the words of this version of Python."""
    try:
        failing()
    except Exception as error:
        return error
    raise AssertionError(failing)


def message_of(failing: Callable[[], object]) -> str:
    return str(error_of(failing))


def unexplained(ctx: Context, mistake: Exception | None) -> Js:
    """Earlier passes find much unreachable that is not, so only the last ones take note."""
    if not ctx.emitting:
        return tree.EMPTY
    if mistake and ctx.route(type(mistake)).is_seen:
        return raised(ctx, type(mistake), str(mistake))
    if ctx.route(TypeError).handlers:
        return raised(ctx, TypeError)
    ctx.facts.mark(Mark.UNEXPLAINED)
    return _throwing(ctx, tree.array())


def last_line(ctx: Context, error: Js) -> Value:
    """What Python would say of the exception that ends the program. An engine's own has no line."""
    type = ctx.facts.slots[ENDING, ARRIVING].type
    if not type:
        return ctx.constant("")
    for site in type.sites:
        ctx.facts.mark(Mark.TAGGED, site.cls)
    message = ctx.whole(lambda: ctx.call(ctx.constant(str), Value(type, error)))
    code = "[$error[$error.length - 1], $message].filter(part => part).join(': ')"
    return Value(_ANY_TEXT, ctx.js(code, error=error, message=message))


def leave(ctx: Context, status: Value | None = None, /) -> Value:
    """`sys.exit`."""
    if not ctx.route(SystemExit).is_seen:
        raise Refusal("exit() in rules", "end the game with an ending such as Won or Lost.")
    error = instances.constructed(ctx, SystemExit, [status] if status else [], {})
    raise Unreachable(thrown(ctx, error), is_explained=True)
