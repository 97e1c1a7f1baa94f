"""Choosing what to play when there are too many states to play them all."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from golf import progress
from golf.errors import GolfError
from golf.rules.game import State
from golf.rules.grid_game import GridGame
from golf.rules.words import Outcome
from golf.verify import endings
from golf.verify.walk import Walk

UrlOf = Callable[[State], str | None]
_SCREENS = 2500
# A reply takes the page far longer than drawing does.
_SCREENS_WITH_OPPONENT = 250
_LONGEST_GAME = 60


def play_sample(walk: Walk, url_of: UrlOf | None) -> list[str]:
    """Seeded games and every kind of ending. Returns the endings that were not reached."""
    game, options = walk.referee.game, walk.referee.options
    start = walk.enter()
    _play_games(walk, start, _SCREENS_WITH_OPPONENT if options.cpu else _SCREENS)
    if not options.cpu:
        for route in endings.routes_to_endings(game).values():
            _play_route(walk, start, route)
    if not isinstance(game, GridGame):
        return []
    if url_of and not options.cpu:
        _open_constructed(walk, game, url_of)
    return endings.missing_endings(game, _reached(walk))


def _play_games(walk: Walk, start: int, screens: int) -> None:
    """Every link is followed from every screen on the way. Cells not yet clicked go first."""
    random = Random(0)
    clicked: set[int | str] = set()
    for _ in range(screens):
        spot = start
        for _ in range(_LONGEST_GAME):
            if not (children := walk.expand(spot)):
                break
            links = list(zip(walk.views[spot][0].clicks, children, strict=True))
            click, spot = random.choice([link for link in links if link[0] not in clicked] or links)
            clicked.add(click)
            progress.report("Verifying", len(walk.spots), screens)
        if len(walk.spots) >= screens:
            return


def _play_route(walk: Walk, spot: int, route: list[State]) -> None:
    for state in route[1:]:
        onward = [child for child in walk.expand(spot) if walk.spots[child].after_click == state]
        if not onward:
            return
        spot = onward[0]
    for child in walk.expand(spot):
        walk.expand(child)


def _open_constructed(walk: Walk, game: GridGame, url_of: UrlOf) -> None:
    """Boards that play may never reach, so the emitter may decline to give a URL for them."""
    for ending in endings.constructed_endings(game).values():
        for position in (ending, *endings.one_cell_away(game, ending)):
            with suppress(GolfError):  # The rules need not cope with impossible boards.
                for state in (position, *game.moves(position).states):
                    game.moves(state)
                if (url := url_of(position)) is not None:
                    spot = walk.enter(url, position)
                    if position == ending:
                        walk.expand(spot)


def _reached(walk: Walk) -> set[Outcome]:
    outcomes = (walk.referee.game.outcome(views[0].state) for views in walk.views if views)
    return {outcome for outcome in outcomes if outcome}
