"""Choosing what to play when there are too many states to play them all."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

from golf.base import progress
from golf.base.errors import GolfError
from golf.rules.game import State
from golf.rules.words import Solved, is_final
from golf.verify.budget import Budget
from golf.verify.coverage import Coverage
from golf.verify.rulings.views import Entry, View
from golf.verify.shown import Place
from golf.verify.steering import endings
from golf.verify.steering.search import Feature, Route, Search
from golf.verify.walk import Walk

UrlOf = Callable[[State], str | None]
_LONGEST_GAME = 200
# The computer, or chance, may spoil a route, so it is tried this many times.
_ATTEMPTS = 12
# Going back in an app means playing again from the start.
_MOST_LINKS_IN_AN_APP = 3
_SEEDS_APART = 1000
_FEWEST_DEALS = 40
# A small game is played out once this many clicks in a row have all been made before.
_STALE_SCREENS = 60


class Table(NamedTuple):
    """One way to start games. An app against the computer has several, from its menus."""

    walk: Walk
    start: Callable[[int], Place] = lambda seed: Place(seed=seed)
    how: str = ""
    is_steered: bool = True


class Sample:
    """Routes to every branch and ending that the search finds, then seeded games."""

    def __init__(self, tables: Sequence[Table], budget: Budget, url_of: UrlOf | None) -> None:
        self._tables, self._budget, self._url_of = tables, budget, url_of
        first = tables[0].walk
        self._game, self._is_app = first.referee.game, first.page.kind == "app"
        has_dice = self._is_app or self._game.has_chance
        self._seeds = count(_SEEDS_APART, _SEEDS_APART) if has_dice else count(0, 0)
        self._random = Random(0)
        self.coverage = Coverage(self._game)
        self._search = Search(self._game, self.coverage.tracer)

    def play(self) -> None:
        budget, search = self._budget, self._search
        for table in self._tables:
            if table.is_steered:
                self._examine(
                    table.walk, self._begin(table), budget.links // len(self._tables) ** 2
                )
        search.play(budget.search)
        self._steer()
        for table in self._tables:
            if table.walk.referee.is_slow:
                self._play_briefly(table, budget.replies // min(len(self._tables), 2))
            else:
                self._play_games(table, budget.screens // len(self._tables))
        self._count_the_rest()
        if self._url_of and not self._tables[0].walk.referee.computer:
            self._open_constructed(self._tables[0].walk, self._url_of)

    def _begin(self, table: Table) -> list[int]:
        """The spots that play may be at: none, if the dealer cannot tell what was dealt."""
        walk = table.walk
        spot = walk.enter(table.start(next(self._seeds)), Entry.START, table.how)
        walk.judge()
        return [spot] if walk.views[spot] else []

    def _step(self, walk: Walk, here: list[int], link: int) -> list[int]:
        here = walk.step(here, link)
        if not here:
            walk.judge()
        progress.report("Verifying", len(walk.spots), None)
        return here

    def _examine(self, walk: Walk, here: list[int], most: int) -> None:
        """Follow all the links of a screen, or on a very large board some from all over it."""
        self.coverage.count(walk, here[:1], with_dead_cells=True)
        for spot in here[: not walk.referee.is_slow]:
            links = range(len(walk.views[spot][0].clicks))
            if self._is_app and len(walk.spots[spot].place.steps) > _ATTEMPTS:
                most = _MOST_LINKS_IN_AN_APP
            for link in links[:: -(-len(links) // max(most, 1)) or 1]:
                self._step(walk, here, link)

    def _play_games(self, table: Table, screens: int) -> None:
        """Clicks not yet made go first, and every other game puts off losing."""
        walk, random = table.walk, self._random
        clicked: set[int | str] = set()
        enough = len(walk.spots) + screens
        tried: set[tuple[State, int]] = set()
        last_news, has_chance = len(walk.spots), self._game.has_chance
        for number in range(screens):
            here = self._begin(table) or [s for s, views in enumerate(walk.views) if views][:1]
            is_brief = self._game.opening and number % 2 and number < 2 * _FEWEST_DEALS
            for _ in range(2 if is_brief else min(_LONGEST_GAME, screens * len(self._tables))):
                if not (here and (view := walk.views[here[0]][0]).clicks):
                    break
                links = random.sample(range(len(view.clicks)), len(view.clicks))
                links.sort(key=lambda link: view.clicks[link] in clicked)
                link = self._safest(view, links) if number % 4 == 2 else links[0]
                clicked.add(view.clicks[link])
                if has_chance or (view.state, link) not in tried:
                    last_news = len(walk.spots)
                tried.add((view.state, link))
                here = self._step(walk, here, link)
            if len(walk.spots) >= min(enough, last_news + _STALE_SCREENS):
                return

    def _play_briefly(self, table: Table, clicks: int) -> None:
        walk, here = table.walk, self._begin(table)
        for _ in range(clicks):
            if here and (links := walk.views[here[0]][0].clicks):
                here = self._step(walk, here, self._random.randrange(len(links)))

    def _safest(self, view: View, links: list[int]) -> int:
        for link in links[: self._budget.links]:
            if isinstance(click := view.moves[link], int):
                outcome = self._game.try_screen(self._game.try_click(view.state, click)).outcome
                if not outcome or isinstance(outcome, Solved):
                    return link
        return links[0]

    def _steer(self) -> None:
        """Endings go first, and then the rarest of the rest, whose routes pass much else."""
        found, taken = self._search.found, self.coverage.taken
        tables = [table for table in self._tables if table.is_steered]
        enough = self._spots() + self._budget.steered
        for feature in sorted(found, key=lambda f: (isinstance(f, int), -found[f].length)):
            for table in tables:
                if feature not in taken and not self._jump(table.walk, found[feature], enough):
                    self._try_route(table, feature, enough)

    def _jump(self, walk: Walk, route: Route, enough: int) -> bool:
        """Open the end of a route by its URL, where it cannot simply be played."""
        referee, game = walk.referee, self._game
        is_far = route.length > (enough - self._spots()) / 3
        if not self._url_of or not (
            route.is_made_up or is_far or referee.computer or game.has_chance
        ):
            return False
        first = route.before or route
        if computer := referee.computer:
            # At any other URL the page would reply first.
            side, is_fixed = referee.computer_side(game.start), referee.options.side != "choose"
            if is_final(route.scene.outcome):
                first = route
            else:
                first = route if referee.is_slow else first
                if not is_fixed or computer.is_to_move(first.state, side):
                    return False
        try:
            game.try_moves(first.state), game.try_moves(route.state)
        except GolfError:
            if not route.is_made_up:
                raise
            return True
        if (url := self._url_of(first.state)) is None:
            return False
        here = [walk.enter(Place(url, next(self._seeds)), first.state)]
        walk.judge()
        if first is not route:
            self.coverage.count(walk, here, with_dead_cells=True)
            here = self._step(walk, here, walk.views[here[0]][0].moves.index(route.click))
        with suppress(*[GolfError] * route.is_made_up):
            self._examine(walk, here, self._budget.links // 8)
        return True

    def _try_route(self, table: Table, feature: Feature, enough: int) -> None:
        walk, route = table.walk, self._search.found[feature]
        if route.is_made_up or walk.referee.is_slow:
            return
        attempts, clicks = _ATTEMPTS if self._game.has_chance else 1, route.clicks()
        if walk.referee.computer:
            side = walk.referee.computer_side(self._game.start)
            if self._spots() > enough or (route.before and route.before.scene.turn == side):
                return
            steps = self._search.shortened(feature, self._budget.search // 4).steps()
            clicks = [s.click for s in steps if s.before and s.before.scene.turn != side]
            attempts = _ATTEMPTS if self._is_app else 1
        for _ in range(attempts):
            if feature in self.coverage.taken or self._spots() + len(clicks) > enough:
                return
            self._play_clicks(walk, self._begin(table), clicks)

    def _play_clicks(self, walk: Walk, here: list[int], clicks: Iterable[int]) -> None:
        """As far as they are moves. At the end, the last two screens are looked at closely."""
        trail = [here]
        for click in clicks:
            if not (here and click in (moves := walk.views[here[0]][0].moves)):
                break
            trail.append(here := self._step(walk, here, moves.index(click)))
        else:
            for here in trail[-2:][::-1]:
                self._examine(walk, here, 0 if walk.referee.computer else self._budget.links // 4)
        self.coverage.count(walk, [spot for here in trail for spot in here[:1]])
        walk.judge()

    def _count_the_rest(self) -> None:
        for walk, *_ in self._tables:
            if self._has_gaps():
                self.coverage.count(walk, range(len(walk.spots)))
                walk.judge()

    def _has_gaps(self) -> bool:
        branches = self.coverage.branches()
        return branches.taken < branches.total or bool(branches.unreached_lines)

    def _open_constructed(self, walk: Walk, url_of: UrlOf) -> None:
        """States that play may never reach, so the emitter may decline to give a URL for them."""
        game, budget = self._game, self._budget
        if self._has_gaps():
            self._search.construct(budget.search // 2, lambda state: url_of(state) is not None)
            self._steer()
        if not (board := game.fixed_board):
            return
        for ending in endings.constructed_endings(game, board):
            near = list(endings.one_cell_away(board, ending))
            for position in (ending, *near[:: len(near) // budget.links + 1]):
                with suppress(GolfError):  # The rules need not cope with impossible boards.
                    game.try_moves(position)
                    if (url := url_of(position)) is not None:
                        spot = walk.enter(Place(url, next(self._seeds)), position)
                        walk.judge()
                        if position == ending:
                            self._examine(walk, [spot], budget.links)

    def _spots(self) -> int:
        return sum(len(table.walk.spots) for table in self._tables)
