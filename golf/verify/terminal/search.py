"""Finding games that take every branch of a program, as a coverage-guided fuzzer does.

Each question learns which answers make the program do different things, and favours what it has
seen least. A game that takes a new branch is kept, and later games go on from the middle of it.
"""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import chain
from random import Random

from golf.base import progress
from golf.rules.budget import PER_CALL
from golf.rules.terminal.game import TerminalGame
from golf.rules.terminal.runner import Ending, Runner, Stop
from golf.verify.terminal.answers import WRONG, Answers, wanted
from golf.verify.terminal.plays import Play, Recorder, dice_from, is_overflow
from golf.verify.terminal.probes import Probes

# Work is counted in steps of the program. These cost so many more.
_GAME_COST, _PAUSE_COST, _ROLL_COST = 300, 30, 6
_USUAL_STEPS, _STEPS_IN_A_GAME = 30_000, 2_000_000
_NEW_ANSWERS, _MOST_ANSWERS, _MOST_PAUSES = 50, 200, 1500
# How much an answer appeals, by what the program does next.
_GOES_ON, _ASKS_AGAIN, _ENDS, _RAISES, _HANGS = 1, 0.06, 0.02, 0.002, 0.0001
_CALLERS, _ANSWERS_KEPT, _HINTS_KEPT = 3, 12, 40


@dataclass
class _Outcome:
    """The answers to one question that made the program do one thing."""

    answers: list[str] = field(default_factory=list)
    appeal: float = 1
    times: int = 0
    takes_nonsense: bool = False
    """If so, and the question comes again, the answer was probably turned down."""


@dataclass
class _Question:
    outcomes: dict[Hashable, _Outcome] = field(default_factory=lambda: defaultdict(_Outcome))
    hints: list[str] = field(default_factory=list)
    """What its answers have been compared with, and is still to be tried."""
    tried: set[str] = field(default_factory=set)
    wrong: list[str] = field(default_factory=lambda: [*WRONG][::-1])


class Search:
    def __init__(self, game: TerminalGame) -> None:
        self.probes, self.picks = Probes(), Random(0)
        self.answers = Answers(game, self.picks)
        self.questions: dict[Hashable, _Question] = defaultdict(_Question)
        self.files = {str(source.path) for source in game.sources}
        self.kept: list[Play] = []
        """The games that did something new."""
        self.others: list[Play] = []
        """A few of the rest."""
        self._runner = Runner(game, self.probes.inserted)
        self._seen: Counter[Hashable] = Counter()
        self._most_steps, self._has_been_patient = _USUAL_STEPS, False

    def run(self, work: int) -> None:
        done = games = 0
        while done < work:
            progress.report("Looking for answers", done, work)
            play, steps = self._next_game()
            games += 1
            done += (
                steps + _GAME_COST + _PAUSE_COST * len(play.pauses) + _ROLL_COST * len(play.dice)
            )
            if any(feature not in self._seen for feature in play.features) or not self.kept:
                self.kept.append(play)
            elif games.bit_count() <= 2:
                self.others.append(play)
            self._seen.update(play.features.keys())

    def _next_game(self) -> tuple[Play, int]:
        given, dice = self._opening()
        game = _Game(self, given, dice)
        play, steps = game.played(self._runner, self._most_steps)
        if play.ending.is_endless and not self._has_been_patient:
            # It may only be thinking. Once, it gets as long as any rules do.
            self._has_been_patient, game = True, _Game(self, game.typed, play.dice)
            play, _ = game.played(self._runner, PER_CALL.steps)
            self._most_steps = self._most_steps if play.ending.is_endless else PER_CALL.steps
        return play, steps

    def _opening(self) -> tuple[list[str], list[float]]:
        """Nothing, or a kept game up to about where it did something rare."""
        if not self.kept or self.picks.random() < 0.25:
            return [], []
        rare = self.picks.choices([*self._seen], [n**-1.5 for n in self._seen.values()])
        play = self.picks.choice([each for each in self.kept if rare[0] in each.features])
        pauses = min(play.features[rare[0]], len(play.pauses)) - self.picks.choice([1, 1, 2, 2, 4])
        if pauses < 0:
            return [], []
        return play.answers(pauses), play.dice[: play.pauses[pauses].rolls]


class _Game:
    def __init__(self, search: Search, given: list[str], dice: list[float]) -> None:
        self._search, self._given = search, given
        self.typed: list[str] = []
        self._recorder = Recorder(self._answer, chain(dice, dice_from(search.picks)), _MOST_PAUSES)
        self._asked: tuple[Hashable, ...] = ()
        # One wrong answer ends many a program, so only a careful game gets far into it.
        self._daring = search.picks.choice([0, 0.1, 0.5])
        self._hints: dict[Hashable, list[str]] = {}

    def played(self, runner: Runner, most_steps: int) -> tuple[Play, int]:
        probes = self._search.probes
        probes.hits.clear()
        helpers = probes.helpers(self._recorder.caught)
        ending, steps = runner.run(self._recorder, most_steps, helpers, _STEPS_IN_A_GAME)
        play = self._recorder.ended(ending)
        if play.ending.is_endless or not isinstance(ending.cause, Stop):
            self._learn(play.ending)
        play.features.setdefault("start", 1)
        return play, steps

    def _answer(self, screen: str) -> str:
        question = self._question()
        self._learn(question)
        self._asked, count = question, len(self.typed)
        if count >= min(len(self._given) + _NEW_ANSWERS, _MOST_ANSWERS):
            raise Stop
        self.typed.append(self._given[count] if count < len(self._given) else self._chosen(screen))
        return self.typed[-1]

    def _question(self) -> tuple[Hashable, ...]:
        """The line that asks, and the lines that called it."""
        frame, lines = sys._getframe(), list[tuple[str, int]]()
        while frame.f_back and len(lines) < _CALLERS:
            if frame.f_code.co_filename in self._search.files:
                lines.append((frame.f_code.co_filename, frame.f_lineno))
                if frame.f_code.co_name == "<module>":
                    break
            frame = frame.f_back
        return tuple(dict.fromkeys(lines))

    def _chosen(self, screen: str) -> str:
        search, picks = self._search, self._search.picks
        question = search.questions[self._asked]
        outcomes = [*question.outcomes.values()]
        leads_on = any(each.appeal >= _GOES_ON for each in outcomes)
        curiosity = self._daring + 2 / (len(question.tried) + 4) if leads_on else 0.9
        if outcomes and picks.random() > curiosity:
            weights = [each.appeal / each.times**0.5 for each in outcomes]
            answer = picks.choice(picks.choices(outcomes, weights)[0].answers)
            return search.answers.varied(answer) if picks.random() < 0.15 + self._daring else answer
        luck = picks.random()
        if luck < 0.15 and question.wrong:
            return question.wrong.pop()
        if luck < 0.3 and (hints := self._hints.get(self._asked)):
            return picks.choice(hints)
        if luck < 0.5 and question.hints:
            return question.hints.pop(0)
        return search.answers.propose(screen)

    def _learn(self, following: Hashable) -> None:
        """From what the program has done since the last answer, up to a question or an ending."""
        probes, play = self._search.probes, self._recorder.play
        features: list[Hashable] = [*sorted(probes.hits)]
        appeal: float = _GOES_ON
        if isinstance(following, Ending):
            has_raised = isinstance(following.cause, Exception)
            appeal = _HANGS if following.is_endless else _RAISES if has_raised else _ENDS
            if following.is_endless or is_overflow(following):
                features = []  # The page is not given the answer that leads here.
            following = type(following.cause).__name__, following.line
            features.append(following)
        if self.typed:
            answer, question = self.typed[-1], self._search.questions[self._asked]
            if answer in WRONG:
                features.append((self._asked[:1], answer))
            outcome = question.outcomes[frozenset(probes.hits), following]
            outcome.times += 1
            outcome.takes_nonsense |= not re.fullmatch(r"[\d ,+-]*\d|[a-z]\d?", answer, re.I)
            if following == self._asked and outcome.takes_nonsense:
                appeal = _ASKS_AGAIN
            outcome.appeal = appeal * (1 + len(probes.hits)) ** 0.5
            if answer not in outcome.answers:
                outcome.answers[:] = [*outcome.answers[1 - _ANSWERS_KEPT :], answer]
            hints = [*filter(str.isprintable, wanted(answer, probes.compared))]
            self._hints[self._asked] = hints or self._hints.get(self._asked, [])
            question.tried.add(answer)
            fresh = [each for each in dict.fromkeys(hints) if each not in question.tried]
            question.tried.update(fresh)
            question.hints[:] = [*question.hints, *fresh][:_HINTS_KEPT]
        for feature in features:
            play.features.setdefault(feature, len(play.pauses))
        probes.hits.clear()
        probes.compared.clear()
