"""Reading a state out of a running page's variables, by its likeness to states of the rules.

Nothing is known of how the page keeps a state, so each reading is a guess that play then checks.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from functools import cache, cached_property
from itertools import count

from golf.base.errors import GolfError
from golf.rules.contents import Held
from golf.rules.game import State
from golf.verify.chance.traits import traits_of_state
from golf.verify.oracle.referee import Referee
from golf.verify.players.running import RunningPage
from golf.verify.shown import Place
from golf.verify.steering.anatomy import is_record, members_of, rebuilt

_LONGEST_READ_BY_PLACE, _MOST_EXAMPLES = 12, 30


class Likeness:
    """`[[1, 0], 5]` reads as `((True, False), frozenset({0, 2}))` if the examples are like that."""

    def __init__(self, examples: Sequence[State]) -> None:
        self._examples = examples
        self._shapes = [(e, found) for e in examples if (found := members_of(e)) is not None]
        self._part: Callable[..., Likeness] = cache(self._find_part)

    @cached_property
    def usual(self) -> set[str]:
        """What all of the examples have in common."""
        return set.intersection(*map(traits_of_state, self._examples))

    def read(self, held: object) -> State:
        if isinstance(held, list):
            shapes = self._shapes or [((), [])]
            shape, first = next((each for each in shapes if len(each[1]) == len(held)), shapes[0])
            if isinstance(shape, Held):
                raise TypeError("nothing tells where a page keeps the attributes of an object")
            has_fields = is_record(shape)
            # A record may end in a number that tells its class.
            parts = held[: len(first)] if has_fields and type(shape) is not tuple else held
            by_place = has_fields or len(held) <= _LONGEST_READ_BY_PLACE
            likes = (
                self._part(type(shape), at if by_place else None, has_fields) for at in count()
            )
            return rebuilt(
                shape, [like.read(part) for part, like in zip(parts, likes, strict=False)]
            )
        if not isinstance(held, int | float | str | None):
            raise TypeError("no state holds an object")
        for example in self._examples:
            if isinstance(example, Enum):
                return type(example)(held)
            if isinstance(example, bool | float) and held is not None:
                return type(example)(held)
            if type(example) is type(held):
                return held
            if isinstance(example, frozenset) and isinstance(held, int):
                return frozenset(bit for bit in range(held.bit_length()) if held >> bit & 1)
        return None if held == 0 and self._examples else held

    def _find_part(self, kind: type, at: int | None, is_field: bool) -> "Likeness":
        """Examples of one member. Those at its index go first, as a tuple may be a record."""
        alike = [members for each, members in self._shapes if type(each) is kind]
        there = [members[at] for members in alike if at is not None and at < len(members)]
        others = [] if is_field else [member for members in alike for member in members]
        return Likeness([*dict.fromkeys(there + others)][:_MOST_EXAMPLES])


class Memory:
    def __init__(self, page: RunningPage, referee: Referee) -> None:
        self._page, self._referee = page, referee
        self.homes: list[str] = []
        """The variables that have so far always held a state that fits the screen."""

    def states(self, place: Place, like: Likeness) -> list[State]:
        """What its homes hold, even if that no longer fits. Empty if it has none."""
        read = self._readings(place, like)
        states = list(dict.fromkeys(read.values()))
        if not self.homes:
            states = [
                s for s in states if len(like.usual - traits_of_state(s)) <= len(like.usual) / 2
            ]
        if len(states) > 1 or not self.homes:
            fitting = [state for state in states if self._fits(place, state)]
            self.homes = [name for name in read if read[name] in fitting] or self.homes
        return list(dict.fromkeys(read[name] for name in self.homes if name in read))

    def holds(self, place: Place, state: State) -> bool:
        is_held = state in self._readings(place, Likeness([state])).values()
        return is_held and self._fits(place, state)

    def _readings(self, place: Place, like: Likeness) -> dict[str, State]:
        held, read = self._page.memory(place, self.homes), {}
        for text in dict.fromkeys(held.values()):
            with suppress(ValueError, TypeError):
                read[text] = like.read(json.loads(text))
        return {name: read[text] for name, text in held.items() if text in read}

    def _fits(self, place: Place, state: State) -> bool:
        with suppress(GolfError):  # It may be no state at all.
            return bool(self._referee.fitting([state], self._page.look(place)))
        return False
