"""The numbers and texts that the rules mention, which play at random would never come upon."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from golf.rules.game import Game
from golf.verify.steering.anatomy import members_of

_MOST_LOOKED_AT, _DEEPEST = 5000, 4


class Constants:
    def __init__(self, game: Game) -> None:
        nodes, names = list(ast.walk(game.source.tree)), game.source.names
        written = [node.value for node in nodes if isinstance(node, ast.Constant)]
        named = [value for name, value in names.items() if not name.startswith("__")]
        self.numbers = sorted({n for n in (0, *written, *named) if type(n) is int})
        found = [written, *(islice(_inside(value, _DEEPEST), _MOST_LOOKED_AT) for value in named)]
        groups = ([*dict.fromkeys(v for v in each if type(v) in (str, tuple))] for each in found)
        self.groups = [group for group in groups if group]
        """The texts and tuples in each constant, so that a word list does not drown the rest."""

    def boards(self, size: int) -> list[Sequence[object]]:
        """The constants that could be a board of so many cells, such as `X__/_O_/___` for 9."""
        return self._boards.get(size, [])

    @cached_property
    def _boards(self) -> dict[int, list[Sequence[object]]]:
        found = defaultdict[int, list[Sequence[object]]](list)
        for each in chain(*self.groups):
            if isinstance(each, str | tuple):
                is_text = isinstance(each, str)
                text = re.sub("[/\n]", "", str(each)) if is_text else "".join(map(str, each))
                for cells in dict.fromkeys([each, text]):
                    found[len(cells)].append(cells)
        return found


def _inside(value: object, depth: int) -> Iterator[object]:
    members: list[object] | None
    if isinstance(value, dict):
        members = [*value, *value.values()]
    elif isinstance(value, list | set):
        members = members_of(value := tuple(value) if isinstance(value, list) else frozenset(value))
    else:
        members = None if isinstance(value, type) else members_of(value)
    if isinstance(value, str) or (
        members and all(type(m) in (int, str) for m in members) and type(value) is tuple
    ):
        yield value
    for member in members if members and depth else ():
        yield from _inside(member, depth - 1)
