"""Calling one function on several cores. The answers are those that one core would give."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from golf.base import progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Question = TypeVar("Question")
Answer = TypeVar("Answer")


def cores() -> int:
    """The function cannot be pickled, so a worker is a fork, which is safe only on Linux."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1


class Workers(Generic[Question, Answer]):
    def __init__(self, function: Callable[[Question], Answer]) -> None:
        self._function = function
        self._pipes: dict[int, Connection] = {}
        """By process id."""

    def answers(self, questions: Sequence[Question]) -> list[Answer]:
        """This process takes its share, and that of any worker which fails."""
        with suppress(OSError):
            while len(self._pipes) + 1 < min(cores(), len(questions)):
                self._pipes.update([fork(self._answer_all, self._pipes.values())])
        turns = len(self._pipes) + 1
        for turn, pipe in enumerate(self._pipes.values(), 1):
            with suppress(OSError):
                pipe.send(questions[turn::turns])
        found = {at: self._function(questions[at]) for at in range(0, len(questions), turns)}
        for turn, pipe in enumerate(self._pipes.values(), 1):
            with suppress(OSError, EOFError):
                found.update(zip(range(turn, len(questions), turns), pipe.recv(), strict=True))
        return [
            found[at] if at in found else self._function(question)
            for at, question in enumerate(questions)
        ]

    def close(self) -> None:
        while self._pipes:
            process, pipe = self._pipes.popitem()
            pipe.close()
            end(process)

    def _answer_all(self, questions: Sequence[Question]) -> list[Answer]:
        return list(map(self._function, questions))


def fork(
    answer: Callable[[Any], object], others: "Iterable[Connection]" = ()
) -> "tuple[int, Connection]":
    """A process that answers whatever is sent down its pipe. It closes its copies of `others`.

    Any error ends it in silence.
    """
    from multiprocessing import Pipe

    ours, theirs = Pipe()
    with warnings.catch_warnings():
        # The other thread draws the progress bar, which a fork never touches.
        warnings.simplefilter("ignore", DeprecationWarning)
        process = os.fork()
    if process:
        theirs.close()
        return process, ours
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        progress.listener.set(None)
        for pipe in (ours, *others):
            pipe.close()
        while True:
            theirs.send(answer(theirs.recv()))
    finally:
        os._exit(0)


def end(process: int) -> None:
    with suppress(OSError):
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)
