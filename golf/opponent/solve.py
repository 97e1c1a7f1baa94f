"""Solving a two-player game backwards from its endings, which copes with cycles."""

from collections import defaultdict

from golf.base.errors import TooManyStates
from golf.explore.states import explore
from golf.rules.game import Game, State
from golf.rules.words import Win, is_final


class Solution:
    """Who wins from each state, and in how many moves. Endless play counts as a draw."""

    def __init__(self, game: Game, limit: int) -> None:
        self._game = game
        try:
            self.graph = explore(game, limit)
        except TooManyStates as error:
            raise TooManyStates(
                f"{game.name} has more than {limit:,} states, too many to solve",
                file=error.file,
                fix="use --cpu hard, or --cpu search on a page with a script, which need no "
                "solving, or make the game smaller with --set.",
            ) from None
        self._verdicts = self._work_backwards()

    def best_replies(self, state: State) -> list[State]:
        """The fastest wins; or else the draws; or else the slowest losses."""

        def merit(after: State) -> tuple[int, int]:
            if after not in self._verdicts:
                return 0, 0
            winner, moves = self._verdicts[after]
            return (1, -moves) if winner == self._game.turn(state) else (-1, moves)

        following = list(dict.fromkeys(self._game.moves(state).states))
        best = max(map(merit, following))
        return [after for after in following if merit(after) == best]

    def _work_backwards(self) -> dict[State, tuple[int, int]]:
        game, states = self._game, self.graph.states
        outcomes = list(map(game.outcome, states))
        parents = defaultdict(list)
        for number, targets in enumerate(self.graph.targets):
            for target in () if is_final(outcomes[number]) else set(targets):
                parents[target].append(number)
        wins = [Win(player) for player in game.players]
        # For each winner, how many of each state's moves are not yet known to lead to that win.
        escapes = [[len(set(targets)) for targets in self.graph.targets] for _ in wins]
        verdicts = {
            number: (wins.index(outcome), 0)
            for number, outcome in enumerate(outcomes)
            if isinstance(outcome, Win) and outcome in wins
        }
        # Breadth first, so a win is met at its fastest and a loss at its slowest.
        queue = list(verdicts)
        for number in queue:
            winner, moves = verdicts[number]
            for parent in parents[number]:
                escapes[winner][parent] -= 1
                forced = game.turn(states[parent]) == winner or not escapes[winner][parent]
                if forced and parent not in verdicts:
                    verdicts[parent] = (winner, moves + 1)
                    queue.append(parent)
        return {states[number]: verdict for number, verdict in verdicts.items()}
