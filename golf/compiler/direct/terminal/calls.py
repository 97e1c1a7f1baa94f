"""`print`, `input` and the like, as calls of a few functions that the page defines."""

import time
from functools import partial
from math import nan

from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.context import Change, Context
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import NONE, TextType, Type
from golf.compiler.direct.library import exceptions, failures, floats, showing, text
from golf.compiler.direct.library.numbers import compared
from golf.compiler.direct.values import Handler, Test, Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.rules.entropy import STAND_INS
from golf.rules.terminal.game import TerminalGame
from golf.rules.terminal.understood import CLOCKS, COMMANDS

# Each takes one argument. `ask` and `pause` are awaited, and `finish` takes Python's last line.
WRITE, SAY, ASK, PAUSE, FINISH = map(
    tree.variable, ["write_text", "write_line", "ask_player", "pause_for", "finish_game"]
)


def _printed(
    finished: Handler,
    ctx: Context,
    /,
    *values: Value,
    sep: Value | None = None,
    end: Value | None = None,
    flush: Value | None = None,
) -> Value:
    between, end = ctx.once(_or_else(ctx, sep, " ")), _or_else(ctx, end, "\n")
    parts = []
    for at, value in enumerate(values):
        with ctx.at((ctx.place, at)):  # A `__str__` may have effects.
            shown = showing.shown(ctx, value)
            parts += [between, ctx.once(shown) if value.type.sites else shown]
    ends_line = end.known() == ("\n",)
    parts = [finished(ctx, part) for part in [*parts[1:], *([] if ends_line else [end])]]
    whole = text.concatenated(ctx, [ctx.constant(""), *parts])
    return ctx.acted(tree.call(SAY if ends_line else WRITE, whole.js))


def _as_it_is(ctx: Context, part: Value) -> Value:
    return part


def _with_reset(ctx: Context, part: Value) -> Value:
    may_have_styles = "\x1b" in text.text_of(part).letters
    return text.concatenated(ctx, [part, ctx.constant("\x1b[0m")]) if may_have_styles else part


def _or_else(ctx: Context, given: Value | None, usual: str) -> Value:
    if given is None or given.type == NONE:
        return ctx.constant(usual)
    if not given.type.is_text:
        raise Refusal("a `sep` or an `end` that is not always text", "give it a string.")
    return given


def _asked(finished: Handler, ctx: Context, prompt: Value | None = None, /) -> Value:
    question = tree.call(ASK, finished(ctx, showing.shown(ctx, prompt)).js)
    return Value(Type(text=TextType.typed()), ctx.awaited(question))


def _slept(ctx: Context, seconds: Value, /) -> Value:
    if floats.may_be_nan(ctx, seconds):
        seconds = ctx.once(seconds)
        failures.require(
            ctx, lambda: compared(ctx, "==", seconds, seconds), lambda: time.sleep(nan)
        )
    if any(span and span.lo < 0 for span in (seconds.type.ints, seconds.type.floats)):
        seconds = ctx.once(seconds)
        is_fine = Test.of(tree.binary(">=", seconds.js, tree.number(0)))
        exceptions.require(ctx, ValueError, lambda: is_fine, "sleep length must be non-negative")
    return ctx.did(ctx.awaited(tree.call(PAUSE, floats.as_double(ctx, seconds))))


def _shell(ctx: Context, command: Value, /) -> Value:
    commands = text.text_of(command).values
    outputs = {COMMANDS.get(each.strip().lower()) for each in commands or ()}
    if len(outputs) != 1 or (output := outputs.pop()) is None:
        raise Refusal("this command for the shell", 'only "clear" and "cls" work on a page.')
    if output:
        ctx.acted(tree.call(WRITE, tree.string(output)))
    return ctx.constant(0)


def _now(ctx: Context, /) -> Value:
    span = Span(0.0, 1e11)
    ctx.frame.changes.append(Change(None))
    return floats.made(ctx, ctx.kept(Value(Type(floats=span), ctx.js("Date.now() / 1e3"))).js, span)


def ending(ctx: Context, last_line: Value) -> Js:
    return tree.call(FINISH, last_line.js)


def calls_of(game: TerminalGame) -> dict[object, Handler]:
    finished = _with_reset if game.resets_styles else _as_it_is
    return {
        print: partial(_printed, finished),
        input: partial(_asked, finished),
        STAND_INS["os"].system: _shell,
        STAND_INS["time"].sleep: _slept,
        **{getattr(STAND_INS["time"], name): _now for name in CLOCKS},
    }
