"""Taking any state apart, and putting it together again."""

import dataclasses
from collections.abc import Hashable, Iterable

from golf.rules.board import Board
from golf.rules.contents import Frozen, Held, as_state, thawed
from golf.rules.game import State

# Which field of a state a value is in. The members of a long collection all count as one.
Path = tuple[Hashable, ...]
_LONGEST_RECORD = 6


def leaves(value: object, path: Path = ()) -> Iterable[tuple[Path, Hashable, object]]:
    """Each plain value in a state, with its field and its place in that field."""
    members = members_of(value)
    if members is None:
        yield path, None, value
        return
    is_set = isinstance(value.members if isinstance(value, Frozen) else value, frozenset)
    for index, member in enumerate(members):
        place = None if is_set else index
        for field, inner, leaf in leaves(member, inside(value, path, index)):
            yield field, (place, inner), leaf


def members_of(value: object) -> list[State] | None:
    if isinstance(value, Held):
        return [value.contents]
    if isinstance(value, Frozen):
        return members_of(value.members) if value.kind else None
    if dataclasses.is_dataclass(value):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, frozenset):
        return sorted(value, key=repr)
    return list(value) if isinstance(value, tuple | Board) else None


def is_record(value: object) -> bool:
    if isinstance(value, Frozen):
        is_named = value.names or hasattr(value.kind, "_fields")
        return bool(is_named) or (value.kind is tuple and is_record(value.members))
    if isinstance(value, Held) or dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
        return True
    if not isinstance(value, tuple):
        return False
    # A long row of cells may have None for an empty one.
    kinds = set(map(type, value))
    return len(kinds if len(value) <= _LONGEST_RECORD else kinds - {type(None)}) > 1


def inside(value: object, path: Path, index: int) -> Path:
    return (*path, index if is_record(value) else "each")


def rebuilt(like: State, members: list[State]) -> object:
    if isinstance(like, Held):
        try:
            return as_state(thawed(members[0]))
        except (LookupError, TypeError, ValueError, AttributeError):  # A part may have gone.
            return like
    if isinstance(like, Frozen):
        return like._replace(members=type(like.members)(members))
    if isinstance(like, Board):
        return Board(tuple(members), like.width)
    if dataclasses.is_dataclass(like) and not isinstance(like, type):
        names = (field.name for field in dataclasses.fields(like))
        return dataclasses.replace(like, **dict(zip(names, members, strict=True)))
    return like._make(members) if hasattr(like, "_fields") else type(like)(members)
