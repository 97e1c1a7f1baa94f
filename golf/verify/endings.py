"""Finding the endings of a game that is too large to list, so that a sample includes them.

Random play finds a win; it does not solve a puzzle, and a page without its win check would pass.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from golf.base.errors import GolfError
from golf.rules.board import Board
from golf.rules.game import Game, State
from golf.rules.grid_game import GridGame, Position
from golf.rules.words import Draw, Outcome, Solved, Win, is_final

_RANDOM_MOVES = 2500
# Listing the moves takes the square of the cells, so large boards get fewer games.
_SQUARED_CELLS = 4_000_000
_LONGEST_GAME = 200


def routes_to_endings(game: Game) -> dict[Outcome, list[State]]:
    """For each result that was found, the states of a game that ends in it."""
    routes: dict[Outcome, list[State]] = {}
    for route in (_follow(game, game.solution), *_toggle_solutions(game), *_random_games(game)):
        for length, state in enumerate(route, 1):
            if outcome := game.outcome(state):
                routes.setdefault(outcome, route[:length])
    return routes


def constructed_endings(game: GridGame) -> dict[Outcome, Position]:
    """For each result that was found, a board that has it. Play might never reach that board."""
    found: dict[Outcome, Position] = {}
    for cells in _likely_boards(game):
        for turn in range(len(game.players) or 1):
            with suppress(GolfError):  # The rules need not cope with impossible boards.
                if outcome := game.outcome(Position(cells, turn)):
                    game.moves(Position(cells, turn))
                    found.setdefault(outcome, Position(cells, turn))
    return found


def one_cell_away(game: GridGame, position: Position) -> Iterator[Position]:
    """Boards that show whether the page looks at every cell before it announces a result."""
    for cell, glyph in enumerate(position.cells):
        other = game.glyphs[game.glyphs.index(glyph) - 1]
        yield Position((*position.cells[:cell], other, *position.cells[cell + 1 :]), position.turn)


def missing_endings(game: GridGame, reached: set[Outcome]) -> list[str]:
    """The results that the rules file mentions and that were not reached."""
    calls = (node.func for node in ast.walk(game.source.tree) if isinstance(node, ast.Call))
    called = {ast.unparse(function).rpartition(".")[2] for function in calls}
    expected: list[Outcome] = [Win(player) for player in game.players if "Win" in called]
    for kind, example in ((Win, Win("a player")), (Draw, Draw()), (Solved, Solved())):
        if kind.__name__ in called and not any(isinstance(o, kind) for o in [*reached, *expected]):
            expected.append(example)
    return [outcome.text for outcome in expected if outcome not in reached]


def _follow(game: Game, clicks: Sequence[int]) -> list[State]:
    """As far as the clicks are legal: a SOLUTION may be meant for another start."""
    route = [game.start]
    for click in clicks:
        moves = dict(zip(*game.moves(route[-1]), strict=True))
        if click not in moves:
            break
        route.append(moves[click])
    return route


def _random_games(game: Game) -> Iterator[list[State]]:
    """Every other game puts off ending for as long as it can, which is how draws happen."""
    random, stalling = Random(0), False
    moves_left = min(_SQUARED_CELLS // getattr(game, "size", 1) ** 2 + 1, _RANDOM_MOVES)
    while moves_left > 0:
        route = [game.start]
        while len(route) < _LONGEST_GAME and (following := game.moves(route[-1]).states):
            choices = random.sample(following, len(following))
            going_on = (s for s in choices if not (stalling and is_final(game.outcome(s))))
            route.append(next(going_on, choices[0]))
        moves_left -= len(route)
        stalling = not stalling
        yield route


def _likely_boards(game: GridGame) -> Iterator[tuple[str, ...]]:
    """Boards that the file names, the start in order, and the start with glyphs replaced."""
    start = game.start.cells
    for value in game.source.names.values():
        if isinstance(value, Board) and len(value) == game.size and set(value) <= set(game.glyphs):
            yield tuple(value)
    ordered = tuple(sorted(start, key=game.glyphs.index))
    yield from (ordered, ordered[1:] + ordered[:1], ordered[::-1])
    for new in game.glyphs:
        yield (new,) * game.size
        for old in game.glyphs:
            replaced = tuple(new if glyph == old else glyph for glyph in start)
            yield replaced
            if old in start:  # One left, as in peg solitaire.
                kept = start.index(old)
                yield (*replaced[:kept], old, *replaced[kept + 1 :])


def _toggle_solutions(game: Game) -> Iterator[list[State]]:
    """If each click flips a fixed set of cells, the clicks to a board solve a linear system.

    That is only a guess about the rules, so the route is played on them like any other.
    """
    if not isinstance(game, GridGame):
        return

    def changed(position: Position) -> int:
        pairs = zip(game.start.cells, position.cells, strict=True)
        return sum((before != after) << cell for cell, (before, after) in enumerate(pairs))

    basis: list[tuple[int, int]] = []  # The cells flipped, and the clicks that flip them.

    def reduced(flips: int, clicks: int) -> tuple[int, int]:
        for known_flips, known_clicks in basis:
            if flips ^ known_flips < flips:
                flips, clicks = flips ^ known_flips, clicks ^ known_clicks
        return flips, clicks

    for cell, after in zip(*game.moves(game.start), strict=True):
        basis.append(reduced(changed(after), 1 << cell))
    for goal in constructed_endings(game).values():
        left, clicks = reduced(changed(goal), 0)
        if not left:
            yield _follow(game, [cell for cell in range(game.size) if clicks >> cell & 1])
