"""Refining a whole script, in which every use of every variable can be seen.

A move gives scripts that do the same. Each is simplified, and kept if it is then shorter.
"""

from collections.abc import Mapping
from functools import lru_cache

from golf.compiler.js.tree import Js
from golf.compiler.refine import (
    branches,
    columns,
    conditions,
    functions,
    fusion,
    gathering,
    in_place,
    tuples,
    variables,
)
from golf.compiler.refine.descent import Descent, Step
from golf.compiler.refine.program import Move, Program, substituted
from golf.compiler.refine.simplify import simplified
from golf.compiler.refine.writing import with_one_text

__all__ = ["STEPS", "Move", "Program", "refined"]

STEPS = (
    Step(functions.inline_function, opens=True),
    Step(functions.open_call, opens=True),
    Step(branches.decide_first, opens=True),
    Step(tuples.take_apart, opens=True),
    Step(variables.share_variable, opens=True),
    Step(variables.read_original, opens=True),
    Step(fusion.skip_single_loop, opens=True),
    Step(gathering.collect_members, opens=True),
    Step(fusion.fuse_loops, opens=True),
    Step(gathering.join_early, opens=True),
    Step(conditions.use_known_test, opens=True),
    Step(conditions.join_branches, opens=True),
    Step(in_place.hand_over),
    Step(in_place.copy_late),
    Step(in_place.thread_parameter),
    Step(variables.split_variable),
    Step(variables.keep_repeats),
    Step(fusion.reuse_item),
    Step(gathering.join_pieces),
    Step(branches.merge_branches),
    Step(columns.split_table),
    Step(gathering.keep_as_text),
    Step(fusion.list_range),
    Step(functions.lift_statements, closes=True),
    Step(fusion.count_in_statement, closes=True),
    Step(functions.drop_parameter, closes=True),
    Step(functions.pass_function, closes=True),
)
# The closing moves get so many tries, however little work is left.
_CLOSING_TRIES = 25


def refined(script: Js, known_tuples: Mapping[Js, int], kinds: Mapping[Js, Js], work: int) -> Js:
    """Nothing outside the script may use its variables.

    Its calls of `write` come out with one argument each. `kinds` has a `Frozen`, `Scalar` or `Text`
    for each variable that is known to be one. Each script that is tried counts for its size
    against `work`.
    """
    lengths = frozenset((kinds.get(name, name), length) for name, length in known_tuples.items())
    return _refined(with_one_text(substituted(script, kinds)), lengths, work, STEPS)


@lru_cache(maxsize=4)
def _refined(
    script: Js, lengths: frozenset[tuple[Js, int]], work: int, steps: tuple[Step, ...]
) -> Js:
    descent, early = Descent(dict(lengths), work), [step for step in steps if not step.closes]
    best = descent.by_detours(descent.lowest(simplified(script), early), early)
    descent.work = max(descent.work, _CLOSING_TRIES * best.size)
    closing_first = sorted(steps, key=lambda step: not step.closes)
    return simplified(descent.lowest(best, closing_first), sinks=True)
