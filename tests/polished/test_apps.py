"""What a polished app adds, and the faults that every app had."""

import re
from random import Random

import pytest
from support.places import ROOT
from support.polished import LATE, TWO_BY_TWO, polished, spoilt, verified
from support.rules import TICTACTOE_AS_SCREENS, rules_from

from golf import api
from golf.drawing.polished.lines import winning_line
from golf.rules.colours import contrast
from golf.rules.load import load_game
from golf.testing import open_page
from golf.verify.players.app import AppPage
from golf.verify.players.window import Window
from golf.verify.shown import Place, Step
from golf.verify.unpack import page_text

WHITE_ENDING = {
    "fixed": """from golf import Board, Solved
GLYPHS = "_X"
START = Board.parse("__")
def click(board, cell):
    return board.put(cell, "X")
def result(board):
    return Solved("Well done", background="white") if "X" in board else None
""",
    "screens": """from golf import Grid, Solved
START = 0
def screen(state):
    return [Grid("ab", lambda cell: 1, 2), Solved("Well done", background="white") if state else ""]
""",
}
TILES = "p>button, x>button"
NAMES = "return [...document.querySelectorAll('main button')].map(tile => tile.ariaLabel)"


def late(**given):
    return polished("tictactoe", "app", start=LATE, **given)


def choose(driver, menu, option):
    from selenium.webdriver.support.select import Select

    Select(driver.find_elements("css selector", "select")[menu]).select_by_visible_text(option)


def wait_for(driver, words):
    from selenium.webdriver.support.wait import WebDriverWait

    text = "return document.body.innerText"
    WebDriverWait(driver, 20, 0.05).until(lambda _: words in driver.execute_script(text))


def test_it_plays_at_every_level_and_for_two():
    assert not verified(*late()).warnings
    player = open_page(late()[0].encode(), "tictactoe", polished=True, start=LATE)
    assert "O to move" in player.choose("Two players").click(2).text


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("<output", "<span", "live region"),
        ("<option>Two players", "", "no menu offers"),
        (".ariaLabel", ".name", "no name for screen readers"),
        ("Three in a row wins.", "", "should say 'Three in a row wins.'"),
        ("onchange=", "onfocus=", "not in play until New Game"),
        (" to move", " moves", "to move"),
    ],
)
def test_a_broken_app_is_rejected(old, new, complaint):
    page, game, options = late()
    page = page.replace(" role=status", "")
    with pytest.raises(api.CheckFailed, match=complaint):
        verified(spoilt(page, old, new), game, options)


def test_a_bare_app_whose_menus_wait_gets_a_warning():
    page, game, options = late(polished=False)
    assert not verified(page, game, options).warnings
    [warning] = verified(spoilt(page, "onchange=", ""), game, options).warnings
    assert "not in play" in warning


@pytest.mark.parametrize("is_polished", [False, True])
def test_undo_works_after_a_move_to_a_state_that_is_zero(tmp_path, is_polished):
    rules = "from golf import Link\nSTART = 1\ndef screen(n):\n    return [Link(f'at {n}', 0)]\n"
    built = polished(rules_from(tmp_path, rules).source.path, "app", polished=is_polished)
    assert verified(*built).states > 1


def test_look_can_take_undo_away():
    assert ">Undo<" not in polished("memory", "app")[0]
    assert ">Undo<" in polished("lightsout", "app", settings=TWO_BY_TWO)[0]


@pytest.mark.parametrize(
    ("game", "length"), [("tictactoe", 3), ("connect4", 4), ("nim", None), ("lightsout", None)]
)
def test_the_winning_line_is_found_by_play(game, length):
    line = winning_line(load_game(game))
    assert (line and (line.length, line.labels)) == (length and (length, {"X", "O"}))


def test_side_second_needs_no_cpu():
    built = api.build("tictactoe", "app", side="second", start=LATE, effort=0)
    assert b"<option selected>O" in built.page and b"<option selected>Medium" in built.page
    for game, emitter in [("tictactoe", "query"), ("tictactoe", "auto"), ("lightsout", "app")]:
        with pytest.raises(api.GolfError, match="--side needs an opponent"):
            api.build(game, emitter, side="second")


def test_a_start_that_is_over_is_refused():
    with pytest.raises(api.GolfError, match="The start is already over: X wins"):
        api.build("tictactoe", "app", start="XXX/OO_/___")


def test_the_side_menu_has_the_labels():
    labels = {"LABELS": {"X": "Cat", "O": "Dog"}}
    page = api.build("tictactoe", "app", settings=labels, start=LATE, effort=0).page
    assert b"<option>Cat<option>Dog" in page


@pytest.mark.parametrize("form", WHITE_ENDING)
@pytest.mark.parametrize("is_polished", [False, True])
def test_a_result_is_readable_on_its_background(chromium, serve, tmp_path, form, is_polished):
    path = rules_from(tmp_path, WHITE_ENDING[form]).source.path
    chromium.get(serve(polished(path, "app", polished=is_polished)[0]))
    chromium.find_element("css selector", TILES).click()
    words = chromium.find_element("xpath", "//body//*[not(self::script)][contains(text(),'Well')]")
    body = chromium.find_element("tag name", "body")
    page = body.value_of_css_property("background-color")
    under = words.value_of_css_property("background-color") if is_polished else page
    assert contrast(page, "white") == 1
    assert contrast(words.value_of_css_property("color"), under) > 4.5
    assert contrast(body.value_of_css_property("color"), page) > 4.5


@pytest.mark.parametrize("is_polished", [False, True])
def test_what_the_menus_show_is_in_play_after_back_too(graphical, serve, is_polished):
    url = serve(polished("tictactoe", "app", polished=is_polished)[0])
    # A page that listens for unload is not kept whole, so only its menus come back.
    graphical.get(url)
    graphical.execute_script("addEventListener('unload', () => {})")
    choose(graphical, 0, "O")
    wait_for(graphical, "Your turn")
    for _ in range(2):
        side = graphical.find_element("css selector", "select").get_property("selectedIndex")
        marks = [tile.text for tile in graphical.find_elements("css selector", TILES)]
        assert "".join(marks) == "X" * side
        graphical.get(serve("<p>Elsewhere"))
        graphical.back()
        wait_for(graphical, "Your turn")


@pytest.mark.parametrize("form", ["fixed", "screens"])
def test_keys_marks_and_names(chromium, serve, tmp_path, form):
    from selenium.webdriver import ActionChains, Keys

    rules = rules_from(tmp_path, TICTACTOE_AS_SCREENS).source.path
    chromium.get(serve(polished("tictactoe" if form == "fixed" else rules, "app")[0]))
    choose(chromium, 1, "Two players")
    chromium.execute_script("document.activeElement.blur()")
    up, down, left, right, enter = Keys.UP, Keys.DOWN, Keys.LEFT, Keys.RIGHT, Keys.ENTER
    ActionChains(chromium).send_keys(down, up, enter, down, enter).perform()
    assert chromium.execute_script(NAMES)[:4] == [
        "X, row 1, column 1",
        "empty, row 1, column 2",
        "empty, row 1, column 3",
        "O, row 2, column 1, last move",
    ]
    ActionChains(chromium).send_keys(right, enter, up, enter, down, down, right, enter).perform()
    names = chromium.execute_script(NAMES)
    assert [cell for cell, name in enumerate(names) if "winning line" in name] == [0, 4, 8]
    tiles = chromium.find_elements("css selector", "main button")
    ringed = ["255, 255, 255) solid" in tile.value_of_css_property("outline") for tile in tiles]
    assert [cell for cell in range(9) if ringed[cell]] == [0, 4]  # 8 has the focus.
    assert chromium.find_element("css selector", "[role=status]").text == "X wins"
    ActionChains(chromium).send_keys(left).perform()
    assert chromium.switch_to.active_element == tiles[7]
    header = chromium.find_element("tag name", "header").rect
    assert header["x"] >= tiles[2].rect["x"] + tiles[2].rect["width"]


def test_an_app_that_keeps_math_random_in_a_variable_gets_each_steps_dice():
    page = AppPage("<button onclick=innerText=roll()>?</button><script>roll=Math.random</script>")
    once = page.click(Place(), 0, seed=7)
    assert page.look(page.click(once, 0, seed=7)).text == page.look(once).text != "?"


def test_a_damaged_save_never_stops_a_new_game():
    html = page_text((ROOT / "out/connect4-polished-app.html").read_bytes())
    window, chance = Window(html), Random(0)
    key = re.search("golf1-[0-9a-f]{8}", html)[0]
    window.load("", 0)
    window.perform(Step("run", ("document.querySelector('main button').click()",)))
    words = re.findall(r"\w+|\W", window.engine.call("localStorage.getItem", key))
    for _ in range(60):
        damaged = [*words]
        damaged[chance.randrange(len(words))] = chance.choice(["", "null", "1e9", "[]", '"<i>"'])
        window.engine.call("localStorage.setItem", key, "".join(damaged))
        window.perform(Step("reload", ("",)))
        new_game = "document.querySelectorAll('header button')[1].click()"
        shown = window.perform(Step("run", (new_game,)))
        assert shown.html.partition("<script")[0].count('aria-label="empty') >= 41
