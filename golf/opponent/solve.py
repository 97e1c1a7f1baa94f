"""Solving a two-player game backwards from its endings, which copes with cycles."""

from collections import defaultdict

from golf.base.errors import TooManyStates
from golf.graph.explore import explore
from golf.rules.grid_game import GridGame, Position
from golf.rules.words import Win, is_final


class Solution:
    """Who wins from each position, and in how many moves. Endless play counts as a draw."""

    def __init__(self, game: GridGame, limit: int) -> None:
        self._game = game
        try:
            self.graph = explore(game, limit)
        except TooManyStates as error:
            raise TooManyStates(
                f"{game.name} has more than {limit:,} states, too many to solve",
                file=error.file,
                fix="use --cpu hard, which needs no solving, or make the game smaller with --set.",
            ) from None
        self._verdicts = self._work_backwards()

    def best_replies(self, position: Position) -> list[Position]:
        """The fastest wins; or else the draws; or else the slowest losses."""

        def merit(after: Position) -> tuple[int, int]:
            if after not in self._verdicts:
                return 0, 0
            winner, moves = self._verdicts[after]
            return (1, -moves) if winner == position.turn else (-1, moves)

        following = list(dict.fromkeys(self._game.moves(position).states))
        best = max(map(merit, following))
        return [after for after in following if merit(after) == best]

    def _work_backwards(self) -> dict[Position, tuple[int, int]]:
        game, states = self._game, self.graph.states
        parents = defaultdict(list)
        for number, targets in enumerate(self.graph.targets):
            for target in set(targets):
                parents[target].append(number)
        escapes = [len(set(targets)) for targets in self.graph.targets]
        wins = [Win(player) for player in game.players]
        verdicts = {
            number: (wins.index(outcome), 0)
            for number, outcome in enumerate(map(game.outcome, states))
            if is_final(outcome) and isinstance(outcome, Win) and outcome in wins
        }
        queue = list(verdicts)
        for (
            number
        ) in queue:  # Breadth first, so a win is met at its fastest and a loss at its slowest.
            winner, moves = verdicts[number]
            for parent in parents[number]:
                escapes[parent] -= 1
                if parent not in verdicts and (
                    states[parent].turn == winner or not escapes[parent]
                ):
                    verdicts[parent] = (winner, moves + 1)
                    queue.append(parent)
        return {states[number]: verdict for number, verdict in verdicts.items()}
