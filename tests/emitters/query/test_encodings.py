"""Every way to compile a game plays it, not only the way that happens to be smallest."""

from random import Random

import pytest
from support.places import GAMES
from support.random_choices import RandomChoices

from emitters.query.compiled import Compiler
from golf.compiler.choices import Choices, Inapplicable
from golf.emitter import Job, Options
from golf.rules.load import load_game
from golf.verify.page import verify_page

SMALL_LINES = {"WIDTH": 3, "HEIGHT": 2, "LINE": 2}
CASES = {
    "tictactoe": ("tictactoe", {"settings": SMALL_LINES}),
    "tictactoe, O to move": ("tictactoe", {"settings": SMALL_LINES, "start": "X__/___"}),
    "tictactoe, digits": ("tictactoe", {"settings": SMALL_LINES, "url": "digits"}),
    "tictactoe, restart": ("tictactoe", {"settings": SMALL_LINES, "restart": True, "title": "<é>"}),
    "one column": ("tictactoe", {"settings": {"WIDTH": 1, "HEIGHT": 4, "LINE": 2}}),
    "one cell": ("tictactoe", {"settings": {"WIDTH": 1, "HEIGHT": 1, "LINE": 1}}),
    "connect4": (
        "connect4",
        {"settings": {"WIDTH": 2, "HEIGHT": 3, "LINE": 3, "FONT_SIZE": "2em"}},
    ),
    "lightsout": ("lightsout", {"settings": {"WIDTH": 3, "HEIGHT": 2}}),
    "lightsout, restart": ("lightsout", {"settings": {"WIDTH": 2, "HEIGHT": 2}, "restart": True}),
    "lightsout, digits": ("lightsout", {"settings": {"WIDTH": 3, "HEIGHT": 2}, "url": "digits"}),
    "nim": ("nim", {"settings": {"HEAPS": (1, 2, 3)}}),
    "fifteen": ("fifteen", {"settings": {"WIDTH": 2, "HEIGHT": 2}}),
    "sokoban": ("sokoban", {"settings": {"LEVEL": "######/#@$_.#/#____#/######"}}),
    "bonus": (GAMES / "bonus.py", {"start": "A__/_B_"}),
    "last one": (GAMES / "last_one.py", {}),
    "chase": (GAMES / "chase.py", {}),
    "chomp": (GAMES / "chomp.py", {"settings": {"WIDTH": 3, "HEIGHT": 3}}),
    "traffic": (GAMES / "traffic.py", {"start": "🔴🟡🔴🟢/🟡🔴🔴⬜/🔴🟢🟡🔴"}),
    "perfect": ("tictactoe", {"cpu": "perfect", "start": "X__/_O_/___"}),
    "perfect, choose": (
        "nim",
        {"cpu": "perfect", "side": "choose", "settings": {"HEAPS": (2, 3)}, "restart": True},
    ),
    "hard, second": (
        "connect4",
        {"cpu": "hard", "side": "second", "settings": {"WIDTH": 3, "HEIGHT": 3, "LINE": 3}},
    ),
    "hard, keeping the turn": (GAMES / "bonus.py", {"cpu": "hard"}),
}


def compiler_for(case):
    name, given = CASES[case]
    options = Options(**given)
    game = load_game(name, options.settings, options.start)
    return game, options, Compiler(game, Job(game, options))


def check_random_choices(case, seed, pages):
    game, options, compiler = compiler_for(case)
    random = Random(seed)
    for _ in range(pages * 60):
        choices = RandomChoices(random)
        try:
            page = compiler.attempt(choices)[1].page
        except Inapplicable:
            continue
        assert verify_page(page.encode(), game, options, page).complete
        if not (pages := pages - 1):
            return
    raise AssertionError("too few choices fit")


@pytest.mark.parametrize("case", CASES)
def test_random_choices_all_play(case):
    check_random_choices(case, seed=0, pages=12)


BITS, GUARDED = {"storage": 2}, {"guard column": 1, "offset": 1}


@pytest.mark.parametrize(
    ("case", "picks", "sign"),
    [
        ("tictactoe", {}, ".slice("),
        ("tictactoe", {"storage": 1}, ".with("),
        ("tictactoe", {"put by mapping": 1}, "/./g"),
        ("tictactoe", {"move list": 1}, "location.search"),
        ("tictactoe", GUARDED | {"line by loop": 1}, ".{${"),
        ("tictactoe", BITS | GUARDED, "[2,6,8,10]"),
        ("tictactoe", BITS | GUARDED | {"turn": 2}, "%3"),
        ("tictactoe", BITS | GUARDED | {"search while drawing": 1}, "='Draw'"),
        ("nim", BITS | {"offset": 1, "turn": 1}, "URL.split`?`"),
        ("lightsout", BITS | GUARDED | {"spill over the edges": 1}, "313<<"),
        ("lightsout", {"computed entities": 1}, "9898"),
        ("lightsout", {"open links": 1}, "<a style=font:8em' href"),
        ("lightsout", {"stencil": 1}, ".reduce("),
    ],
)
def test_each_encoding_is_used_and_plays(case, picks, sign):
    game, options, compiler = compiler_for(case)
    page = compiler.attempt(Choices(picks))[1].page
    assert sign in page
    assert verify_page(page.encode(), game, options, page).complete


@pytest.mark.parametrize(
    ("case", "picks", "broken_precondition"),
    [
        ("sokoban", BITS, "the board needs more than 31 bits"),
        ("lightsout", {"move list": 1}, "play can go on for ever"),
        ("bonus", BITS | {"turn": 2}, "the marks do not tell whose turn it is"),
        ("nim", BITS | {"turn": 1}, "the lowest bit is a cell's"),
    ],
)
def test_an_encoding_refuses_a_game_that_breaks_its_precondition(case, picks, broken_precondition):
    with pytest.raises(Inapplicable):
        compiler_for(case)[2].attempt(Choices(picks))
