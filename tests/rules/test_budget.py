"""Rules that never return are stopped, at the line of the loop."""

from textwrap import dedent

import pytest
from support.rules import rules_from

from golf.base.errors import GolfError
from golf.rules import budget
from golf.rules.budget import Allowance, OutOfSteps, within_steps

HEAD = """from itertools import count
from golf import *
def total(n):
    return sum(k for k in range(n))
"""
# Each is the body of a function on line 5, with the line to blame.
ENDLESS = {
    "while": (["while True:", "    pass"], 6),
    "for": (["n = 0", "for k in count():", "    n += k"], 7),
    "comprehension": (["return next(k for k in count() if k < 0)"], 6),
    "around a loop": (["while True:", "    for k in range(3):", "        total(k)"], 6),
    "inside a loop": (["for k in range(9):", "    while k == 4:", "        pass"], 7),
    "caught": (["while True:", "    try: total(99)", "    except: pass"], 6),
}
CALLERS = {
    "the file": "START = spin()",
    "START()": "START = spin\ndef screen(state): return ['a']",
    "screen()": "START = 0\ndef screen(state): return spin()",
    "a click": "START = 0\ndef screen(state): return [Grid('a', lambda cell: spin(), 1)]",
    "click()": "START = Board.parse('_')\nGLYPHS = '_'\ndef click(board, cell): spin()",
    "result()": "START = Board.parse('_')\nGLYPHS = '_'\nclick = result = lambda *_: spin()",
}


@pytest.fixture(autouse=True)
def small_allowances(monkeypatch):
    monkeypatch.setattr(budget, "PER_CALL", Allowance(200_000, 10))
    monkeypatch.setattr(budget, "AT_LOAD", Allowance(200_000, 10))


def spinning(lines, caller):
    return HEAD + "def spin():\n" + "".join(f"    {line}\n" for line in lines) + caller


@pytest.mark.parametrize("caller", CALLERS)
@pytest.mark.parametrize("case", ENDLESS)
def test_an_endless_loop_is_named(tmp_path, case, caller):
    lines, line = ENDLESS[case]
    with pytest.raises(GolfError, match="did not return within 200,000 steps") as caught:
        game = rules_from(tmp_path, spinning(lines, CALLERS[caller]))
        game.moves(game.start)
    assert (caught.value.line, caught.value.problem[: len(caller)]) == (line, caller)


@pytest.mark.parametrize(
    "code",
    [
        "import itertools; sum(itertools.count())",
        "import itertools as it; max(it.cycle([1, 2]))",
        "from itertools import repeat as again; all(again(1))",
        "from itertools import *; 1 in permutations(range(20))",
        "from itertools import product; cells = product('XO_', repeat=42); min(map(len, cells))",
        "any(iter(int, 1))",
        "sum(range(10**30))",
        "from functools import reduce; reduce(max, range(0, -(10**18), -1))",
        "f = lambda n: n < 2 or f(n - 1) + f(n - 2); f(90)",
    ],
)
def test_a_loop_inside_a_builtin_or_a_lambda(tmp_path, code):
    with pytest.raises(GolfError, match=r"game\.py:2: the file did not return within 200,000"):
        rules_from(tmp_path, "\n" + code)


def test_counted_iterators_and_long_ranges_keep_their_meaning(tmp_path):
    rules = """
        import random
        from itertools import count, islice, product, tee
        def cycle(items): return len(items)
        START = (
            sum(range(150_000)), len(range(10**9)), len(random.sample(range(10**9), 2)),
            tuple(islice(tee(count(5))[1], 2)), max(product("ab", "c")), cycle(range(10**6)),
        )
        def screen(state): return ["a"]
    """
    start = rules_from(tmp_path, dedent(rules)).start
    assert start == (11_249_925_000, 10**9, 2, (5, 6), ("b", "c"), 10**6)


def test_recursion_that_would_take_for_ever(tmp_path):
    with pytest.raises(GolfError, match=r"game\.py:2: the file did not return"):
        rules_from(tmp_path, "def f(n):\n    return n < 2 or f(n - 1) + f(n - 2)\nf(90)")


def test_a_loop_in_a_helper_module(tmp_path):
    (tmp_path / "helper.py").write_text("\n\nwhile True: pass\n")
    with pytest.raises(GolfError, match=r"helper\.py:3: "):
        rules_from(tmp_path, "import helper")


def test_steps_that_grow_ever_slower_run_out_of_time(tmp_path, monkeypatch):
    monkeypatch.setattr(budget, "AT_LOAD", Allowance(10**12, 0))
    with pytest.raises(GolfError, match=r"game\.py:2: .* 0 seconds"):
        rules_from(tmp_path, "t = ()\nwhile True: t += (1,)")


def test_each_call_has_a_budget_of_its_own(tmp_path):
    game = rules_from(tmp_path, HEAD + "START = 0\ndef screen(n): return str(total(n))")
    with pytest.raises(GolfError):
        game.parts(10**9)
    for n in range(150_000, 150_003):
        assert game.parts(n) == (str(n * (n - 1) // 2),)


def test_within_steps_counts_exactly(tmp_path):
    total = rules_from(tmp_path, HEAD + "START = 0\nscreen = lambda n: 'a'").source.names["total"]
    assert within_steps(11, total, 10) == 45
    with pytest.raises(OutOfSteps) as caught:
        within_steps(10, total, 10)
    assert (caught.value.line, total(100)) == (4, 4950)
