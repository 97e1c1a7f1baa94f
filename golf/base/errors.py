"""The errors that users see. The command line prints them in one place, without a traceback."""

from collections.abc import Iterable
from os import PathLike


class GolfError(Exception):
    """Bad input or usage: what is wrong, where, and how to fix it."""

    exit_code = 2

    def __init__(
        self,
        problem: str,
        *,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
        fix: str | None = None,
    ) -> None:
        super().__init__(problem)
        self.problem, self.file, self.line, self.fix = problem, file, line, fix

    @property
    def summary(self) -> str:
        """The place and the problem, without the fix."""
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.problem}" if place else self.problem

    def __str__(self) -> str:
        return f"{self.summary}\nFix: {self.fix}" if self.fix else self.summary


class Unsupported(GolfError):
    """An emitter cannot do this game or option. Another emitter might."""


class TooManyStates(Unsupported):
    """The game has more states than may be enumerated."""


class CheckFailed(GolfError):
    """The input was understood, and a page is wrong, missing or over its budget."""

    exit_code = 1


def suggest(name: str, known: Iterable[str]) -> str:
    """The fix for a misspelt name: the nearest known one, then all of them."""
    from difflib import get_close_matches

    by_lower_case = {choice.lower(): choice for choice in sorted(known)}
    if not by_lower_case:
        return "there is none to choose from."
    choices = f"from {', '.join(by_lower_case.values())}."
    nearest = get_close_matches(name.strip().lower(), by_lower_case, n=1, cutoff=0.5)
    if nearest:
        return f"did you mean {by_lower_case[nearest[0]]}? Choose {choices}"
    return f"choose {choices}"
