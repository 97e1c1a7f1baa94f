"""Chance: what can come out and with which odds, and where it is not allowed."""

import random
from collections import Counter
from contextlib import nullcontext
from fractions import Fraction
from itertools import permutations

import pytest
from support.rules import rules_from

from golf.base.errors import GolfError
from golf.rules.action import Action, on_cells, on_link

HEAD = "import math, random\nfrom random import randint\nfrom golf import *\n"
SHOW = "def screen(state):\n    return [str(state)]\n"


def dealing(tmp_path, expression, before=""):
    return rules_from(tmp_path, f"{HEAD}{before}\ndef START():\n    return {expression}\n{SHOW}")


def evenly(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


SHUFFLED = "def shuffled(xs):\n    random.shuffle(xs)\n    return tuple(xs)\n"
ODDS = {
    "random.randrange(3)": evenly(range(3)),
    "random.randrange(2, 9, 3)": evenly([2, 5, 8]),
    "randint(1, 6) + randint(1, 6)": evenly(a + b for a in range(1, 7) for b in range(1, 7)),
    "random.choice('aab')": evenly("aab"),
    "tuple(random.sample(range(30), 2))": evenly(permutations(range(30), 2)),
    "shuffled([1, 2, 3, 4])": evenly(permutations([1, 2, 3, 4])),
    "2 if random.random() < 0.9 else 4": evenly([2] * 9 + [4]),
    "0.25 <= random.random() < 0.75": evenly([True, False]),
    "1 - random.random() > 1 / 3": evenly([True, True, False]),
    "int(random.random() * 3) + 1": evenly([1, 2, 3]),
    "math.floor(random.uniform(-1, 1))": evenly([-1, 0]),
    "random.choices('ab', [3, 1])[0]": evenly("aaab"),
    "random.randrange(2) and random.randrange(1, 3)": evenly([0, 0, 1, 2]),
    "random.Random().randrange(2)": evenly(range(2)),
}


@pytest.mark.parametrize("expression", ODDS)
def test_outcomes_have_exact_odds_and_draws_give_only_those(tmp_path, expression):
    opening = dealing(tmp_path, expression, SHUFFLED).opening
    assert opening.outcomes() == ODDS[expression]
    drawn = [opening.draw(seed).state for seed in range(60)]
    assert len(set(drawn)) > 1 and set(drawn) <= set(ODDS[expression])
    assert drawn == [opening.draw(seed).state for seed in range(60)]


@pytest.mark.parametrize(
    "expression",
    [
        "frozenset(random.sample(range(81), 10))",
        "random.random()",
        "random.random() ** 2 < 0.5",
        "round(random.random() * 4)",
        "random.random() < random.random()",
        "next(n for n in range(10**6) if random.randrange(2))",
    ],
)
def test_outcomes_that_are_too_many_are_not_listed(tmp_path, expression):
    assert dealing(tmp_path, expression).opening.outcomes(100) is None


def test_a_draw_tells_its_rolls_and_can_be_steered(tmp_path):
    opening = dealing(tmp_path, "(randint(1, 6), *random.sample('abcd', 2))").opening
    drawn = opening.steer(lambda sides: 1)
    assert drawn.state == (2, "b", "c")
    assert drawn.rolls == ((6, "randint", 6, 1), (6, "sample", 4, 1), (6, "sample", 3, 1))


def test_a_roll_with_one_side_is_steered_but_is_no_chance(tmp_path):
    asked = []
    opening = dealing(tmp_path, "shuffled([1, 2, 3])", SHUFFLED).opening
    assert opening.steer(lambda sides: asked.append(sides) or 0).state == (1, 2, 3)
    assert asked == [3, 2, 1]
    assert not dealing(tmp_path, "random.choice('a')").has_chance


def test_the_rolls_for_other_links_are_summed_out(tmp_path):
    game = rules_from(
        tmp_path,
        f"""{HEAD}START = 9
def screen(state):
    shared = random.randrange(200) == 77
    tiles = [(random.randrange(14), random.random() < 0.9) for _ in range(4)]
    return [Link("a", tiles[0]), Link("b", tiles[2]), Link("c", shared), Link("d", 5)]
""",
    )
    tile = evenly((cell, small < 9) for cell in range(14) for small in range(10))
    odds = [game.chance(9, on_link(link)).outcomes() for link in range(4)]
    assert odds == [tile, tile, evenly(n == 77 for n in range(200)), {5: 1}]


def test_only_the_cells_that_roll_have_chance(tmp_path):
    game = rules_from(
        tmp_path,
        f"""{HEAD}START = 0
def screen(state):
    return [Grid("ab", lambda cell: cell and randint(1, 2), width=2)]
""",
    )
    steady, rolled, missing = on_cells(3)
    assert game.chance(0, steady) is None
    assert game.chance(0, rolled).outcomes() == evenly([1, 2])
    assert {game.try_action(0, rolled, seed) for seed in range(20)} == {1, 2}
    assert [game.try_action(0, click) for click in (on_link(0), steady, missing)] == [None, 0, None]
    assert (game.has_chance, game.opening, game.chance_line) == (True, None, 6)


def test_a_board_game_may_deal_and_roll(tmp_path):
    game = rules_from(
        tmp_path,
        f"""{HEAD}GLYPHS = "_XO"
def deal():
    return Board.parse("__").put(random.randrange(2), "X")
START = deal
def click(board, cell):
    while (glyph := random.choice(GLYPHS)) == "_":
        pass
    return board.put(cell, glyph)
""",
    )
    assert {game.describe(start) for start in game.opening.outcomes()} == {"X_", "_X"}
    assert game.moves(game.start).actions == on_cells(2)
    chance = game.chance(game.start, Action("cell", 0))
    assert {chance.draw(seed).state.cells[0] for seed in range(20)} == {*"XO"}


@pytest.mark.parametrize(
    "shown",
    [
        "[str(roll)]",
        "['a', *[Link('b', 1)] * (roll == 37)]",
        "[Grid('ab', lambda cell: 1 if roll else None, width=2)]",
        "[Link('a', 1, key='ab'[roll == 99])]",
    ],
)
def test_chance_may_not_decide_what_is_shown(tmp_path, shown):
    body = f"    harmless = random.random()\n    roll = random.randrange(100)\n    return {shown}"
    game = rules_from(tmp_path, f"{HEAD}START = 0\ndef screen(state):\n{body}")
    with pytest.raises(GolfError, match=r"game\.py:7: chance decides what state 0 shows"):
        game.moves(0)


def seeded(generator):
    cards = list(range(9))
    generator.shuffle(cards)
    return (*cards, *generator.sample(range(500), 3), generator.random(), generator.randint(1, 6))


SEEDED = """def seeded(generator):
    cards = list(range(9))
    generator.shuffle(cards)
    return (*cards, *generator.sample(range(500), 3), generator.random(), generator.randint(1, 6))
"""


@pytest.mark.parametrize(
    "start",
    [
        "START = seeded(random.Random(5))",
        "random.seed(5)\nSTART = seeded(random)",
        "def START():\n    random.seed(5)\n    return seeded(random)",
    ],
)
def test_a_generator_that_the_rules_seed_is_pythons_and_no_chance(tmp_path, start):
    game = rules_from(tmp_path, f"{HEAD}{SEEDED}{start}\n{SHOW}")
    assert (game.start, game.has_chance, game.notes) == (seeded(random.Random(5)), False, [])


def test_a_seed_at_the_top_does_not_reach_into_play(tmp_path):
    assert dealing(tmp_path, "randint(1, 2)", "random.seed(1)").opening.outcomes() == evenly([1, 2])


@pytest.mark.parametrize("draw", ["random.random()", "random.Random().random()", "helper.pick()"])
def test_a_draw_at_the_top_is_fixed_and_noted(tmp_path, draw):
    (tmp_path / "helper.py").write_text("from random import random as pick\n")
    before = random.getstate()
    text = f"{HEAD}import helper\nSTART = {draw}\n{SHOW}"
    first, second = rules_from(tmp_path, text), rules_from(tmp_path, text)
    assert (first.start, first.has_chance) == (second.start, False)
    [note] = first.notes
    assert "game.py:5: random() runs once" in note and "START = deal" in note
    assert random.getstate() == before


def test_rooms_that_are_functions_are_states(tmp_path):
    game = rules_from(
        tmp_path,
        """from golf import Link
def hall(): return [Link("out", garden)]
def garden(): return ["Free"]
START = hall
def screen(room): return room()
""",
    )
    assert (game.deal, game.parts(game.moves(game.start).states[0])) == (None, ("Free",))


@pytest.mark.parametrize(("needed", "is_an_error"), [(3, True), (30, False)])
def test_a_failure_that_needs_dozens_of_lowest_rolls_is_no_error(tmp_path, needed, is_an_error):
    rules = f"""import random
from golf import Link
START = 0
def screen(state):
    rolls = [random.randrange(1000) for _ in range(40)]
    return [Link("on", 1 // sum(rolls[:{needed}]))]
"""
    with pytest.raises(GolfError, match="ZeroDivision") if is_an_error else nullcontext():
        assert rules_from(tmp_path, rules).screen(0).links
