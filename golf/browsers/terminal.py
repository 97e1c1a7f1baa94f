"""Playing a terminal game in a real browser, with real keys, against the same games in CPython."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from golf.base import progress
from golf.base.options import Options
from golf.browsers.launch import library, published, with_first
from golf.browsers.report import ORIGINS, BrowserRun, Reporter
from golf.browsers.sight import Browser, check_no_errors, polling
from golf.rules.terminal.game import TerminalGame
from golf.verify.players.terminal import Sight
from golf.verify.shown import Fault
from golf.verify.terminal.plays import START_TIME
from golf.verify.terminal.replay import Replay
from golf.verify.terminal.sample import sample_of, share_of

if TYPE_CHECKING:
    from golf.browsers.graphical import GraphicalBrowser

_MOST_PAUSES = 40
_ENTER = "\ue007"  # WebDriver's name for the key.
# The program's pauses end when they are told to. WebKit's driver sets a timer of its own.
_HELD_CLOCK = """__timers = [];
setTimeout = (run, delay) =>
  /timeout/i.test(run.name + run) || __timers.push([run, +delay]);
clearTimeout = () => {}"""
_IS_READY = "return !!document.querySelector('pre') && !!globalThis.__timers"
# How far the end of the transcript is below the window.
_HIDDEN_HEIGHT = "return document.querySelector('pre').getBoundingClientRect().bottom - innerHeight"
_FONT = """
const style = getComputedStyle(document.querySelector("pre"));
const pen = document.createElement("canvas").getContext("2d");
pen.font = `16px ${style.fontFamily}`;
return [pen.measureText("iiii").width == pen.measureText("MMMM").width, style.whiteSpace];
"""


class TerminalTrial:
    """One game from a file and one over HTTP. A page that offers a new game plays two of each."""

    def __init__(
        self, page: bytes, game: TerminalGame, options: Options, name: str, screenshots: Path | None
    ) -> None:
        self._page, self._reporter = page, Reporter(name, screenshots)
        self._restarts = options.restart or options.polished
        plays = [play for play, _ in sample_of(game, share_of(options)).games]
        whole = [play for play in plays if play.pauses[:_MOST_PAUSES][-1].kind == "end"]
        first, second = (whole or plays)[0], plays[0]
        self._rounds = [[first, first] if self._restarts and whole else [first], [second]]

    def run(self, browser: Browser) -> BrowserRun:
        from golf.browsers.graphical import GraphicalBrowser

        assert isinstance(browser, GraphicalBrowser)
        answers = 0
        for number, (origin, plays) in enumerate(zip(ORIGINS, self._rounds, strict=True), 1):
            progress.report(f"Playing in {browser.name}", number - 1, len(ORIGINS))
            dice = json.dumps(json.dumps([plays[0].dice, START_TIME]))
            script = f"{library('terminal.js')};__terminal.deal({dice});{_HELD_CLOCK}"
            with published(with_first(self._page, f"<script>{script}</script>")) as urls:
                replay = Replay(_InBrowser(browser, urls[origin]), self._restarts)
                with self._reporter.game(browser, number, origin):
                    for play in plays:
                        replay.play(play, _MOST_PAUSES)
            answers += replay.answers
        games = sum(map(len, self._rounds))
        return BrowserRun(browser=browser.name, games=games, clicks=answers, unit="answers")


class _InBrowser:
    def __init__(self, browser: "GraphicalBrowser", url: str) -> None:
        self._browser, self._driver, self._url = browser, browser.driver, url

    def open(self, dice: Sequence[float], time: int) -> None:
        """The page at the URL has these dice and this time already."""
        self._browser.open(self._url)
        for _ in polling():  # A packed page takes a moment, and so does `autofocus`.
            if self._driver.execute_script(_IS_READY):
                sight = self._sight()
                if sight.has_focus or not sight.is_asking:
                    break
        else:
            if not self._driver.execute_script(_IS_READY):
                raise Fault("the page shows no transcript")
        is_fixed, white_space = self._driver.execute_script(_FONT)
        if not (is_fixed and white_space.startswith("pre")):
            raise Fault("the transcript's letters do not stand in columns")

    def restart(self, dice: Sequence[float], time: int) -> None:
        self._driver.execute_script("__terminal.deal(arguments[0])", json.dumps([dice, time]))
        self._driver.execute_script("return __terminal.again()").click()

    def set_time(self, time: int) -> None:
        self._driver.execute_script(f"__terminal.setTime({time})")

    def type(self, text: str) -> None:
        self._driver.switch_to.active_element.send_keys(text + _ENTER)

    def delays(self) -> list[float]:
        return list(self._driver.execute_script("return __timers.map((timer) => timer[1])"))

    def tick(self) -> None:
        self._driver.execute_script("__timers.shift()[0]()")

    def look(self) -> Sight:
        check_no_errors(self._browser)
        if self._driver.execute_script(_HIDDEN_HEIGHT) > 1:
            raise Fault("the end of the transcript is below the window")
        return self._sight()

    def _sight(self) -> Sight:
        return Sight(*json.loads(self._driver.execute_script("return __terminal.look()")))
