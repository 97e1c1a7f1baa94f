"""Whittling: changing a finished script blindly, and keeping what plays the same in every case.

It is for games with few positions. A case is a query that links lead to, with one fall of the
dice, and a change is kept only once it has written the very same page in all of them.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from golf.base.javascript import NoEngine
from golf.compiler.js.tree import Js
from golf.script.whittling.judge import Judge, NoVerdict
from golf.script.whittling.sites import can_be_judged
from golf.script.whittling.whittler import Whittler

# Listing the cases is as much work as one proof, and there must be room for so many.
_FEWEST_PROOFS = 5


class Whittled(NamedTuple):
    script: Js
    is_right_from: Callable[[str], bool]
    """Whether it still plays from a query, which may be one that no link leads to."""


def whittled(script: Js, work: int) -> Whittled | None:
    """None if the cases are too many for the work, or nothing shorter is found."""
    one_proof = work // _FEWEST_PROOFS
    with suppress(NoEngine, NoVerdict):
        if can_be_judged(script) and (judge := Judge()).list_cases(script, one_proof):
            best = Whittler(script, judge, work).run()
            if best is not script:
                return Whittled(best, lambda query: judge.proves_from(best, query, one_proof))
    return None
