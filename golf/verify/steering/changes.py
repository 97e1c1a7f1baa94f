"""States that are made up, by changing a part of a real one."""

import ast
import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Iterable
from random import Random

from golf.rules.board import Board
from golf.rules.fixed_board import Position
from golf.rules.game import Game, State

# Which field of a state a value is in. The members of a long collection all count as one.
Path = tuple[Hashable, ...]
_LONGEST_RECORD = 6


def leaves(value: object, path: Path = ()) -> Iterable[tuple[Path, Hashable, object]]:
    """Each plain value in a state, with its field and its place in that field."""
    members = _members(value)
    if members is None:
        yield path, None, value
        return
    for index, member in enumerate(members):
        place = None if isinstance(value, frozenset) else index
        for field, inner, leaf in leaves(member, _inside(value, path, index)):
            yield field, (place, inner), leaf


class Changes:
    """A field gets values that it has been seen to hold, or numbers that the rules mention."""

    def __init__(self, game: Game, seen: Iterable[State], random: Random) -> None:
        self._random, self._board = random, game.fixed_board
        values: dict[Path, dict[object, None]] = defaultdict(dict)
        for state in seen:
            for path, _, leaf in leaves(state):
                values[path][leaf] = None
        self._values = {path: list(found) for path, found in values.items()}
        written = [n.value for n in ast.walk(game.source.tree) if isinstance(n, ast.Constant)]
        numbers = {n for n in (*written, *game.source.names.values()) if type(n) is int}
        self._numbers = sorted(numbers | {0})

    def of(self, state: State) -> State:
        if self._board:
            cells = self._painted(list(state.cells), self._random.choice(self._board.glyphs))
            return Position(tuple(cells), state.turn)
        return self._changed(state, ())

    def _changed(self, value: object, path: Path) -> object:
        random, members = self._random, _members(value)
        if members is None:
            if type(value) is int and random.random() < 0.6:
                return random.choice([value, *self._numbers]) + random.choice([-1, 0, 0, 1])
            return random.choice(self._values.get(path) or [value])
        if not members:
            return value
        index = random.randrange(len(members))
        member = self._changed(members[index], _inside(value, path, index))
        if _is_record(value):
            members[index] = member
        elif isinstance(value, frozenset):
            members[index : index + random.randrange(2)] = [member] * random.randrange(2)
        else:
            members = self._painted(members, member)
        return _rebuilt(value, members)

    def _painted(self, cells: list[State], value: object) -> list[State]:
        """One cell, or a run of them."""
        random = self._random
        first, step = random.randrange(len(cells)), random.choice([1, random.randint(1, 12)])
        for cell in range(first, len(cells), step)[: random.choice([1, 1, 2, 4, 8, len(cells)])]:
            cells[cell] = value
        return cells


def _members(value: object) -> list[object] | None:
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, frozenset):
        return sorted(value, key=repr)
    return list(value) if isinstance(value, tuple | Board) else None


def _is_record(value: object) -> bool:
    if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        return True
    return isinstance(value, tuple) and len(set(map(type, value[:_LONGEST_RECORD]))) > 1


def _inside(value: object, path: Path, index: int) -> Path:
    return (*path, index if _is_record(value) else "each")


def _rebuilt(like: State, members: list[State]) -> object:
    if isinstance(like, Board):
        return Board(tuple(members), like.width)
    if dataclasses.is_dataclass(like) and not isinstance(like, type):
        names = (field.name for field in dataclasses.fields(like))
        return dataclasses.replace(like, **dict(zip(names, members, strict=True)))
    return like._make(members) if hasattr(like, "_fields") else type(like)(members)
