"""Listing every state that a game can reach, or saying why that cannot be done."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from golf.base import progress
from golf.base.errors import TooManyStates, Unsupported
from golf.explore.growth import Growth
from golf.explore.walk import walk
from golf.rules.game import Game, State

# Where play goes on, given the states before and straight after a click.
Landing = Callable[[State, State], State]
# The state that stands for this one, where several share a screen.
Fold = Callable[[State], State]


@dataclass(frozen=True)
class StateGraph:
    states: list[State]
    targets: list[tuple[int, ...]]
    """For each state, the numbers of the states that its links lead to."""


def explore(
    game: Game, limit: int, roots: Iterable[State] | None = None, land: Landing | None = None
) -> StateGraph:
    """Breadth first from the roots, or from the start."""

    def following(state: State) -> Iterable[State]:
        states = game.moves(state).states
        return [land(state, after) for after in states] if land else states

    graph = StateGraph([], [])
    growth = None if game.fixed_board else Growth(game, limit)
    for done, targets in enumerate(walk(roots or [game.start], following, graph.states), 1):
        graph.targets.append(targets)
        if game.chance_line:
            raise Unsupported(
                "chance decides what happens here, and an anchor page has no chance: "
                f"the screens of {game.name} cannot be listed",
                file=game.source.path,
                line=game.chance_line,
                fix="use -e query or -e app, whose scripts roll the dice as the game is played.",
            )
        if growth:
            growth.check(graph.states)
        if len(graph.states) > limit:
            raise TooManyStates(
                f"{game.name} has more than {limit:,} states, too many to list",
                file=game.source.path,
                fix="use the query emitter (-e query), which computes states as they are played, "
                "or make the game smaller with --set, or raise --max-states.",
            )
        if done % 512 == 0:
            progress.report("Exploring", done, len(graph.states))
    return graph
