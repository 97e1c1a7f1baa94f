"""One terminal game, an answer at a time, with someone else choosing the answers."""

import re
from functools import partial
from itertools import islice
from random import Random

from golf.rules.action import Action
from golf.rules.budget import PER_CALL
from golf.rules.terminal.game import TerminalGame
from golf.rules.terminal.runner import Runner, Stop
from golf.rules.words import RESTART_LABEL
from golf.verify.layout import CLOSE, OPEN
from golf.verify.players.terminal import TerminalPage
from golf.verify.session import NoSuchTarget
from golf.verify.shown import Fault, Place, Shown
from golf.verify.terminal.plays import START_TIME, Recorder, dice_from, is_overflow
from golf.verify.terminal.replay import Replay

_MOST_PAUSES, _ROLLS = 5000, 20_000
_TRANSCRIPT = re.compile(r"<pre[^<>]*>(<a id=\S+></a>)?<input id=[\w$]+ autofocus")


def is_terminal_page(html: str) -> bool:
    return bool(_TRANSCRIPT.search(html))


class TerminalSession:
    """Pauses pass by themselves. With a game, a screen that CPython does not give is a `Fault`."""

    place = Place()

    def __init__(self, page: TerminalPage, game: TerminalGame | None, seed: int) -> None:
        self.page, self._runner, self._seed = page, game and Runner(game), seed
        self._games: list[list[str]] = [[]]
        """The answers of each game so far."""
        self._play()

    @property
    def shown(self) -> Shown:
        sight = self.page.look()
        text = "".join(text for text, _ in sight.runs).strip("\n")
        if sight.can_restart:
            return Shown(f"{text}\n{OPEN}{RESTART_LABEL}{CLOSE}", ("",))
        return Shown(text, ())

    @property
    def html(self) -> str:
        return self.page.markup()

    def act(self, action: Action) -> None:
        if action.kind != "typing" or action.number:
            raise NoSuchTarget(f"a terminal game cannot take {action}")
        if not self.page.look().is_asking:
            raise NoSuchTarget("there is no field to type in")
        self._games[-1].append(action.text)
        self._play()

    def click(self, target: int | str) -> None:
        if target not in self.shown.labels:
            raise NoSuchTarget(f"no link reads {target!r}")
        self._games.append([])
        self._play()

    def press(self, key: str) -> None:
        raise NoSuchTarget("a terminal game takes whole lines; use type()")

    choose = press

    def back(self) -> None:
        (self._games[-1] or self._games).pop()
        self._play()

    def _play(self) -> None:
        """From the start, since neither a page nor a program can be taken back."""
        replay = Replay(self.page, restarts=len(self._games) > 1)
        for number, answers in enumerate(self._games):
            dice = dice_from(Random(f"{self._seed} {number}"))
            if self._runner:
                recorder = Recorder(partial(_next_of, [*answers]), dice, _MOST_PAUSES)
                play = recorder.ended(self._runner.run(recorder, PER_CALL.steps)[0])
                if (ending := play.ending).is_endless or is_overflow(ending):
                    problem = ending.last_line.strip() or "it runs on"
                    raise Fault(f"Python fails at {ending.file}:{ending.line}: {problem}")
                replay.play(play)
                continue
            (self.page.restart if number else self.page.open)([*islice(dice, _ROLLS)], START_TIME)
            self._wait()
            for answer in answers:
                self.page.type(answer)
                self._wait()

    def _wait(self) -> None:
        for _ in range(_MOST_PAUSES):
            if not self.page.delays():
                break
            self.page.tick()


def _next_of(answers: list[str], _: str) -> str:
    if not answers:
        raise Stop
    return answers.pop(0)
