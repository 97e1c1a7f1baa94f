"""The superoptimiser keeps a change only if all positions give the same page, and keeps guards."""

import pytest
import quickjs
from support.tricks import CORPUS

from golf.compiler.js import names, tree
from golf.compiler.js.parse import fragments
from golf.emitter import Job, Options
from golf.rules.load import load_game
from golf.script import drafts, link_pages
from golf.script.superoptimiser import prover, superoptimised
from golf.script.wrapper import wrapped
from golf.verify.page import verify_page
from golf.verify.players.window import Window

js = fragments("n a b c text")
WORK = 120_000


def counter(shown, last=5, before="", link="-~n"):
    """A page that counts up to the last number."""
    return js(
        f"[, n = 0] = URL.split`?`; {before} "
        f"close(write({shown}, n < {last} ? 'on'.link('?' + {link}) : ''))"
    )


def code_of(script, work=WORK):
    return names.golfed(superoptimised(script, work).script)


def pages(script, last):
    window = Window(wrapped(script, len))
    return [window.load(f"?{n}" * bool(n), seed=0).html for n in range(last + 1)]


@pytest.mark.parametrize(
    ("shown", "gone"),
    [
        ("n > 9 ? 'never' : n", "never"),
        ("n == 1 || n == 3 || n == 5 ? 'odd' : 'even'", "||"),
        ("Math.floor(n / 2)", "Math"),
        ("(n > 9 ? 'never' : '') + (BigInt(n) * 3n + 1n) % 7n", "never"),
        ("[0, 1, 4, 9, 16, 25][n]", "16"),
        ("a = 'x'.repeat(n), a.length > 2 ? a : 'few'", "length"),
        ("n < 1 ? 'a' : n < 3 ? 'z' : n < 5 ? 'k' : 'q'", "'z'"),
        ("-~(Math.random() * 6) > 6 ? 'never' : '', n > 9 ? 'never' : n", "never"),
    ],
)
def test_what_no_position_needs_goes(shown, gone):
    script = counter(shown)
    shorter = superoptimised(script, WORK).script
    assert gone not in names.golfed(shorter)
    assert pages(shorter, 5) == pages(script, 5)


@pytest.mark.parametrize("rare", [137, 300])
def test_what_one_position_of_many_needs_stays(rare):
    script = counter(f"n == {rare} ? 'rare' : n > 999 ? 'never' : ''", 300)
    shorter = superoptimised(script, WORK).script
    assert "never" not in names.golfed(shorter)
    assert pages(shorter, 300) == pages(script, 300)


def test_every_fall_of_the_dice_is_a_case():
    before = "a = Math.random() * 6 | 0; b = Math.random() * 6 | 0;"
    code = code_of(counter("a * b == 25 ? 'sixes' : a + b > 10 ? 'never' : ''", 1, before))
    assert ("sixes" in code, "never" in code, code.count("random")) == (True, False, 2)


def test_a_die_may_have_as_many_sides_as_the_state_says():
    before = "a = Math.random() * -~n | 0;"
    code = code_of(counter("a == 5 ? 'top' : a > n ? 'never' : ''", before=before))
    assert ("top" in code, "never" in code) == (True, False)


@pytest.mark.parametrize(
    ("before", "guard"),
    [
        ("b = 0; for (a = +n; b++ < 1e8 && a;) --a;", "<1e8"),
        ("b = n & 31; a = [...Array(b + 1)].length + b;", "&31"),
        ("b = c => [...Array(c)].join`-`; a = b(n & 31) + b(1);", "&"),
        ("a = `${n}`.replace(/</g, '');", "/</g"),
    ],
)
def test_a_guard_against_mangled_queries_stays(before, guard):
    assert guard in code_of(counter("a, n > 9 ? 'never' : ''", before=before))


@pytest.mark.parametrize(
    "script",
    [
        counter("unescape(n), n > 9 ? 'never' : ''"),
        counter("Math.random() < 1e-9 ? 'seldom' : '', n > 9 ? 'never' : ''"),
        counter("n > 9 ? 'never' : ''", before="document.title = n;"),
        counter("n < 0 ? 'never' : ''", last="1e9"),
    ],
    ids=["decodes the query", "has no plain dice", "does more than write", "has too many cases"],
)
def test_a_script_is_left_alone_that(script):
    assert superoptimised(script, WORK) is None


def test_it_tells_where_a_query_that_play_does_not_reach_is_still_right():
    shorter = superoptimised(counter("n == 77 ? 'never' : ''"), WORK)
    assert [shorter.is_right_from(query) for query in ("?3", "?9", "?77")] == [True, True, False]


def test_no_edit_relies_on_the_methods_of_iterators():
    shown = "[...Array(-~n).keys()].reduce((a, b) => a + b, 'x'), n > 9 ? 'never' : ''"
    assert ".keys()." not in code_of(counter(shown))


def test_a_change_that_would_run_for_ever_is_dropped():
    script = js("a = b => b ? a(b - 1) + a(b - 1) : 1")
    script = tree.block(script, counter("a(+n), n > 9 ? 'never' : ''", 3))
    assert pages(superoptimised(script, WORK).script, 3) == pages(script, 3)


@pytest.mark.slow
def test_a_script_stays_as_it_is_if_its_pages_fill_the_memory(monkeypatch):
    script = counter("'x'.repeat(3000), Math.floor(n / 2)", 200)
    assert superoptimised(script, WORK)
    monkeypatch.setattr(prover, "_MEMORY_BYTES", 600_000)
    assert superoptimised(script, WORK) is None


def test_a_fault_in_the_prover_is_not_hidden(monkeypatch):
    monkeypatch.setattr(prover, "_LEVELS", None)
    with pytest.raises(quickjs.JSException, match="TypeError"):
        superoptimised(counter("Math.floor(n / 2)"), WORK)


def test_a_build_superoptimises_a_small_game(monkeypatch):
    monkeypatch.setattr(drafts, "_SUPEROPTIMISING", 600_000)
    monkeypatch.setattr(drafts, "_WORK_PER_EFFORT", {"query": 0})
    game, options = load_game(CORPUS / "frogs.py"), Options(effort=1)
    best, unsuperoptimised, *_ = link_pages(Job(game, options))
    assert len(best.data) < len(unsuperoptimised.data) - 10
    assert verify_page(best.data, game, options, "frogs").complete


def test_printing_an_array_with_billions_of_gaps_runs_out_of_fuel():
    script = js("a = []; a[4e9] = 1; close(write(a))")
    assert not prover.Prover(prover.new_engine()).list_cases(script, WORK)
