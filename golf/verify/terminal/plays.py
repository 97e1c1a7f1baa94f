"""A record of one game in CPython: what it printed, where it waited, and what it was given."""

import sys
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Literal
from zlib import crc32

from golf.rules.terminal.runner import Ending, Stop

_MOST_CHARACTERS, _MOST_ROLLS = 100_000, 200_000
# Mistakes in the program, which a page raises only where the compiler can tell.
_MISTAKES = (TypeError, AttributeError, NameError, OverflowError)
# In milliseconds. The clock runs only while the program waits, and an answer takes up to so long.
START_TIME, _LONGEST_THOUGHT = 1_700_000_000_123, 12_000


@dataclass
class Pause:
    kind: Literal["input", "sleep", "end"]
    printed: str
    """Since the last pause."""
    rolls: int
    """So far."""
    seconds: float = 0
    answer: str | None = None
    until: int = START_TIME
    """When the program goes on."""


@dataclass
class Play:
    pauses: list[Pause] = field(default_factory=list)
    dice: list[float] = field(default_factory=list)
    ending: Ending = field(default_factory=lambda: Ending(Stop()))
    features: dict[Hashable, int] = field(default_factory=dict)
    """Each branch that it took, with the number of pauses by which it had shown that."""
    mistakes: dict[int, Ending] = field(default_factory=dict)
    """Caught or not, each by the number of the pause that it came before."""

    def answers(self, pauses: int | None = None) -> list[str]:
        return [pause.answer for pause in self.pauses[:pauses] if pause.answer is not None]

    def after(self, pauses: int | None = None) -> str:
        """For messages."""
        answers = self.answers(pauses)
        more = f"{len(answers) - 12} answers and then " if len(answers) > 12 else ""
        typed = ", ".join(map(repr, answers[-12:]))
        return f"after typing {more}{typed}" if answers else "at the start"


def is_mistake(ending: Ending) -> bool:
    return isinstance(ending.cause, _MISTAKES) or is_overflow(ending)


def is_overflow(ending: Ending) -> bool:
    """Whether a number is too large for Python: for a float, or to be shown."""
    has_too_many_digits = "integer string conversion" in ending.last_line
    return isinstance(ending.cause, OverflowError) or has_too_many_digits


class Recorder:
    """The console of a run. `answer` is given the end of the screen, and may raise `Stop`."""

    def __init__(
        self, answer: Callable[[str], str], dice: Iterator[float], most_pauses: int | None = None
    ) -> None:
        self.play = Play()
        self._answer, self._dice, self._most_pauses = answer, dice, most_pauses
        self._time = START_TIME
        self._printed, self._length, self._recent = list[str](), 0, ""

    def write(self, text: str) -> None:
        self._printed.append(text)
        self._length += len(text)
        if self._length > _MOST_CHARACTERS:
            raise Stop

    def read(self) -> str:
        pause = self._pause("input")
        pause.answer = self._answer(self._recent)
        self._recent = ""
        self._time += crc32(f"{self._time} {pause.answer}".encode()) % _LONGEST_THOUGHT
        pause.until = self._time
        return pause.answer

    def sleep(self, seconds: float) -> None:
        pause = self._pause("sleep")
        self._time += int(seconds * 1000)
        pause.seconds, pause.until = seconds, self._time

    def now(self) -> float:
        return self._time / 1000

    def roll(self) -> float:
        if len(self.play.dice) > _MOST_ROLLS:
            raise Stop
        self.play.dice.append(next(self._dice))
        return self.play.dice[-1]

    def caught(self) -> None:
        """For the start of each `except` block."""
        error = sys.exception()
        if isinstance(error, _MISTAKES) and (place := error.__traceback__):
            mistake = Ending(error, place.tb_frame.f_code.co_filename, place.tb_lineno)
            self.play.mistakes.setdefault(len(self.play.pauses), mistake)

    def ended(self, ending: Ending) -> Play:
        """A run that was stopped, or that a page need not follow, ends at its last pause."""
        babbles = sum(map(len, self._printed)) > _MOST_CHARACTERS / 2
        is_stopped = isinstance(ending.cause, Stop) or ending.is_endless
        self.play.ending = ending._replace(is_endless=ending.is_endless or (is_stopped and babbles))
        if not (is_stopped or is_overflow(ending)):
            if is_mistake(ending):
                self.play.mistakes[len(self.play.pauses)] = ending
            self._most_pauses = None
            self._pause("end")
        return self.play

    def _pause(self, kind: Literal["input", "sleep", "end"]) -> Pause:
        if len(self.play.pauses) == self._most_pauses:
            raise Stop
        self.play.pauses.append(Pause(kind, "".join(self._printed), len(self.play.dice)))
        self._recent += self.play.pauses[-1].printed
        self._printed.clear()
        return self.play.pauses[-1]


def dice_from(picks: Random) -> Iterator[float]:
    """Of 32 bits, so that multiplying one is exact in both languages, and never 0."""
    return ((bits | 1) / 2**32 for bits in iter(partial(picks.getrandbits, 32), None))
