"""A page that keeps its state in memory, and is played with buttons."""

from golf.base.kinds import PageKind
from golf.verify.layout import DEAD, Layout, parse
from golf.verify.players import styles
from golf.verify.players.window import NOTHING, WITH_CONTROLS, Result, Window, key_press
from golf.verify.shown import Fault, Place, Shown, Step

ARROWS = {"ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowRight": (1, 0), "ArrowDown": (0, 1)}
# One turn of the computer's may take many timers, one after another.
_MOST_TIMERS = 200


class AppPage:
    """There is no Back button, so an earlier place is reached by loading and doing all again."""

    kind: PageKind = "app"

    def __init__(self, html: str) -> None:
        self.html = html
        self.warnings: list[str] = []
        self.unchecked: list[str] = []
        self._window = Window(html)
        self._place: Place | None = None
        self._screens: dict[Place, Shown] = {}
        self._dice: list[float] = []

    def look(self, place: Place) -> Shown:
        if place not in self._screens:
            tree = parse(self.result(place).html)
            looks = styles.looks_in(tree, sheets := styles.sheets_of(tree))
            self.unchecked += [styles.UNCHECKED] * bool(sheets and not self._screens)
            self._screens[place] = Shown.drawn(Layout(tree, looks), None, self._dice)
        return self._screens[place]

    def click(self, place: Place, link: int, seed: int = 0) -> Place:
        if self.look(place).hrefs[link] == DEAD:
            raise Fault("that button is switched off, so it cannot be clicked")
        return self.wait(self.touch(place, link, seed), seed)

    def press(self, place: Place, key: str, seed: int = 0) -> tuple[Place, bool]:
        self._go(place)
        pressed = _after(place, key_press(key, seed))
        return self.wait(pressed, seed), self._go(pressed)[-1].scrolls

    def touch(self, place: Place, link: int, seed: int = 0) -> Place:
        """A click, without waiting for what it sets off."""
        button = self.look(place).hrefs[link]
        return place if button == DEAD else _after(place, Step("click", (int(button),), seed))

    def swipe(self, place: Place, arrow: str, seed: int = 0) -> Place:
        return self.wait(_after(place, Step("swipe", ARROWS[arrow], seed)), seed)

    def choose(self, place: Place, menu: int, option: int) -> Place:
        return _after(place, Step("choose", (menu, option)))

    def wait(self, place: Place, seed: int = 0) -> Place:
        """Let timers go off until there are none."""
        return _after(place, Step("wait", (_MOST_TIMERS,), seed))

    def menus(self) -> list[list[str]]:
        """The options of each <select> at the start."""
        tree = parse(self.result(Place()).html)
        return [[o.text().strip() for o in menu.css("option")] for menu in tree.css("select")]

    def selected(self, place: Place) -> list[int]:
        """Which option each menu shows."""
        menus = [menu.css("option") for menu in parse(self.result(Place()).html).css("select")]
        chosen = [
            next((n for n, option in enumerate(options) if "selected" in option.attributes), 0)
            for options in menus
        ]
        for action, arguments, _ in place.steps:
            if action == "choose":
                chosen[int(arguments[0])] = int(arguments[1])
        return chosen

    def result(self, place: Place) -> Result:
        self._go(place)
        return self._window.perform(Step("wait", (0,)), WITH_CONTROLS)

    def _go(self, place: Place) -> list[Result]:
        now, self._place = self._place, None
        done = len(now.steps) if now else 0
        if now != place._replace(steps=place.steps[:done]):
            self._dice, done = self._window.load(place.url, place.seed, NOTHING).dice, 0
        results = []
        for step in place.steps[done:]:
            results.append(result := self._window.perform(step, NOTHING))
            if result.destination is not None and not result.destination.startswith("#"):
                raise Fault(f"the app leaves for {result.destination!r}")
            self._dice = self._dice + result.dice if step.action == "wait" else result.dice
        self._place = place
        return results


def _after(place: Place, step: Step) -> Place:
    return place._replace(steps=(*place.steps, step))
