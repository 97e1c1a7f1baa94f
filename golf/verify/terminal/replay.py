"""Playing a game from CPython again on a page, and comparing the two wherever they wait."""

from golf.base.errors import Unsupported
from golf.rules.terminal.runner import Ending
from golf.verify.players.terminal import Sight, Terminal
from golf.verify.shown import Fault
from golf.verify.terminal.plays import START_TIME, Pause, Play
from golf.verify.terminal.screen import Runs, Screen, difference, style_of, text_of

# Reading the screen takes a while, and a program may sleep after every letter.
_SLEEPS_READ = 12
# A timer's delay is cut to whole milliseconds.
_TOLERANCE = 1


class Replay:
    def __init__(self, page: Terminal, restarts: bool) -> None:
        """If the page `restarts`, each ending must offer a new game, and the next one begins so."""
        self._page, self._restarts, self._has_ended = page, restarts, False
        self.screens = self.answers = 0

    def play(self, play: Play, pauses: int | None = None) -> None:
        """Raises a `Fault` at the first difference, within so many pauses.

        Where a mistake in the program led to it, the program is refused instead.
        """
        page, screen, sleeps, at = self._page, Screen(), 0, 0
        begin = page.restart if self._restarts and self._has_ended else page.open
        self._has_ended = False
        try:
            begin(play.dice, START_TIME)
            for at, pause in enumerate(played := play.pauses[:pauses]):
                screen.write(pause.printed)
                sleeps += pause.kind == "sleep"
                if pause.kind == "end":
                    self._check_ending(screen, play.ending, pause)
                elif pause.kind == "input" or sleeps <= _SLEEPS_READ or sleeps.bit_count() == 1:
                    self._check_waiting(screen, pause)
                if at + 1 < len(played):
                    at += 1
                    self._go_on(screen, pause, is_first_sleep=sleeps == 1)
        except Fault as fault:
            if mistake := play.mistakes.get(at):
                raise Unsupported(
                    f"{play.after(at)}, Python raises {mistake.last_line.strip()}, "
                    "which a page cannot do here",
                    file=mistake.file,
                    line=mistake.line,
                    fix="mend this line, or test for that case ahead of it with `if`.",
                ) from None
            raise Fault(f"{play.after(at)}, {fault}") from None

    def _go_on(self, screen: Screen, pause: Pause, is_first_sleep: bool) -> None:
        self._page.set_time(pause.until)
        if pause.answer is not None:
            self.answers += 1
            screen.write(pause.answer + "\n")
            return self._page.type(pause.answer)
        delays = self._page.delays()
        if len(delays) != 1 or abs(delays[0] - 1000 * pause.seconds) > _TOLERANCE:
            waits = f"pauses for {delays[0] / 1000:g} s" if delays else "does not"
            raise Fault(f"Python sleeps for {pause.seconds:g} s, and the page {waits}")
        if is_first_sleep and self._page.look().is_asking:
            self._page.type("")  # Nothing has been asked, so this must answer nothing.
        self._page.tick()

    def _check_waiting(self, screen: Screen, pause: Pause) -> None:
        sight = self._compared(screen, pause)
        if pause.kind != "input":
            return
        if not sight.is_asking or self._page.delays():
            raise Fault("Python waits for an answer, and the page does not")
        if not sight.has_focus:
            raise Fault("the field does not have the focus")
        if sight.typed:
            raise Fault(f"the field still holds {sight.typed!r}")
        if text_of(screen.runs)[-1:] != text_of(_runs(sight))[-1:]:
            raise Fault("the field does not stand where Python's cursor does")

    def _check_ending(self, screen: Screen, ending: Ending, pause: Pause) -> None:
        screen.write(ending.last_line)
        sight = self._compared(screen, pause)
        if sight.is_asking or self._page.delays():
            raise Fault("the program has ended, and the page goes on")
        if self._restarts and not sight.can_restart:
            raise Fault("the program has ended, and the page has no button to play again")
        self._has_ended = True

    def _compared(self, screen: Screen, pause: Pause) -> Sight:
        sight = self._page.look()
        self.screens += 1
        if problem := difference(screen.runs, _runs(sight)):
            if sight.rolls != pause.rolls:
                problem += f"\nPython has rolled {pause.rolls} times, and the page {sight.rolls}."
            raise Fault(problem)
        return sight


def _runs(sight: Sight) -> Runs:
    return [(text, style_of(css)) for text, css in sight.runs]
