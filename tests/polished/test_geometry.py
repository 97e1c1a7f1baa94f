"""Every built-in game's polished pages are measured in browsers, and ugly ones are rejected."""

from random import Random

import pytest
from support.places import ROOT
from support.polished import LATE, TWO_BY_TWO, polished, spoilt
from support.rules import rules_from

from golf.browsers import GRAPHICAL
from golf.browsers.play import Trial
from golf.emitter import Job, Options
from golf.rules.load import built_in_rules, load_game
from golf.script.screens import screen_pages
from golf.verify.shown import Fault

pytestmark = pytest.mark.slow

# The games that an anchor page can hold, at sizes that are quick to list.
ANCHORS = {
    "cellar": {},
    "connect4": {"settings": (("WIDTH", 3), ("HEIGHT", 2), ("LINE", 2))},
    "fifteen": {"settings": (("WIDTH", 2), ("HEIGHT", 2))},
    "lightsout": {"settings": TWO_BY_TWO},
    "nim": {},
    "sokoban": {"settings": (("LEVEL", "########/#@_$__.#/########"),)},
    "tictactoe": {"start": LATE},
}
SUDOKU = """'''Boxes: a board of nine by nine, in blocks.'''
from golf import Grid, Look, Solved
LOOK = Look(blocks=(3, 3), background="#123", tiles={1: "white"}, colours={"2048": "gold"})
START = 0
def screen(state):
    cells = [state, "2048", "_", "⚪", "<b>", " ", 1, "W", "🍎"] * 9
    return [Grid(cells, lambda cell: 1 if cell % 2 else None, 9), Solved() if state else ""]
"""
CLICK_ONE = """
const moves = [...document.querySelectorAll("a[href], main button")].filter((move) =>
  move.checkVisibility() && move.innerText != "New game" && move.ariaDisabled != "true");
const move = moves[Math.floor(arguments[0] * moves.length)];
if (move?.getAttribute("href")) return move.href;
move?.click();
"""


def measuring(browser, game):
    from golf.browsers.geometry import Geometry

    return Geometry(browser, game, game.title)


def open_page(browser, url):
    from selenium.webdriver.support.wait import WebDriverWait

    browser.open(url)
    ready = "return document.readyState == 'complete' && document.title"
    WebDriverWait(browser.driver, 20, 0.02).until(lambda driver: driver.execute_script(ready))


def measure_start_and_play(browser, url, game):
    geometry, picks = measuring(browser, game), Random(1)
    open_page(browser, url)
    geometry.check(None if game.opening else game.polished.screen(game.start).grids)
    for _ in range(2):
        if href := browser.driver.execute_script(CLICK_ONE, picks.random()):
            open_page(browser, href)
    geometry.check(None)


def pages_of(emitter):
    """`golf check --fresh` proves that the pages in out/ are what a build gives."""
    for game in ANCHORS if emitter == "anchor" else built_in_rules():
        path = ROOT / f"out/{game}-polished{'-app' if emitter == 'app' else ''}.html"
        if emitter == "anchor":
            yield polished(game, emitter, **ANCHORS[game])[:2]
        elif path.exists():
            yield path.read_bytes(), load_game(game)
        else:
            yield polished(game, "live")[0], load_game(game)


@pytest.mark.parametrize("emitter", ["query", "anchor", "app"])
def test_every_built_in_game_and_a_board_of_blocks_fit(browser_for, serve, tmp_path, emitter):
    """One test for all, since a window is slow to resize and a page to build."""
    blocks = polished(rules_from(tmp_path, SUDOKU).source.path, emitter)[:2]
    pages, faults = [*pages_of(emitter), blocks], []
    for browser in map(browser_for, GRAPHICAL):
        with measuring(browser, blocks[1]).on_a_desktop():
            for page, game in pages:
                try:
                    measure_start_and_play(browser, serve(page), game)
                except Fault as fault:
                    faults.append(f"{game.name} in {browser.name}: {fault}")
            if emitter == "app":
                tiles = browser.driver.find_elements("css selector", "main button")
                lines = [tile.value_of_css_property("border-left-width") for tile in tiles[1:4]]
                assert lines == ["1px", "1px", "2px"]
                continue
            tiles = browser.driver.find_elements("css selector", "x, :target pre>a")
            for step, side in ((1, "x"), (9, "y")):
                places = [tile.rect[side] for tile in tiles[step : 4 * step : step]]
                assert places[2] - places[1] > places[1] - places[0] + 2
    assert not faults


def test_a_result_that_random_play_never_reaches_fits(browser_for, serve):
    page, game, _ = polished("lightsout", url="digits")
    geometry = measuring(browser := browser_for("chromium"), game)
    with geometry.on_a_desktop():
        open_page(browser, serve(page) + "?" + "1" * 25)
        assert browser.driver.find_element("tag name", "h2").text == "Solved"
        geometry.check(None)


def test_a_result_between_two_lines_fits(browser_for, serve, tmp_path):
    rules = """from golf import Grid, Link, Lost
START = 0
def screen(n):
    result = [Lost()] if n == 999 else []
    return [Grid("a" * 36, width=6), f"{n}\\n", *result, Link("On", min(n + 1, 999))]
"""
    game = rules_from(tmp_path, rules)
    page = screen_pages(Job(game, Options(polished=True, effort=0)))[0]
    geometry = measuring(browser := browser_for("chromium"), game)
    with geometry.on_a_desktop():
        open_page(browser, serve(page.data) + page.url_of(999))
        assert browser.driver.find_element("tag name", "h2").text == "Game over"
        geometry.check(None)


@pytest.mark.parametrize("emitter", ["anchor", "app"])
def test_browser_plays_a_polished_page_to_its_end(browser_for, emitter):
    page, game, options = polished("lightsout", emitter, settings=TWO_BY_TWO)
    run = Trial(page.encode(), game, options).run(browser_for("chromium"))
    assert "measured at 1280×720, 390×720, 375×553, 667×331" in str(run) and not run.warnings


@pytest.mark.parametrize("name", ["tictactoe", "connect4"])
def test_a_page_of_radio_buttons_fits_phones(browser_for, serve, name):
    page, game, _ = polished(name, "css")
    geometry = measuring(browser := browser_for("chromium"), game)
    grids = game.polished.screen(game.start).grids
    with geometry.on_a_desktop():
        open_page(browser, serve(page))
        geometry.check(grids)
        open_page(browser, serve(spoilt(page, "pre{font:min(", "pre{font:min(5vw,")))
        with pytest.raises(Fault, match=r"on a phone of 390×720, a tile is \d+ px"):
            geometry.check(grids)


def test_new_game_may_deal_another_start(browser_for, tmp_path):
    rules = """import random
from golf import Link, Solved
def START():
    return random.randrange(1, 40)
def screen(n):
    return [f"{n} ", Link("Take", 0)] if n else [Solved()]
"""
    page, game, options = polished(rules_from(tmp_path, rules).source.path)
    assert Trial(page.encode(), game, options).run(browser_for("chromium")).clicks


@pytest.mark.parametrize(
    ("game", "old", "new", "complaint"),
    [
        ("nim", "width:1lh", "width:.5lh", "between 3:4 and 4:3"),
        ("nim", "width:1lh", "padding:0 .6em", "not all of one size"),
        ("nim", "display:inline-block", "display:inline", "not tiles"),
        ("nim", "pre{font:min(", "pre{font:min(5vw,", "a tile is 20 px"),
        ("nim", "h1,h2,p{margin:1.5vh", "h1,h2,p{margin:9vh", "does not fit|without scrolling"),
        ("nim", "pre{font:min(", "pre{font:max(", "does not fit"),
        ("nim", "wheat", "pink", "LOOK gives wheat"),
        ("nim", "x{width", "a{pointer-events:none}x{width", "misses it"),
        ("nim", "body{", "body{color:#bbb;", "contrast"),
        ("nim", "<title>Nim", "<title>", "the title"),
        ("cellar", "font:min(4.4vw,3vh)", "font:16px ", "px high"),
        ("cellar", "padding:.65em 1em", "padding:0", "to tap"),
    ],
)
def test_an_ugly_page_is_rejected(browser_for, serve, game, old, new, complaint):
    page, rules, _ = polished(game, readable=True)
    page = spoilt(page, old, new)
    browser = browser_for("chromium")
    browser.open(serve(page))
    geometry = measuring(browser, rules)
    with pytest.raises(Fault, match=complaint), geometry.on_a_desktop():
        geometry.check(rules.polished.screen(rules.start).grids)
