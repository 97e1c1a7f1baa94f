"""Making sure that SIGINT and SIGTERM stop the command.

Both raise `KeyboardInterrupt`, so that unwinding ends the browsers and removes scratch files.
But that exception can be lost: Python drops one that is raised in `__del__` or a weakref callback,
and a bare `except:` in the rules swallows it. So it is raised again until the command has ended.
"""

import _thread
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130
_REPEAT_SECONDS = 0.1
# Code that has swallowed this many will swallow them all.
_MOST_SWALLOWED = 20


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """For the main thread, around the whole command."""
    interrupter, report_unraisable = _Interrupter(), sys.unraisablehook

    def hide_interruptions(unraisable: "sys.UnraisableHookArgs") -> None:
        if not isinstance(unraisable.exc_value, KeyboardInterrupt):
            report_unraisable(unraisable)

    sys.unraisablehook = hide_interruptions
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, interrupter.handle)
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        interrupter.has_ended = True


class _Interrupter:
    def __init__(self) -> None:
        self.has_ended = False
        self._raised = 0
        self._is_repeat = False

    def handle(self, number: int, frame: object) -> None:
        is_repeat, self._is_repeat = self._is_repeat, False
        if is_repeat and (self.has_ended or _is_unwinding()):
            return
        if self.has_ended or self._raised > _MOST_SWALLOWED:
            os._exit(INTERRUPTED)
        if not self._raised:
            # `threading` takes a lock, which the interrupted code may hold.
            _thread.start_new_thread(self._repeat, (_thread.get_ident(),))
        self._raised += 1
        raise KeyboardInterrupt

    def _repeat(self, main_thread: int) -> None:
        while True:
            time.sleep(_REPEAT_SECONDS)
            if self.has_ended:
                return
            self._is_repeat = True
            if os.name == "posix":  # A real signal also ends a wait.
                signal.pthread_kill(main_thread, signal.SIGINT)
            else:
                _thread.interrupt_main()


def _is_unwinding() -> bool:
    """Whether a `finally` or an `except` is at work on an interruption, and must be left to end."""
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None
