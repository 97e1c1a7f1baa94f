"""The front door: play a page in real browsers, from a file and from a server."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from golf.base import progress
from golf.base.errors import GolfError
from golf.base.options import Options
from golf.browsers import GRAPHICAL
from golf.browsers.guides import Guide, ParsedGuide
from golf.browsers.launch import (
    launch,
    needs_script,
    needs_sheet,
    published,
    with_seeded_dice,
    with_stopped_clock,
)
from golf.browsers.links import LinkPlayer, Measure
from golf.browsers.programs import choose
from golf.browsers.report import ORIGINS, BrowserRun, Reporter
from golf.browsers.routes import Route, planned_routes
from golf.browsers.sight import Browser
from golf.browsers.terminal import TerminalTrial
from golf.rules.game import Game
from golf.rules.load import AnyGame
from golf.rules.terminal.game import TerminalGame
from golf.verify.checks.app import Menus
from golf.verify.oracle.referee import Referee
from golf.verify.oracle.views import View
from golf.verify.players.app import AppPage
from golf.verify.players.frame import frame_of
from golf.verify.players.opening import open_page
from golf.verify.shown import Place

if TYPE_CHECKING:
    from golf.browsers.app import AppPlayer
    from golf.browsers.css import CssPlayer
    from golf.browsers.geometry import Geometry

    Player = LinkPlayer | AppPlayer | CssPlayer


def play_in_browsers(
    page: bytes,
    game: AnyGame | None,
    options: Options,
    name: str,
    browsers: Sequence[str],
    screenshots: Path | None = None,
) -> tuple[BrowserRun, ...]:
    """Raises `CheckFailed` at the first wrong screen. `name` is the page's, for messages."""
    found, left_out = choose(browsers)
    need = "script" if needs_script(page) else "style sheet" if needs_sheet(page) else None
    if need:
        for browser in [browser for browser in found if browser not in GRAPHICAL]:
            left_out[browser] = f"it runs no {need}s, and this page needs one"
            found.remove(browser)
            if not found or browser in browsers:
                raise GolfError(
                    f"needs a {need}, which {browser} does not run",
                    file=name,
                    fix=f"choose from {', '.join(GRAPHICAL)}, or build the page with -e anchor.",
                )
    trial: Trial | TerminalTrial
    if isinstance(game, TerminalGame):
        trial = TerminalTrial(page, game, options, name, screenshots)
    else:
        trial = Trial(page, game, options, name, screenshots)
    runs = []
    for browser in found:
        with launch(browser) as running:
            runs.append(trial.run(running))
    return (*runs, *(BrowserRun(browser=b, not_tried=why) for b, why in left_out.items()))


class Trial:
    """The same games for every browser: the planned ones, then seeded ones."""

    def __init__(
        self,
        page: bytes,
        game: Game | None,
        options: Options,
        name: str = "the page",
        screenshots: Path | None = None,
    ) -> None:
        self._reporter = Reporter(name, screenshots)
        self._frame = frame_of(game, options)
        has_clock = bool(game and "After" in game.extras)
        kind = open_page(page, extras=game.extras).kind if game and game.extras else None
        self._page = open_page(page, kind, self._frame, ["After"] if has_clock else [])
        self._referee = Referee(game, options, self._page.kind, only_clicks=True) if game else None
        has_chance = bool(game and game.has_chance)
        self._data = with_seeded_dice(page) if has_chance else page
        self._data = with_stopped_clock(self._data) if has_clock else self._data
        self._guide: Guide = ParsedGuide(self._page, self._referee)
        if self._referee and not has_chance:
            self._guide = self._referee
        self._menus = Menus(self._page, game) if game and isinstance(self._page, AppPage) else None
        self._has_menus = bool(self._menus and any(self._menus.settings()))
        self._routes = [] if self._has_menus else planned_routes(self._page, self._referee)

    def run(self, browser: Browser) -> BrowserRun:
        if not (self._referee and self._frame and browser.is_graphical):
            return self._run(browser, self._player(browser, lambda view, on_a_phone: None))
        from golf.browsers.geometry import Geometry
        from golf.browsers.graphical import GraphicalBrowser

        assert isinstance(browser, GraphicalBrowser)
        geometry = Geometry(browser, self._referee.game, self._frame.title)
        with geometry.on_a_desktop():
            run = self._run(browser, self._player(browser, partial(self._measure, geometry)))
        return replace(run, measured=geometry.windows)

    def _measure(self, geometry: "Geometry", view: View, on_a_phone: bool) -> None:
        assert self._referee
        game, options = self._referee.game, self._referee.options
        if isinstance(view.state, Place) or options.fold_symmetry or options.merge_endings:
            geometry.check(None, on_a_phone)  # The rules do not say which glyph is where.
        else:
            geometry.check(game.screen(view.state).grids, on_a_phone)

    def _run(self, browser: Browser, player: "Player") -> BrowserRun:
        by_chance = max(len(ORIGINS) - len(self._routes), 1)
        by_chance += bool(self._frame and self._has_menus)  # For two players.
        games: list[Route | Random] = [*self._routes, *map(Random, range(by_chance))]
        with published(self._data) as urls:
            for number, (route, origin) in enumerate(zip(games, cycle(ORIGINS)), 1):
                progress.report(f"Playing in {browser.name}", number - 1, len(games))
                with self._reporter.game(browser, number, origin, partial(_moment, player)):
                    player.play(urls[origin], route)
        return BrowserRun(
            browser=browser.name,
            games=len(games),
            clicks=player.clicks,
            warnings=tuple(sorted(player.warnings)),
        )

    def _player(self, browser: Browser, measure: Measure) -> "Player":
        if self._page.kind not in ("app", "css"):
            has_focus = bool(self._referee and self._referee.options.focus)
            return LinkPlayer(
                browser, self._page.kind, self._guide, has_focus, self._frame, measure
            )
        from golf.browsers.app import AppPlayer
        from golf.browsers.css import CssPlayer
        from golf.browsers.graphical import GraphicalBrowser

        if not self._referee:
            raise GolfError(
                "is played with buttons, which needs its rules",
                file=self._reporter.page_name,
                fix="add --game GAME.",
            )
        assert isinstance(browser, GraphicalBrowser)
        if not self._menus:
            return CssPlayer(browser, self._referee, self._frame, measure)
        return AppPlayer(browser, self._guide, self._referee, self._menus, measure)


def _moment(player: "Player") -> str:
    return f"after {', '.join(player.steps)}" if player.steps else "at the start"
