"""The browser check rejects broken pages by itself, without help from the parsing verifier."""

import pytest

from emitters.anchor.markup import PADDING
from golf import api
from golf.api import CheckFailed
from golf.base.options import Options
from golf.browsers import GRAPHICAL
from golf.browsers.play import Trial
from golf.rules.load import load_game

NIM = {"HEAPS": (1, 2)}
COUNTER = """
from golf import Link
START = 0
def screen(n):
    return [f"é{n} ", Link("on", n + 1)] if n < 2 else ["End"]
"""
DRAW = "n=location.search.slice(1)|0;document.write(n<2?`&#233;${n} <a href=?${n+1}>on</a>`:'End')"
SCRIPT_FAULTS = {
    "no close()": (f'<body onload="{DRAW}">', "never finishes loading"),
    "Back is broken": (
        f"<script>{DRAW};onclick=e=>{{location.replace(e.target.href);return false}}</script>",
        "Back, the top of the window",
    ),
    "forgets on reload": (
        f"<script>performance.navigation.type==1&&document.write('?');{DRAW}</script>",
        "a reload, the top of the window",
    ),
    "covered link": (
        f"<script>{DRAW}</script><div style='position:fixed;inset:0'></div>",
        "something covers the link",
    ),
}


@pytest.fixture(autouse=True)
def less_patience(monkeypatch):
    monkeypatch.setattr("golf.browsers.sight.PATIENCE_SECONDS", 2)


@pytest.fixture
def counter(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER, "utf-8")
    return load_game(tmp_path / "counter.py")


def nim_page(old, new):
    page = api.build("nim", "anchor", settings=NIM, effort=0).page
    assert old in page
    return Trial(page.replace(old, new), load_game("nim", NIM), Options())


def test_a_wrong_result(any_browser):
    with pytest.raises(CheckFailed, match=r"(?s)after cell .*Bwins.*should show.*A wins"):
        nim_page(b"A wins", b"B wins").run(any_browser)


@pytest.mark.parametrize("name", GRAPHICAL)
def test_a_last_screen_that_cannot_reach_the_top(browser_for, name):
    with pytest.raises(CheckFailed, match=r"after cell .* the top of the window shows"):
        nim_page(PADDING.encode(), b"").run(browser_for(name))


@pytest.mark.parametrize("name", ["chromium", "w3m", "links"])
def test_an_open_link_over_a_taken_cell(browser_for, name):
    with pytest.raises(CheckFailed, match=r"at the start, (?s:.*)\[\|\.\]"):
        nim_page(b"<a>.", b".").run(browser_for(name))


def test_ids_that_differ_only_in_case_fail_in_links_alone(browser_for, counter):
    page = f"<pre>&#233;0 <a href=#a>on</a><hr id=a>&#233;1 <a href=#A>on</a><hr id=A>End{PADDING}"
    trial = Trial(page.encode(), counter, Options())
    assert trial.run(browser_for("w3m")).clicks
    with pytest.raises(CheckFailed, match="in links"):
        trial.run(browser_for("links"))


def test_undeclared_utf8_fails_over_http(browser_for, counter, tmp_path):
    page = f"<pre>é0 <a href=#a>on</a><hr id=a>é1 <a href=#b>on</a><hr id=b>End{PADDING}"
    with pytest.raises(CheckFailed, match="over HTTP, at the start"):
        Trial(page.encode(), counter, Options(), screenshots=tmp_path).run(browser_for("firefox"))
    assert (tmp_path / "firefox-fault.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("chromium", "n&&missing()"),
        ("firefox", "n&&missing()"),
        ("webkit", "onclick=e=>{e.preventDefault();history.pushState(0,'',e.target);missing()}"),
    ],
    ids=GRAPHICAL,
)
def test_a_script_error(browser_for, counter, name, error):
    right, failing = (f"<script>{DRAW};{more}</script>".encode() for more in ("", error))
    assert Trial(right, counter, Options()).run(browser_for(name)).clicks
    with pytest.raises(CheckFailed, match="after 'on', the script fails"):
        Trial(failing, counter, Options()).run(browser_for(name))


@pytest.mark.parametrize("fault", SCRIPT_FAULTS)
def test_a_broken_script_page(browser_for, counter, fault):
    page, expected = SCRIPT_FAULTS[fault]
    browser = browser_for("webkit" if fault == "no close()" else "chromium")
    with pytest.raises(CheckFailed, match=expected):
        Trial(page.encode(), counter, Options()).run(browser)
