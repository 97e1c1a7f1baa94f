"""What a polished app has that needs no browser to see: its frame, its names and its choices."""

from golf.verify.checks.app import TWO_PLAYERS
from golf.verify.checks.live import check_reload
from golf.verify.layout import parse
from golf.verify.oracle.app_views import NEW_GAME, UNDO, button_for, says
from golf.verify.players.app import AppPage
from golf.verify.players.frame import Frame
from golf.verify.sampling.table import Table
from golf.verify.shown import Fault, squeezed
from golf.verify.walk import Walk

_LIVE = "[role=status], [role=alert], [aria-live], output"


def check_polished_app(page: AppPage, frame: Frame, tables: list[Table]) -> None:
    """At the start, and at one ending if play has found any."""
    walk = tables[0].walk
    if walk.referee.computer and not any(TWO_PLAYERS in menu for menu in page.menus()):
        raise Fault(f"no menu offers {TWO_PLAYERS!r}")
    game, spots = walk.referee.game, walk.right_spots()
    endings = [spot for spot in spots if game.outcome(walk.views[spot][0].state)]
    for spot in spots[:1] + spots[3:4] + endings[:1]:
        with walk.checking(spot):
            _check_screen(page, frame, walk, spot)
            check_reload(page, walk, spot)


def _check_screen(page: AppPage, frame: Frame, walk: Walk, spot: int) -> None:
    place, view, game = walk.spots[spot].place, walk.views[spot][0], walk.referee.game
    shown, tree = page.look(place), parse(page.result(place).html)
    frame.check_title(tree)
    for line in frame.heading:
        if not says(shown, line):
            raise Fault(f"the page should say {line!r}")
    if button_for(shown, NEW_GAME, view.buttons or ()) is None:
        raise Fault("there is no New game button")
    if not game.look.undo and button_for(shown, UNDO, view.buttons or ()) is not None:
        raise Fault("there is an Undo button, and LOOK has undo=False")
    live = squeezed("".join(node.text() for node in tree.css(_LIVE)))
    for words in walk.referee.status_of(view.state):
        if squeezed(words) not in live:
            raise Fault(f"{words!r} is not in a live region, so a screen reader would not say it")
    for control in tree.css("button, select"):
        has_words = control.tag == "button" and control.text().strip()
        is_labelled = control.parent and control.parent.tag == "label"
        if not (has_words or is_labelled or control.attributes.get("aria-label")):
            raise Fault(f"a <{control.tag}> has no name for screen readers")
