"""Playing a page of radio buttons, by mouse and by keyboard in turn."""

from importlib.resources import files
from random import Random
from typing import Any

from selenium.webdriver.common.by import By

from golf.browsers.graphical import GraphicalBrowser
from golf.browsers.links import Measure
from golf.browsers.routes import Route
from golf.browsers.sight import polling
from golf.rules.words import NEW_GAME_LABEL
from golf.verify.layout import CLOSE, OPEN
from golf.verify.oracle.referee import After, Referee
from golf.verify.oracle.views import Entry, View
from golf.verify.players.css import trimmed
from golf.verify.players.frame import Frame
from golf.verify.shown import Fault, Shown
from golf.verify.walk import name_of

_RANDOM_CLICKS = 30
_LOOK = files("golf.browsers").joinpath("css.js").read_text("utf-8")


class CssPlayer:
    def __init__(
        self, browser: GraphicalBrowser, referee: Referee, frame: Frame | None, measure: Measure
    ) -> None:
        self.clicks, self.warnings, self.steps = 0, set[str](), list[str]()
        self._browser, self._referee, self._frame = browser, referee, frame
        self._measure = measure
        self._moves: list[Any] = []

    def play(self, url: str, route: Route | Random) -> None:
        self.steps, driver = [], self._browser.driver
        self._browser.open(url)
        view = self._expect(Entry.START)
        self._measure(view, True)
        for turn in range(_RANDOM_CLICKS if isinstance(route, Random) else len(route)):
            if not view.clicks:
                break
            link = route.randrange(len(view.clicks)) if isinstance(route, Random) else route[turn]
            self.clicks += 1
            self.steps.append(name_of(view.clicks[link]) + (" by Space" if turn % 2 else ""))
            if turn % 2:
                driver.execute_script("arguments[0].focus()", self._moves[link])
                self._browser.press(" ")
            else:
                self._moves[link].click()
            view = self._expect(self._referee.after(view, link))
            self._measure(view, turn == 1 or not view.clicks)
        if self._frame:
            self.steps.append(repr(NEW_GAME_LABEL))
            driver.find_element(By.LINK_TEXT, NEW_GAME_LABEL).click()
            self._expect(Entry.START)

    def _expect(self, after: After) -> View:
        for _ in polling():
            seen = self._browser.driver.execute_script(_LOOK, OPEN, CLOSE)
            shown, self._moves = Shown(trimmed(seen["marked"]), ("",)), seen["moves"]
            shown = self._frame.inside(shown) if self._frame else shown
            for view in self._referee.fitting([after], shown):
                if seen["unequal"]:
                    raise Fault(f"a click and a key do not both reach a {seen['unequal'][0]!r}")
                return view
        raise Fault(self._referee.complaint([after], shown))
