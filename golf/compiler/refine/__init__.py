"""Refining a whole script, in which every use of every variable can be seen.

A move gives scripts that do the same. Each is simplified, and kept if it is then shorter.
"""

from collections.abc import Collection, Mapping

from golf.compiler.js import tree
from golf.compiler.js.expressions import Member, Yield
from golf.compiler.js.statements import Generator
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
from golf.compiler.refine.writing import with_one_text, with_short_writes

MOVES: tuple[Move, ...] = (
    functions.inline_function,
    functions.open_call,
    branches.decide_first,
    tuples.take_apart,
    variables.split_variable,
    variables.keep_repeats,
    in_place.hand_over,
    fusion.fuse_loops,
    gathering.join_early,
    gathering.join_pieces,
    branches.merge_branches,
    columns.split_table,
    gathering.keep_as_text,
    in_place.thread_parameter,
    branches.unpack_in_branches,
    functions.lift_statements,
    functions.drop_parameter,
    functions.pass_function,
)
# Each script that is tried counts for its size.
_MOST_WORK = 250_000


def refined(
    script: Js,
    known_tuples: Mapping[Js, int],
    kinds: Mapping[Js, Js],
    moves: Collection[Move] = MOVES,
) -> Js:
    """Nothing outside the script may use its variables.

    `kinds` has a `Scalar` or a `Text` for each variable that is known to be one.
    """
    if any(map(_is_of_iterator, tree.walk(script))):
        return script
    best = Program(simplified(with_one_text(substituted(script, kinds))), known_tuples)
    cost, work, tried = estimated(best.js), 0, {best.js}
    before = None
    while best is not before:
        before = best
        for move in moves:
            attempts = move(best)
            while work < _MOST_WORK and (attempt := next(attempts, None)):
                if attempt in tried:
                    continue
                made = simplified(attempt)
                work += made.size
                is_new = made not in tried
                tried |= {attempt, made}
                if is_new and (guess := estimated(made)) <= cost:
                    best, cost = Program(made, known_tuples), guess
                    attempts = move(best)
    return with_short_writes(best.js)


def _is_of_iterator(js: Js) -> bool:
    """A step of an iterator runs code, which no node shows."""
    return isinstance(js, Generator | Yield) or (isinstance(js, Member) and js.name == "return")
