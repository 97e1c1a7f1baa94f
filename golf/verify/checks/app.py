"""What an app has beside the game: menus, a computer that takes its time, a score and Undo.

Its buttons are found by their labels, and its own wording is checked only where it has it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise
from random import Random

from golf.base.options import Options
from golf.rules.game import Game
from golf.rules.words import Win
from golf.verify.oracle.app_views import NEW_GAME, UNDO, button_for, says
from golf.verify.oracle.reach import keeps_the_turn
from golf.verify.oracle.referee import Answered, Referee
from golf.verify.oracle.views import Entry, View
from golf.verify.players.app import AppPage
from golf.verify.sampling.table import Table
from golf.verify.shown import Fault, Place, picture
from golf.verify.walk import Dealer, Walk, name_of

_SCORE = re.compile(r"(?:You|Won · Tied · Lost)\s(\d+)(?:\D+Ties| ·) (\d+)(?:\D+CPU| ·) (\d+)")
_MOVES = re.compile(r"^Moves: (\d+)$", re.MULTILINE)
TWO_PLAYERS = "Two players"
_YOUR_TURN = "Your turn"
_SPOTS_CHECKED, _DEEPEST_SPOT = 3, 4


class Menus:
    """The side and the level of an app that has a computer."""

    def __init__(self, page: AppPage, game: Game) -> None:
        self._page, self._game = page, game
        self._menus = page.menus() if len(game.players) == 2 else []
        self._levels = next((menu for menu in self._menus if "Hard" in menu), [])
        others = (menu for menu in self._menus if menu is not self._levels)
        self._sides = next((menu for menu in others if len(menu) >= 2), [])

    def settings(self) -> Iterator[tuple[int, str]]:
        """Each player that the person can be, with each level."""
        players = (0, 1) if self._sides else (self._game.turn(self._game.start) or 0,)
        levels = self._levels or (["any level"] if self._sides else [])
        pairs = ((player, level) for level in levels for player in players)
        return (pair for pair in pairs if pair[1] != TWO_PLAYERS or pair[0] == players[0])

    def choices(self, player: int, level: str) -> list[tuple[int, int]]:
        """The number of each menu, and of the option to choose in it."""
        chosen = [(self._sides, player)]
        chosen += [(self._levels, self._levels.index(level))] if self._levels else []
        return [(self._menus.index(menu), option) for menu, option in chosen if menu]

    def chosen(self, place: Place) -> tuple[int, str] | None:
        """The player and the level that the menus show."""
        selected = self._page.selected(place)
        fits = (s for s in self.settings() if all(selected[m] == o for m, o in self.choices(*s)))
        return next(fits, None)

    def choose(self, player: int, level: str, place: Place) -> Place:
        for menu, option in self.choices(player, level):
            place = self._page.choose(place, menu, option)
        if (button := button_for(self._page.look(place), NEW_GAME)) is None:
            raise Fault("it has menus, and no New Game button")
        return self._page.touch(place, button, place.next_seed)

    def start(self, player: int, level: str, seed: int) -> Place:
        return self._page.wait(self.choose(player, level, Place(seed=seed)), seed)

    def referee(self, options: Options, player: int, level: str) -> Referee:
        if level == TWO_PLAYERS:
            return Referee(self._game, replace(options, cpu=None, side="first"), "app")
        opens = player == (self._game.turn(self._game.start) or 0)
        chosen = replace(options, cpu="hard", side="first" if opens else "second")
        if level != "Hard":
            return Referee(self._game, chosen, "app", "easy")
        has_a_list = self._game.fixed_board and not keeps_the_turn(self._game)
        searches = str(options.cpu) == "search" or not has_a_list
        return Referee(self._game, chosen, "app", "search" if searches else "hard")


def tables_of(page: AppPage, referee: Referee, dealer: Dealer | None) -> list[Table]:
    game, menus = referee.game, Menus(page, referee.game)
    settings = list(menus.settings())
    if referee.options.cpu == "none" and settings:
        raise Fault("it has the menus of a computer, and --cpu none asks for none")
    tables = [
        Table(
            Walk(page, menus.referee(referee.options, player, level)),
            partial(menus.start, player, level),
            f"in a new game as {game.players[player]} on {level}",
            is_steered=level == settings[0][1],
        )
        for player, level in settings
    ]
    if tables:
        page.unchecked.append("how well the computer plays, beyond that Hard wins and blocks")
    return tables or [
        Table(Walk(page, referee, dealer), lambda seed: page.wait(Place(seed=seed), seed))
    ]


def check_app(page: AppPage, tables: list[Table]) -> None:
    """From a few early screens and endings of each side, at the level that replies soonest."""
    for walk in [table.walk for table in tables if table.is_steered]:
        checks, game = _Checks(page, walk), walk.referee.game
        spots = walk.right_spots()
        early = [spot for spot in spots if len(walk.trail(spot)) <= _DEEPEST_SPOT]
        furthest_first = sorted(spots, key=lambda spot: -len(walk.spots[spot].place.steps))
        endings = {game.outcome(walk.views[spot][0].state): spot for spot in furthest_first}
        chosen = [*early[:: len(early) // _SPOTS_CHECKED + 1], *list(endings.values())[::-1][:4]]
        for spot in dict.fromkeys(chosen):
            with walk.checking(spot):
                checks.run(spot)
    _check_cancelling(page, tables)
    _check_menus_are_in_play(page, tables)


class _Checks:
    def __init__(self, page: AppPage, walk: Walk) -> None:
        self._page, self._walk, self._random = page, walk, Random(0)
        self._game, self._has_counted_on = walk.referee.game, False

    def run(self, spot: int) -> None:
        place, view = self._walk.spots[spot].place, self._walk.views[spot][0]
        # Each check goes on from the last, since going back means playing the game again.
        for button in self._random.sample(view.dead_buttons, min(len(view.dead_buttons), 2)):
            before, place = place, self._page.wait(self._page.touch(place, button))
            self._same(place, before, "a click on a cell that is no move should change nothing")
        if not self._walk.referee.computer or self._walk.referee.options.polished:
            self._undo(spot, place, view)
        if not self._walk.referee.computer:
            self._restart(spot, place, view)
        elif view.clicks:
            self._out_of_turn(place, view)
        else:
            self._score(place, view)

    def _same(self, place: Place, as_at: Place, rule: str) -> None:
        shown = self._page.look(place).marked
        if shown != self._page.look(as_at).marked:
            raise Fault(f"{rule}, and the page shows\n{picture(shown)}")

    def _own_button(self, place: Place, view: View, label: re.Pattern[str]) -> int | None:
        return button_for(self._page.look(place), label, view.buttons or ())

    def _undo(self, spot: int, place: Place, view: View) -> None:
        """A move that may be a mere change of mode need not count, and Undo may pass over it."""
        walk, trail = self._walk, self._walk.trail(spot)
        spots = [*(edge.spot for edge in trail), spot]
        counts = [self._surely_counts(*pair) for pair in pairwise(spots)]
        counted = _MOVES.search(self._page.look(place).text)
        if counted and not sum(counts) <= int(counted[1]) <= len(trail):
            raise Fault(f"the page should say 'Moves: {sum(counts)}', and says {counted[0]!r}")
        at = len(trail)
        for _ in range(3):
            if (button := self._own_button(place, view, UNDO)) is None:
                return
            place = self._page.wait(self._page.touch(place, button))
            shown = self._page.look(place).marked
            allowed = [n for n in range(at + 1) if sum(counts[n:at]) == min(sum(counts[:at]), 1)]
            allowed += [n for n in range(at) if not any(counts[n:at])]
            fits = [
                n for n in allowed if self._page.look(walk.spots[spots[n]].place).marked == shown
            ]
            if not fits:
                raise Fault(f"Undo should take a move back, and the page shows\n{picture(shown)}")
            if not all(counts):
                return  # Which of several screens that look alike this is cannot be told.
            at = max(fits)
            view = walk.views[spots[at]][0]

    def _surely_counts(self, *spots: int) -> bool:
        states = [self._walk.views[spot][0].state for spot in spots]
        if not self._walk.referee.options.polished:
            return bool(states[0] != states[1])
        before, after = map(self._game.screen, states)
        if self._game.fixed_board:
            return before != after
        if len(self._game.players) > 1:
            return before.turn != after.turn
        faces = (
            [[g.labels[glyph].strip("_ ") for glyph in g.glyphs] for g in s.grids]
            for s in (before, after)
        )
        return next(faces) != next(faces) if before.grids or after.grids else before != after

    def _restart(self, spot: int, place: Place, view: View) -> None:
        button = self._own_button(place, view, NEW_GAME)
        if button is None:
            return
        restarted = self._page.click(place, button, place.next_seed)
        if not (self._game.opening or self._game.players):  # Players have a score.
            self._same(restarted, self._walk.spots[0].place, "Restart should bring the start back")
        elif problem := self._walk.faults.get(self._walk.enter(restarted)):
            raise Fault(f"after Restart, {problem}")

    def _out_of_turn(self, place: Place, view: View) -> None:
        """The person's move shows at once, and the board is deaf until the reply."""
        page, referee = self._page, self._walk.referee
        link = self._random.randrange(len(view.buttons or view.clicks))
        after = referee.after(view, link)
        assert isinstance(after, Answered) and referee.computer
        waiting = page.touch(place, view.button(link), place.next_seed)
        if not referee.computer.is_to_move(after.state, after.computer):
            return
        if not page.result(waiting).delays:
            return  # It has replied already.
        shown, when = page.look(waiting), f"and {name_of(view.clicks[link])}, before the reply,"
        fits = referee.fitting([after.state], shown)
        if not fits:
            raise Fault(f"{when} {referee.complaint([after.state], shown)}")
        if says(shown, _YOUR_TURN):
            raise Fault(f"{when} the page should say 'Thinking' or the like, not {_YOUR_TURN!r}")
        touched = page.touch(waiting, fits[0].button(self._random.randrange(len(fits[0].clicks))))
        self._same(touched, waiting, f"{when} a click should change nothing")

    def _score(self, place: Place, view: View) -> None:
        """One game is also played once more, and must then count twice."""
        computer = self._walk.referee.computer_side(view.state)
        winners = [Win(self._game.players[1 - computer]), None, Win(self._game.players[computer])]
        outcome = self._game.outcome(view.state)
        column = winners.index(outcome) if isinstance(outcome, Win) and outcome in winners else 1
        times, self._has_counted_on = (1,) if self._has_counted_on else (1, 2), True
        for games in times:
            shown = _SCORE.search(self._page.look(place._replace(steps=place.steps * games)).text)
            wanted = [games if each == column else 0 for each in range(3)]
            if shown and list(map(int, shown.groups())) != wanted:
                raise Fault(f"the score is {shown[0]}, and should be {wanted}")


def _check_menus_are_in_play(page: AppPage, tables: list[Table]) -> None:
    """Taking the other side must let the computer open, or the person, with no more clicks."""
    referee = tables[0].walk.referee
    menus = Menus(page, referee.game)
    if not (shown := menus.chosen(Place())) or (1 - shown[0], shown[1]) not in menus.settings():
        return
    player, level, place = 1 - shown[0], shown[1], Place()
    for menu, option in menus.choices(player, level):
        place = page.choose(place, menu, option)
    walk = Walk(page, menus.referee(referee.options, player, level))
    if walk.enter(page.wait(place)) in walk.faults:
        problem = "what its menus show is not in play until New Game"
        if referee.options.polished:
            raise Fault(problem)
        page.warnings.append(problem)


def _check_cancelling(page: AppPage, tables: list[Table]) -> None:
    game = tables[0].walk.referee.game
    menus, opener = Menus(page, game), game.turn(game.start) or 0
    settings = list(menus.settings())
    for (player, level), walk in zip(settings[:2], (table.walk for table in tables), strict=False):
        if player == opener and (1 - player, level) in settings:
            place = menus.choose(player, level, menus.choose(1 - player, level, Place()))
            walk.enter(page.wait(place), Entry.START, "after New Game while the computer thinks")
            walk.judge()
