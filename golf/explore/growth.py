"""Noticing a state that grows without end, long before it fills the memory."""

import dataclasses
from collections.abc import Sequence

from golf.base.errors import TooManyStates
from golf.rules.contents import Frozen, Held, frozen
from golf.rules.game import Game, State, fields_of

# One that doubles is soon huge. One that creeps has outgrown all before it time after time.
_HUGE, _LARGE, _MANY_RECORDS = 1_000_000, 2000, 50
_ALL_MEASURED, _THEN_ONE_IN = 1000, 16


class Growth:
    def __init__(self, game: Game, limit: int) -> None:
        self._game = game
        self._largest = first = size_of(game.start)
        allowance = max(1, limit // 100_000)
        self._large, self._huge = first + _LARGE * allowance, first + _HUGE * allowance
        self._records = self._next = 0

    def check(self, states: Sequence[State]) -> None:
        """Measures the states that have been added since the last call, or some of them."""
        while self._next < len(states):
            state = states[self._next]
            self._next += 1 if self._next < _ALL_MEASURED else _THEN_ONE_IN
            if (size := size_of(state)) > self._largest:
                self._largest = size
                self._records += 1
                if size > (self._large if self._records > _MANY_RECORDS else self._huge):
                    raise self._refusal(state)

    def _refusal(self, state: State) -> TooManyStates:
        game, fields = self._game, fields_of(state)
        if isinstance(state, Held):
            fields = {name: frozen(part) for name, part in fields.items()}
        name = max(fields, key=lambda name: size_of(fields[name]))
        is_named = name != "state" and len(fields) == len(fields_of(game.start))
        part = f"field {name} of the state" if is_named else "the state"
        return TooManyStates(
            f"{part} grows without end, so the screens of "
            f"{game.name} cannot be listed: it has reached {self._largest:,} items",
            file=game.source.path,
            line=game.source.line_of("screen"),
            fix="keep only what later screens need, such as a flag in place of a history, or use "
            "-e query, which computes states as they are played. If the growth does end, raise "
            "--max-states.",
        )


def size_of(state: State) -> int:
    """Members, characters and bytes of numbers, counted through every level."""
    size, parts = 0, [state]
    while parts:
        part = parts.pop()
        if isinstance(part, Held | Frozen):
            parts.append(part.contents if isinstance(part, Held) else part.members)
        elif isinstance(part, int):
            size += part.bit_length() // 8
        elif isinstance(part, str | bytes):
            size += len(part)
        elif isinstance(part, tuple | frozenset):
            size += len(part)
            parts += part
        elif dataclasses.is_dataclass(part) and not isinstance(part, type):
            parts.append(tuple(fields_of(part).values()))
    return size
