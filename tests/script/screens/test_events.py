"""A page pays only for the keys and the clock that its game has."""

import time

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from support.screens import Compiled

from golf.browsers.server import serving

KEYED = """
STEPS = {steps}
START = 0
def screen(at):
    moves = [Link(str(n), (at + n) % 7, key=key) for key, n in STEPS.items()]
    return [f"at {{at}} ", *(moves if at < 6 else [])]
"""
ARROWS = {"ArrowLeft": 1, "ArrowUp": 2, "ArrowRight": 3, "ArrowDown": 4}
TIMED = """
from golf import After
START = 0
def screen(at):
    clock = [After({seconds}, (at + 1) % 6)] if at % 3 else []
    return [f"at {{at}} ", Link("on", (at + 1) % 6), *clock]
"""


@pytest.mark.parametrize("is_live", [False, True])
def test_arrows_are_found_by_a_formula_for_their_codes(tmp_path, is_live):
    compiled = Compiled(tmp_path, KEYED.format(steps=ARROWS), is_live, effort=1)
    assert "which" in compiled.page and "Left" not in compiled.page
    assert not compiled.verify().warnings


@pytest.mark.parametrize("others", [{"a": 5, "A": 6}, {"1": 5}, {"é": 5}, {"Control": 5}])
def test_keys_that_a_code_does_not_tell_keep_their_names(tmp_path, others):
    compiled = Compiled(tmp_path, KEYED.format(steps=ARROWS | others), effort=1)
    assert "which" not in compiled.page
    assert not compiled.verify().warnings


def test_a_browser_gives_the_same_codes(graphical, serve, tmp_path):
    rules = KEYED.format(steps=ARROWS | {"b": 10, " ": 100, "Enter": 1000})
    page = Compiled(
        tmp_path, rules.replace("% 7", "").replace("< 6", "< 9999"), True, effort=1
    ).page
    assert "which" in page
    graphical.get(serve(page))
    keys = ActionChains(graphical).send_keys(Keys.ARROW_UP, Keys.ARROW_DOWN, "bBc ", Keys.RETURN)
    keys.key_down(Keys.ALT).send_keys(Keys.ARROW_UP).key_up(Keys.ALT).perform()
    assert "at 1126 " in graphical.execute_script("return document.body.textContent")


@pytest.mark.parametrize(("seconds", "is_in_markup"), [("0.25", False), ("at / 4", True)])
def test_only_waits_that_differ_are_in_the_markup(tmp_path, seconds, is_in_markup):
    compiled = Compiled(tmp_path, TIMED.format(seconds=seconds), is_live=True)
    assert ("title" in compiled.page) == is_in_markup
    assert compiled.verify().states == 6


class SlowPages(dict):
    def get(self, path):
        time.sleep(0.5)
        return super().get(path)


def test_the_clock_lets_a_player_leave_for_a_slow_page(graphical, serve, tmp_path):
    rules = TIMED.format(seconds=0.2).replace("if at % 3 else []", "")
    graphical.get(serve(Compiled(tmp_path, rules, is_live=True).page))
    with serving() as slow:
        slow.pages = SlowPages()
        url = slow.publish(b"elsewhere")
        graphical.execute_script("setTimeout(() => (location = arguments[0]))", url)
        WebDriverWait(graphical, 15).until(lambda driver: driver.current_url == url)


def test_the_clock_goes_on_when_back_restores_the_page(graphical, serve, tmp_path):
    rules = TIMED.format(seconds=0.2).replace("if at % 3 else []", "")
    graphical.get(serve(Compiled(tmp_path, rules, is_live=True).page))
    wait = WebDriverWait(graphical, 15, 0.1)

    def text(driver):
        return driver.execute_script("return document.body?.textContent ?? ''")

    # Firefox may let the next page take this one's entry, so there are two.
    leave = "history.pushState(0, ''); setTimeout(() => (location = arguments[0]))"
    graphical.execute_script(leave, serve(b"elsewhere"))
    wait.until(lambda driver: text(driver) == "elsewhere")
    graphical.execute_script("setTimeout(() => history.back())")
    restored = wait.until(lambda driver: "at " in (shown := text(driver)) and shown)
    wait.until(lambda driver: text(driver) not in ("", restored))
