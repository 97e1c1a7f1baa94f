"""Loops that carry values from one round to the next, and the ranges that those values keep to."""

from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from golf.compiler.ir.arithmetic import add, mul, sub
from golf.compiler.ir.lists import index, known_members, member_of, some, total
from golf.compiler.ir.logic import all_of, cond, negate, truth
from golf.compiler.ir.node import (
    FALSE,
    LONGEST_LIST,
    ZERO,
    Node,
    Type,
    make,
    operation,
    substitute,
    var,
)

# A `while` loop runs as recursion, and no engine's stack is this deep.
_MOST_ROUNDS = 1 << 20
_ROUNDS_BEFORE_WIDENING = 4
_WIDENINGS = (15, 255, 2**31 - 1, inf)


class Carried(NamedTuple):
    """Which carried value a loop's node stands for, and the types that they all settled at."""

    wanted: int
    types: tuple[Type, ...]


@operation("tuple")
def bundle(*members: Node) -> Node:
    return make("tuple", Type(0, 0, "tuple"), *members)


def fold(
    source: Node,
    starts: Sequence[Node],
    step: Callable[[Node, list[Node]], Sequence[Node]],
    likely: Sequence[Type] = (),
) -> list[Node]:
    """The carried values after `step(member, carried)` has run for each member."""
    inner = source.args[0] if source.args else source
    if source.op == "map":
        return fold(inner, starts, lambda x, carried: step(source(x), carried), likely)
    if source.op == "filter":

        def step_if_kept(x: Node, carried: list[Node]) -> list[Node]:
            pairs = zip(step(x, carried), carried, strict=True)
            return [cond(source(x), new, old) for new, old in pairs]

        return fold(inner, starts, step_if_kept, likely)
    if source.type.longest < 2 and (members := known_members(source)) is not None:
        return list(step(members[0], list(starts)) if members else starts)
    member = member_of(source)
    carried, steps = _settle(
        starts, lambda values: step(member, values), source.type.longest, likely
    )
    return [_fold_result(source, member, carried, starts, steps, n) for n in range(len(starts))]


def repeat(
    starts: Sequence[Node],
    step: Callable[[list[Node]], Sequence[Node]],
    likely: Sequence[Type] = (),
) -> list[Node]:
    """A `while` loop. `step` gives the next values, followed by the test for going on."""
    carried, (*steps, test) = _settle(starts, step, _MOST_ROUNDS, likely)
    if truth(test) is FALSE:
        return list(starts)
    results = []
    for wanted, own in enumerate(carried):
        needed = _needed(carried, steps, own.free | test.free)
        results.append(
            make(
                "while",
                own.type,
                *[starts[n] for n in needed],
                value=Carried(needed.index(wanted), tuple(carried[n].type for n in needed)),
                params=tuple(carried[n] for n in needed),
                body=bundle(*[steps[n] for n in needed], truth(test)),
                risky=True,
            )
        )
    return results


@operation("fold")
def _fold_again(source: Node, *starts: Node, body: Callable[..., Node], value: Carried) -> Node:
    return fold(source, starts, lambda member, carried: body(member, *carried).args, value.types)[
        value.wanted
    ]


@operation("while")
def _repeat_again(*starts: Node, body: Callable[..., Node], value: Carried) -> Node:
    return repeat(starts, lambda carried: body(*carried).args, value.types)[value.wanted]


def _fold_result(
    source: Node,
    member: Node,
    carried: list[Node],
    starts: Sequence[Node],
    steps: Sequence[Node],
    wanted: int,
) -> Node:
    own, start, step = carried[wanted], starts[wanted], steps[wanted]
    if step is own:
        return start
    needed = _needed(carried, steps, own.free)
    if needed == [wanted] and own.type.kind == "int":
        # A running total or a flag needs nothing carried.
        if (term := _increment(step, own)) and own not in term.free:
            return add(start, total(source, lambda x: substitute(term, {member: x})))
        for sign in (truth, negate) if step.is_boolean and own.is_boolean else ():
            if sign(step).op == "all" and sign(own) in sign(step).args:
                stays = all_of(*[part for part in sign(step).args if part is not sign(own)])
                if own not in stays.free and not stays.risky:
                    flips = some(source, lambda x, s=stays: negate(substitute(s, {member: x})))  # type: ignore[misc]
                    return sign(all_of(sign(start), negate(flips)))
    return make(
        "fold",
        own.type,
        source,
        *[starts[n] for n in needed],
        value=Carried(needed.index(wanted), tuple(carried[n].type for n in needed)),
        params=(member, *[carried[n] for n in needed]),
        body=bundle(*[steps[n] for n in needed]),
    )


def _needed(carried: list[Node], steps: Sequence[Node], used: frozenset[Node]) -> list[int]:
    """The carried values that the used ones depend on."""
    while True:
        needed = [n for n, value in enumerate(carried) if value in used]
        wider = used.union(*[steps[n].free for n in needed])
        if wider == used:
            return needed
        used = wider


def _increment(step: Node, own: Node) -> Node | None:
    """What a step adds, or None if it only sometimes mentions the old value."""
    if step.op == "cond":
        yes, no = (_increment(branch, own) for branch in step.args[1:])
        return cond(step.args[0], yes, no) if yes and no else None
    if own.type.kind != "int":  # What it adds to one member of a list of counters.
        if step.op == "with" and step.args[0] is own and own.type.depth == 1:
            return _increment(step.args[2], index(own, step.args[1]))
        return ZERO if step is own else None
    difference = sub(step, own)
    return None if own in difference.args or difference is own else difference


def _settle(
    starts: Sequence[Node],
    step: Callable[[list[Node]], Sequence[Node]],
    rounds: int,
    likely: Sequence[Type],
) -> tuple[list[Node], Sequence[Node]]:
    """Grow the carried values' types until a step stays inside them.

    A loop that is built again starts from the types that it had, or nested loops would multiply.
    """
    types = [_carrying(start.type) for start in starts]
    for n, before in enumerate(likely):
        types[n] = types[n] if before.kind == "board" else types[n].join(before)
    attempt = 0
    while True:
        carried = [var("carried", each) for each in types]
        steps = step(carried)
        grown = [_after(*parts, rounds) for parts in zip(carried, starts, steps, strict=False)]
        if grown == types:
            return carried, steps
        attempt += 1
        types = grown if attempt < _ROUNDS_BEFORE_WIDENING else list(map(_widened, types, grown))


def _carrying(type: Type) -> Type:
    if type.kind == "int":
        # A variable with a single value would be folded away before its step could be seen.
        return Type(type.lo, type.hi) if type.lo < type.hi else Type(type.lo, type.hi + 1)
    return type


def _after(own: Node, start: Node, step: Node, rounds: int) -> Type:
    joined = own.type.join(step.type)
    if joined != own.type and (term := _increment(step, own)):
        # A counter never settles, but it moves at most this far in all the rounds.
        drift = mul(cond(var("moves", Type(0, 1)), term, ZERO), var("rounds", Type(0, rounds)))
        return own.type.join(own.type._replace(lo=start.lo + drift.lo, hi=start.hi + drift.hi))
    if own.type.kind != "int":
        grows = joined.longest > own.type.longest
        shortest = 0 if joined.shortest < own.type.shortest else joined.shortest
        return joined._replace(shortest=shortest, longest=LONGEST_LIST if grows else joined.longest)
    return joined._replace(loose=False)


def _widened(old: Type, new: Type) -> Type:
    lo = new.lo if new.lo == old.lo else next(-w - 1 for w in _WIDENINGS if -w - 1 <= new.lo)
    hi = new.hi if new.hi == old.hi else next(w for w in _WIDENINGS if w >= new.hi)
    return new._replace(lo=lo, hi=hi)
