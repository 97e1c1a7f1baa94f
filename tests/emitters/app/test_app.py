"""The app's emitted script, in the embedded engine and in Chromium."""

import re
from collections import Counter

import pytest
from support.apps import AppPage
from support.polished import polished

from emitters import app
from golf import api
from golf.api import CheckFailed
from golf.compiler.js import names
from golf.emitter import Job, Options
from golf.rules.load import load_game
from golf.verify.unpack import page_text

pytestmark = pytest.mark.slow

EASY, MEDIUM, HARD = range(3)
X, O = 0, 1  # noqa: E741
ROUNDS = 1500


@pytest.fixture(scope="module")
def tictactoe():
    return api.build("tictactoe", "app").page


def test_byte_targets(tictactoe):
    assert len(tictactoe) <= 1800
    assert api.build("tictactoe", "app", pack=True).size <= 1350


def test_it_asks_for_nothing_from_outside(tictactoe):
    assert not re.search(r"https?:|src=|href=|url\(|@import", page_text(tictactoe))


@pytest.mark.parametrize("side", [X, O])
def test_hard_never_loses(tictactoe, side):
    page, games, results = AppPage(page_text(tictactoe)), [[]], Counter()
    for clicks in games:
        page.new_game(side, HARD)
        page.wait()
        for cell in clicks:
            page.click(cell)
            page.wait()
        sight = page.look()
        if result := re.search(r"[XO] wins|Draw", sight.text):
            results[result[0]] += 1
        else:
            games += [[*clicks, cell] for cell, label in enumerate(sight.labels) if not label]
    assert set(results) == {"Draw", f"{'OX'[side]} wins"}


def replies(start, level):
    """How often the computer, as O, takes each cell; and the delays that it asked for."""
    options = Options(start=start + ":O", effort=0)
    emitted = app.emit(Job(load_game("tictactoe", {}, options.start), options))
    page = AppPage(page_text(min((each.data for each in emitted), key=len)))
    cells, delays = Counter(), []
    for _ in range(ROUNDS):
        page.new_game(X, level)
        before = page.look()
        page.wait()
        delays += before.delays
        pairs = zip(before.labels, page.look().labels, strict=True)
        cells.update(cell for cell, (old, new) in enumerate(pairs) if old != new)
    return {cell: count / ROUNDS for cell, count in cells.items()}, delays


@pytest.mark.parametrize(
    ("level", "start", "cell", "rate"),
    [
        (EASY, "XX_/_O_/___", 2, 1),  # It always blocks.
        (EASY, "OO_/__X/XX_", 8, 1),  # Even when it could win.
        (EASY, "OO_/X__/_X_", 2, 0.2 + 0.8 / 5),  # It takes one win in five, or finds it by luck.
        (EASY, "X__/___/___", 4, 1 / 8),
        (MEDIUM, "OO_/__X/XX_", 2, 0.75 + 0.25 / 4),  # A win comes before a block.
        (MEDIUM, "XX_/O__/___", 2, 0.75 + 0.25 / 6),
        (MEDIUM, "X__/___/___", 4, 0.75 + 0.25 / 8),
        (MEDIUM, "___/_X_/___", 0, 1 / 8),
    ],
)
def test_levels_keep_their_rates(level, start, cell, rate):
    assert replies(start, level)[0][cell] == pytest.approx(rate, abs=0.035 if rate < 1 else 0)


@pytest.mark.parametrize(
    ("level", "least", "most"), [(EASY, 400, 1000), (MEDIUM, 600, 1600), (HARD, 800, 2000)]
)
def test_delays_fill_their_range(level, least, most):
    delays = replies("XOX/OXX/O__", level)[1]
    assert least <= min(delays) < least + 20
    assert most - 20 < max(delays) <= most


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("clearTimeout", "Number", "in a new game as O|while the computer thinks"),
        ("]++", "]+=2", "the score is"),
        ("Draw", "Tie", "should say 'Draw'"),
        ("Thinking", "Your turn", "should say 'Thinking'"),
    ],
)
def test_a_damaged_app_is_rejected(tictactoe, old, new, complaint):
    assert old.encode() in tictactoe
    with pytest.raises(CheckFailed, match=complaint):
        api.verify(tictactoe.replace(old.encode(), new.encode()), "tictactoe")


@pytest.mark.parametrize(
    ("game", "settings"), [("connect4", {}), ("tictactoe", {"WIDTH": 4, "HEIGHT": 4})]
)
def test_larger_games_get_the_same_app(game, settings):
    built = api.build(game, "app", settings=settings, effort=0)
    assert "<option selected>Medium" in page_text(built.page)
    assert built.verification.states > 30


@pytest.fixture
def window(chromium):
    def resize(width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 800}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    yield resize
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def wait_for(driver, pattern):
    from selenium.webdriver.support.wait import WebDriverWait

    text = "return document.body.innerText"
    return WebDriverWait(driver, 30, 0.05).until(
        lambda d: re.search(pattern, d.execute_script(text))
    )[0]


def by_mouse(driver, cell):
    cell.click()


def by_touch(driver, cell):
    box = cell.rect
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for kind, points in (("touchStart", [point]), ("touchEnd", [])):
        driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def by_keyboard(driver, cell):
    from selenium.webdriver import ActionChains, Keys

    for _ in range(30):
        if driver.switch_to.active_element != cell:
            ActionChains(driver).send_keys(Keys.TAB).perform()
    assert cell.value_of_css_property("outline-style") != "none"
    ActionChains(driver).send_keys(Keys.ENTER).perform()
    assert driver.switch_to.active_element == cell


@pytest.mark.parametrize(
    ("size", "press"), [((320, 568), by_touch), ((768, 1024), by_keyboard), ((1440, 900), by_mouse)]
)
def test_a_whole_round_in_chromium(chromium, window, serve, tictactoe, size, press):
    from selenium.webdriver.support.wait import WebDriverWait

    window(*size)
    chromium.get(serve(tictactoe))
    cells = chromium.find_elements("css selector", "p button")
    while wait_for(chromium, "Your turn|wins|Draw") == "Your turn":
        press(chromium, free := next(cell for cell in cells if not cell.text))
        WebDriverWait(chromium, 30, 0.05).until(lambda _: free.text == "X")
    assert sorted(re.findall(r"\d", wait_for(chromium, "You .*"))) == ["0", "0", "1"]
    assert len({cell.value_of_css_property("color") for cell in cells if cell.text}) == 2
    extent = "const e = document.documentElement; return [e.scrollWidth, e.scrollHeight]"
    assert tuple(chromium.execute_script(extent)) == size
    assert cells[0].rect["width"] * 3 > min(size) / 2


@pytest.mark.parametrize("is_polished", [False, True])
def test_an_app_that_is_spelt_for_a_compressor_looks_the_same(chromium, serve, is_polished):
    pictures = set()
    for metric in ("raw", "gzip"):
        chromium.get(serve(polished("nim", "app", polished=is_polished, metric=metric)[0]))
        pictures.add(chromium.get_screenshot_as_png())
    assert len(pictures) == 1


def test_the_grid_is_laid_out_whatever_its_id(chromium, serve, monkeypatch):
    short_names = names.short_names

    def with_a_dollar(program):
        return {js: "$" if js.name == "grid" else name for js, name in short_names(program).items()}

    monkeypatch.setattr(names, "short_names", with_a_dollar)
    chromium.get(serve(api.build("nim", "app", effort=0, settings={"HEAPS": (1, 2)}).page))
    assert chromium.find_element("id", "$").value_of_css_property("display") == "grid"
