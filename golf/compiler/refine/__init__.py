"""Refining a whole script, in which every use of every variable can be seen.

A move gives scripts that do the same. Each is simplified, and kept if it is then shorter.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import cycle

from golf.compiler.js.tree import Js
from golf.compiler.refine import (
    branches,
    columns,
    functions,
    fusion,
    gathering,
    in_place,
    tuples,
    variables,
)
from golf.compiler.refine.cost import estimated
from golf.compiler.refine.program import Move, Program, substituted
from golf.compiler.refine.simplify import simplified
from golf.compiler.refine.writing import with_one_text

# The first of these are kept even where they save nothing, since they open the way for others.
_OPENING: tuple[Move, ...] = (
    functions.inline_function,
    functions.open_call,
    branches.decide_first,
    tuples.take_apart,
    variables.share_variable,
    variables.read_original,
    fusion.skip_single_loop,
    gathering.collect_members,
    fusion.fuse_loops,
    gathering.join_early,
)
MOVES: tuple[Move, ...] = (
    *_OPENING,
    in_place.hand_over,
    in_place.copy_late,
    in_place.thread_parameter,
    variables.split_variable,
    variables.keep_repeats,
    fusion.reuse_item,
    gathering.join_pieces,
    branches.merge_branches,
    columns.split_table,
    gathering.keep_as_text,
    fusion.list_range,
)
# These hide from the others what a function does.
CLOSING: tuple[Move, ...] = (
    functions.lift_statements,
    functions.drop_parameter,
    functions.pass_function,
)
# A script that is this much longer may still lead to a shorter one.
_DETOUR = 14
_CLOSING_TRIES = 25


def refined(
    script: Js,
    known_tuples: Mapping[Js, int],
    kinds: Mapping[Js, Js],
    work: int,
    without: Collection[Move] = (),
) -> Js:
    """Nothing outside the script may use its variables.

    Its calls of `write` come out with one argument each. `kinds` has a `Frozen`, `Scalar` or `Text`
    for each variable that is known to be one. Each script that is tried counts for its size
    against `work`.
    """
    tuples = {kinds.get(name, name): length for name, length in known_tuples.items()}
    descent = _Descent(tuples, work)
    moves, closing = ([move for move in each if move not in without] for each in (MOVES, CLOSING))
    best = descent.lowest(simplified(with_one_text(substituted(script, kinds))), moves)
    best = descent.by_detours(best, moves)
    descent.work = max(descent.work, _CLOSING_TRIES * best.size)
    return simplified(descent.lowest(best, [*closing, *moves]), sinks=True)


class _Descent:
    def __init__(self, tuples: Mapping[Js, int], work: int) -> None:
        self.work = work
        self._simplified: dict[Js, Js] = {}
        self._cost = cache(estimated)
        self._program = lru_cache(maxsize=4)(lambda script: Program(script, tuples))

    def _steps(self, script: Js, move: Move) -> Iterator[Js]:
        for attempt in move(self._program(script)):
            if attempt not in self._simplified:
                if self.work <= 0:
                    return
                self._simplified[attempt] = simplified(attempt)
                self.work -= attempt.size
            yield self._simplified[attempt]

    def lowest(self, script: Js, moves: Sequence[Move]) -> Js:
        """It takes each step down as it finds it."""
        visited, idle = {script}, 0
        for move in cycle(moves):
            if idle == len(moves):
                break
            idle += 1
            while better := next(
                (
                    made
                    for made in self._steps(script, move)
                    if made not in visited
                    if self._cost(made) < self._cost(script) + (move in _OPENING)
                ),
                None,
            ):
                visited.add(script := better)
                idle = 1
        return script

    def by_detours(self, script: Js, moves: Sequence[Move]) -> Js:
        """A step up, and then down again from there."""
        while self.work > 0:
            here = self._cost(script)
            near = {made: None for move in moves for made in self._steps(script, move)}
            detours = [
                made for made in near if made is not script and self._cost(made) <= here + _DETOUR
            ]
            ends = (self.lowest(made, moves) for made in sorted(detours, key=self._cost))
            better = next((end for end in ends if self._cost(end) < here), None)
            if better is None:
                break
            script = better
        return script
