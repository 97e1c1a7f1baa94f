"""Sparing an emitter the listing of a game's screens, where the list could not be smallest."""

from golf.base.errors import GolfError
from golf.base.options import Options
from golf.emitter import Graph, Job
from golf.explore.walk import walk
from golf.rules.game import Game, State

# These leave screens out of a page.
_FOLDS = {"cpu", "fold_symmetry", "merge_endings", "skip_forced"}


class Outdone(GolfError):
    """The game has more different screens than the best page so far has bytes."""


class JobToBeat(Job):
    def __init__(self, game: Game, options: Options, best: int | None) -> None:
        super().__init__(game, options)
        self._best = None if _FOLDS.intersection(options.requested()) else best

    def graph(self) -> Graph:
        if self._best is not None and _has_more_screens(self.game, self._best, self.options):
            raise Outdone(f"a list of the screens cannot be within {self._best:,} bytes")
        self._best = None
        return super().graph()


def _has_more_screens(game: Game, count: int, options: Options) -> bool:
    states: list[State] = []
    screens: set[tuple[str, ...]] = set()
    known = 0
    for _ in walk([game.start], lambda state: game.moves(state).states, states):
        screens.update(game.screen(state).parts(()) for state in states[known:][: count + 1])
        known = len(states)
        if len(screens) > count or len(states) > options.max_states:
            break
    return len(screens) > count
