"""Running a whole program both in Python and compiled, on the same answers."""

import builtins
import contextlib
import io
import json
import runpy
import sys
import traceback
from unittest import mock

import quickjs

from golf.compiler.direct.inference.types import TextType, Type
from golf.compiler.direct.library import showing, text
from golf.compiler.direct.program import translate_program
from golf.compiler.direct.values import Value
from golf.compiler.js import names, tree
from golf.compiler.js.compact import compacted
from golf.compiler.js.library import ROLL_IN_ORDER
from golf.compiler.whole_program import optimised_part
from golf.rules.terminal.game import load_terminal_game


def _print(ctx, /, *values, sep=None, end=None, flush=None):
    parts = []
    for at, value in enumerate(values):
        with ctx.at((ctx.place, at)):
            parts += [sep or ctx.constant(" "), ctx.kept(showing.shown(ctx, value))]
    line = text.concatenated(ctx, [*parts[1:], end or ctx.constant("\n")])
    return ctx.acted(tree.call(tree.raw("SAY"), line.js))


def _input(ctx, prompt=None, /):
    if prompt:
        _print(ctx, prompt, end=ctx.constant(""))
    return Value(Type(text=TextType.typed()), ctx.awaited(tree.call(tree.raw("ASK"))))


def _ending(ctx, line):
    return tree.call(tree.raw("SAY"), line.js)


def _shortened(script, ctx):
    return optimised_part(script, ctx.tuples, ctx.kinds, 3 * script.size)


def script_of(path, optimises=False):
    calls, game = {print: _print, input: _input}, load_terminal_game(path, {})
    last = [_shortened] if optimises else []
    return names.golfed(compacted(translate_program(game, calls, _ending, *last)))


def on_page(script, answers):
    engine = quickjs.Context()
    engine.set_time_limit(10)
    engine.eval(f"""OUT = ''; ANSWERS = {json.dumps(answers)}; SAY = text => {{OUT += text}};
        ASK = async () => ANSWERS.shift() ?? new Promise(never => 0)""")
    engine.eval(script.replace(ROLL_IN_ORDER, "Math.random"))
    while engine.execute_pending_job():
        pass
    return json.loads(engine.eval("JSON.stringify(OUT)"))


def in_python(path, answers):
    out, left, modules = io.StringIO(), list(answers), set(sys.modules)

    def ask(prompt=""):
        out.write(str(prompt))
        return left.pop(0)

    with (
        contextlib.redirect_stdout(out),
        mock.patch.object(builtins, "input", ask),
        mock.patch.object(sys, "path", [str(path.parent), *sys.path]),
    ):
        try:
            runpy.run_path(str(path), run_name="__main__")
        except SystemExit as stop:
            out.write(stop.code if isinstance(stop.code, str) else "")
        except Exception as error:
            out.write(traceback.format_exception_only(error)[-1].rstrip("\n"))
    for name in set(sys.modules) - modules:
        if path.with_name(f"{name}.py").is_file():
            del sys.modules[name]
    return out.getvalue()
