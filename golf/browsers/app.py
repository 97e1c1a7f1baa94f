"""Playing an app page: a menu, a button for each cell, and a line that says whose turn it is."""

from dataclasses import replace
from random import Random
from typing import Any

from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from golf.base.options import Options
from golf.browsers.graphical import GraphicalBrowser
from golf.browsers.routes import Route
from golf.browsers.sight import polling, visible_characters
from golf.rules.game import State
from golf.rules.grid_game import GridGame, Position
from golf.verify.referee import Entry, Referee, View
from golf.verify.shown import Fault, picture

_RANDOM_CLICKS = 30
_SIDES = ("first", "second")
# The board is the element that holds one button for each cell and nothing else.
_LOOK = """
const isBoard = ({ children }) =>
  children.length == arguments[0] && [...children].every((child) => child.tagName == "BUTTON");
const cells = [...([...document.querySelectorAll("*")].findLast(isBoard)?.children ?? [])];
const fits = ({ left, top, right, bottom }) =>
  left > -1 && top > -1 && right < innerWidth + 1 && bottom < innerHeight + 1 && right > left;
return {
  cells,
  labels: cells.map((cell) => cell.innerText),
  fits: cells.every((cell) => fits(cell.getBoundingClientRect())),
  text: document.body?.innerText ?? "",
  loaded: document.readyState == "complete",
};
"""


class AppPlayer:
    """Any legal reply is accepted here. How well the computer plays is verified elsewhere."""

    def __init__(self, browser: GraphicalBrowser, game: GridGame, options: Options) -> None:
        self.clicks = 0
        self.warnings: set[str] = set()
        self.steps: list[str] = []
        self._browser, self._game, self._options = browser, game, options
        self._has_opponent = len(game.players) == 2
        self._games = 0
        self._cells: list[Any] = []

    def play(self, url: str, route: Route | Random) -> None:
        self.steps = []
        self._browser.open(url)
        referee = self._start()
        self._games += 1
        trail = [self._expect(referee, Entry.START)]
        for turn in range(_RANDOM_CLICKS if isinstance(route, Random) else len(route)):
            view = trail[-1]
            if self._game.is_ending(view.state):
                break
            link = route.randrange(len(view.clicks)) if isinstance(route, Random) else route[turn]
            self.steps.append(f"cell {view.clicks[link]}")
            self.clicks += 1
            self._cells[int(view.clicks[link])].click()
            trail.append(self._expect(referee, view.following[link]))
        if not self._has_opponent and len(trail) > 1:
            self._press("Undo")
            self._expect(referee, trail[-2].state)
        self._press("New Game" if self._has_opponent else "Restart")
        self._expect(referee, Entry.START)

    def _start(self) -> Referee:
        """Each game takes the other side and the next level."""
        if not self._has_opponent:
            return Referee(self._game, self._options, has_script=False)
        for _ in polling():
            if len(menus := self._browser.driver.find_elements(By.TAG_NAME, "select")) == 2:
                break
        else:
            raise Fault("there is no menu for the side and the level")
        for menu in map(Select, menus):
            menu.select_by_index(self._games % len(menu.options))
        self._press("New Game")
        side = _SIDES[(self._games + self._game.start.turn) % 2]
        return Referee(self._game, replace(self._options, cpu="hard", side=side), has_script=False)

    def _press(self, label: str) -> None:
        self.steps.append(repr(label))
        buttons = self._browser.driver.find_elements(By.XPATH, f"//button[contains(., '{label}')]")
        if not buttons:
            raise Fault("there is no such button")
        buttons[0].click()

    def _expect(self, referee: Referee, after_click: State) -> View:
        allowed = list(referee.views(after_click))
        for _ in polling():
            seen = self._browser.driver.execute_script(_LOOK, self._game.size)
            if errors := self._browser.script_errors():
                raise Fault(f"the script fails: {errors[0]}")
            labels = [visible_characters(label) for label in seen["labels"]]
            for view in allowed if seen["loaded"] else ():
                if labels == self._labels(view.state) and self._status(view.state) in seen["text"]:
                    if not seen["fits"]:
                        raise Fault("the board does not fit in the window")
                    self._cells = seen["cells"]
                    return view
        wanted = allowed[0].state
        raise Fault(
            f"the board is\n{self._picture(labels)}\nwith the text {seen['text'][:200]!r}, and the "
            f"rules give, for one,\n{self._picture(self._labels(wanted))}\n"
            f"with {self._status(wanted)!r}"
        )

    def _labels(self, position: Position) -> list[str]:
        labels = self._game.labels
        return ["" if g == "_" else visible_characters(labels[g]) for g in position.cells]

    def _status(self, position: Position) -> str:
        if outcome := self._game.outcome(position):
            return outcome.text
        return "Your turn" if self._has_opponent and self._game.moves(position).clicks else ""

    def _picture(self, labels: list[str]) -> str:
        width = self._game.width
        rows = (labels[at : at + width] for at in range(0, len(labels), width))
        return picture("\n".join(" ".join(label or "_" for label in row) for row in rows))
