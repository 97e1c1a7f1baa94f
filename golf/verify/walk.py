"""Playing a page and its rules side by side."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from golf.base import progress
from golf.rules.game import State
from golf.verify.referee import Entry, Referee, View
from golf.verify.shown import Fault, Page, Shown, picture

_NOT_FOLLOWED = -1


class Spot(NamedTuple):
    """A URL, and the state that the click which led there should have made."""

    url: str
    after_click: State


class Walk:
    """Spots are looked at, which checks their screen, and expanded, which follows their links.

    A screen may fit several views, as when a symmetric board is shown turned. A spot is then
    wrong only if every one of those views has a link to a wrong spot.
    """

    def __init__(self, page: Page, referee: Referee) -> None:
        self.page, self.referee = page, referee
        self.spots: list[Spot] = []
        self.views: list[list[View]] = []
        self.states_played: set[State] = set()
        self.links_followed = 0
        self._numbers: dict[tuple[str, State], int] = {}
        self._counted_at: dict[State, int] = {}
        self._hrefs: list[tuple[str, ...]] = []
        self._children: dict[int, list[list[int]]] = {}
        self._faults: dict[int, str] = {}
        self._roots: list[int] = []
        self._ambiguous = False

    def enter(self, url: str = "", after_click: State = Entry.START) -> int:
        """Open a URL directly."""
        self._roots.append(self._look(url, after_click))
        return self._roots[-1]

    def expand(self, spot: int) -> list[int]:
        """Follow every link. Returns where they lead under the first view that fits."""
        if not self.views[spot]:
            return []
        self.states_played.add(self.views[spot][0].state)
        return self.follow(spot, range(len(self._hrefs[spot])))

    def follow(self, spot: int, links: Sequence[int]) -> list[int]:
        """Follow only these links of a screen that fits the rules."""
        url, hrefs, views = self.spots[spot].url, self._hrefs[spot], self.views[spot]
        if spot not in self._children:
            self._children[spot] = [[_NOT_FOLLOWED] * len(hrefs) for _ in views]
        readings = self._children[spot]
        fresh = [link for link in links if readings[0][link] == _NOT_FOLLOWED]
        for view, children in zip(views, readings, strict=True):
            for link in fresh:
                children[link] = self._step(url, hrefs[link], view.following[link])
        if self._counted_at.setdefault(views[0].state, spot) == spot:
            self.links_followed += len(fresh)
        return [readings[0][link] for link in links]

    @property
    def states_seen(self) -> int:
        return len({views[0].state for views in self.views if views})

    def expand_all(self, revisits: int | None = None) -> bool:
        """Breadth first until nothing is new, or until the page is known to be wrong.

        Where many URLs show one state, only `revisits` more than one for each state are expanded.
        Returns whether every spot was.
        """
        complete = True
        for spot, views in enumerate(self.views):
            if self._faults and not self._ambiguous:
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
        """Raise a `Fault` with the shortest run of clicks, among those tried, that shows one."""
        if not self._faults:
            return
        wrong = self._wrong_spots()
        for root in self._roots:
            if root in wrong:
                clicks, spot = self._shortest_route(root, wrong)
                raise Fault(f"{_route(self.spots[root].url, clicks)}, {self._faults[spot]}")

    def _step(self, url: str, href: str, after_click: State) -> int:
        try:
            return self._look(self.page.follow(url, href), after_click)
        except Fault as fault:
            return self._add(Spot(href, after_click), [], (), str(fault))

    def _look(self, url: str, after_click: State) -> int:
        known = self._numbers.get((url, after_click))
        if known is not None:
            return known
        spot = Spot(url, after_click)
        try:
            shown = self.page.show(url)
        except Fault as fault:
            return self._add(spot, [], (), str(fault))
        allowed = list(self.referee.views(after_click))
        views = [view for view in allowed if self.referee.agrees(view, shown)]
        self._ambiguous |= len(views) > 1
        problem = self._font_fault(shown) if views else _difference(allowed, shown)
        return self._add(spot, views, shown.hrefs, problem)

    def _add(self, spot: Spot, views: list[View], hrefs: tuple[str, ...], fault: str | None) -> int:
        number = self._numbers[spot] = len(self.spots)
        self.spots.append(spot)
        self.views.append(views)
        self._hrefs.append(hrefs)
        if fault:
            self._faults[number] = fault
        return number

    def _font_fault(self, shown: Shown) -> str | None:
        wanted = self.referee.game.font_size
        if wanted and shown.font_sizes and wanted.lower() not in shown.font_sizes:
            return f"links have font size {min(shown.font_sizes)}, and FONT_SIZE is {wanted}"
        if wanted and any(" of " in size for size in shown.font_sizes):
            return f"font size {wanted} is nested, so rows grow"
        return None

    def _wrong_spots(self) -> set[int]:
        parents = defaultdict(list)
        for spot, readings in self._children.items():
            for child in {child for children in readings for child in children}:
                parents[child].append(spot)
        wrong = set(self._faults)
        queue = list(wrong)
        for child in queue:
            for spot in parents[child]:
                if spot not in wrong and not any(map(wrong.isdisjoint, self._children[spot])):
                    wrong.add(spot)
                    queue.append(spot)
        return wrong

    def _shortest_route(self, root: int, wrong: set[int]) -> tuple[list[int | str], int]:
        came_from: dict[int, tuple[int, int | str] | None] = {root: None}
        queue = [root]
        for last in queue:
            if last in self._faults:
                break
            for view, children in zip(self.views[last], self._children[last], strict=True):
                for click, child in zip(view.clicks, children, strict=True):
                    if child in wrong and child not in came_from:
                        came_from[child] = (last, click)
                        queue.append(child)
        clicks, step = [], came_from[last]
        while step:
            clicks.append(step[1])
            step = came_from[step[0]]
        return clicks[::-1], last


def _route(url: str, clicks: Iterable[int | str]) -> str:
    steps = ", ".join(
        f"cell {click}" if isinstance(click, int) else repr(click) for click in clicks
    )
    if not steps:
        return f"at {url or 'the start'}"
    return f"from {url}, after clicking {steps}" if url else f"after clicking {steps}"


def _difference(allowed: list[View], shown: Shown) -> str:
    def described(marked: str, background: str | None) -> str:
        return picture(marked) + (f"\n    on a {background} background" if background else "")

    wanted = described(allowed[0].marked, allowed[0].background) if allowed else "    (no screen)"
    return (
        f"the page shows (links in brackets)\n{described(shown.marked, shown.background)}\n"
        f"and the rules give{', for one,' if len(allowed) > 1 else ''}\n{wanted}"
    )
