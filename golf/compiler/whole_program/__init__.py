"""Whole-program optimisation: rewrites of a script in which every use of every variable is seen.

A transform offers scripts that do the same. Each is simplified, and kept if it is then shorter.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from golf.compiler.js import tree
from golf.compiler.js.expressions import Filled
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js
from golf.compiler.whole_program import (
    branches,
    columns,
    counting,
    functions,
    fusion,
    gathering,
    in_place,
    rectangles,
    tuples,
    variables,
)
from golf.compiler.whole_program.analysis import Transform, WholeProgram
from golf.compiler.whole_program.descent import Descent, Tactic
from golf.compiler.whole_program.simplify import simplified
from golf.compiler.whole_program.writing import with_one_text

__all__ = [
    "LOWERINGS",
    "TACTICS",
    "WORK_PER_EFFORT",
    "Transform",
    "WholeProgram",
    "lowered",
    "optimised",
    "optimised_part",
]

TACTICS = (
    Tactic(functions.inline_function, opens=True),
    Tactic(functions.call_once),
    Tactic(functions.open_call, opens=True),
    Tactic(branches.decide_first, opens=True),
    Tactic(tuples.take_apart, opens=True),
    Tactic(variables.share_variable, opens=True),
    Tactic(variables.propagate_copy, opens=True),
    Tactic(gathering.collect_members, opens=True),
    Tactic(rectangles.flatten_rectangle, opens=True),
    Tactic(fusion.fuse_loops, opens=True),
    Tactic(gathering.join_early, opens=True),
    Tactic(in_place.copy_late),
    Tactic(variables.keep_repeats),
    Tactic(gathering.join_pieces),
    Tactic(branches.merge_branches),
    Tactic(columns.split_table),
    Tactic(fusion.share_loop),
    Tactic(functions.drop_parameter, closes=True),
)
LOWERINGS = (
    Tactic(counting.loop_in_statement),
    Tactic(counting.replace_labels),
)
# Each script that is tried counts for its size against the work.
WORK_PER_EFFORT = 50_000
# The closing tactics get so many tries, however little work is left.
_CLOSING_TRIES = 25


def optimised(script: Js, known_tuples: Mapping[Js, int], kinds: Mapping[Js, Js], work: int) -> Js:
    """Nothing outside the script may use its variables. Each `write` comes out with one argument.

    `kinds` gives a `FrozenVariable` for each variable that is known to be one.
    """
    lengths = frozenset((kinds.get(name, name), length) for name, length in known_tuples.items())
    return _optimised(with_one_text(tree.substituted(script, kinds)), lengths, work, TACTICS)


def optimised_part(
    script: Js,
    known_tuples: Mapping[Js, int],
    kinds: Mapping[Js, Js],
    work: int,
    exports: Sequence[Js] = (),
) -> Js:
    """The finished script, for a page with other code, which may use only the `exports`."""
    # A function that may be called at any time stands for that code.
    outside = tree.assign(tree.raw("outside"), Arrow((), tree.array(*exports)))
    *steps, last = lowered(optimised(tree.block(script, outside), known_tuples, kinds, work)).kids
    renamed = last.kids[1].kids[-1].kids
    return tree.substituted(tree.block(*steps), dict(zip(renamed, exports, strict=True)))


@lru_cache(maxsize=4)
def _optimised(
    script: Js, lengths: frozenset[tuple[Js, int]], work: int, tactics: tuple[Tactic, ...]
) -> Js:
    descent = Descent(dict(lengths), work)
    early = [tactic for tactic in tactics if not tactic.closes]
    best = descent.by_detours(descent.lowest(simplified(script), early), early)
    descent.work = max(descent.work, _CLOSING_TRIES * best.size)
    closing_first = sorted(tactics, key=lambda tactic: not tactic.closes)
    best = tree.transform(best, lambda js: tree.index(*js.kids) if type(js) is Filled else js)
    return descent.lowest(best, closing_first)


@lru_cache(maxsize=4)
def lowered(script: Js) -> Js:
    """The last rewrites of an optimised script, after which it may `write` several times."""
    descent = Descent({}, _CLOSING_TRIES * script.size)
    return simplified(descent.lowest(script, LOWERINGS), sinks=True)
