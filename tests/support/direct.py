"""Running a function `f(board, a, b)` both in Python and through the direct translation."""

import json
from collections import deque
from dataclasses import astuple, is_dataclass

import quickjs

from golf import Board
from golf.compiler.direct.board_rules import given_board
from golf.compiler.direct.facts import Mark
from golf.compiler.direct.translate import Rules
from golf.compiler.direct.types import whole_between
from golf.compiler.direct.values import Value
from golf.compiler.js import names, tree
from golf.compiler.js.tidy import tidy
from golf.rules.load import load_game

SHOW = "JSON.stringify(OUT ?? null, (_, v) => typeof v == 'bigint' ? {big: v + ''} : v)"


def compiled_function(game, reach, with_helpers=False):
    """A script that sets OUT from BOARD, A and B, which lie within `reach` of 0."""

    def main(ctx):
        board = given_board(ctx, game.fixed_board, tree.raw("BOARD"))
        a, b = (Value(whole_between(-reach, reach), tree.raw(name)) for name in "AB")
        answer = ctx.call(ctx.constant(game.source.names["f"]), board, a, b)
        if answer.type.none:
            ctx.facts.mark(Mark.EXACT_NONE)
        return tree.assign(tree.raw("OUT"), answer.js), None

    script = Rules(game.source, is_guarded=True).translate(main, "f").script
    return names.golfed(tidy(script, with_helpers))


def as_data(value):
    if isinstance(value, list | tuple | deque | range | Board):
        return list(map(as_data, value))
    return as_data(astuple(value)) if is_dataclass(value) else value


def assert_same_direct_answers(source, folder, random, reach, cases=25):
    """Cases on which Python raises are passed over, but at least one must be left."""
    (folder / "rules.py").write_text(source, encoding="utf-8")
    game = load_game(folder / "rules.py")
    script = compiled_function(game, reach, with_helpers=random.random() < 0.3)
    fixed, compared = game.fixed_board, 0
    for _ in range(cases):
        cells = random.choices(fixed.glyphs, k=fixed.size)
        a, b = (random.choice([random.randint(-reach, reach), random.randint(-2, 2)]) for _ in "ab")
        try:
            wanted = game.source.names["f"](Board(tuple(cells), fixed.width), a, b)
        except Exception:
            continue
        given = f"BOARD={json.dumps(cells)};A={a};B={b};"
        engine = quickjs.Context()
        engine.set_time_limit(10)
        try:
            got = json.loads(
                engine.eval(f"{given}{script}\n;{SHOW}"), object_hook=lambda n: int(n["big"])
            )
        except quickjs.JSException as error:
            got = error
        assert got == as_data(wanted), f"{got!r}, not {wanted!r}, from {given}\n{source}\n{script}"
        compared += 1
    assert compared
    return script
