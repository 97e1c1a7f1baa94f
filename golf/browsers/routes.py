"""Which games to play. A route is the number of the link to click on each screen in turn."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

from golf.verify import endings
from golf.verify.anchor_page import AnchorPage
from golf.verify.referee import Referee
from golf.verify.shown import Fault, Page
from golf.verify.walk import Walk

Route = tuple[int, ...]
Place = TypeVar("Place")
_LONGEST_ROUTE = 200
_MOST_ENDINGS = 4


def planned_routes(page: Page | None, referee: Referee | None) -> list[Route]:
    """To each kind of ending, and to the last screen of an anchor page, which must scroll too."""
    routes: list[Route] = []
    if isinstance(page, AnchorPage):
        routes.append(_to_last_screen(page))
        routes += _to_endings_on_page(page, referee) if referee else []
    elif referee and not (referee.options.cpu or referee.options.skip_forced):
        moves = referee.game.moves
        for states in endings.routes_to_endings(referee.game).values():
            routes.append(tuple(moves(a).states.index(b) for a, b in pairwise(states)))
    return [route for route in dict.fromkeys(routes) if 0 < len(route) <= _LONGEST_ROUTE]


def _to_last_screen(page: AnchorPage) -> Route:
    urls = [""]
    came_from: dict[str, tuple[str, int] | None] = {"": None}
    for url in urls:
        for link, href in enumerate(page.show(url).hrefs):
            with suppress(Fault):  # A dead link is for the browser to find.
                if (target := page.follow(url, href)) not in came_from:
                    came_from[target] = (url, link)
                    urls.append(target)
    return _traced(came_from, page.lowest(urls))


def _to_endings_on_page(page: AnchorPage, referee: Referee) -> list[Route]:
    """Folds and replies change the way to an ending, so the page itself is searched."""
    walk = Walk(page, referee)
    spots = [walk.enter()]
    came_from: dict[int, tuple[int, int] | None] = {spots[0]: None}
    nearest: dict[object, int] = {}
    for spot in spots:
        if not walk.views[spot]:
            nearest.setdefault("a screen that the rules do not give", spot)
        elif referee.game.is_ending((view := walk.views[spot][0]).state):
            nearest.setdefault(referee.game.outcome(view.state) or view.marked, spot)
        for link, child in enumerate(walk.expand(spot)):
            if child not in came_from:
                came_from[child] = (spot, link)
                spots.append(child)
    return [_traced(came_from, spot) for spot in list(nearest.values())[:_MOST_ENDINGS]]


def _traced(came_from: Mapping[Place, tuple[Place, int] | None], end: Place) -> Route:
    links = []
    while step := came_from[end]:
        end, link = step
        links.append(link)
    return tuple(reversed(links))
