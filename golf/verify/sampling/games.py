"""Seeded games, which check the everyday run of play."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import ceil
from random import Random

from golf.rules.action import Action
from golf.rules.game import Game, State
from golf.rules.words import Solved
from golf.verify.oracle.reach import goes_in_circles
from golf.verify.oracle.views import View
from golf.verify.sampling.budget import Budget
from golf.verify.sampling.table import Table
from golf.verify.walk import Walk

_LONGEST_GAME = 200
# A little under two long games, since a game that has begun is played out.
_SCREENS_IN_A_PART = 380
# Where the start is dealt, up to this many games are cut short, so that more deals are seen.
_BRIEF_GAMES, _BRIEF = 40, 2
# A small game is played out once this many clicks in a row have all been made before.
_STALE_SCREENS = 60
_MOST_LINKS_WEIGHED = 128


def parts_of_games(tables: Sequence[Table], budget: Budget) -> int:
    """0 where play keeps coming back to the same states, as in Sokoban.

    Separate parts would repeat each other there, and games get further by going on from routes.
    """
    game = tables[0].walk.referee.game
    if len(tables) > 1:
        return len(tables)
    if game.has_chance or not goes_in_circles(game):
        return ceil(budget.screens / _SCREENS_IN_A_PART)
    return 0


def play_games(tables: Sequence[Table], budget: Budget, part: int = 0, parts: int = 1) -> None:
    random = Random(part)
    # Where there are several tables, a part is all the games at one of them.
    shared = parts if len(tables) == 1 else 1
    for table in tables[::-1][part % len(tables) :: parts]:
        screens, longest = ceil(budget.screens // len(tables) / shared), budget.screens
        if table.walk.referee.is_slow:
            screens, longest = 1, budget.replies // min(len(tables), 2)
        table.use_seeds(part + 1)
        first = 2 * (part % shared)  # So that each part begins with another kind of game.
        _play(table, range(first, first + screens), longest, random)


def _play(table: Table, numbers: range, longest: int, random: Random) -> None:
    """Clicks not yet made go first, and every fourth game puts off losing.

    A page without chance or memory shows nothing new along a known path. So once a whole game
    has found no new screen, the last few go on from screens that have a link left to try.
    """
    walk, game = table.walk, table.walk.referee.game
    clicked: set[int | str | Action] = set()
    tried: defaultdict[State, set[int]] = defaultdict(set)
    screens, last_news, is_stuck = len(numbers), len(walk.spots), False
    is_safe = cache(partial(_is_safe, game))
    enough = len(walk.spots) + screens
    for number in numbers:
        known = len(walk.spots)
        if not is_stuck:
            # A deal that cannot be followed gives way to one that could.
            here = table.begin() or walk.right_spots()[:1]
        elif unfinished := _unfinished(walk, tried):
            here = [random.choice(unfinished)]
        else:
            return
        is_brief = game.opening and number % 2 and number < 2 * _BRIEF_GAMES
        for _ in range(_BRIEF if is_brief else min(longest, _LONGEST_GAME)):
            if not (here and (view := table.view(here)).clicks):
                break
            made, count = tried[view.state], len(view.clicks)
            if is_stuck and len(made) == count:
                break
            links = random.sample(range(count), count)
            links.sort(key=lambda link: (link in made, view.clicks[link] in clicked))
            link = _safest(view, links, is_safe) if number % 4 == 2 else links[0]
            if table.has_chance or link not in made:
                last_news = len(walk.spots)
            clicked.add(view.clicks[link])
            made.add(link)
            here = table.step(here, link)
        if len(walk.spots) >= min(enough, last_news + _STALE_SCREENS):
            return
        if len(walk.spots) == known and not is_stuck:
            is_stuck, enough = True, min(enough, known + screens // 2)


def _unfinished(walk: Walk, tried: defaultdict[State, set[int]]) -> list[int]:
    return [
        spot
        for spot, views in enumerate(walk.views)
        if views and len(tried[views[0].state]) < len(views[0].clicks)
    ]


def _safest(view: View, links: list[int], is_safe: Callable[[State, Action], bool]) -> int:
    for link in links[:_MOST_LINKS_WEIGHED]:
        if isinstance(action := view.moves[link], Action) and is_safe(view.state, action):
            return link
    return links[0]


def _is_safe(game: Game, state: State, action: Action) -> bool:
    outcome = game.outcome(game.try_action(state, action))
    return not outcome or isinstance(outcome, Solved)
