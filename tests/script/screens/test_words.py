"""How a query's words are parted, dealt and used without being turned into numbers."""

import re
from functools import partial

import pytest
from support.screens import Compiled

from golf.compiler.choices import Choice, Choices, Inapplicable
from golf.compiler.js import tree
from golf.compiler.js.parse import js
from golf.compiler.js.statements import For
from golf.drawing.bare import Bare
from golf.emitter import Job
from golf.script.screens import address
from golf.script.screens.drafting import WHOLE_PROGRAM, Drafting
from golf.script.screens.words import with_spread_in_pattern
from golf.script.work import may_decide_work
from golf.verify.players.window import Window

unfenced = partial(Compiled, url="shortest")


@pytest.fixture
def commas(monkeypatch):
    monkeypatch.setattr(address, "COMMAS", Choice(address.COMMAS.name, (True, False), major=True))


def code(text):
    names = ("word", "other", "a", "b", "f", "g")
    return tree.substituted(js(text), {tree.raw(name): tree.variable(name) for name in names})


def rules(start, names, shown, after, before=""):
    return f"""import random
{before}
START = {start}
def screen(state):
    {names} = state
    return [{shown}, Link("on", {after})]
"""


PAIR = rules(
    "((1, 2), 0)",
    "pair, turn",
    "f'{pair[0]} {pair[turn]} '",
    "(tuple((n + at) % 5 for at, n in enumerate(pair)), 1 - turn)",
)
HISTORY = rules("((), 1)", "past, n", "'-'.join(past)", "((*past, 'ab')[:2], (n + 1) % 3)")


@pytest.mark.parametrize(
    ("game", "urls"), [(PAIR, ["?,1,3,1", "?,1,4,0"]), (HISTORY, ["?,2,ab", "?,0,ab,ab"])]
)
def test_commas_part_tuples_and_one_list(tmp_path, commas, game, urls):
    compiled = unfenced(tmp_path, game)
    assert compiled.play().click("on").url == urls[0]
    assert compiled.play().click("on").click("on").url == urls[1]
    assert compiled.candidate.url_of(compiled.candidate.state_of(urls[1])) == urls[1]
    assert compiled.verify().complete


def test_a_page_that_survives_hosts_has_no_commas_between_words(tmp_path, commas):
    assert Compiled(tmp_path, PAIR).play().click("on").url == "??1,3?1?"


def test_new_game_leads_to_the_start_without_a_host_in_mind(tmp_path):
    compiled = unfenced(tmp_path, rules("(5, 1)", "a, b", "f'is {a}'", "(b, a)"), polished=True)
    assert "is 5" in Window(compiled.page).load("?", seed=0).html


@pytest.mark.parametrize("options", [{}, {"url": "shortest"}, {"url": "shortest", "effort": 1}])
@pytest.mark.parametrize(
    ("start", "after"),
    [
        ("(5, 1)", "(a % 2, b)"),
        ("(0, '')", "(1, 'x')"),
        ("((1, 2), ())", "((), a)"),
        ("'ab'", "'ba'"),
    ],
)
def test_a_link_to_the_start_plays(tmp_path, options, start, after):
    game = rules(start, "a, b", "f'{a} {b} ', Link('again', START), ' '", after)
    compiled = Compiled(tmp_path, game, **options)
    assert compiled.verify().complete
    if not options or start == "'ab'":
        assert compiled.play().click("on").click("again").url == "?"


def test_a_joined_state_writes_none_as_an_empty_word(tmp_path):
    before = "def after(n):\n    return n % 3 + 1, None if n == 2 else 0"
    game = rules("(1, 0)", "n, held", "f'{n} {held} '", "after(n)", before)
    assert unfenced(tmp_path, game, effort=1).verify().states == 3


def test_a_dropped_trial_leaves_no_trace_on_the_next(tmp_path):
    lists = "def grown(a):\n    return (*a, 'xy')[:2]"
    compiled = unfenced(tmp_path, rules("((), ())", "a, b", "*a", "(grown(b), a)", lists))
    game, options = compiled.game, compiled.options
    drafting = Drafting(Job(game, options), Bare(game, options), is_live=False)
    first = drafting.attempt(Choices()).script
    with pytest.raises(Inapplicable):
        drafting.attempt(Choices({address.COMMAS: 1}))
    assert drafting.attempt(Choices()).script is first


@pytest.mark.parametrize(
    ("deal", "is_default"),
    [
        ("return random.randrange(3), (), 0", True),
        ("return 1, tuple(random.sample(range(4), 2)), 0", True),
        ("n = random.randrange(3)\n    return n, (n, random.randrange(2)), 0", True),
        ("n = random.randrange(3)\n    return n, (n, n + 1), n", True),
        ("return (0, (), 0) if random.random() < 0.5 else (1, (2,), 1)", False),
    ],
)
def test_a_deal_is_the_default_of_its_words(tmp_path, deal, is_default):
    shown, after = "f'{a} {sum(b)} {c}'", "(a, (*b, c)[:3], (c + 1) % 3)"
    compiled = unfenced(
        tmp_path, rules("deal", "a, b, c", shown, after, f"def deal():\n    {deal}")
    )
    split, _, rest = compiled.page.partition("]=URL.split")
    assert ("=" in split.rpartition("[,")[2] or "??=" in rest) == is_default
    assert compiled.verify().states > 1


@pytest.mark.parametrize(
    ("shown", "is_masked"),
    [
        ("f'{n} left'", False),
        ("'ab'[n % 2] + str(n + m)", False),
        ("'|' * m + str(n)", False),
        ("'|' * n", True),
        ("*[str(i) for i in range(n + m)]", True),
    ],
)
def test_a_number_keeps_its_mask_where_it_counts_rounds(tmp_path, commas, shown, is_masked):
    compiled = unfenced(tmp_path, rules("(20, 1)", "n, m", shown, "((n + 1) % 21, (m + 1) % 3)"))
    assert bool(re.search("&(31|127)", compiled.page)) == is_masked
    assert compiled.verify().complete


@pytest.mark.parametrize(
    ("steps", "decides"),
    [
        ("write(word, [...Array(9)])", False),
        ("a = other + 1, write(word, 'x'.repeat(a))", False),
        ("a = word + 1, b = a * 2, write('x'.padEnd(b))", True),
        ("f = n => Array(n), f(word)", True),
        ("f = n => Array(n), f(other), write(word)", False),
        ("f = n => Array(n), g = f, g(word)", True),
        ("f = n => Array(n), [word].map(f)", True),
        ("[word].map(n => Array(n))", True),
        ("[1, 2].map(n => Array(n) + word)", False),
        ("[1, 2].reduce((a, n) => Array(a) && word, 0)", True),
        ("Array(3 - word.length)", False),
        ("a = [], a.push(word), write(...a)", False),
        ("a = [], a.push(word), Array(a[0])", True),
        ("a = [], a[word] = 1, write(...a)", True),
        ("f = n => n && g(n - 1) + g(n - 1), g = n => f(n), f(word)", True),
        ("write(2n ** BigInt(word))", True),
    ],
)
def test_what_may_decide_the_work(steps, decides):
    assert may_decide_work(code(steps), code("word")) == decides


def test_the_test_of_a_loop_decides_the_work():
    loop = For(*map(code, ["a = 0", "a < word", "a++", "write(other)"]))
    assert may_decide_work(tree.block(loop), code("word"))
    assert not may_decide_work(tree.block(loop), code("other"))


@pytest.mark.parametrize(
    "shown",
    [
        "'none' if held is None else f'{held + n} ' + 'abc'[held]",
        "f'{held == n} {held is not None and held + 1} {bool(held)}'",
        "{0: 'zero', 2: 'two'}.get(held, 'other')",
    ],
)
def test_an_empty_word_is_none_and_0_is_not(tmp_path, commas, shown):
    after = "(n if held is None else None, (n + 1) % 3)"
    assert unfenced(tmp_path, rules("(None, 0)", "held, n", shown, after)).verify().states == 6


def test_more_states_are_listed_where_that_spares_bigint(tmp_path):
    game = """
START = (1, 0, 0)
def screen(state):
    total, step, day = state
    pieces = [f"{total} {step}"]
    if day < 13:
        pieces += [Link("a", (total * 2, step, day + 1)), Link("b", (total * 2 + 1, 1, day + 1))]
    return pieces
"""
    assert "BigInt" in unfenced(tmp_path, game).page
    assert "BigInt" not in unfenced(tmp_path, game.replace("13", "12"), effort=1).page


def test_the_superoptimiser_is_told_of_words_that_decide_no_work(tmp_path):
    game = rules("(2, 1)", "n, m", "'|' * n + str(m)", "((n + 1) % 3, 1 - m)")
    compiled = unfenced(tmp_path, game)
    game, options = compiled.game, compiled.options
    drafting = Drafting(Job(game, options), Bare(game, options), is_live=False)
    draft = drafting.attempt(Choices({address.COMMAS: 1, WHOLE_PROGRAM: 1}))
    assert [*draft.facts().values()] == [js("['0', '1', 1]")]


@pytest.mark.parametrize(
    ("steps", "moves"),
    [
        ("write(a = [...word], a)", True),
        ("write(a = [...word], word)", False),
        ("a = 1, write(a, a = [...word])", False),
        ("[1, 2].map(b => write((a = [...word]).pop()))", False),
    ],
)
def test_a_word_is_spread_in_the_pattern_if_its_letters_never_change(steps, moves):
    script = tree.block(code("[, word = 'ab'] = other"), code(steps))
    assert (with_spread_in_pattern(script, code("word")) is not script) == moves
