"""What following moves does not tell of right clicks, fields and the clock."""

from collections.abc import Callable

from golf.rules.action import TICK, Action
from golf.verify.checks.pieces import check_arrival
from golf.verify.players.running import RunningPage
from golf.verify.shown import Fault, Place, Step, picture
from golf.verify.walk import Edge, Walk

_SPOTS_CHECKED = 4
_REFUSED = ("", "x", "1.5", "1e3", "-7", "1234567890123456", "\u0663\xa0", "<i>'\"&lt;")
# In milliseconds. A timer may be rounded.
_SLACK, _A_LONG_TIME = 2, 60_000


def check_inputs(walk: Walk) -> None:
    page, game = walk.page, walk.referee.game
    if not isinstance(page, RunningPage):
        return
    checks: dict[str, Callable[[RunningPage, Walk, int], None]]
    checks = {"right_click": _right_click, "Input": _typing, "After": _clock}
    spots = [spot for spot, views in enumerate(walk.views) if len(views) == 1]
    endings = [spot for spot in spots if game.outcome(walk.views[spot][0].state)]
    for spot in [*spots[:_SPOTS_CHECKED], *spots[-1:], *endings[:1]]:
        for name in filter(game.extras.__contains__, checks):
            with walk.checking(spot):
                checks[name](page, walk, spot)
    walk.judge()


def _right_click(page: RunningPage, walk: Walk, spot: int) -> None:
    view, place = walk.views[spot][0], walk.spots[spot].place
    links = [
        n for n, a in enumerate(view.clicks) if isinstance(a, Action) and a.kind == "right click"
    ]
    for way in ("a long press", "Shift+Enter") if links else ():
        pressed = page.click(place, Action("right click", len(links) - 1, way), place.next_seed)
        check_arrival(walk, Edge(spot, view, links[-1]), pressed, way)


def _typing(page: RunningPage, walk: Walk, spot: int) -> None:
    game, place = walk.referee.game, walk.spots[spot].place
    state = walk.views[spot][0].state
    scene = game.screen(state)
    for field in scene.fields:
        for action in (field.action._replace(text=text) for text in _REFUSED):
            if game.try_action(state, action) is None:
                _same(page, page.click(place, action), place, f"{action} is refused, so it")
        for key in [link.key for link in scene.links if link.key and link.key != "Enter"][:1]:
            typed = place.then(Step("keyInField", (field.action.number, key)))
            _same(page, typed, place, f"{key!r} typed in a field")


def _clock(page: RunningPage, walk: Walk, spot: int) -> None:
    """It started on the first screen since the last tick that had an `After`."""
    game, view, place = walk.referee.game, walk.views[spot][0], walk.spots[spot].place
    seconds = game.screen(view.state).seconds
    if seconds is None:
        _same(page, _later(place, _A_LONG_TIME), place, "with no After, waiting")
        return
    for edge in reversed(walk.trail(spot)):
        earlier = game.screen(edge.view.state).seconds
        if earlier is None or edge.view.moves[edge.link] == TICK:
            break
        seconds = earlier
    due = round(seconds * 1000)
    hidden = _later(place.then(Step("hide", (1,))), 3 * due + _SLACK)
    _same(page, hidden, place, "while the tab is hidden, the clock")
    if due <= 2 * _SLACK:
        return
    almost = _later(place, due - _SLACK)
    _same(page, almost, place, f"before {seconds:g} s have passed, the clock")
    if page.result(almost).delays[:1] > [2 * _SLACK] or not page.result(almost).delays:
        raise Fault(f"after {seconds:g} s, the clock does not tick")
    for link, action in list(enumerate(view.moves))[:2]:
        if isinstance(action, Action) and action.is_click:
            runs_on = game.screen(game.try_action(view.state, action)).seconds is not None
            moved = page.click(almost, view.button(link), place.next_seed)
            if runs_on and page.result(moved).delays[:1] > [2 * _SLACK]:
                raise Fault("a move sets the clock back, so a held key could stall the game")


def _later(place: Place, milliseconds: int) -> Place:
    return place.then(Step("pass", (milliseconds,)))


def _same(page: RunningPage, place: Place, as_at: Place, what: str) -> None:
    if (shown := page.look(place).marked) != page.look(as_at).marked:
        raise Fault(f"{what} should change nothing, and the page shows\n{picture(shown)}")
