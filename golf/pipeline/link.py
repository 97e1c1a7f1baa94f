"""The URL at which a game's page shows a given position."""

from dataclasses import replace

from golf.base.errors import GolfError
from golf.base.options import Options
from golf.pipeline.build import build_proposal
from golf.rules.game import Game
from golf.rules.grid_game import GridGame, Position
from golf.verify.page import open_page
from golf.verify.referee import Referee
from golf.verify.shown import Fault, Page
from golf.verify.walk import Walk

_MOST_SCREENS_SEARCHED = 20_000


def link_to(game: Game, board: str, emitter: str, options: Options) -> str:
    """Builds the page, and gives only a URL that has been seen to show the board."""
    if not isinstance(game, GridGame):
        raise game.source.error(
            "screen", "golf link needs a Board game", "copy the URL from the browser instead."
        )
    position = game.parse_position(board)
    # Digit URLs do not depend on how small the page is.
    options = replace(options, pack=False, effort=0 if options.url == "digits" else options.effort)
    candidate = build_proposal(game, emitter, options)[1].candidate
    page = open_page(candidate.data)
    referee = Referee(game, options, page.has_script)
    url = candidate.url_of(position) if candidate.url_of else None
    if url is None or not _shows(page, referee, url, position):
        url = _found_by_play(page, referee, position)
    if url is None:
        raise GolfError(
            f"no URL of this page shows {game.describe(position)}: play does not seem to reach it",
            fix="use --url digits, which holds any board, or build a page with --start.",
        )
    return url


def _shows(page: Page, referee: Referee, url: str, position: Position) -> bool:
    walk = Walk(page, referee)
    walk.expand(walk.enter(url, position))
    try:
        walk.judge()
    except Fault:
        return False
    return True


def _found_by_play(page: Page, referee: Referee, position: Position) -> str | None:
    walk = Walk(page, referee)
    walk.enter()
    for spot, views in enumerate(walk.views):
        if views and views[0].state == position:
            return walk.spots[spot].url
        if not page.has_script or len(walk.views) < _MOST_SCREENS_SEARCHED:
            walk.expand(spot)
    return None
