"""Each way to keep a field in the URL: what it writes, and that the page reads it back."""

from functools import partial

import pytest
from support.screens import Compiled, tour

from golf.compiler.choices import Choice
from golf.emitter import Unsupported
from golf.script.screens import address, encodings
from golf.script.screens.encodings.constant import Constant
from golf.script.screens.encodings.digits import Digits
from golf.script.screens.encodings.escaped import EscapedLetters
from golf.script.screens.encodings.fields import Fields, WidthAndCells
from golf.script.screens.encodings.floats import Float
from golf.script.screens.encodings.letters import Letters, SpacedLetters
from golf.script.screens.encodings.listed import EnumNumber, Listed
from golf.script.screens.encodings.members import EscapedMembers, ListedMembers, Members
from golf.script.screens.encodings.nested import Nested
from golf.script.screens.encodings.number import MaskedNumber, Number, PackedSet
from golf.script.screens.encodings.numbers import Numbers
from golf.script.screens.encodings.optional import OptionalNumber
from golf.verify.players.window import Window
from golf.verify.shown import Fault

unfenced = partial(Compiled, url="shortest")

CLASSES = """from dataclasses import dataclass
from enum import Enum
from math import inf
from typing import NamedTuple
class Pair(NamedTuple):
    left: int
    right: str
@dataclass(frozen=True)
class Box:
    size: int
    open: bool
@dataclass(frozen=True)
class Spot:
    x: int
    y: int
class Suit(Enum):
    HEARTS = "h"
    SPADES = "s"
"""
# The encoding, some states, and the query of the second.
CASES = [
    (Constant, ["Pair(1, 'same')", "Pair(2, 'same')"], "?2"),
    (MaskedNumber, ["0", "5", "3"], "?5"),
    (Number, ["0", "-7", "5000"], "?-7"),
    (Number, ["0", "2**70", "-1"], f"?{2**70}"),
    (Number, ["False", "True"], "?1"),
    (Digits, ["(3, 0, 9)", "(0, 7)", "()"], "?07"),
    (Numbers, ["()", "(3, -4)", "(5,)"], "?3,-4"),
    (Numbers, ["frozenset()", "frozenset({2**60})"], f"?{2**60}"),
    (Numbers, ["Spot(1, -2)", "Spot(3, 4000)"], "?3,4000"),
    (Members, ["(('a', 'b'), ('b', 'a'))", "(('b', 'b'), ('a', 'a'))"], "?bb,aa"),
    (EscapedMembers, ["(('#', ' '), ('é', '#'))", "((' ', '#'), ('#', 'é'))"], "?%20%2C%23,%23"),
    (Letters, ["'ab'", "'ba'", "''"], "?ba"),
    (Letters, ["'a b'", "'# #'"], "?101"),
    (SpacedLetters, ["'a b'", "' b  a '", "''"], "?%20b%20%20a%20"),
    (Letters, ["Board.parse('ab/ba')", "Board.parse('bb/aa')"], "?bbaa"),
    (Members, ["()", "('ab', 'c')", "('c',)"], "?ab,c"),
    (Members, ["()", "('a b', '#')", "('c',)"], "?a0b,1"),
    (Members, ["('',)", "('', 'c', '')"], "?,c,"),
    (Nested, ["()", "(('ab', 1),)", "(('&', 2), ('', 3))"], "?%5B%5B%22ab"),
    (Nested, ["()", "(('💣é', 1),)", "(('a', 2),) * 2"], "?%5B%5B%22%uD83D%uDCA3%E9"),
    (Nested, ["()", "(('ab', 1),)", "(('c', 2),) * 2"], "?[[%22ab%22,1]]"),
    (OptionalNumber, ["None", "0", "40"], "?0"),
    (OptionalNumber, ["3", "None", "40"], "?"),
    (OptionalNumber, ["(1, 0)", "(2, None)", "(3, -40)"], "?2?"),
    (Listed, ["'<b>'", "'é ü'", "None"], "?"),
    (Listed, ["Suit.HEARTS", "Suit.SPADES"], "?1"),
    (EnumNumber, ["Suit.SPADES", "Suit.HEARTS"], "?"),
    (ListedMembers, ["()", "('💣', '<>')", "('<>',)"], "?"),
    (Float, ["0.5", "-inf", "inf", "1e300", "5e-324", "2"], "?-Infinity"),
    (Nested, ["()", "(inf, None, 0.5)", "((-inf, 2),)"], "?[{%22n%22:%22Infinity%22},"),
    (Nested, ["()", "(('é', -inf),)", "(('n', 1.5),) * 2"], "?%5B%5B%22%E9"),
    (Fields, ["Pair(1, 'a')", "Pair(2, 'b')"], "?2?b"),
    (Fields, ["Box(1, False)", "Box(4, True)"], "?4?1"),
    (WidthAndCells, ["Board.parse('ab/ba')", "Board.parse('abba')"], "?4?abba"),
    (Letters, ["Board.parse('ab/ba')", "Board.parse('abb')"], "?abb"),
    (EscapedLetters, ["Board.parse('#%/ ]')", "Board.parse('^💣/<-')"], "?%5E%2C%uD83D%uDCA3"),
    (EscapedLetters, ["tuple('&é\\\\/')", "tuple('1234')"], "?1%2C2"),
    (Nested, ["()", "((1, 2), (3,))", "((),)"], "?[[1,2],[3]]"),
    (Nested, ["()", "(('é?', 1),)", "(('<', 2), ('', 3))"], "?%5B%5B%22"),
]

# One empty text could not be told from no members there.
AMONG_COMMAS = [case[1] for case in CASES if case[0] is not Nested and case[1][0] != "('',)"]


@pytest.mark.parametrize(("encoding", "states", "query"), CASES)
def test_an_encoding_writes_its_words_and_reads_them_back(
    tmp_path, monkeypatch, encoding, states, query
):
    used, read = [], encoding.read
    monkeypatch.setattr(encoding, "read", lambda *given: used.append(1) or read(*given))
    if encoding is not Nested:
        monkeypatch.setattr(encodings, "ENCODINGS", (encoding, *encodings.ENCODINGS))
    else:
        monkeypatch.setattr(encodings, "ENCODINGS", (Nested,))
    compiled = unfenced(tmp_path, tour(*states, before=CLASSES))
    url = compiled.play().click("on").url
    assert url.startswith(query)
    [second] = compiled.game.moves(compiled.game.start).states
    assert compiled.candidate.state_of(url) == second
    hinted = compiled.candidate.url_of(second)
    assert "stop 1" in Window(compiled.page).load(hinted, seed=0).html
    assert used
    assert compiled.verify().states == len(states)


@pytest.mark.parametrize("states", AMONG_COMMAS)
def test_every_state_plays_where_commas_are_tried_first(tmp_path, monkeypatch, states):
    monkeypatch.setattr(address, "COMMAS", Choice("commas", (True, False), major=True))
    compiled = unfenced(tmp_path, tour(*states, before=CLASSES))
    [second] = compiled.game.moves(compiled.game.start).states
    assert compiled.candidate.state_of(compiled.play().click("on").url) == second
    assert compiled.verify().states == len(states)


@pytest.mark.parametrize("is_live", [False, True], ids=["query", "live"])
@pytest.mark.parametrize("held", ["{}", "({},) * len(str(day))", "({}, None)[day > 9]"])
@pytest.mark.parametrize(
    ("first", "after", "shown", "wanted"),
    [
        ("1e308", "x * 10", "x > 1000", "True"),
        ("-1e308", "x * 10", "x < -1000", "True"),
        ("0.0", "-x", "min(max(x, -1.0), 1.0)", "-0.0"),
        ("-0.0", "0.0", "x", "0.0"),
        ("1e999", "x - x", "x == x", "False"),
    ],
)
def test_every_float_survives_a_link(tmp_path, is_live, held, first, after, shown, wanted):
    rules = f"""
day = 0
START = ({held.format(first)}, 0)
def screen(state):
    held, day = state
    x = held[0] if isinstance(held, tuple) else held
    if x is None:
        return ["over"]
    return [f"is {{{shown}}} ", Link("on", ({held.format(after)}, day + 1))]
"""
    assert f"is {wanted} " in Compiled(tmp_path, rules, is_live).play().click("on").text


def test_a_field_that_is_one_float_or_one_int_is_not_listed(tmp_path):
    rules = """
START = (1e999, 'a')
def screen(state):
    return [f"{state[0] < 9}", Link("on", (min(state[0], 4), 'b'))]
"""
    assert unfenced(tmp_path, rules, effort=1).verify().states == 2


def test_every_encoding_has_a_case():
    assert {case[0] for case in CASES} == set(encodings.ENCODINGS) - {PackedSet}  # See test_bits.


@pytest.mark.parametrize(
    "states",
    [
        ["'ab'", "'ba'"],
        ["('a', 'b')", "('b', 'a')"],
        ["()", "('ab',)", "('b', 'a')"],
        ["(('a', 'b'), ('b', 'a'))", "(('b', 'b'), ('a', 'a'))"],
        ["()", "(('a', 1),)", "(('b', 2),) * 2"],
        ["()", "(('é?', 1),)", "(('<', 2),) * 2"],
    ],
)
@pytest.mark.parametrize(
    "query",
    [
        "?<img>",
        "?%3Cimg%3E",
        "?a?<img>",
        "?#<img>",
        "?%5B%5B%22%3Cimg%3E%22%2C1%5D%5D",
        "?&lt;img>",
        "?[[%22\\u003cimg\\u003e%22,1]]",
        "?%5B%5B%22%5Cu003cimg%5Cu003e%22%2C1%5D%5D",
    ],
)
def test_a_mangled_query_brings_no_markup(tmp_path, states, query):
    rules = f"""
STATES = [{", ".join(states)}]
START = STATES[0]
def screen(state):
    texts = [part if isinstance(part, str) else part[0] for part in state]
    return [*texts, *[Link(str(at), each) for at, each in enumerate(STATES)], Link("stay", state)]
"""
    page = unfenced(tmp_path, rules).page
    as_a_browser_gives_it = query.replace("<", "%3C").replace(">", "%3E")
    try:
        shown = Window(page).load(as_a_browser_gives_it, seed=0).html
    except Fault as fault:
        shown = str(fault)  # What is not JSON shows nothing.
    assert "never" not in shown
    assert "<img" not in shown


def test_wide_numbers_may_start_as_a_constant_tuple(tmp_path):
    rules = """
START = (1, 0)
def screen(state):
    after = list(state)
    after[state[0] % 2] += sum(state)
    return [f"{state[0]} {state[1]}", Link("on", tuple(after))]
"""
    assert unfenced(tmp_path, rules).play().click("on").url == "?1,1"


def test_a_state_that_no_url_can_hold_is_refused_with_its_fix(tmp_path):
    rules = """
START = ()
def screen(state):
    return [Link("more", (*state[-2:], (len(state), 2**80 + len(state))))]
"""
    with pytest.raises(Unsupported, match="a state that holds") as refusal:
        unfenced(tmp_path, rules)
    assert "fields of their own" in str(refusal.value)
