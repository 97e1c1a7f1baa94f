"""States that are made up, by changing parts of a real one."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from golf.rules.board import Board
from golf.rules.contents import Frozen
from golf.rules.fixed_board import Position
from golf.rules.game import Game, State
from golf.verify.steering.anatomy import Path, inside, is_record, leaves, members_of, rebuilt
from golf.verify.steering.constants import Constants

_LONGEST_WORD = 8


class Changes:
    """A part gets what it has been seen to hold, what another part holds, or a constant."""

    def __init__(
        self, game: Game, constants: Constants, seen: Iterable[State], random: Random
    ) -> None:
        self._random, self._board, self._constants = random, game.fixed_board, constants
        values: dict[Path, dict[object, None]] = defaultdict(dict)
        parts: list[tuple[Path, object]] = [((), state) for state in seen]
        for path, part in () if self._board else parts:
            if part not in values[path]:
                values[path][part] = None
                parts += [(inside(part, path, n), m) for n, m in enumerate(members_of(part) or ())]
        self._values = {path: list(found) for path, found in values.items()}

    def of(self, state: State) -> State:
        random = self._random
        if self._board:
            cells = self._painted(list(state.cells), random.choice(self._board.glyphs))
            return Position(tuple(cells), state.turn)
        for _ in range(random.choice([1, 1, 2, 3])):
            state = self._changed(state, (), state)
        return state

    def _changed(self, value: State, path: Path, whole: State) -> State:
        random, members = self._random, members_of(value)
        seen = self._values.get(path) or [value]
        if path and random.random() < (0.3 if members is None else 0.1):
            return random.choice(seen)
        is_row = isinstance(value, str) or (type(value) is tuple and not is_record(value))
        if is_row and len(value) > _LONGEST_WORD and random.random() < 0.2:
            return self._pictured(value, seen)
        if members is None:
            return self._plain(random.choice(seen) if value is None else value, seen, whole)
        index = random.randrange(len(members) or 1)
        inner = inside(value, path, index)
        if not (likes := members[index : index + 1] or self._values.get(inner)):
            return value
        member = self._changed(random.choice(likes), inner, whole)
        if is_record(value):
            members[index] = member
        elif not isinstance(value, Board) and (not members or self._may_grow(seen)):
            removed = random.choice([0, 1, len(members)])
            members[index : index + removed] = [member] * random.choice([0, 0, 1, 1, 4])
        else:
            members = self._painted(members, member)
        return rebuilt(value, members)

    def _pictured(self, row: State, seen: list[State]) -> State:
        """A constant of its size, with one of its own cells for any that it never has."""
        known = {cell for each in seen if type(each) is type(row) for cell in each}
        other = self._random.choice(row)
        picture = self._random.choice(self._constants.boards(len(row)) or [row])
        cells = [cell if cell in known else other for cell in picture]
        return "".join(map(str, cells)) if isinstance(row, str) else tuple(cells)

    def _may_grow(self, seen: list[State]) -> bool:
        held = (each.members if isinstance(each, Frozen) else each for each in seen[:50])
        sizes = {len(each) for each in held if isinstance(each, tuple | frozenset)}
        return self._random.random() < (0.6 if len(sizes) > 1 else 0.1)

    def _plain(self, value: State, seen: list[State], whole: State) -> State:
        random, constants, way = self._random, self._constants, self._random.random()
        if type(value) is bool:
            return not value
        if way < 0.2:
            return random.choice(
                [leaf for *_, leaf in leaves(whole) if type(leaf) is type(value)] or seen
            )
        if type(value) is int:
            return random.choice([value, *constants.numbers]) + random.choice([-1, 0, 0, 1])
        if type(value) is not str:
            return random.choice(seen)
        if way < 0.5 or len(value) < 2:
            return random.choice(random.choice(constants.groups or [seen]))
        return "".join(self._painted(list(value), random.choice(str(random.choice(seen)) + value)))

    def _painted(self, cells: list[State], value: object) -> list[State]:
        """One cell, or a run of them."""
        random = self._random
        first, step = random.randrange(len(cells)), random.choice([1, random.randint(1, 12)])
        for cell in range(first, len(cells), step)[: random.choice([1, 1, 2, 4, 8, len(cells)])]:
            cells[cell] = value
        return cells
