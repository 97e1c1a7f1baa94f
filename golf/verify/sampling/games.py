"""Seeded games, which check the everyday run of play."""

from random import Random

from golf.rules.game import Game, State
from golf.rules.words import Solved
from golf.verify.rulings.views import View
from golf.verify.sampling.table import Table

_LONGEST_GAME = 200
# Where the start is dealt, up to this many games are cut short, so that more deals are seen.
_BRIEF_GAMES, _BRIEF = 40, 2
# A small game is played out once this many clicks in a row have all been made before.
_STALE_SCREENS = 60
_MOST_LINKS_WEIGHED = 128


def play_games(table: Table, screens: int, longest: int, random: Random) -> None:
    """Clicks not yet made go first, and every fourth game puts off losing."""
    walk, game = table.walk, table.walk.referee.game
    clicked: set[int | str] = set()
    tried: set[tuple[State, int]] = set()
    has_chance, last_news = game.has_chance, len(walk.spots)
    enough = len(walk.spots) + screens
    for number in range(screens):
        # A deal that cannot be followed gives way to one that could.
        here = table.begin() or [spot for spot, views in enumerate(walk.views) if views][:1]
        is_brief = game.opening and number % 2 and number < 2 * _BRIEF_GAMES
        for _ in range(_BRIEF if is_brief else min(longest, _LONGEST_GAME)):
            if not (here and (view := table.view(here)).clicks):
                break
            links = random.sample(range(len(view.clicks)), len(view.clicks))
            links.sort(key=lambda link: view.clicks[link] in clicked)
            link = _safest(game, view, links) if number % 4 == 2 else links[0]
            if has_chance or (view.state, link) not in tried:
                last_news = len(walk.spots)
            clicked.add(view.clicks[link])
            tried.add((view.state, link))
            here = table.step(here, link)
        if len(walk.spots) >= min(enough, last_news + _STALE_SCREENS):
            return


def _safest(game: Game, view: View, links: list[int]) -> int:
    for link in links[:_MOST_LINKS_WEIGHED]:
        if isinstance(click := view.moves[link], int):
            outcome = game.try_screen(game.try_click(view.state, click)).outcome
            if not outcome or isinstance(outcome, Solved):
                return link
    return links[0]
