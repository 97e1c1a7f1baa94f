"""Long work says how far it is. Only the command line listens."""

from collections.abc import Callable
from contextvars import ContextVar

Listener = Callable[[str, int, int | None], None]
listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(task: str, done: int, total: int | None = None) -> None:
    if listen := listener.get():
        listen(task, done, total)
