"""Working out which state chance has given, when the screen may not show all of it."""

import ast
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice, product
from random import Random

from golf.base.errors import GolfError
from golf.rules.action import Action
from golf.rules.budget import rules_frames, steps_taken
from golf.rules.chance import Chance, Drawn
from golf.rules.contents import Held
from golf.rules.dice import RANDOM
from golf.rules.game import State, fields_of
from golf.verify.chance.level import MOST_LEVEL, Level, with_one_roll_changed
from golf.verify.chance.memory import Likeness, Memory
from golf.verify.chance.solver import solve
from golf.verify.oracle.referee import After, Referee, Rolled
from golf.verify.players.running import RunningPage
from golf.verify.shown import ONE_CHANGED, Fault, Place, Player
from golf.verify.walk import Dealer, Walk

# Solving for a hidden state is slow, so only this many are followed that way.
_MOST_SOLVED = 3
# In steps of the rules, for listing outcomes. A screen that rolls for each link soon spends them.
_MOST_LISTING = 12_000_000
_TOO_MUCH_LISTING = "more play, as listing the outcomes of the page's own way of rolling is slow"
_MOST_FIELDS, _MOST_CHANGED = 8, 32
_EXAMPLES, _LEVEL_SEEDS = 8, range(-1, -13, -1)
_TRIAL_GAMES, _TRIAL_CLICKS = 16, 6


class SameDice:
    """Gives the rules the very numbers that the page drew, one for each roll.

    A page that agrees with the rules so has their outcomes and their odds. It may draw when a
    link is followed, for that link or for each of the screen's in turn, or else ahead, for all
    of a screen's links as it draws them.
    """

    def __init__(self, page: Player, referee: Referee, swapped: Container[int] = ()) -> None:
        """At the `swapped` lines, the page makes two rolls in the other order."""
        self._page, self._referee, self._spare = page, referee, Random(0)
        self._swapped = swapped
        self._spent: dict[Place, int] = {}
        self._in_turn: dict[
            tuple[Place, int, State], tuple[dict[Action, State], Iterator[tuple[Action, State]]]
        ] = {}
        self._ways: dict[tuple[int, bool, bool], set[str]] = {}

    def afresh(self, referee: Referee) -> "SameDice":
        return SameDice(self._page, referee, self._swapped)

    def seed_for(self, seed: int) -> int:
        return seed

    def outcomes(self, after: After, before: Place | None, place: Place) -> Sequence[State]:
        chance, shown = self._referee.chance_of(after), self._page.look(place)
        assert chance
        case = chance.line, isinstance(after, Rolled), before in self._spent
        guesses = dict(self._guesses(chance, after, before, place, self._ways.get(case)))
        states = list(dict.fromkeys(guesses.values()))
        if len(guesses) > 1:  # The page must keep to one way.
            fits = [s for s in states if len(states) == 1 or self._referee.fitting([s], shown)]
            self._ways[case] = {way for way in guesses if not fits or guesses[way] in fits}
        return states or [self._steered(chance, ()).state]

    def _guesses(
        self,
        chance: Chance,
        after: After,
        before: Place | None,
        place: Place,
        ways: set[str] | None,
    ) -> Iterator[tuple[str, State]]:
        dice = self._page.look(place).dice
        if dice and (not ways or "now" in ways):
            drawn = self._steered(chance, dice)
            if not isinstance(after, Rolled) or ways == {"now"}:
                self._spent[place] = len(drawn.rolls)
            yield "now", drawn.state
        if dice and isinstance(after, Rolled) and (not ways or "now, in turn" in ways):
            yield "now, in turn", self._drawn_in_turn(place, 0, after)
        if isinstance(after, Rolled) and before and self._page.look(before).dice:
            skips = {"ahead": 0, "ahead, after its own": self._spent.get(before, 0)}
            if opening := self._referee.game.opening:
                earlier = self._page.look(before).dice
                skips["ahead, after a deal"] = len(self._steered(opening, earlier).rolls)
            for way, skip in skips.items():
                if not ways or way in ways:
                    yield way, self._drawn_in_turn(before, skip, after)
        if dice and isinstance(after, Rolled) and (not ways or "now, for this link" in ways):
            yield from self._drawn_for_one_link(chance, after.action, dice)

    def _drawn_for_one_link(
        self, chance: Chance, action: Action, dice: Sequence[float]
    ) -> Iterator[tuple[str, State]]:
        """The rules roll alike for every link, and a page of links only for the one followed."""
        if self._page.kind == "query" and action.kind == "link":
            others = islice(iter(Random(action.number).random, None), action.number * len(dice))
            drawn = self._steered(chance, chain(others, dice))
            if len(drawn.rolls) >= len(dice) * max(action.number + 1, 2):
                yield "now, for this link", drawn.state

    def _drawn_in_turn(self, place: Place, skip: int, after: Rolled) -> State:
        """The screen's own rolls come first, and then those of each cell in turn."""
        game, state = self._referee.game, after.state
        dice = self._page.look(place).dice[skip:]
        if after.action.kind in ("link", "tick", "typing"):
            return self._steered(game.chance(state, after.action), dice).state
        if (place, skip, state) not in self._in_turn:
            self._in_turn[place, skip, state] = {}, self._each_click(state, dice)
        states, rest = self._in_turn[place, skip, state]
        while after.action not in states:
            states.update([next(rest)])
        return states[after.action]

    def _each_click(self, state: State, dice: Sequence[float]) -> Iterator[tuple[Action, State]]:
        game = self._referee.game
        own = [each for each in game.screen(state).actions if each.kind in ("link", "tick")]
        shared = len(self._steered(game.chance(state, own[0]), dice).rolls) if own else 0
        numbers = iter(dice[shared:])
        for action in game.moves(state).actions:
            yield (
                action,
                self._steered(game.chance(state, action), chain(dice[:shared], numbers)).state,
            )

    def _steered(self, chance: Chance | None, dice: Iterable[float]) -> Drawn:
        """If the page drew too few numbers, the rest are ones that it cannot know."""
        numbers = chain(dice, iter(self._spare.random, None))
        if chance is None:
            return Drawn(None, ())
        put_off: list[float] = []

        def roll(sides: int | None) -> float:
            is_swapped = self._swapped and rules_frames()[-1].f_lineno in self._swapped
            if is_swapped and not put_off:
                put_off.append(next(numbers))
                number = next(numbers)
            else:
                number = put_off.pop() if put_off else next(numbers)
            return int(number * sides) if sides else number

        return chance.steer(roll)


class _OtherDice(SameDice):
    """A control: where a page fits these as well, fitting the same dice shows nothing."""

    def _steered(self, chance: Chance | None, dice: Iterable[float]) -> Drawn:
        return super()._steered(chance, ())


def same_dice(page: Player, referee: Referee) -> SameDice:
    """In `cells[roll()] = roll()`, Python makes the right-hand roll first, and JavaScript last."""
    lines = _rolls_on_both_sides(referee.game.source.tree)
    fits = lines and _fits_short_games(page, referee, SameDice(page, referee, lines))
    return SameDice(page, referee, lines if fits else ())


def dealer_for(page: Player, referee: Referee) -> Dealer:
    """For one game: the same dice, unless some short games show that the page has its own way."""
    if referee.game.has_chance and not _fits_short_games(page, referee, same_dice(page, referee)):
        return CarefulDealer(page, referee, None)
    return same_dice(page, referee)


def spends_dice_as_the_rules_do(page: Player, referee: Referee) -> bool:
    same, other = same_dice(page, referee), _OtherDice(page, referee)
    return _fits_short_games(page, referee, same) and not _fits_short_games(page, referee, other)


def _rolls_on_both_sides(tree: ast.Module) -> set[int]:
    """The lines of such assignments."""

    def rolls(node: ast.AST) -> bool:
        called = (ast.unparse(each.func) for each in ast.walk(node) if isinstance(each, ast.Call))
        return any(name.rpartition(".")[2] in vars(RANDOM) for name in called)

    return {
        line
        for node in ast.walk(tree)
        if isinstance(node, ast.Assign) and rolls(node.targets[0]) and rolls(node.value)
        for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)
    }


def _fits_short_games(page: Player, referee: Referee, dealer: Dealer) -> bool:
    walk, random = Walk(page, referee, dealer), Random(0)
    for seed in range(_TRIAL_GAMES):
        start = walk.enter(Place(seed=(seed + 1) * _TRIAL_GAMES))
        here = [start] if walk.views[start] else []
        for _ in range(_TRIAL_CLICKS):
            if here and (clicks := walk.views[here[0]][0].clicks):
                here = walk.step(here, random.randrange(len(clicks)))
        if not here:
            return False
    return True


class CarefulDealer:
    """For a page that uses its random numbers otherwise than the rules do.

    A roll may then have led to any of its outcomes. If those are too many to list, the state is
    read from the page or searched for. Failing that, every roll gets one number: see `level.py`.
    """

    def __init__(
        self, page: Player, referee: Referee, state_of: Callable[[str], State | None] | None
    ) -> None:
        self._page, self._referee, self._state_of = page, referee, state_of
        self._odds: dict[After, dict[State, Fraction] | None] = {}
        self._listing = 0
        self._solved: dict[Place, list[State]] = {}
        self._is_followed: dict[int, bool] = {}
        self._memory = Memory(page, referee) if isinstance(page, RunningPage) else None
        self._examples = lru_cache(16)(self._find_examples)
        self._same, self._level = SameDice(page, referee), Level(referee.game)
        self.exact: set[Place] = set()
        """Where the page holds just what the rules make of its dice."""
        self._is_level, self._strays = False, set[int]()

    @property
    def lost_at(self) -> list[int]:
        """The lines of the rolls after which no play could be followed."""
        lost = self._is_followed.items()
        return [line for line, is_followed in lost if not is_followed or line in self._strays]

    def seed_for(self, seed: int) -> int:
        self._is_level |= bool(self.lost_at and (self._memory or len(self._solved) == _MOST_SOLVED))
        return -seed if self._is_level else seed

    def can_afford(self, after: After) -> bool:
        return after in self._odds or self._listing < _MOST_LISTING

    def odds(self, after: After) -> dict[State, Fraction] | None:
        def list_them() -> None:
            chance = self._referee.chance_of(after)
            self._odds[after] = chance.outcomes() if chance else None

        if after not in self._odds:
            self._listing += steps_taken(list_them)
        return self._odds[after]

    def outcomes(self, after: After, before: Place | None, place: Place) -> Sequence[State]:
        chance = self._referee.chance_of(after)
        assert chance
        # Listing outcomes is slow, and most rolls are made as the rules make them after all.
        if self._memory and self._memory.homes and place.seed > 0:
            for state in self._same.outcomes(after, before, place):
                if self._memory.holds(place, state):
                    self.exact.add(place)
                    return [state]
        if not self.can_afford(after):
            self._page.unchecked.append(_TOO_MUCH_LISTING)
            return []
        if odds := self.odds(after):
            hinted = () if self._memory else self.hinted(after, place)
            return [state for state in hinted if state in odds] or list(odds)
        states = self.hinted(after, place) or self._with_level_dice(chance, place, place.seed)
        if not states and place not in self._solved and len(self._solved) < _MOST_SOLVED:
            self._solved[place] = solve(chance, self._page, self._referee, place)
        states = states or self._solved.get(place, [])
        self._is_followed[chance.line] = self._is_followed.get(chance.line) or bool(states)
        return states

    def hold_to_level_dice(self, after: After, roller: Callable[[int], Place]) -> None:
        """Statistics miss much, so a state that no URL or search vouches for must also be exact."""
        chance = self._referee.chance_of(after)
        assert chance
        exact = []
        for seed in _LEVEL_SEEDS if self._memory or self._is_level else ():
            for state in self._with_level_dice(chance, place := roller(seed), seed):
                self._expect([state], after, place, chance.line)
                exact.append((seed, state, len(self._page.look(place).dice)))
        # Level dice hide a page that uses one roll for two, and changing one of them shows it.
        for seed, state, drawn in exact[:1]:
            others = with_one_roll_changed(chance, seed)
            if 0 < drawn < (needed := sum(other != state for other in others)):
                raise Fault(
                    f"the page has other odds than the dice of line {chance.line}: it rolls "
                    f"{drawn} times, and they need {needed} rolls"
                )
            for roll in range(0, drawn, drawn // _MOST_CHANGED + 1) if others else ():
                place = roller(seed - (roll + 1) * ONE_CHANGED)
                self._expect([*dict.fromkeys([state, *others])], after, place, chance.line)

    def _expect(self, states: list[State], after: After, place: Place, line: int) -> None:
        held = self.hinted(after, place) if self._memory else []
        likely = [state for state in held if state in states] if held else states
        if not self._referee.fitting(likely, self._page.look(place)):
            self._strays.add(line)

    def _with_level_dice(self, chance: Chance, place: Place, seed: int) -> list[State]:
        """The one outcome. A page that shows another has a way of its own, or a wrong one."""
        drawn = self._level.outcome(chance, seed) if seed < 0 else None
        if not drawn or len((shown := self._page.look(place)).dice) >= MOST_LEVEL:
            return []
        if not self._referee.fitting([drawn.state], shown):
            self._strays.add(chance.line)
            return []
        return [drawn.state]

    def _find_examples(self, after: After) -> Likeness:
        chance = self._referee.chance_of(after)
        assert chance
        return Likeness([chance.draw(seed).state for seed in range(_EXAMPLES)])

    def hinted(self, after: After, place: Place) -> list[State]:
        """What the page's variables hold, or what the emitter says that the URL does.

        A deal is only in the URLs of its links.
        """
        if self._memory:
            return self._memory.states(place, self._examples(after))
        if not self._state_of:
            return []
        if isinstance(after, Rolled):
            return [state for state in [self._state_of(place.url)] if state is not None]
        links = range(len(self._page.look(place).hrefs))
        following = [self._state_of(self._page.click(place, link).url) for link in links]
        for deal in self._deals_before(following[0]) if following and following[0] else ():
            with suppress(GolfError, Fault):
                for view in self._referee.fitting([deal], self._page.look(place)):
                    afters = (self._referee.after(view, link) for link in links)
                    pairs = zip(afters, following, strict=True)
                    if all(a == b or self._referee.chance_of(a) for a, b in pairs):
                        return [deal]
        return []

    def _deals_before(self, state: State) -> Iterator[State]:
        """Some of its fields with the rest from another deal, or a move that leads back."""
        game = self._referee.game
        theirs, ours = fields_of(state), fields_of(game.start)
        if (
            type(state) is type(game.start) is not Held
            and 1 < len(theirs) == len(ours) <= _MOST_FIELDS
        ):
            for values in dict.fromkeys(product(*zip(ours.values(), theirs.values(), strict=True))):
                yield values if type(state) is tuple else type(state)(*values)
        yield from game.moves(state).states
