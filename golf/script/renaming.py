"""The search for the names with which a page compresses best."""

import re
from collections.abc import Callable, Mapping
from itertools import count
from math import log
from random import Random

from golf.compiler.js import names
from golf.compiler.js.node import Js

Names = Mapping[Js, str]


class Renamer:
    def __init__(self, script: Js, given: Names, page: Callable[[Names], str]) -> None:
        """The page is printed once, with a gap for each letter, since printing is slow."""
        self._letters = [js for js, name in given.items() if name.isalpha()]
        plain = page(given)
        mark = next(mark for n in count() if (mark := f"Q{n}J") not in plain)
        marked = page({**given, **{js: f"{mark}{n}Z" for n, js in enumerate(self._letters)}})
        self._parts = re.split(rf"{mark}(\d+)Z", marked)
        self._gaps = [self._letters[int(number)] for number in self._parts[1::2]]
        self._random = Random(0)
        self._changed = names.renamings(script, self._random)

    def improved(
        self, chosen: Names, size_of: Callable[[bytes], int], steps: int, heat: float = 0
    ) -> Names:
        """With `heat`, a step may at first lose about that many bytes, to leave a dead end."""
        best, least = chosen, size_of(self._page(chosen))
        size = least
        for left in range(steps if self._letters else 0, 0, -1):
            other = self._changed(chosen)
            allowed = size - heat * left / steps * log(1 - self._random.random()) if heat else size
            if (tried := size_of(self._page(other))) <= allowed:
                chosen, size = other, tried
                if size <= least:
                    best, least = chosen, size
        return best

    def _page(self, chosen: Names) -> bytes:
        self._parts[1::2] = [chosen[js] for js in self._gaps]
        return "".join(self._parts).encode()
