"""`golf.testing`, and the examples in its manual."""

import re
import subprocess
import sys

import pytest
from support import dice_games, walker
from support.places import ROOT
from support.small_pages import AFTER_ONE, AFTER_TWO, SETTINGS, SOLUTION, START, built, query_page

from golf import api
from golf.testing import assert_fits, assert_plays, open_page


@pytest.fixture(params=["anchor", "query"])
def page(request):
    return built("anchor") if request.param == "anchor" else query_page()


@pytest.mark.parametrize("rules", [{}, {"game": "lightsout", "settings": SETTINGS}])
def test_click_read_and_go_back(page, rules):
    player = open_page(page, **rules)
    assert (player.text, player.url, player.links) == (START, "", ["⚪"] * 4)
    assert player.click(0).text == AFTER_ONE
    assert player.click(1).text == AFTER_TWO
    assert player.url[0] in "#?"
    player.back().assert_shows("⚫⚫/⚫⚪").back().assert_shows(START)
    with pytest.raises(AssertionError, match="nothing to go back to"):
        player.back()


def test_the_soup_and_background_are_those_of_the_current_screen():
    player = open_page(query_page()).click(*SOLUTION)
    assert [link.text for link in player.soup("a")] == ["⚫"] * 4
    assert (player.background, player.back().background) == ("#000000", None)
    assert len(open_page(built("anchor")).soup.select("a[href]")) == 16 * 4


@pytest.mark.parametrize(
    ("board", "cell"),
    [
        ("XO_\n_<a href=#hit>_</a>X", 4),
        ("O to move\nXO\nX<a href=#hit>_</a>\nX wins", 3),
        (" 9 10 11\n12 <a href=#hit>13</a>  _", 4),
    ],
)
def test_cells_are_counted_on_the_screen_when_there_are_no_rules(board, cell):
    open_page(f"<pre>{board}\n\n<a id=hit>Hit".encode()).click(cell).assert_shows("Hit")


def test_failures_show_the_clicks_and_the_board():
    rules = {"settings": {"WIDTH": 2, "HEIGHT": 2, "LINE": 2}}
    player = open_page(api.build("tictactoe", "anchor", **rules), "tictactoe", **rules).click(0, 3)
    board = "After clicking 0, 3, the page shows (links in brackets)\n    X[_]\n    [_]O"
    for act, problem in [
        (lambda: player.click(3), "cell 3 is not a link"),
        (lambda: player.click("Quit"), "no link reads 'Quit'"),
        (lambda: player.click("_"), "2 links read '_'; click a cell by its number"),
        (lambda: player.assert_shows("XO/__"), "expected\n    XO\n    __"),
    ]:
        with pytest.raises(AssertionError) as caught:
            act()
        assert str(caught.value) == f"{problem}\n{board}"


def test_a_page_that_breaks_its_rules_fails(page):
    assert_plays(page, "lightsout", settings=SETTINGS)
    wrong = query_page().replace(b"^ 15 ^", b"^ 14 ^")
    with pytest.raises(AssertionError, match=r"(?s)after clicking cell 0.*\[⚪\]\[⚫\]"):
        assert_plays(wrong, "lightsout", settings=SETTINGS)
    with pytest.raises(AssertionError, match="the rules give"):
        open_page(wrong, "lightsout", settings=SETTINGS).click(0)


def test_dead_links_broken_scripts_and_missing_files_are_failures(tmp_path):
    with pytest.raises(AssertionError, match="is dead"):
        open_page(b"<a href=#gone>Go").click("Go")
    with pytest.raises(AssertionError, match="does not open"):
        open_page(b"<svg onload=oops()>")
    with pytest.raises(AssertionError, match="no such page"):
        assert_fits(tmp_path / "gone.html", 100)


def test_assert_fits_to_the_byte():
    assert_fits(b"x" * 1000, "1 kB")
    assert_fits(b"x" * 1001, 100, metric="gzip")
    with pytest.raises(AssertionError, match="1,001 bytes raw, limit 1,000, 1 over"):
        assert_fits(b"x" * 1001, "1 kB")


def test_the_manuals_examples_pass_as_a_users_test_file(tmp_path):
    manual = (ROOT / "docs/testing.md").read_text("utf-8")
    examples = "\n\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    (tmp_path / "test_pages.py").write_text(examples, "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert f"{examples.count('def test_')} passed" in done.stdout


@pytest.fixture
def rules_file(tmp_path):
    def write(text):
        (tmp_path / "game.py").write_text(text, "utf-8")
        return tmp_path / "game.py"

    return write


@pytest.mark.parametrize("with_rules", [False, True])
@pytest.mark.parametrize("page", [dice_games.roll_page, dice_games.roll_app])
def test_a_seed_decides_the_dice(rules_file, page, with_rules):
    game = rules_file(dice_games.ROLL) if with_rules else None

    def total(seed):
        text = open_page(page().encode(), game, seed=seed).click("roll").text
        return int(re.search(r"Total (\d)", text)[1])

    totals = list(map(total, range(-3, 12)))
    assert len(set(totals)) > 3
    assert totals[:4] == list(map(total, range(-3, 1)))


@pytest.mark.parametrize("secret", ["Math.random()*5|0", "4-(Math.random()*5|0)"])
def test_what_is_hidden_is_checked_against_the_rules(rules_file, secret):
    def guess_all(page):
        for seed in range(4):
            player = open_page(page.encode(), rules_file(dice_games.GUESS), seed=seed)
            for guess in "20413":
                player.click(*[guess] * bool(player.links))
            player.assert_shows("Solved")

    guess_all(dice_games.guess_page(secret))
    with pytest.raises(AssertionError, match="the rules give"):
        guess_all(dice_games.guess_page(secret, kept="Math.random()*5|0"))


@pytest.mark.parametrize("with_rules", [False, True])
@pytest.mark.parametrize("page", [walker.QUERY, walker.APP], ids=["query", "app"])
def test_keys_cells_and_links(rules_file, page, with_rules):
    player = open_page(page.encode(), rules_file(walker.RULES) if with_rules else None)
    player.press("ArrowRight").assert_shows("Walk/1 1/16 1/At 2/< >")
    assert "Solved" in player.click(">").text
    assert "Game over" in player.back().back().click("<").text


def test_a_key_without_a_link_is_a_failure(rules_file):
    with pytest.raises(AssertionError, match="no link has the key 'x'"):
        open_page(walker.QUERY.encode(), rules_file(walker.RULES)).press("x")


def test_an_apps_own_buttons_are_checked_against_the_rules(rules_file):
    game = rules_file(walker.RULES)
    player = open_page(walker.APP.encode(), game).click(2, 3, "Undo")
    player.assert_shows("At 2").click("Undo").assert_shows("At 1")
    player.click(2, "Restart").assert_shows("At 1")
    with pytest.raises(AssertionError, match="on clicking 'Undo'"):
        open_page(walker.APP.replace("t.pop()", "0").encode(), game).click(2, "Undo")
