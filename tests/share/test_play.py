"""`golf play`, run as a user runs it."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from threading import Thread
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

from golf import api
from golf.base.options import Options
from golf.cli.group import cli
from golf.config.pages import Page
from golf.share.play import Building, PlayServer, builds

RULES = "START = 0\ndef screen(state): return [{!r}]\n"


@pytest.fixture
def rules(tmp_path):
    path = tmp_path / "story.py"
    path.write_text(RULES.format("First"))
    return path


@pytest.fixture
def play(rules):
    """The running command. Its browser is a program that prints the address it was given."""
    with subprocess.Popen(
        [sys.executable, "-m", "golf", "play", rules, "-e", "anchor"],
        env={**os.environ, "BROWSER": "echo %s"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            process.url = process.stdout.readline().strip()
            yield process
        finally:
            process.send_signal(signal.SIGINT)


def get(url, path="/", **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read()


def test_it_serves_only_the_exact_page_and_stops_on_ctrl_c(play, rules):
    assert play.url.startswith("http://127.0.0.1:")
    assert get(play.url, "/?12") == (200, api.build(rules, "anchor").page)
    assert play.stdout.readline().strip() == play.url + "live"
    assert get(play.url, "/story.py")[0] == 404
    assert get(play.url, Host="other.invalid")[0] == 403
    play.send_signal(signal.SIGINT)
    assert play.wait(30) == 130
    assert "Traceback" not in play.stderr.read()


def test_the_open_tab_follows_saves_errors_and_endless_loops(play, rules, chromium):
    def wait_for(text):
        def shows(_):
            return text in chromium.execute_script("return frames[0].document.body.innerText")

        WebDriverWait(chromium, 30, 0.05, [WebDriverException]).until(shows, text)

    chromium.get(play.stdout.readline().strip())
    wait_for("First")
    rules.write_text("START = 0\ndef screen(<b>state):\n")
    wait_for("story.py:2: syntax error")
    wait_for("screen(<b>state)")
    rules.write_text("print('looping', flush=True)\nwhile True: pass\n")
    assert any(line == "looping\n" for line in play.stderr)
    status = chromium.find_element("css selector", "[role=status]")
    WebDriverWait(chromium, 30, 0.05).until(lambda _: "building" in status.text)
    rules.write_text(RULES.format("Mended"))
    wait_for("Mended")
    chromium.get("about:blank")


@pytest.mark.parametrize(
    ("emitter", "polished"), [("query", False), ("live", False), ("app", True)]
)
def test_the_position_outlasts_a_mended_typo_and_keys_work(chromium, tmp_path, emitter, polished):
    def show(word, links="Link('on', n + 1, key='k')"):
        rules = f"from golf import Link\nSTART = 0\ndef screen(n):\n    return [{word}, {links}]\n"
        (path := tmp_path / "steps.py").write_text(rules)
        server.show(api.build(path, emitter, polished=polished, effort=0, max_states=3))

    def wait_for(words):
        text = "return frames[0]?.document.body?.innerText ?? ''"
        WebDriverWait(chromium, 20, 0.05).until(lambda _: words in chromium.execute_script(text))
        ActionChains(chromium).pause(0.6).perform()  # The tab looks every 150 ms.

    with PlayServer(0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        show("f'stpe {n} '")
        chromium.get(server.url + "live")
        for step in range(2):
            wait_for(f"stpe {step}")
            ActionChains(chromium).send_keys("k").perform()
        wait_for("stpe 2")
        show("f'step {n} '")
        wait_for("step 2")
        show("f'room {n} '", "Link('up', n + 1), Link('down', n - 1)")
        wait_for("room 0")
        server.shutdown()


def test_it_says_that_it_is_building_and_then_that_it_may_be_stuck(rules, monkeypatch):
    monkeypatch.setattr("golf.share.play._SECONDS_BEFORE_DOUBT", 1)
    rules.write_text("import time\ntime.sleep(60)\n")
    with closing(builds(Page(path="", game=str(rules)), [rules])) as outcomes:
        assert str(next(outcomes)) == "building…"
        assert "stuck" in str(next(outcomes))


def test_a_terminal_game_is_rebuilt_when_a_file_that_it_reads_is_made_or_saved(tmp_path):
    (game := tmp_path / "game.py").write_text("input(open('texts/ask.txt').read())")
    (tmp_path / "texts").mkdir()
    page = Page(path="", game=str(game), options=Options(effort=0))
    with closing(builds(page, [game])) as outcomes:
        ended = (outcome for outcome in outcomes if not isinstance(outcome, Building))
        assert "no file texts/ask.txt" in str(next(ended))
        for question in ("Who?", "And why?"):
            (tmp_path / "texts/ask.txt").write_text(question)
            assert question.encode() in next(ended).page


def test_a_page_is_shown_before_it_is_verified_and_does_not_reload_after():
    page = Page(path="", game="nim", emitter="query", options=Options(effort=0))
    with closing(builds(page, [])) as outcomes, PlayServer(0) as server:
        shown = []
        for outcome in outcomes:
            server.show(outcome)
            shown.append(server.showing)
            if not isinstance(outcome, Building):
                break
    draft = next(showing for showing in shown if showing.status == 200)
    assert (draft.summary, draft.body) == ("verifying…", outcome.page)
    assert shown[-1].version == draft.version and "bytes" in shown[-1].summary


@pytest.mark.parametrize(("flags", "effort"), [([], 0), (["--effort", "3"], 3)])
def test_builds_are_quick_unless_an_effort_is_given(rules, monkeypatch, flags, effort):
    pages = []

    def no_builds(page, sources):
        pages.append(page)
        yield from ()

    monkeypatch.setattr("golf.cli.play.builds", no_builds)
    CliRunner().invoke(cli, ["play", str(rules), "--no-open", *flags], catch_exceptions=False)
    assert pages[0].options.effort == effort


def test_a_port_in_use_is_a_message(golf):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = golf("play", "nim", "--no-open", "--port", taken.getsockname()[1])
    assert done.returncode == 2
    assert "give another --port" in done.stderr
