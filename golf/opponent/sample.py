"""What seeded random play tells a computer that looks ahead: whose marks are whose, and how much
work the rules take.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from golf.rules.budget import steps_taken
from golf.rules.game import Game, State

# In moves to choose from. Where captures are compulsory, giving a piece away leaves the other side
# one move, so a piece must be worth more than all the moves that a position has.
_MARK, _PIECE = 3, 40
_TIMED_STATES, _TIMED_EVERY = 20, 5


class Work(NamedTuple):
    """How many steps the rules take on an average state."""

    screen: int
    """To show it."""
    clicks: int
    """To show it, and to try every click on it."""


@lru_cache(maxsize=1)
def work_of(game: Game) -> Work:
    states = list(islice(game.random_play(), 0, _TIMED_STATES * _TIMED_EVERY, _TIMED_EVERY))
    cells = sum(len(glyphs_of(game, state)) for state in states)
    screens = sum(steps_taken(game.try_screen, state) for state in states)
    clicks = sum(steps_taken(game.try_moves, state) for state in states)
    return Work((screens + cells) // len(states), (clicks + cells) // len(states))


@lru_cache(maxsize=1)
def worths_of_marks(game: Game, clicks: int) -> dict[str, int]:
    """To the first player, for each glyph that only one player's turns put in a cell.

    If nobody ever has more of them than at the start, they are pieces, which cannot be replaced.
    """
    placers: dict[str, set[int | None]] = defaultdict(set)
    boards = []
    for before, after in _turns(game, clicks):
        boards.append(glyphs_of(game, after))
        for old, new in zip(glyphs_of(game, before), boards[-1], strict=False):
            if old != new:
                placers[new].add(game.turn(before))
    marks = [[glyph for glyph in placers if placers[glyph] == {player}] for player in (0, 1)]
    start = glyphs_of(game, game.start)
    are_pieces = all(
        sum(map(board.count, own)) <= sum(map(start.count, own))
        for own in marks
        for board in boards
    )
    worth = _PIECE if are_pieces else _MARK
    return dict.fromkeys(marks[0], worth) | dict.fromkeys(marks[1], -worth)


def glyphs_of(game: Game, state: State) -> tuple[str, ...]:
    return tuple(glyph for grid in game.screen(state).grids for glyph in grid.glyphs)


def _turns(game: Game, clicks: int) -> Iterator[tuple[State, State]]:
    """Where each began and ended. What it shows on the way, such as a held piece, is no mark."""
    began = game.start
    for state, after in islice(pairwise(game.random_play()), clicks):
        if game.is_ending(state) or game.is_ending(after):
            began = after
        elif game.turn(after) != game.turn(began):
            yield began, after
            began = after
