"""Which branches of the rules a walk has checked the page on, and which one a fault points to."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from golf.base.errors import GolfError
from golf.rules.action import Action
from golf.rules.game import Game, State
from golf.verify.oracle.referee import Answered
from golf.verify.oracle.views import Entry
from golf.verify.report import Branches
from golf.verify.steering.endings import kind_of
from golf.verify.steering.probes import Kind, used_in_play
from golf.verify.steering.search import Feature
from golf.verify.steering.tracer import Tracer
from golf.verify.walk import Edge, Walk

_MOST_LINKS = 64
_MOST_SPOTS_COMPARED = 3000


class Coverage:
    """A branch counts once a screen or a click that takes it has been compared with the page."""

    def __init__(self, game: Game) -> None:
        self._game, self.tracer = game, Tracer(game)
        self.taken: set[Feature] = set()

    def count(self, walk: Walk, spots: Iterable[int], with_dead_cells: bool = False) -> None:
        """A screen works its links out, so all are followed if it does anything new."""
        unproved = []
        with self.tracer.tracing():
            for spot in spots:
                for view in walk.views[spot][:1]:
                    scene = self._game.try_screen(view.state)
                    if scene.links and not self.taken.issuperset(self.tracer.hits):
                        unproved.append((spot, view))
                    self.taken |= {kind_of(scene.outcome)} if scene.outcome else set()
                    for action in scene.actions if with_dead_cells else ():
                        if action not in view.moves:
                            self._game.try_action(view.state, action)
                    _replay_arrival(walk, spot)
                    self.taken |= self.tracer.take()
        for spot, view in () if walk.referee.is_slow else unproved:
            links = {link.action for link in self._game.screen(view.state).links}
            walk.follow(
                spot, [n for n, move in enumerate(view.moves) if move in links][:_MOST_LINKS]
            )

    def has_gaps(self) -> bool:
        branches = self.branches()
        return branches.taken < branches.total or bool(branches.unreached_lines)

    def branches(self) -> Branches:
        sites = self.tracer.sites
        ran = {sites[number].owner for number in self.taken if isinstance(number, int)}
        used = used_in_play(self._game.source.tree, ran)
        branches, unreached, one_way = [], set[int](), set[int]()
        for number, (kind, lines, owner) in enumerate(sites):
            is_taken = number in self.taken
            if owner in used and kind is Kind.BRANCH:
                branches.append(is_taken)
                one_way.update(() if is_taken else lines)
            elif owner in used and kind is Kind.STATEMENT and not is_taken:
                unreached.update(lines)
        return Branches(
            taken=sum(branches),
            total=len(branches),
            unreached_lines=tuple(sorted(unreached)),
            one_way_lines=tuple(sorted(one_way - unreached)),
        )


def suspect_line(walk: Walk, wrong: int) -> int | None:
    """The first line at which the rules do something for the wrong screen and for no right one."""
    game, edge = walk.referee.game, walk.came_from[wrong]
    after = walk.spots[wrong].after
    is_in_the_rules = walk.faults[wrong].startswith(("the page shows", "the script"))
    if not is_in_the_rules or walk.referee.chance_of(after):
        return None
    if not (view := next(walk.referee.allowed([after]), None)):
        return None
    tracer = Tracer(game)
    right = walk.right_spots()
    with tracer.tracing(), suppress(GolfError):
        harmless: set[int] = set()
        for spot in right[:: len(right) // _MOST_SPOTS_COMPARED + 1]:
            game.try_screen(walk.views[spot][0].state)
            _replay_arrival(walk, spot)
            harmless |= tracer.take()
        for _ in _widening(game, edge, view.state):
            new = [tracer.sites[site] for site in tracer.hits if site not in harmless]
            if new and harmless:
                return min(new, key=lambda site: site.kind is Kind.VALUE).lines[0]
    return None


def _widening(game: Game, edge: Edge | None, state: State) -> Iterator[None]:
    """The click and the screen, then the moves that a page works out to draw that screen."""
    if edge and isinstance(action := edge.view.moves[edge.link], Action):
        game.try_action(edge.view.state, action)
    game.try_screen(state)
    yield
    game.try_moves(state)
    yield


def _replay_arrival(walk: Walk, spot: int) -> None:
    """Run the rules again for the click that led to a spot, and for a reply of one click."""
    game, edge, after = walk.referee.game, walk.came_from[spot], walk.spots[spot].after
    if edge and isinstance(action := edge.view.moves[edge.link], Action):
        game.try_action(edge.view.state, action, seed=spot)
    elif game.opening and after is Entry.START:
        game.opening.draw(spot)
    if isinstance(after, Answered) and after.state != (state := walk.views[spot][0].state):
        actions, states = game.moves(after.state)
        if state in states:
            game.try_action(after.state, actions[states.index(state)])
