"""golf's own two-player app, driven many times over without the cost of laying it out."""

import re
from html import unescape
from itertools import count
from typing import NamedTuple

from golf.verify.players.window import WITH_CONTROLS, Window
from golf.verify.shown import Step

BUTTON = re.compile(r"<button[^>]*data-golf=(\d+)>([^<]*)")


class Sight(NamedTuple):
    labels: list[str]
    text: str
    delays: list[float]


class AppPage:
    def __init__(self, html):
        self._window, self._seeds = Window(html), count()
        self._result = self._window.load("", 0, WITH_CONTROLS)

    def look(self):
        html = self._result.html.partition("<script")[0]
        labels = [unescape(label) for _, label in BUTTON.findall(html)[1:]]
        return Sight(labels, re.sub("<[^>]*>", "\n", html), self._result.delays)

    def click(self, cell):
        self._do("click", int(BUTTON.findall(self._result.html)[cell + 1][0]))

    def new_game(self, side, level):
        self._do("choose", 0, side)
        self._do("choose", 1, level)
        self.click(-1)

    def wait(self):
        self._do("wait", 99)

    def _do(self, action, *arguments):
        step = Step(action, arguments, next(self._seeds))
        self._result = self._window.perform(step, WITH_CONTROLS)
