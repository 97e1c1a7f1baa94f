"""A copy of a running page to play on, so that going back need not load the page again."""

import os
import weakref

from golf.base import workers
from golf.verify.players.window import MARKUP, Result, Window
from golf.verify.shown import Fault, Step


class Spare:
    """QuickJS cannot copy a context, so this is a fork. It ends when it is dropped."""

    def __init__(self, window: Window) -> None:
        def answer(question: tuple[Step, int]) -> Result | Fault:
            try:
                return window.perform(*question)
            except Fault as fault:
                return fault

        self.owner = owner = os.getpid()
        process, self._pipe = workers.fork(answer)
        weakref.finalize(self, lambda: workers.end(process) if os.getpid() == owner else None)

    def perform(self, step: Step, detail: int = MARKUP) -> Result:
        self._pipe.send((step, detail))
        answer: Result | Fault = self._pipe.recv()
        if isinstance(answer, Fault):
            raise answer
        return answer
