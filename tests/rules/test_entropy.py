"""Sources of chance beside `random` roll golf's dice, or are refused with their line."""

import sys
from fractions import Fraction
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest
from support.rules import rules_from

from golf.base.errors import GolfError

HEAD = "import datetime, os.path, random, secrets, time, uuid; from os import urandom\n"
SHOW = "def screen(state):\n    return [str(state)]\n"
FIXED, DEALT = "\nSTART = {}\n", "def START():\n    return {}\n"


@pytest.mark.parametrize(
    "roll",
    [
        "secrets.randbelow(2)",
        "secrets.choice([0, 1])",
        "secrets.randbits(1)",
        "secrets.SystemRandom().randrange(2)",
        "random.SystemRandom().randrange(2)",
    ],
)
def test_a_roll_is_as_one_of_random(tmp_path, roll):
    head = f"import {roll.partition('.')[0]}\n"
    dealt = rules_from(tmp_path, head + DEALT.format(roll) + SHOW)
    assert dealt.opening.outcomes() == {0: Fraction(1, 2), 1: Fraction(1, 2)}
    [note] = rules_from(tmp_path, head + FIXED.format(roll) + SHOW).notes
    assert ":3: " in note
    assert "every player gets this one deal" in note


@pytest.mark.parametrize("start", [FIXED, DEALT], ids=["fixed", "dealt"])
@pytest.mark.parametrize(
    "call",
    [
        "os.urandom(1)",
        "urandom(1)",
        "secrets.token_hex(2)",
        "uuid.uuid4()",
        "time.time()",
        "time.perf_counter_ns()",
        "time.localtime(None)",
        "time.strftime('%d')",
        "datetime.datetime.now()",
        "datetime.date.today()",
    ],
)
def test_other_chance_is_refused_with_its_line(tmp_path, start, call):
    with pytest.raises(GolfError, match="differs from run to run") as refusal:
        rules_from(tmp_path, HEAD + start.format(f"str({call})") + SHOW)
    assert call.partition("(")[0].rpartition(".")[2] in refusal.value.problem
    assert refusal.value.line == 3
    assert "random.randrange" in refusal.value.fix


def test_the_rest_of_those_modules_is_as_it_was(tmp_path):
    start = "time.strftime('%Y', time.gmtime(0)), datetime.date(1, 2, 1).day, os.path.normpath('b')"
    assert rules_from(tmp_path, HEAD + FIXED.format(start) + SHOW).start == ("1970", 1, "b")


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        ("def START():\n    return own_dice.roll()\n" + SHOW, 2),
        ("START = 0\ndef screen(n):\n    return [golf.Link('go', own_dice.roll())]", 3),
        ("START = 0\ndef screen(n):\n    return [str(own_dice.roll())]", 3),
    ],
)
def test_the_dice_of_an_installed_library_are_refused(tmp_path, monkeypatch, rules, line):
    library = SimpleNamespace(roll=partial(Random(0).randrange, 2))
    monkeypatch.setitem(sys.modules, "own_dice", library)
    with pytest.raises(GolfError, match="a library's own random numbers") as error:
        game = rules_from(tmp_path, "import golf, own_dice\n" + rules)
        game.moves(game.start)
    assert error.value.line == line
