"""Walking through every state that a game can reach."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from golf.base import progress
from golf.base.errors import TooManyStates
from golf.rules.game import Game, State


@dataclass(frozen=True)
class StateGraph:
    states: list[State]
    targets: list[tuple[int, ...]]
    """For each state, the numbers of the states that its links lead to."""


def explore(
    game: Game,
    limit: int,
    roots: Iterable[State] | None = None,
    land: Callable[[State, State], State] | None = None,
) -> StateGraph:
    """Breadth first from the roots. `land(before, after)` says where a click leaves play."""
    states = list(dict.fromkeys(roots or [game.start]))
    numbers = {state: number for number, state in enumerate(states)}
    targets = []
    for state in states:
        following = game.moves(state).states
        row = []
        for after in [land(state, after) for after in following] if land else following:
            number = numbers.setdefault(after, len(states))
            if number == len(states):
                states.append(after)
            row.append(number)
        targets.append(tuple(row))
        if len(states) > limit:
            raise TooManyStates(
                f"{game.name} has more than {limit:,} states, too many to list",
                file=game.source.path,
                fix="use the query emitter (-e query), which computes states as they are played, "
                "or make the game smaller with --set, or raise --max-states.",
            )
        if len(targets) % 512 == 0:
            progress.report("Exploring", len(targets), len(states))
    return StateGraph(states, targets)
