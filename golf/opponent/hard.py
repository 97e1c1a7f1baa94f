"""The `hard` opponent: a fixed list of steps with no search, each defined from the rules.

A threat is a move that would win at once if it were that player's turn; a fork is two of them.
"""

from golf.rules.grid_game import GridGame, Position
from golf.rules.words import Win

# Looking for the other side's forks takes the cube of the number of moves. With more than this,
# that step is left out, and only the preferred moves and those that win or block are weighed.
MOST_MOVES = 25


class Preferences:
    """The cells to click when nothing is urgent: the centre, the corners, then outwards."""

    def __init__(self, game: GridGame) -> None:
        def distance(cell: int) -> int:
            row, column = divmod(cell, game.width)
            return (2 * row + 1 - game.height) ** 2 + (2 * column + 1 - game.width) ** 2

        outwards = sorted(range(game.size), key=distance)
        self.centre = [cell for cell in outwards if distance(cell) == distance(outwards[0])]
        corners = sorted({0, game.width - 1, game.size - game.width, game.size - 1})
        # Where marks fall, clicking a corner does not take it, and corners are no better for it.
        first_moves = dict(zip(*game.moves(game.start), strict=True))
        taken = all(
            first_moves[c].cells[c] != game.start.cells[c] for c in corners if c in first_moves
        )
        self.corners = corners if taken else []
        self.order = list(dict.fromkeys([*self.centre, *self.corners, *outwards]))


class Hard:
    def __init__(self, game: GridGame) -> None:
        self._game, self._preferences = game, Preferences(game)

    def reply(self, position: Position) -> Position:
        options = self._moves(position)
        careful = len(options) <= MOST_MOVES
        if not careful:
            urgent = {
                cell
                for player in (0, 1)
                for after, cell in self._moves(position._replace(turn=player)).items()
                if self._is_won(after, player)
            }
            ranked = enumerate(options.items())
            options = {after: c for rank, (after, c) in ranked if rank < MOST_MOVES or c in urgent}
        return max(options, key=lambda after: self._score(position, options[after], after, careful))

    def _score(
        self, position: Position, cell: int, after: Position, careful: bool
    ) -> tuple[int, ...]:
        us, them = position.turn, 1 - position.turn
        return (
            self._is_won(after, us) - self._is_won(after, them),
            -self._threats(after, them),
            self._threats(after, us) > 1,
            not (careful and self._allows_fork(after, them)),
            cell in self._preferences.centre or self._is_opposite_corner(position, cell),
        )

    def _allows_fork(self, position: Position, player: int) -> bool:
        """A fork that leaves us a win is harmless, so a threat whose reply is no fork blocks it."""
        return any(
            self._threats(reply, player) > 1 and not self._threats(reply, 1 - player)
            for reply in self._moves(position._replace(turn=player))
        )

    def _is_opposite_corner(self, position: Position, cell: int) -> bool:
        theirs = self._game.players[1 - position.turn]
        return cell in self._preferences.corners and position.cells[-1 - cell] == theirs

    def _threats(self, position: Position, player: int) -> int:
        following = set(self._game.moves(position._replace(turn=player)).states)
        return sum(self._is_won(after, player) for after in following)

    def _is_won(self, position: Position, player: int) -> bool:
        return self._game.outcome(position) == Win(self._game.players[player])

    def _moves(self, position: Position) -> dict[Position, int]:
        """Each distinct move with its most preferred cell, in order of preference."""
        by_cell = dict(zip(*self._game.moves(position), strict=True))
        options: dict[Position, int] = {}
        for cell in filter(by_cell.__contains__, self._preferences.order):
            options.setdefault(by_cell[cell], cell)
        return options
