"""A default page plays wherever its author puts it."""

import re

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait
from support.rules import rules_from

from golf import api
from golf.api import CheckFailed, GolfError
from golf.pack.data_url import playable_url
from golf.rules.load import built_in_rules
from golf.verify.players.query import QueryPage
from golf.verify.unpack import page_text

SMALL = {"WIDTH": 2, "HEIGHT": 2, "LINE": 2}
WALK = """from golf import Link
START = (0, "a")
def screen(state):
    steps, word = state
    return [f"at {steps} {word} ", Link("on", (steps + 1, word[::-1] + "b" * (steps < 3)), key="r")]
"""
LATE_DICE = """import random
from golf import Link
START = 0
def screen(n):
    return [f"{n} ", Link("on", n + 1 if n < 5000 else random.randrange(9))]
"""
LETTER = """from golf import Link
START = "🌻" * 700
def screen(text):
    return [f"{len(text)} ", Link("add", text + chr(127793 + len(text) % 900))]
"""


def path_of(tmp_path, rules):
    return rules_from(tmp_path, rules).source.path


@pytest.mark.parametrize("polished", [False, True])
@pytest.mark.parametrize("game", ["board", "screens"])
def test_what_hosts_add_changes_nothing(tmp_path, game, polished):
    given = ("tictactoe", SMALL) if game == "board" else (path_of(tmp_path, WALK), {})
    built = api.build(given[0], "query", settings=given[1], effort=1, polished=polished)
    page = QueryPage(page_text(built.page))
    foreign = ["?v=1782253839", "?utm_source=x", "?", "#top"]
    if polished:
        foreign += ["?v=1&next=/a?b=2", "?utm_source=x#/p?q"]
    assert {page.show(url).marked for url in foreign} == {page.show("").marked}
    link = page.show("").hrefs[0]
    assert page.show(link).marked != page.show("").marked
    assert {page.show(link + more).marked for more in ("&fbclid=I-2", "#x")} == {
        page.show(link).marked
    }


def test_that_costs_few_bytes_and_a_page_without_it_is_told_apart():
    short, shortest = (
        api.build("tictactoe", "query", settings=SMALL, effort=0, url=url)
        for url in ("short", "shortest")
    )
    assert 0 < short.size - shortest.size <= 6
    assert api.verify(short.page, "tictactoe", settings=SMALL).warnings == ()
    [warning] = api.verify(shortest.page, "tictactoe", settings=SMALL).warnings
    assert "if a host adds to its address" in warning and "--url shortest" in warning
    assert api.verify(shortest.page, "tictactoe", settings=SMALL, url="shortest").warnings == ()


@pytest.mark.plants_a_fault
def test_a_build_fails_a_page_that_hosts_would_break(monkeypatch):
    from golf.script.hosts import Fence

    monkeypatch.setattr("golf.script.hosts._OneMore", Fence)
    with pytest.raises(CheckFailed, match=r"at \?.*(fbclid|v=1782253839)"):
        api.build("tictactoe", "query", settings=SMALL, effort=0)


@pytest.mark.parametrize(
    ("rules", "options", "emitter"),
    [
        (LATE_DICE, {}, "live"),
        (LATE_DICE.replace("random.randrange(9)", "0"), {}, "query"),
        (WALK, {"polished": True}, "live"),
        (WALK, {}, "query"),
        (WALK.replace(', key="r"', ""), {"polished": True}, "query"),
        (LETTER, {}, "live"),
    ],
    ids=["chance", "no chance", "polished keys", "bare keys", "polished", "a long link"],
)
def test_auto_takes_the_smallest_page_that_is_right(tmp_path, rules, options, emitter):
    assert (
        api.build(path_of(tmp_path, rules), effort=0, max_states=99, **options).emitter == emitter
    )


def test_a_query_page_with_a_link_that_servers_refuse_is_refused(tmp_path):
    with pytest.raises(GolfError, match=r"servers refuse over 7,000(?s:.*)-e live"):
        api.build(path_of(tmp_path, LETTER), "query", effort=0, max_states=99)
    story = path_of(
        tmp_path, "from golf import Link\nSTART = 0\ndef screen(s): return Link('a', 0)"
    )
    page = b"<style onload=\"URL;close(write('a'.link('?'+'x'.repeat(7000))))\">"
    with pytest.raises(CheckFailed, match="the link takes 7,001 bytes"):
        api.verify(page, story)


@pytest.mark.slow
def test_a_polished_page_is_plain_text():
    built = api.build("cellar", "query", polished=True, effort=0)
    assert b"join(pop())" in built.page
    assert not re.search(rb"[\0-\x08\x0b-\x1f\x7f]", built.page)


@pytest.mark.parametrize("emitter", ["query", "live", "app"])
@pytest.mark.parametrize("key", ["r", "Control"])
def test_a_key_with_a_modifier_is_left_to_the_browser(chromium, serve, tmp_path, emitter, key):
    rules = path_of(tmp_path, WALK.replace('"r"', repr(key)))
    chromium.get(serve(api.build(rules, emitter, effort=0, max_states=9).page))
    press = (
        "return dispatchEvent(new KeyboardEvent('keydown', {cancelable: true, ...arguments[0]}))"
    )
    for modifier in ("ctrlKey", "altKey", "metaKey"):
        assert chromium.execute_script(press, {"key": "r", "keyCode": 82, modifier: True})
    own = {"key": key, "keyCode": 82 if key == "r" else 17, "ctrlKey": key == "Control"}
    assert not chromium.execute_script(press, own)
    WebDriverWait(chromium, 10).until(lambda driver: "at 1 " in driver.page_source)


@pytest.mark.parametrize("emitter", ["query", "live"])
def test_a_page_in_a_qr_code_takes_every_key(chromium, tmp_path, emitter):
    rules = path_of(tmp_path, WALK.replace('"r"', '"ArrowUp"'))
    chromium.get(playable_url(api.build(rules, emitter, effort=0, max_states=9).page))
    WebDriverWait(chromium, 10).until(lambda driver: "at 0 " in driver.page_source)
    ActionChains(chromium).send_keys(Keys.ARROW_UP * 30).perform()
    assert "at 30 " in chromium.execute_script("return document.body.textContent")


@pytest.mark.slow
@pytest.mark.parametrize("game", built_in_rules())
def test_a_bare_built_in_game_fits_the_width_of_a_phone(chromium, serve, game):
    """With no viewport, a phone lays a page out 980 px wide, and over twice as high."""
    from golf.emitter import Job, Options
    from golf.rules.load import load_game
    from golf.script import live_pages

    page = serve(live_pages(Job(load_game(game), Options(effort=0)))[0].data)
    chromium.get(serve(f"<iframe src={page} style=width:980px;height:2120px></iframe>"))
    width = "return frames[0].document.links[0] && frames[0].document.body.scrollWidth"
    assert WebDriverWait(chromium, 10).until(lambda driver: driver.execute_script(width)) <= 980
