"""Choosing what to play when there are too many states to play them all."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from golf.base import progress
from golf.base.errors import GolfError
from golf.rules.game import State
from golf.rules.grid_game import GridGame
from golf.rules.words import Outcome, is_final
from golf.verify import endings
from golf.verify.walk import Walk

UrlOf = Callable[[State], str | None]
# A screen works out a move for each cell, and a move copies each cell, so its cost is their square.
_SQUARED_CELLS = 1_500_000
_MOST_SCREENS, _FEWEST_SCREENS = 2500, 100
# A reply takes the page this many times longer than drawing does.
_REPLY_COST = 8
_LONGEST_GAME = 200
_MOST_LINKS = 128


def play_sample(walk: Walk, url_of: UrlOf | None) -> list[str]:
    """Seeded games and every kind of ending. Returns the endings that were not reached."""
    game, options = walk.referee.game, walk.referee.options
    start = walk.enter()
    screens = min(_SQUARED_CELLS // getattr(game, "size", 1) ** 2, _MOST_SCREENS)
    _play_games(walk, start, max(screens // (_REPLY_COST if options.cpu else 1), _FEWEST_SCREENS))
    for outcome, route in endings.routes_to_endings(game).items():
        if not options.cpu:
            _play_route(walk, start, route)
        elif url_of and is_final(outcome) and (url := url_of(route[-1])):
            walk.enter(url, route[-1])  # The computer would not play along, so go straight there.
    if not isinstance(game, GridGame):
        return []
    if url_of and not options.cpu:
        _open_constructed(walk, game, url_of)
    return endings.missing_endings(game, _reached(walk))


def _play_games(walk: Walk, start: int, screens: int) -> None:
    """Every link of the first screen, then whole games. Cells not yet clicked go first."""
    random = Random(0)
    walk.expand(start)
    clicked: set[int | str] = set()
    enough = len(walk.spots) + screens
    for _ in range(screens):
        spot = start
        for _ in range(_LONGEST_GAME):
            if not (walk.views[spot] and (clicks := walk.views[spot][0].clicks)):
                break
            links = range(len(clicks))
            link = random.choice([link for link in links if clicks[link] not in clicked] or links)
            clicked.add(clicks[link])
            [spot] = walk.follow(spot, [link])
            progress.report("Verifying", len(walk.spots), enough)
        if len(walk.spots) >= enough:
            return


def _play_route(walk: Walk, spot: int, route: list[State]) -> None:
    """To an ending, and then the links of that and of the screen before it."""
    before = spot
    for state in route[1:]:
        if not walk.views[spot]:
            return
        before, [spot] = spot, walk.follow(spot, [walk.views[spot][0].following.index(state)])
    _follow_links(walk, before)
    _follow_links(walk, spot)


def _follow_links(walk: Walk, spot: int) -> None:
    """All of them, or on a very large board some from all over it."""
    if walk.views[spot]:
        links = range(len(walk.views[spot][0].clicks))
        walk.follow(spot, links if len(links) <= _MOST_LINKS else links[:: len(links) // 24])


def _open_constructed(walk: Walk, game: GridGame, url_of: UrlOf) -> None:
    """Boards that play may never reach, so the emitter may decline to give a URL for them."""
    for ending in endings.constructed_endings(game).values():
        for position in (ending, *endings.one_cell_away(game, ending)):
            with suppress(GolfError):  # The rules need not cope with impossible boards.
                game.moves(position)
                if (url := url_of(position)) is not None:
                    spot = walk.enter(url, position)
                    if position == ending:
                        _follow_links(walk, spot)


def _reached(walk: Walk) -> set[Outcome]:
    outcomes = (walk.referee.game.outcome(views[0].state) for views in walk.views if views)
    return {outcome for outcome in outcomes if outcome}
