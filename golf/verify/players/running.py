"""A page that keeps its state in memory, as a live page and an app do."""

import json
import os
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection
from itertools import takewhile
from time import process_time
from typing import NamedTuple

from golf.verify.layout import DEAD
from golf.verify.players.spare import Spare
from golf.verify.players.window import (
    ARROWS,
    MEMORY,
    NOTHING,
    WITH_CONTROLS,
    Result,
    Window,
    key_press,
)
from golf.verify.shown import Control, Fault, Place, Shown, Step

# One turn of the computer's may take many timers, one after another.
_MOST_TIMERS = 200
# A place that takes longer to reach is worth a fork. That changes nothing but the time.
_SLOW_SECONDS, _MOST_KEPT = 0.05, 24


class _Kept(NamedTuple):
    """A window that stays at a place, while spares of it are played."""

    place: Place
    window: Window
    dice: list[float]


class RunningPage(ABC):
    """There is no Back button, so an earlier place is reached by loading and doing all again."""

    def __init__(self, html: str, extras: Collection[str] = ()) -> None:
        """`extras` are the game's."""
        self.html, self.extras = html, extras
        self.warnings: list[str] = []
        self.unchecked: list[str] = []
        self._window = Window(html)
        self._spare: Spare | None = None
        self._kept: deque[_Kept] = deque(maxlen=_MOST_KEPT)
        self._place: Place | None = None
        self._screens: dict[Place, Shown] = {}
        self._dice: list[float] = []

    @abstractmethod
    def _read(self, result: Result) -> Shown:
        """Its `hrefs` are the numbers of the elements that can be clicked."""

    def look(self, place: Place) -> Shown:
        if place not in self._screens:
            self._screens[place] = self._read(self.result(place))
        return self._screens[place]

    def click(self, place: Place, link: Control, seed: int = 0) -> Place:
        if isinstance(link, int) and self.look(place).hrefs[link] == DEAD:
            raise Fault("that button is switched off, so it cannot be clicked")
        return self.wait(self.touch(place, link, seed), seed)

    def press(self, place: Place, key: str, seed: int = 0) -> tuple[Place, bool]:
        self._go(place)
        pressed = place.then(key_press(key, seed))
        return self.wait(pressed, seed), self._go(pressed)[-1].scrolls

    def swipe(self, place: Place, arrow: str, seed: int = 0) -> Place:
        return self.wait(place.then(Step("swipe", ARROWS[arrow], seed)), seed)

    def touch(self, place: Place, link: Control, seed: int = 0) -> Place:
        """A click, without waiting for what it sets off."""
        if not isinstance(link, int):
            return place.then(Step(link.kind, (link.number, link.text), seed))
        button = self.look(place).hrefs[link]
        return place if button == DEAD else place.then(Step("click", (int(button),), seed))

    def wait(self, place: Place, seed: int = 0) -> Place:
        """Let timers go off until there are none. A game's own clock stands still."""
        return place.then(Step("wait", (0 if "After" in self.extras else _MOST_TIMERS,), seed))

    def run(self, place: Place, script: str, seed: int = 0) -> Place:
        """Run code in the page, as if it were the handler of a click."""
        return self.wait(place.then(Step("run", (script,), seed)), seed)

    def result(self, place: Place) -> Result:
        self._go(place)
        result = (self._spare or self._window).perform(Step("wait", (0,)), WITH_CONTROLS)
        return result._replace(dice=self._dice)

    def memory(self, place: Place, names: list[str]) -> dict[str, str]:
        """As JSON: these of the script's global arrays and their end members, or else all."""
        self._go(place)
        step = Step("wait", (0, *names))
        found: dict[str, str] = json.loads((self._spare or self._window).perform(step, MEMORY).html)
        return found

    def _go(self, place: Place) -> list[Result]:
        now, self._place = self._place, None
        is_ours = not self._spare or self._spare.owner == os.getpid()
        if not (now and is_ours and now.leads_to(place)):
            now = self._go_back(now or Place(), place)
        results = self._perform(place.steps[len(now.steps) :])
        self._place = place
        return results

    def _go_back(self, last: Place, place: Place) -> Place:
        """To a place on the way. Play that branched off there once is likely to again."""
        self._spare = None
        kept = next((each for each in self._kept if each.place.leads_to(place)), None)
        if not kept:
            began, start = process_time(), place._replace(steps=())
            self._dice = self._window.load(place.url, place.seed, NOTHING).dice
            if process_time() - began < _SLOW_SECONDS and start.leads_to(last):
                pairs = zip(last.steps, place.steps[:-1], strict=False)
                shared = takewhile(lambda pair: pair[0] == pair[1], pairs)
                start = start._replace(steps=tuple(step for step, _ in shared))
                self._perform(start.steps)
            if process_time() - began < _SLOW_SECONDS or sys.platform != "linux":
                return start
            self._kept.appendleft(kept := _Kept(start, self._window, self._dice))
            self._window = Window(self.html)
        self._spare, self._dice = Spare(kept.window), kept.dice
        return kept.place

    def _perform(self, steps: tuple[Step, ...]) -> list[Result]:
        results = []
        for step in steps:
            results.append(result := (self._spare or self._window).perform(step, NOTHING))
            if result.destination is not None and not result.destination.startswith("#"):
                raise Fault(f"the page leaves for {result.destination!r}, and so loses the game")
            self._dice = self._dice + result.dice if step.action == "wait" else result.dice
        return results
