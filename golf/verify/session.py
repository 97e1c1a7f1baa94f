"""One game, a click at a time, with someone else choosing the clicks."""

import re
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from golf.rules.action import Action
from golf.rules.glyphs import split_glyphs
from golf.verify.chance.dealers import dealer_for
from golf.verify.checks.app import Menus
from golf.verify.layout import CLOSE, OPEN
from golf.verify.oracle.app_views import NEW_GAME, UNDO
from golf.verify.oracle.referee import Referee
from golf.verify.oracle.views import View, with_other_moves
from golf.verify.players.app import AppPage
from golf.verify.players.opening import Page
from golf.verify.players.query import QueryPage
from golf.verify.players.running import RunningPage
from golf.verify.shown import Fault, Place, Shown
from golf.verify.walk import Edge, Walk

_LINK = re.compile(f"({OPEN}[^{CLOSE}]*{CLOSE})")
_COLUMNS = re.compile(r"repeat\((\d+),")


class NoSuchTarget(Fault):
    """There is nothing to click or choose by that name."""


class _Visit(NamedTuple):
    place: Place
    walk: Walk | None = None
    spots: tuple[int, ...] = ()
    """Where the rules may be. Empty without rules, or once they cannot follow a hidden deal."""
    before: "_Visit | None" = None
    """Where an app's Undo leads."""


class Session:
    """A page in play. With a referee, a screen that the rules do not give raises a `Fault`."""

    def __init__(self, page: Page, referee: Referee | None, seed: int) -> None:
        self.page, self._referee = page, referee
        self._dealer = dealer_for(page, referee) if referee else None
        place = Place(seed=crc32(str(seed).encode()) + 1)
        if isinstance(page, RunningPage):
            place = page.wait(place, place.seed)
        self._visits = [self._new_game(place)]

    @property
    def place(self) -> Place:
        return self._visits[-1].place

    @property
    def shown(self) -> Shown:
        shown = self.page.look(self.place)
        return self._in_rows(shown, self.page) if isinstance(self.page, AppPage) else shown

    @property
    def html(self) -> str | None:
        """What a script has made of the page."""
        if isinstance(self.page, RunningPage):
            return self.page.result(self.place).html
        return self.page.load(self.place).html if isinstance(self.page, QueryPage) else None

    def click(self, target: int | str) -> None:
        button, view = self._button_for(target), self._view()
        place = self.page.click(self.place, button, self.place.next_seed)
        links = [n for n in range(len(view.clicks)) if view.button(n) == button] if view else []
        label = self.shown.labels[button]
        if links or not view:
            self._arrive(place, links[0] if links else None)
        elif NEW_GAME.search(label):
            # A polished app can take New game back.
            undoes = self._referee and self._referee.options.polished and self._visits[-1].before
            self._visits.append(
                self._new_game(place)._replace(before=self._visits[-1] if undoes else None)
            )
        elif UNDO.search(label):
            self._undo(place)
        else:
            self._arrive(place, None)

    def act(self, action: Action) -> None:
        """A right click, typing or a tick. With no rules, cells count among those that have one."""
        page, view, referee = self.page, self._view(), self._referee
        if not isinstance(page, RunningPage):
            raise NoSuchTarget(f"a page of links cannot take {action}")
        if action.kind == "typing" and "<input" not in (self.html or ""):
            raise NoSuchTarget("there is no field to type in")
        _, walk, spots, _ = last = self._visits[-1]
        if view and action in view.moves:
            link = view.moves.index(action)
            place = page.click(self.place, view.button(link), self.place.next_seed)
            return self._arrive(place, link)
        if view and action.kind != "typing":
            raise NoSuchTarget(f"{action} is no move here")
        place = page.click(self.place, action, self.place.next_seed)
        if not (
            view and walk and referee and referee.game.try_action(view.state, action) is not None
        ):
            return self._arrive(place, None)
        # A view has only the texts that the verifier would think of.
        edges = [
            Edge(s, with_other_moves(v, [action]), len(v.moves))
            for s in spots
            for v in walk.views[s]
        ]
        arrived = [walk.arrive(edge, place) for edge in edges]
        self._visits.append(_checked(place, walk, arrived)._replace(before=last))

    def press(self, key: str) -> None:
        place, view = self.page.press(self.place, key, self.place.next_seed)[0], self._view()
        referee, links = self._referee, range(len(view.clicks) if view else 0)
        keyed = [link for link in links if referee and view and referee.key_of(view, link) == key]
        if (not keyed or self.page.kind == "anchor") and (view or place == self.place):
            raise NoSuchTarget(f"no link has the key {key!r}")
        self._arrive(place, keyed[0] if keyed else None)

    def choose(self, option: str) -> None:
        if isinstance(page := self.page, AppPage):
            for number, menu in enumerate(page.menus()):
                if option in menu:
                    place = page.choose(self.place, number, menu.index(option))
                    with suppress(Fault):  # An app may begin a new game, or wait to be asked.
                        return self._visits.append(
                            self._new_game(page.wait(place, place.next_seed))
                        )
                    return self._arrive(place, None)
        raise NoSuchTarget(f"no menu has the option {option!r}")

    def back(self) -> None:
        self._visits.pop()

    def _view(self) -> View | None:
        _, walk, spots, _ = self._visits[-1]
        return walk.views[spots[0]][0] if walk and spots else None

    def _new_game(self, place: Place) -> _Visit:
        self.page.look(place)
        if not (referee := self._referee):
            return _Visit(place)
        if isinstance(self.page, AppPage):
            menus = Menus(self.page, referee.game)
            if chosen := menus.chosen(place):
                referee = menus.referee(referee.options, *chosen)
        walk = Walk(self.page, referee, self._dealer)
        return _checked(place, walk, [walk.enter(place)])

    def _arrive(self, place: Place, link: int | None) -> None:
        """Without a link, the rules stay where they are."""
        self.page.look(place)
        _, walk, spots, before = last = self._visits[-1]
        if not walk:
            return self._visits.append(_Visit(place))
        readings = [(spot, view) for spot in spots for view in walk.views[spot]]
        arrived = [
            walk.enter(place, view.state)
            if link is None
            else walk.arrive(Edge(spot, view, link), place)
            for spot, view in readings
        ]
        visit = _checked(place, walk, arrived)
        self._visits.append(visit._replace(before=before if link is None else last))

    def _undo(self, place: Place) -> None:
        """It may pass over changes of mode, which did not count as moves."""
        visit = self._visits[-1].before or self._visits[-1]
        while True:
            _, walk, spots, before = visit
            assert walk
            arrived = [walk.enter(place, view.state) for spot in spots for view in walk.views[spot]]
            if not (before and walk.referee.options.polished) or any(
                map(walk.views.__getitem__, arrived)
            ):
                return self._visits.append(_checked(place, walk, arrived)._replace(before=before))
            visit = before

    def _button_for(self, target: int | str) -> int:
        shown, view = self.shown, self._view()
        if isinstance(target, str):
            if (count := shown.labels.count(target)) != 1:
                problem = f"{count} links read {target!r}; click a cell by its number"
                raise NoSuchTarget(problem if count else f"no link reads {target!r}")
            return shown.labels.index(target)
        if view:
            buttons = ((cell, view.button(link)) for link, cell in enumerate(view.clicks))
            cells = {cell: button for cell, button in buttons if isinstance(button, int)}
        elif self.page.kind == "app":
            cells = dict(enumerate(n for n, text in enumerate(shown.labels) if not _is_own(text)))
        else:
            cells = {cell: link for link, cell in enumerate(_link_cells(shown.marked))}
        if target not in cells:
            raise NoSuchTarget(f"cell {target} is not a link")
        return cells[target]

    def _in_rows(self, shown: Shown, page: AppPage) -> Shown:
        """A style sheet breaks an app's one line of cells into rows. An empty one reads `_`."""
        view, columns = self._view(), _COLUMNS.search(page.result(self.place).html)
        grids = self._referee.game.screen(view.state).grids if self._referee and view else []
        width = grids[0].width if grids else int(columns[1]) if columns else 0
        lines = []
        for line in shown.marked.replace(OPEN + CLOSE, f"{OPEN}_{CLOSE}").split("\n"):
            cells = _LINK.findall(line)
            if width and cells and "".join(cells) == line and not any(map(_is_own, cells)):
                gap = " " if any(len(split_glyphs(cell[1:-1])) > 1 for cell in cells) else ""
                lines += [gap.join(cells[at : at + width]) for at in range(0, len(cells), width)]
            elif line:
                lines.append(line)
        return shown._replace(marked="\n".join(lines))


def _checked(place: Place, walk: Walk, spots: list[int]) -> _Visit:
    alive = tuple(spot for spot in dict.fromkeys(spots) if walk.views[spot])
    if spots and all(spot in walk.faults for spot in spots):
        raise Fault(walk.faults[spots[0]])
    return _Visit(place, walk, alive)


def _is_own(label: str) -> bool:
    return bool(NEW_GAME.search(label) or UNDO.search(label))


def _link_cells(marked: str) -> list[int]:
    """The cell of each link, read from the screen alone.

    A cell is a link, or else a word where spaces set the cells apart, or else a character.
    A caption above the board is told from a row by its length.
    """
    lines = [_LINK.split(line) for line in marked.split("\n") if line]
    between = [text for line in lines if len(line) > 1 for text in line[::2]]
    spaced = any(" " in text or "\t" in text for text in between)
    split = str.split if spaced else split_glyphs
    rows = [
        [cell for piece in line for cell in ([piece] if OPEN in piece else split(piece))]
        for line in lines
    ]
    width = next((len(row) for row in rows if OPEN in "".join(row)), 0)
    if rows and len(rows[0]) != width:
        del rows[0]
    cells = [cell for row in rows for cell in row]
    return [number for number, cell in enumerate(cells) if OPEN in cell]
