"""A table that makes equal nodes one object, without keeping any of them alive."""

from collections.abc import Hashable
from typing import Generic, TypeVar
from weakref import ref

Held = TypeVar("Held")
_FIRST_SWEEP = 20_000


class Interned(Generic[Held]):
    """Dead entries are swept out as the table grows.

    A `WeakValueDictionary` drops them in callbacks, where Python swallows a KeyboardInterrupt.
    """

    def __init__(self) -> None:
        self._entries: dict[Hashable, ref[Held]] = {}
        self._sweep_at = _FIRST_SWEEP

    def get(self, key: Hashable) -> Held | None:
        entry = self._entries.get(key)
        return entry() if entry else None

    def add(self, key: Hashable, held: Held) -> None:
        self._entries[key] = ref(held)
        if len(self._entries) > self._sweep_at:
            self._sweep()

    def _sweep(self) -> None:
        """Newest first: a dead node's key is often all that keeps its children alive."""
        keys = list(self._entries)
        while keys:
            if self._entries[keys[-1]]() is None:
                del self._entries[keys[-1]]
            keys.pop()
        self._sweep_at = max(_FIRST_SWEEP, 2 * len(self._entries))
