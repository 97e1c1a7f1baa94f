"""Where play stands once the computer has answered, for pages that hold every reply."""

from collections.abc import Callable, Hashable
from functools import cache

from golf.base.errors import Unsupported
from golf.base.options import Options
from golf.graph.folds import Fold, Landing
from golf.opponent.fewest import fewest_screens
from golf.opponent.hard import Hard
from golf.opponent.solve import Solution
from golf.rules.grid_game import GridGame, Position
from golf.rules.words import is_final

# The position after the computer's turn, given one before it and the computer's side.
Reply = Callable[[Position, int], Position]
# About what a screen costs in bytes beside its text: its id and gap, and each link.
_SCREEN_BYTES, _LINK_BYTES = 9, 13
_LONGEST_TURN = 10_000


def computer_replies(game: GridGame, options: Options, fold: Fold) -> Landing:
    """`fold` gives positions that will share a screen the same value."""
    reply: Reply
    if options.cpu == "hard":
        reply = cache(lambda position, side: hard_reply(game, position, side))
    else:
        reply = _smallest_perfect(game, options, fold)
    return lambda before, after: reply(after, 1 - before.turn)


def hard_reply(game: GridGame, position: Position, side: int) -> Position:
    hard = Hard(game)
    for _ in range(_LONGEST_TURN):
        if not _is_to_move(game, position, side):
            return position
        position = hard.reply(position)
    raise _endless_turn(game, position)


def perfect_replies(
    game: GridGame, solution: Solution, position: Position, side: int
) -> list[Position]:
    """Every position that best play may leave, however many moves the computer's turn has."""
    queue, seen, landings = [position], {position}, []
    for reached in queue:
        if not _is_to_move(game, reached, side):
            landings.append(reached)
            continue
        queue += [after for after in solution.best_replies(reached) if after not in seen]
        seen.update(queue)
    if not landings:
        raise _endless_turn(game, position)
    return landings


def _smallest_perfect(game: GridGame, options: Options, fold: Fold) -> Reply:
    solution = Solution(game, options.max_states)
    landings = cache(lambda position, side: perfect_replies(game, solution, position, side))
    numbers: dict[Hashable, int] = {}
    screens: list[Position] = []

    def number(position: Position) -> int:
        outcome = game.outcome(position)
        key = outcome if options.merge_endings and is_final(outcome) else fold(position)
        if key not in numbers:
            numbers[key] = len(screens)
            screens.append(fold(position))
        return numbers[key]

    def choices(position: Position, side: int) -> list[int]:
        return list(dict.fromkeys(map(number, landings(position, side))))

    sides = {"first": [1], "second": [0], "choose": [1, 0]}[options.side]
    roots = [choices(game.start, game.start.turn ^ side) for side in sides]
    links = []
    for screen in screens:  # The list grows as links are looked at.
        links.append([choices(after, 1 - screen.turn) for after in game.moves(screen).states])
    weights = [
        _SCREEN_BYTES + len("".join(game.parts(screen))) + _LINK_BYTES * len(its_links)
        for screen, its_links in zip(screens, links, strict=True)
    ]
    kept = fewest_screens(weights, links, roots, options.effort)
    return lambda position, side: min(landings(position, side), key=lambda p: number(p) not in kept)


def _is_to_move(game: GridGame, position: Position, side: int) -> bool:
    return position.turn == side and bool(game.moves(position).clicks)


def _endless_turn(game: GridGame, position: Position) -> Unsupported:
    return Unsupported(
        f"from {game.describe(position)} the computer would keep the turn for ever",
        file=game.source.path,
        line=game.source.line_of("click"),
        fix="make keep_turn() depend on progress, or leave --cpu out.",
    )
