"""Playing a page whose moves are links: an anchor page or a query page."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

from golf.browsers.routes import Route
from golf.browsers.sight import Browser, Match, Sight, match, polling
from golf.rules.game import State
from golf.rules.grid_game import GridGame
from golf.verify.layout import OPEN
from golf.verify.referee import Entry, Referee, View
from golf.verify.shown import Fault, Page, picture

_RANDOM_CLICKS = 10


class Seen(NamedTuple):
    views: list[View]
    """Every view that the screen fits. A symmetric board may fit several."""
    place: Match


class LinkPlayer:
    """Without a referee, the browser must show the screens that the parsed page has."""

    def __init__(self, browser: Browser, page: Page, referee: Referee | None) -> None:
        self.clicks = 0
        self.warnings: set[str] = set()
        self.steps: list[str] = []
        """What has been done in this game, for messages."""
        self._browser, self._page, self._referee = browser, page, referee
        self._grid = referee.game if referee and isinstance(referee.game, GridGame) else None
        has_focus = bool(referee and referee.options.focus and browser.is_graphical)
        self._shows_one_screen = page.has_script or has_focus

    def play(self, url: str, route: Route | Random) -> None:
        """One game, by a route or by chance. Its first and last moves are also taken back."""
        self.steps = []
        self._browser.open(url)
        seen = self._expect(self._views([Entry.START if self._referee else ""]))
        length = _RANDOM_CLICKS if isinstance(route, Random) else len(route)
        for turn in range(length):
            choices = [n for n in seen.place.links if seen.views[0].following[n] is not None]
            if not choices:
                break
            link = route.choice(choices) if isinstance(route, Random) else route[turn]
            if link not in choices:
                self.warnings.add("a link was out of view, so one game was not played to its end")
                break
            after, can_undo = self._click(seen, link)
            if can_undo and (turn in (0, length - 1) or not after.place.links):
                self.steps.append("Back")
                self._browser.back()
                after, _ = self._click(self._expect(seen.views), link)
            seen = after
        if self._page.has_script:
            self.steps.append("a reload")
            self._browser.reload()
            self._expect(seen.views)

    def _click(self, seen: Seen, link: int) -> tuple[Seen, bool]:
        """The next screen, and whether Back should put the last one at the top again."""
        click = seen.views[0].clicks[link]
        self.steps.append(f"cell {click}" if isinstance(click, int) else repr(click))
        self.clicks += 1
        scrolled = self._browser.click(seen.place.links[link])
        after = self._expect(self._views(view.following[link] for view in seen.views))
        moved = after.views[0].marked != seen.views[0].marked
        return after, moved and (self._page.has_script or not scrolled)

    def _views(self, after_click: Iterable[State]) -> list[View]:
        states = dict.fromkeys(after_click)
        if self._referee:
            return [view for state in states for view in self._referee.views(state)]
        return [parsed_view(self._page, url) for url in states]

    def _expect(self, allowed: list[View]) -> Seen:
        length = max((4 * len(view.marked) for view in allowed), default=0) + 1
        for _ in polling():
            sight = self._browser.look(length, whole_page=self._shows_one_screen)
            if errors := self._browser.script_errors():
                raise Fault(f"the script fails: {errors[0]}")
            fits = list(self._fitting(allowed, sight))
            if fits and sight.loaded:
                # One screen may begin with the whole of another.
                best, place = max(fits, key=lambda fit: fit[1].length)
                self._take_note(place)
                return Seen([view for view, _ in fits if view.marked == best.marked], place)
        raise Fault("the page never finishes loading" if fits else _difference(allowed, sight))

    def _fitting(self, allowed: list[View], sight: Sight) -> Iterator[tuple[View, Match]]:
        for view in allowed:
            if self._page.has_script and view.background != sight.background:
                continue
            for marked in self._layouts(view.marked):
                place = match(marked, sight)
                if place and not (place.following and self._shows_one_screen):
                    yield view, place
                    break

    def _layouts(self, marked: str) -> list[str]:
        """A board's caption may be above it."""
        *rows, caption = marked.split("\n")
        if self._grid and len(rows) == self._grid.height and OPEN not in caption:
            return [marked, "\n".join([caption, *rows])]
        return [marked]

    def _take_note(self, place: Match) -> None:
        if place.wrapped and self._grid:
            self.warnings.add("the board is wider than the window, so its rows wrap")
        if place.following and place.following.breaks < 2:
            self.warnings.add("screens touch, with no blank line or rule between them")


def parsed_view(page: Page, url: str) -> View:
    """What the parser found at a URL. Links that leave the page lead to None."""
    shown = page.show(url)
    inside = "?" if page.has_script else "#"
    targets = [page.follow(url, href) if href.startswith(inside) else None for href in shown.hrefs]
    return View(url, shown.marked, tuple(shown.labels), tuple(targets), shown.background)


def _difference(allowed: list[View], sight: Sight) -> str:
    def described(marked: str, background: str | None) -> str:
        return picture(marked) + (f"\n    on a {background} background" if background else "")

    wanted = allowed[0] if allowed else View(None, "", (), ())
    top = "\n".join(sight.marked.split("\n")[: wanted.marked.count("\n") + 4])
    return (
        f"the top of the window shows (links in brackets)\n{described(top, sight.background)}\n"
        f"and should show{', for one,' if len(allowed) > 1 else ''}\n"
        + described(wanted.marked, wanted.background)
    )
