"""What a polished live page has beside the game: New game, and a memory that outlasts a reload."""

from golf.verify.oracle.views import Entry
from golf.verify.players.live import LivePage
from golf.verify.players.running import RunningPage
from golf.verify.shown import Step
from golf.verify.walk import Walk

_FORGETS = "a reload loses the game"


def check_new_game(page: LivePage, walk: Walk) -> None:
    """New game must lead to a start that plays, from the first screen and from the latest."""
    if not page.frame:
        return
    places = [spot.place for spot, views in zip(walk.spots, walk.views, strict=True) if views]
    for place in places[:1] + places[-1:]:
        start = walk.enter(page.new_game(place, place.next_seed), Entry.START, "after New game")
        if walk.views[start] and walk.views[start][0].clicks:
            walk.follow(start, [0])
    walk.judge()
    for spot in walk.right_spots()[3:4]:
        check_reload(page, walk, spot)


def check_reload(page: RunningPage, walk: Walk, spot: int) -> None:
    """A page that begins again plays no wrong move, so that is only a warning."""
    place, state = walk.spots[spot].place, walk.views[spot][0].state
    shown = page.look(page.wait(place.then(Step("reload", ("",), place.next_seed))))
    if not walk.referee.fitting([state], shown):
        page.warnings += {_FORGETS} - {*page.warnings}
