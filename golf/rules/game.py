"""What every game offers the rest of golf, whichever way its rules are written."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from typing import Any, NamedTuple

from golf.rules.source import Source
from golf.rules.words import Outcome

# A `Position` in a grid game; any hashable value in a `screen` game.
State = Any


class Moves(NamedTuple):
    """The legal clicks in reading order (cells, or link numbers), and where each leads."""

    clicks: tuple[int, ...]
    states: tuple[State, ...]


class Game(ABC):
    """Loaded rules. Whatever the rules return is checked before anyone else sees it."""

    start: State

    def __init__(self, name: str, source: Source) -> None:
        self.name = name
        self.source = source
        self.font_size: str | None = source.names.get("FONT_SIZE")
        self.solution: tuple[int, ...] = tuple(source.names.get("SOLUTION") or ())
        self._moves: dict[Hashable, Moves] = {}
        self._known_states: dict[Hashable, State] = {}

    def moves(self, state: State) -> Moves:
        """Remembered, because exploring, solving and verifying all ask."""
        moves = self._moves.get(state)
        if moves is None:
            clicks, states = self._find_moves(state)
            # Equal states share one object, or a million links would hold a million boards.
            shared = self._known_states.setdefault
            moves = self._moves[state] = Moves(clicks, tuple(map(shared, states, states)))
        return moves

    @abstractmethod
    def _find_moves(self, state: State) -> Moves: ...

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None: ...

    @abstractmethod
    def parts(self, state: State) -> tuple[str, ...]:
        """What the state shows: text, a link's label, text, and so on, ending in text."""

    @abstractmethod
    def describe(self, state: State) -> str:
        """The state on one line, for messages."""

    def is_ending(self, state: State) -> bool:
        return self.outcome(state) is not None or not self.moves(state).clicks
