"""The exceptions of Python's functions and methods, in the words of this version of Python."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import SETS, class_of, kinds, reachable, runs_code
from golf.compiler.direct.library import exceptions
from golf.compiler.direct.library.equality import truth
from golf.compiler.direct.values import Test, Value
from golf.rules.board import Board

# Stands for the value that a message quotes, in the call that shows how Python words it.
SAMPLE = 700001


def require(
    ctx: Context,
    holds: Callable[[], Test],
    failing: Callable[[], object],
    quoted: Mapping[int, Callable[[], Value]] | None = None,
) -> None:
    """Raises as `failing` does unless the test holds, if anything would notice.

    Each number in `quoted` that the message has gives way to the `repr` of that value.
    """
    error = exceptions.error_of(failing)
    cls, text = type(error), str(error.args[0]) if error.args else ""
    given = {str(number): value for number, value in (quoted or {}).items()}
    parts = re.split(f"({'|'.join(given)})", text) if given else [text]

    def message() -> Value:
        joined = ctx.constant(parts[0])
        for at, part in enumerate(parts[1:]):
            with ctx.at((ctx.place, "message", at)):
                more = _quoted(ctx, given[part]()) if part in given else ctx.constant(part)
                joined = ctx.call(ctx.constant(operator.add), joined, more)
        return joined

    exceptions.require(ctx, cls, holds, message if parts[1:] else text)


def _quoted(ctx: Context, value: Value) -> Value:
    """What Python would show with an address or in a set's order cannot be shown as it does."""
    inside = reachable([value.type])
    is_unknown = runs_code(inside) or any(s.is_instance or s.cls in SETS for s in inside)
    return ctx.constant("it") if is_unknown else ctx.call(ctx.constant(repr), value)


def filled(ctx: Context, members: Value, error: type, failing: Callable[[], object]) -> Value:
    """The members, once they have been seen to be more than none."""
    if members.type.length.lo or not ctx.checks(error):
        return members
    members = ctx.once(members)
    require(ctx, lambda: truth(ctx, members), failing)
    return members


def empty_like(members: Value) -> Any:
    cls = class_of(kinds(members.type)[0])
    return range(0) if cls is range else () if issubclass(cls, tuple | Board) else cls()
