"""Loops that carry values from one round to the next, and the ranges that those values keep to."""

from collections.abc import Callable, Sequence
from math import inf, prod

from golf.compiler.ir.arithmetic import add, mul, sub, within
from golf.compiler.ir.evaluate import bounds_where
from golf.compiler.ir.lists import (
    EMPTY,
    Body,
    Concat,
    Filter,
    FlatMap,
    Loop,
    Map,
    as_body,
    concat,
    either,
    flat_mapped,
    index,
    known_members,
    member_of,
    some,
    total,
)
from golf.compiler.ir.logic import All, Cond, all_of, cond, negate, truth
from golf.compiler.ir.node import (
    FALSE,
    ZERO,
    Binder,
    Node,
    Rebuild,
    Type,
    Var,
    var,
    walk,
)
from golf.compiler.ir.ranges import LONGEST
from golf.compiler.ir.sequences import With

# Rules may take fewer steps than this in one call.
MOST_ROUNDS = 1 << 23
_ROUNDS_BEFORE_WIDENING = 4
_WIDENINGS = (15, 255, 2**31 - 1, inf)


class Bundle(Node):
    """The body of a loop that carries values: the next value of each."""

    members: tuple[Node, ...]

    def infer(self) -> Type:
        return Type(0, 0, "tuple")


class Fold(Loop):
    """One of the carried values, which are the params after the member, once the loop ends."""

    starts: tuple[Node, ...]
    wanted: int

    def infer(self) -> Type:
        return self.params[1 + self.wanted].type

    def rebuilt(self, new: Rebuild) -> Node:
        step, likely = self.function(new), [param.type for param in self.params[1:]]
        source, starts = new(self.source), list(map(new, self.starts))
        return fold(source, starts, lambda x, carried: step(x, *carried).args, likely)[self.wanted]


class While(Binder):
    """One of the carried values, once the test fails. The test is last in the body."""

    starts: tuple[Node, ...]
    wanted: int
    most_rounds: int

    def infer(self) -> Type:
        return self.params[self.wanted].type

    def rebuilt(self, new: Rebuild) -> Node:
        step, likely = self.function(new), [param.type for param in self.params]
        starts = list(map(new, self.starts))
        results = repeat(starts, lambda carried: step(*carried).args, likely, self.most_rounds)
        return results[self.wanted]

    def may_throw(self) -> bool:
        return True


class Let(Binder):
    """The body, with its param standing for a value that is worked out once."""

    value: Node

    def infer(self) -> Type:
        return self.body.type

    def rebuilt(self, new: Rebuild) -> Node:
        return let(new(self.value), self.function(new))


def let(value: Node, body: Body) -> Node:
    """Only a loop needs one. Elsewhere a value that is written twice is shared anyway."""
    result = body(name := var("named", value.type))
    if any(isinstance(part, Binder) and name in part.body.free for part in walk(result)):
        return Let((name,), result, value)
    return as_body(result, name)(value)


def fold(
    source: Node,
    starts: Sequence[Node],
    step: Callable[[Node, list[Node]], Sequence[Node]],
    likely: Sequence[Type] = (),
) -> list[Node]:
    """The carried values after `step(member, carried)` has run for each member."""
    if isinstance(source, Map):
        return fold(source.source, starts, lambda x, carried: step(source(x), carried), likely)
    if len(starts) == 1 and isinstance(source, FlatMap):
        return fold(source.source, starts, lambda x, c: fold(source(x), c, step, likely), likely)
    if len(starts) == 1 and isinstance(source, Concat) and len(source.lists) == 2:
        return fold(source.lists[1], fold(source.lists[0], starts, step, likely), step, likely)
    if len(starts) == 1 and isinstance(source, Cond) and EMPTY in (source.yes, source.no):
        return [cond(source.test, *[fold(b, starts, step, likely)[0] for b in source.args[1:]])]
    if isinstance(source, Filter):

        def step_if_kept(x: Node, carried: list[Node]) -> list[Node]:
            pairs = zip(step(x, carried), carried, strict=True)
            return [either(source(x), new, old) for new, old in pairs]

        return fold(source.source, starts, step_if_kept, likely)
    if source.type.longest < 2 and (members := known_members(source)) is not None:
        return list(step(members[0], list(starts)) if members else starts)
    member = member_of(source)
    carried, steps = settle(
        starts, lambda values: step(member, values), source.type.longest, likely
    )
    return [_fold_result(source, member, carried, starts, steps, n) for n in range(len(starts))]


def repeat(
    starts: Sequence[Node],
    step: Callable[[list[Node]], Sequence[Node]],
    likely: Sequence[Type] = (),
    most_rounds: int | None = None,
) -> list[Node]:
    """A `while` loop. `step` gives the next values, followed by the test for going on."""
    carried, (*steps, test) = settle(starts, step, most_rounds or MOST_ROUNDS, likely)
    if truth(test) is FALSE:
        return list(starts)
    rounds = most_rounds or _most_rounds(carried, steps, truth(test))
    results: list[Node] = []
    for wanted, own in enumerate(carried):
        if steps[wanted] is own:
            results.append(starts[wanted])
            continue
        needed = _needed(carried, steps, own.free | test.free)
        params = tuple(carried[n] for n in needed)
        body = Bundle((*[steps[n] for n in needed], truth(test)))
        given = tuple(starts[n] for n in needed)
        result: Node = While(params, body, given, needed.index(wanted), rounds)
        if own.type.kind == "int":  # A step is taken only where the test holds.
            lo, hi = bounds_where(steps[wanted], [truth(test)])
            result = within(result, (min(lo, starts[wanted].lo), max(hi, starts[wanted].hi)))
        results.append(result)
    return results


def _most_rounds(carried: list[Var], steps: Sequence[Node], test: Node) -> int:
    """A loop that ends never has the same values twice, among those that its test depends on.

    Nor does it outlast the range of one that always moves the same way.
    """
    spans: list[int] = []
    bounds = [MOST_ROUNDS]
    for n in _needed(carried, steps, test.free):
        if carried[n].type.kind != "int":
            spans.append(MOST_ROUNDS)
            continue
        lo, hi = bounds_where(carried[n], [test])
        spans.append(min(hi - lo + 1, MOST_ROUNDS))
        if (change := _increment(steps[n], carried[n])) and (change.lo > 0 or change.hi < 0):
            bounds.append(spans[-1])
    return min(*bounds, prod(spans))


def _fold_result(
    source: Node,
    member: Var,
    carried: list[Var],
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
            return add(start, total(source, as_body(term, member)))
        for sign in (truth, negate) if step.is_boolean and own.is_boolean else ():
            if isinstance(sign(step), All) and sign(own) in sign(step).args:
                stays = all_of(*[part for part in sign(step).args if part is not sign(own)])
                if own not in stays.free and not stays.risky:
                    flips = some(source, as_body(negate(stays), member))
                    return sign(all_of(sign(start), negate(flips)))
    if needed == [wanted] and isinstance(step, Concat) and step.lists[0] is own:
        added = concat(*step.lists[1:])
        if own not in added.free:
            return concat(start, flat_mapped(source, as_body(added, member)))
    params = (member, *[carried[n] for n in needed])
    body = Bundle(tuple(steps[n] for n in needed))
    return Fold(params, body, source, tuple(starts[n] for n in needed), needed.index(wanted))


def _needed(carried: list[Var], steps: Sequence[Node], used: frozenset[Node]) -> list[int]:
    """The carried values that the used ones depend on."""
    while True:
        needed = [n for n, value in enumerate(carried) if value in used]
        wider = used.union(*[steps[n].free for n in needed])
        if wider == used:
            return needed
        used = wider


def _increment(step: Node, own: Node) -> Node | None:
    """What a step adds, or None if it only sometimes mentions the old value."""
    if isinstance(step, Cond):
        yes, no = _increment(step.yes, own), _increment(step.no, own)
        return cond(step.test, yes, no) if yes and no else None
    if own.type.kind != "int":  # What it adds to one member of a list of counters.
        if isinstance(step, With) and step.sequence is own and own.type.depth == 1:
            return _increment(step.member, index(own, step.at))
        return ZERO if step is own else None
    difference = sub(step, own)
    return None if own in difference.args or difference is own else difference


def settle(
    starts: Sequence[Node],
    step: Callable[[list[Node]], Sequence[Node]],
    rounds: int,
    likely: Sequence[Type],
) -> tuple[list[Var], Sequence[Node]]:
    """Grow the carried values' types until a step stays inside them.

    A loop that is built again starts from the types that it had, or nested loops would multiply.
    """
    types = [_carrying(start.type) for start in starts]
    for n, before in enumerate(likely):
        types[n] = types[n] if before.kind == "board" else types[n].join(before)
    attempt = 0
    while True:
        carried = [var("carried", each) for each in types]
        steps = step(list(carried))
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
        return joined._replace(shortest=shortest, longest=LONGEST if grows else joined.longest)
    return joined._replace(loose=False)


def _widened(old: Type, new: Type) -> Type:
    lo = new.lo if new.lo == old.lo else next(-w - 1 for w in _WIDENINGS if -w - 1 <= new.lo)
    hi = new.hi if new.hi == old.hi else next(w for w in _WIDENINGS if w >= new.hi)
    return new._replace(lo=lo, hi=hi)
