"""Playing an app page: its menus, its buttons and its keys."""

import re
from importlib.resources import files
from random import Random
from typing import Any

from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from golf.browsers.graphical import GraphicalBrowser
from golf.browsers.guides import Guide, seed_dice
from golf.browsers.links import Measure
from golf.browsers.routes import Route
from golf.browsers.sight import check_no_errors, polling
from golf.verify.checks.app import Menus
from golf.verify.layout import CLOSE, OPEN
from golf.verify.oracle.app_views import NEW_GAME, UNDO, button_for
from golf.verify.oracle.referee import After, Referee
from golf.verify.oracle.views import Entry, View
from golf.verify.shown import Fault, Shown
from golf.verify.walk import name_of

_RANDOM_CLICKS = 30
_FORGET = "const had = localStorage.length; localStorage.clear(); return had"
_LOOK = files("golf.browsers").joinpath("app.js").read_text("utf-8")


class AppPlayer:
    def __init__(
        self,
        browser: GraphicalBrowser,
        guide: Guide,
        referee: Referee,
        menus: Menus,
        measure: Measure,
    ) -> None:
        self.clicks = 0
        self.warnings: set[str] = set()
        self.steps: list[str] = []
        self._browser, self._guide, self._referee, self._menus = browser, guide, referee, menus
        self._measure = measure
        self._games = 0
        self._buttons: list[Any] = []
        self._shown = Shown("", ())

    def play(self, url: str, route: Route | Random) -> None:
        self.steps = []
        self._browser.open(url)
        if self._browser.driver.execute_script(_FORGET):
            self._browser.reload()
        has_computer = self._choose_from_menus()
        self._games += 1
        trail = [self._expect(Entry.START)]
        self._measure(trail[0], True)
        for turn in range(_RANDOM_CLICKS if isinstance(route, Random) else len(route)):
            view = trail[-1]
            if not view.clicks:
                break
            link = route.randrange(len(view.clicks)) if isinstance(route, Random) else route[turn]
            if (after := self._guide.after(view, link)) is not None:
                self._follow(view, link, after, by_key=turn % 2 == 0)
                trail.append(self._expect(after))
                self._measure(trail[-1], turn == 1 or not trail[-1].clicks)
        if isinstance(self._guide, Referee):
            if not has_computer and len(trail) > 1 and self._press(UNDO, trail[-1]):
                trail.append(self._expect(*(view.state for view in trail[-2::-1] + trail[-1:])))
            if self._press(NEW_GAME, trail[-1]):
                self._expect(Entry.START)

    def _choose_from_menus(self) -> bool:
        """Each game takes the other side and the hardest level comes second."""
        if not (settings := list(self._menus.settings())):
            return False
        player, level = settings[-self._games % len(settings)]
        for _ in polling():
            if self._look()["loaded"] and self._buttons:
                break
        menus = self._browser.driver.find_elements(By.TAG_NAME, "select")
        for menu, option in self._menus.choices(player, level):
            Select(menus[menu]).select_by_index(option)
        self._look()
        if not self._press(NEW_GAME, None):
            raise Fault("there is no New Game button")
        self._guide = self._menus.referee(self._referee.options, player, level)
        return True

    def _follow(self, view: View, link: int, after: After, by_key: bool) -> None:
        self.clicks += 1
        seed_dice(self._browser, after)
        if by_key and (key := self._guide.key_of(view, link)):
            self.steps.append(f"the key {key!r}")
            self._browser.press(key)
        else:
            self.steps.append(name_of(view.clicks[link]))
            self._buttons[(view.buttons or range(link + 1))[link]].click()

    def _press(self, label: re.Pattern[str], view: View | None) -> bool:
        button = button_for(self._shown, label, (view and view.buttons) or ())
        if button is not None:
            self.steps.append(repr(self._shown.labels[button]))
            self._buttons[button].click()
        return button is not None

    def _look(self) -> dict[str, Any]:
        seen: dict[str, Any] = self._browser.driver.execute_script(_LOOK, OPEN, CLOSE)
        check_no_errors(self._browser)
        self._buttons = seen["buttons"]
        self._shown = Shown(re.sub(r"\n\s*\n", "\n", seen["marked"]).strip(), ())
        return seen

    def _expect(self, *afters: After) -> View:
        for _ in polling():
            seen = self._look()
            for view in self._guide.fitting(afters, self._shown) if seen["loaded"] else ():
                cells = [view.button(n) for n, c in enumerate(view.clicks) if isinstance(c, int)]
                if any(seen["outside"][button] for button in [*cells, *view.dead_buttons]):
                    raise Fault("the board does not fit in the window")
                return view
        raise Fault(self._guide.complaint(afters, self._shown))
