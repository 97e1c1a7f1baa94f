"""Which replies are best, worked out by another method than the opponent's own."""

from golf.rules.grid_game import GridGame, Position
from golf.rules.words import Win
from golf.verify.shown import Fault

_WIN = 1 << 30


class BestPlay:
    """Value iteration. A value is for the first player: _WIN less the moves to a win, or 0."""

    def __init__(self, game: GridGame, limit: int) -> None:
        self._game = game
        worth = {Win(game.players[0]): _WIN, Win(game.players[1]): -_WIN}
        positions = [game.start]
        self._values = {game.start: 0}
        for position in positions:
            positions += [
                p for p in dict.fromkeys(game.moves(position).states) if p not in self._values
            ]
            self._values.update(dict.fromkeys(positions[len(self._values) :], 0))
            if len(positions) > limit:
                raise Fault(f"perfect play cannot be checked past {limit:,} states")
        open_positions = [position for position in positions if game.moves(position).states]
        for position in positions:
            if isinstance(outcome := game.outcome(position), Win):
                self._values[position] = worth.get(outcome, 0)
        while changed := {
            position: value
            for position in open_positions
            if (value := _one_move_earlier(self._best(position))) != self._values[position]
        }:
            self._values.update(changed)

    def replies(self, position: Position) -> list[Position]:
        best = self._best(position)
        return [after for after in self._game.moves(position).states if self._values[after] == best]

    def _best(self, position: Position) -> int:
        values = [self._values[after] for after in self._game.moves(position).states]
        return min(values) if position.turn else max(values)


def _one_move_earlier(value: int) -> int:
    return value - (value > 0) + (value < 0)
