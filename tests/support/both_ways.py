"""Running a function `f(board, a, b)` both in Python and compiled, and comparing the answers."""

import json

import quickjs
from support.random_choices import random_choices

from golf.compiler.choices import Inapplicable
from golf.compiler.encodings import pick_encodings
from golf.compiler.ir.node import FALSE, ZERO, Type, var
from golf.compiler.js import names, tree
from golf.compiler.js.parse import fragments
from golf.compiler.js.tidy import tidy
from golf.compiler.machine import Machine
from golf.compiler.spell.forms import BIG, NUMBER
from golf.compiler.symbolic.interpreter import Interpreter
from golf.compiler.symbolic.methods import Methods
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import BoardValue, as_node
from golf.compiler.translation import translate
from golf.rules.grid_game import Position
from golf.rules.load import load_game

js = fragments("board a b")


def compiled(game, random, reach):
    """f(board, a, b) as golfed JavaScript, under a random encoding."""
    program = translate(game)
    inputs = [var(name, Type(-reach, reach)) for name in "ab"]
    values = Sequences(program.grid, game.glyphs, unroll=random.choice([0, 2, 4]))
    python = Interpreter(game.source, values, Methods(values, ZERO, ()))
    result = as_node(python.call(game.source.names["f"], BoardValue(program.board, FALSE), *inputs))
    for _ in range(50):
        try:
            machine = Machine(program, pick_encodings(program, random_choices(random)))
            for node, name in zip(inputs, "ab", strict=True):
                machine.speller.declare(node, js(name))
            answer = machine.speller.spell(machine.lower(result), NUMBER | BIG)
        except Inapplicable:
            continue
        script = tidy(js("write($answer)", answer=answer), with_helpers=random.random() < 0.3)
        short = names.short_names(tree.block(script, js("board, a, b")))
        return machine, names.golfed(script, short), short
    raise AssertionError("no encoding fits")


def assert_same_answers(source, folder, random, reach):
    """a and b lie within `reach` of 0."""
    (folder / "rules.py").write_text(source, encoding="utf-8")
    game = load_game(folder / "rules.py")
    machine, script, short = compiled(game, random, reach)
    engine = quickjs.Context()
    engine.eval("write = (answer) => String(BigInt(answer))")
    for _ in range(25):
        position = Position(tuple(random.choices(game.glyphs, k=game.size)))
        a, b = (random.choice([random.randint(-reach, reach), random.randint(-2, 2)]) for _ in "ab")
        board = names.golfed(machine.packed(machine.stored(position)))
        given = {machine.state: board, js("a"): json.dumps(a), js("b"): json.dumps(b)}
        setup = "".join(f"{short[name]}={value};" for name, value in given.items())
        got = engine.eval(f"{setup}{script}")
        wanted = int(game.source.names["f"](game.board(position), a, b))
        assert got == str(wanted), f"{game.board(position)}, {a}, {b}\n{source}\n{script}"
