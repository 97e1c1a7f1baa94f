"""Playing a page and its rules side by side. Every check of a page against rules walks so."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from golf.base import progress
from golf.rules.action import Action
from golf.rules.game import State
from golf.verify.oracle.referee import After, Referee
from golf.verify.oracle.views import Entry, View
from golf.verify.shown import Fault, Place, Player

Click = int | str | Action
_START = Place()
_DRAWS = 12


class Spot(NamedTuple):
    """A place in the page, and what the click that led there should have made."""

    place: Place
    after: After


class Edge(NamedTuple):
    spot: int
    view: View
    link: int


class Mismatch(Fault):
    """A screen that the rules do not give, and the spot at which the page showed it."""

    def __init__(self, message: str, walk: "Walk", spot: int) -> None:
        super().__init__(message)
        self.walk, self.spot = walk, spot


class Dealer(Protocol):
    def outcomes(self, after: After, before: Place | None, place: Place) -> Sequence[State]:
        """The states that chance may have given on the way to a place. Empty if it cannot tell."""

    def seed_for(self, seed: int) -> int:
        """This seed for a new game, or another whose dice it can follow."""


class Walk:
    """Spots are looked at, which checks their screen, and expanded, which follows their links.

    A screen may fit several views: a symmetric board that is shown turned, or states that differ
    only in what is hidden. A spot is then wrong only if each of them has a link to a wrong spot.
    """

    def __init__(self, page: Player, referee: Referee, dealer: Dealer | None = None) -> None:
        self.page, self.referee, self.dealer = page, referee, dealer
        self.spots: list[Spot] = []
        self.views: list[list[View]] = []
        self.came_from: list[Edge | None] = []
        """The link by which each spot was first reached."""
        self.states_played: set[State] = set()
        self.faults: dict[int, str] = {}
        self._numbers: dict[tuple[Place, After], int] = {}
        self._children: dict[int, list[dict[int, int]]] = {}
        self._roots: dict[int, str] = {}
        self._ambiguous = False

    def enter(self, place: Place = _START, after: After = Entry.START, how: str = "") -> int:
        """Go straight to a place. `how` says what a person would do to get there."""
        spot = self._look(place, after, None)
        self._roots.setdefault(spot, how or (place.url and f"from {place.url}"))
        return spot

    def expand(self, spot: int) -> list[int]:
        """Follow every link. Returns where they lead under the first view that fits."""
        if not self.views[spot]:
            return []
        self.states_played.add(self.views[spot][0].state)
        return self.follow(spot, range(len(self.views[spot][0].clicks)))

    def follow(self, spot: int, links: Sequence[int]) -> list[int]:
        """Follow only these links of a screen that fits the rules."""
        views = self.views[spot]
        if spot not in self._children:
            self._children[spot] = [{} for _ in views]
        readings = self._children[spot]
        fresh = [link for link in links if link not in readings[0]]
        before = self.spots[spot].place
        seed = before.next_seed
        for view, children in zip(views, readings, strict=True):
            for link, after in zip(fresh, self.referee.afters(view, fresh), strict=True):
                try:
                    place = self.page.click(before, view.button(link), seed)
                except Fault as fault:
                    edge = Edge(spot, view, link)
                    children[link] = self._add(Spot(before, after), [], edge, str(fault))
                    continue
                # Most links of a small game lead to a known spot, and a page may have millions.
                known = self._numbers.get((place, after))
                children[link] = known or self._look(place, after, Edge(spot, view, link))
        return [readings[0][link] for link in links]

    def step(self, here: Sequence[int], link: int) -> list[int]:
        """From all the spots that play may be at, to all that still fit after one more click."""
        for spot in here:
            self.follow(spot, [link])
        children = [reading[link] for spot in here for reading in self._children[spot]]
        return [child for child in dict.fromkeys(children) if self.views[child]]

    def arrive(self, edge: Edge, place: Place) -> int:
        """Look at where a link has led that was followed in some other way than by a click."""
        return self._look(place, self.referee.after(edge.view, edge.link), edge)

    def edges(self, spot: int) -> Iterator[tuple[Edge, int]]:
        """The links that were followed from a spot, and where each led."""
        for view, children in zip(self.views[spot], self._children.get(spot, ()), strict=False):
            yield from ((Edge(spot, view, link), child) for link, child in children.items())

    def trail(self, spot: int) -> list[Edge]:
        """The links by which a spot was first reached."""
        edges = []
        while edge := self.came_from[spot]:
            edges.append(edge)
            spot = edge.spot
        return edges[::-1]

    def right_spots(self) -> list[int]:
        """The spots whose screen fits the rules."""
        return [spot for spot, views in enumerate(self.views) if views]

    def states_seen(self) -> set[State]:
        return {views[0].state for views in self.views if views}

    def links_seen(self) -> dict[State, set[int]]:
        """The links that were followed from each state."""
        seen = defaultdict[State, set[int]](set)
        for spot, readings in self._children.items():
            seen[self.views[spot][0].state].update(readings[0])
        return seen

    def expand_all(self, revisits: int | None = None) -> bool:
        """Breadth first until nothing is new, or until the page is known to be wrong.

        Where many URLs show one state, only `revisits` more than one for each state are expanded.
        Returns whether every spot was.
        """
        complete = True
        for spot, views in enumerate(self.views):
            if self.faults and not self._ambiguous:
                break
            if revisits is not None and views and views[0].state in self.states_played:
                revisits -= 1
                if revisits < 0:
                    complete = False
                    continue
            self.expand(spot)
            if spot % 256 == 0:
                progress.report("Verifying", spot, len(self.views))
        return complete

    def judge(self) -> None:
        """Raise a `Mismatch` with the shortest run of clicks, among those tried, that shows one."""
        if not self.faults:
            return
        wrong = self._wrong_spots()
        for root, how in self._roots.items():
            if root in wrong:
                clicks, spot = self._shortest_route(root, wrong)
                raise Mismatch(f"{_route(how, clicks)}, {self.faults[spot]}", self, spot)

    @contextmanager
    def checking(self, spot: int) -> Iterator[None]:
        """Around a check that goes on from a spot, so that its fault says how to get there."""
        try:
            yield
        except Fault as fault:
            raise self.fault_at(spot, str(fault)) from None

    def fault_at(self, spot: int, problem: str) -> Fault:
        trail = self.trail(spot)
        how = self._roots[trail[0].spot if trail else spot]
        return Fault(f"{_route(how, [view.clicks[link] for _, view, link in trail])}, {problem}")

    def _look(self, place: Place, after: After, edge: Edge | None) -> int:
        known = self._numbers.get((place, after))
        if known is not None:
            return known
        views, problem, afters, chance = [], None, [after], self.referee.chance_of(after)
        try:
            if self.dealer and chance:
                before = self.spots[edge.spot].place if edge else None
                afters = list(self.dealer.outcomes(after, before, place))
            if afters and not (views := self.referee.fitting(afters, self.page.look(place))):
                problem = self.referee.complaint(afters, self.page.look(place))
        except Fault as fault:
            problem = str(fault)
            # Where the rules raise too, their error goes first, and the page is not at fault.
            for each in [chance.draw(n).state for n in range(_DRAWS)] if chance else [after]:
                next(self.referee.allowed([each]), None)
        self._ambiguous |= len(views) > 1
        number = self._numbers[place, after] = self._add(Spot(place, after), views, edge, problem)
        return number

    def _add(self, spot: Spot, views: list[View], edge: Edge | None, fault: str | None) -> int:
        number = len(self.spots)
        self.spots.append(spot)
        self.views.append(views)
        self.came_from.append(edge)
        if fault:
            self.faults[number] = fault
        return number

    def _wrong_spots(self) -> set[int]:
        parents = defaultdict(list)
        for spot, readings in self._children.items():
            for child in {child for children in readings for child in children.values()}:
                parents[child].append(spot)
        wrong = set(self.faults)
        queue = list(wrong)
        for child in queue:
            for spot in parents[child]:
                readings = self._children[spot]
                if spot not in wrong and not any(wrong.isdisjoint(r.values()) for r in readings):
                    wrong.add(spot)
                    queue.append(spot)
        return wrong

    def _shortest_route(self, root: int, wrong: set[int]) -> tuple[list[Click], int]:
        routes: dict[int, list[Click]] = {root: []}
        queue = [root]
        for last in queue:
            if last in self.faults:
                break
            for (_, view, link), child in self.edges(last):
                if child in wrong and child not in routes:
                    routes[child] = [*routes[last], view.clicks[link]]
                    queue.append(child)
        return routes[last], last


def name_of(click: Click) -> str:
    if isinstance(click, Action):
        return str(click)
    return f"cell {click}" if isinstance(click, int) else repr(click)


def _route(how: str, clicks: Iterable[Click]) -> str:
    if steps := ", ".join(map(name_of, clicks)):
        return f"{how}, after clicking {steps}" if how else f"after clicking {steps}"
    return how.replace("from ", "at ", 1) or "at the start"
