"""Inlining variables: `v=a+b,f(v)` becomes `f(a+b)`.

It works on one function at a time, and only on variables that nothing else can see.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from golf.compiler.js import tree
from golf.compiler.js.effects import (
    CALLS,
    CHANGES,
    JUMPS,
    OBSERVES,
    PAINTS,
    Effects,
    When,
    bound_by,
    effects,
    evaluation,
    immediate_callback,
    may_allocate,
    own_effects,
)
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Call,
    Comma,
    Empty,
    FrozenVariable,
    KnownCall,
    Spread,
    Variable,
)
from golf.compiler.js.liveness import without_dead_stores
from golf.compiler.js.logic import unused
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.peepholes import with_peepholes
from golf.compiler.js.scopes import NO_NAMES, Names, captured, declared_by, union, variables_in
from golf.compiler.js.statements import Arrow, Block

_ROUNDS = 5
# A value is looked for only this many steps on, which keeps the time linear.
_FURTHEST = 30


class _Scope(NamedTuple):
    """What a part of a function must know of the rest."""

    private: Names
    """No other function can see these."""
    confined: Names
    """The private variables that nothing outside the part mentions."""
    volatile: Names
    sinks: bool

    def within(self, part: Js, elsewhere: Names = NO_NAMES) -> "_Scope":
        """Without the variables that a part does not mention, the same question comes up often."""
        names = variables_in(part)
        confined = self.confined & names - elsewhere
        return _Scope(self.private & names, confined, self.volatile & names, self.sinks)

    def alters(self, first: Effects, second: Effects) -> bool:
        """Whether running the first may change what the second gives or does."""
        if first.flags & CALLS and not self.volatile.isdisjoint(second.reads):
            return True
        if second.flags & CALLS and not self.private.issuperset(first.writes):
            return True
        is_seen = first.flags & (CHANGES | CALLS) and second.flags & (OBSERVES | CHANGES | CALLS)
        both_act = first.flags & (PAINTS | CALLS) and second.flags & (PAINTS | CALLS)
        return bool(is_seen or both_act or not first.writes.isdisjoint(second.reads))


class _Blocked(Exception):
    """The value cannot move that far."""


def inlined(body: Js, own: Names, volatile: Names, params: Sequence[Js], sinks: bool) -> Js:
    """`own` are the function's variables. A call may change only the `volatile` ones.

    If it `sinks`, an assignment that has to stay moves into its first reader: `f(v=a,v)`.
    """
    for _ in range(_ROUNDS):
        private = own - captured(body)
        swept = without_dead_stores(body, private)
        scope = _Scope(private, private.difference(params), volatile, sinks)
        body = _rewritten(swept, scope, _inline_steps)
        if body is swept:
            break
    private = own - captured(body)
    scope = _Scope(private, private, NO_NAMES, False)
    return _rewritten(without_dead_stores(body, private), scope, _nest_patterns)


@remembered
def _rewritten(js: Js, scope: _Scope, rewrite: Callable[[Js, _Scope], Js]) -> Js:
    """From the leaves up, but only where there are sequences."""
    kids, shared = list(js.kids), _shared_by_kids(js)
    for at, kid in enumerate(kids):
        if _has_sequence(kid):
            kids[at] = _rewritten(kid, scope.within(kid, shared), rewrite)
    return rewrite(js.with_kids(kids), scope)


@remembered
def _has_sequence(js: Js) -> bool:
    inside = list(map(_has_sequence, js.kids))
    return isinstance(js, Block | Comma) or any(inside)


@remembered
def _shared_by_kids(js: Js) -> Names:
    seen = shared = NO_NAMES
    for names in map(variables_in, js.kids):
        shared |= seen & names
        seen |= names
    return shared


def _nest_patterns(js: Js, scope: _Scope) -> Js:
    """`[a,t]=v,[b,c]=t` to `[a,[b,c]]=v`, and `f(v=>([a,b]=v,…))` to `f(([a,b])=>…)`."""
    if isinstance(js, Block | Comma):
        steps = list(js.kids)
        for at in reversed(range(len(tree.steps_unused(js)) - 1)):
            match steps[at], steps[at + 1]:
                case Assign("=", Array([*before, last]), value), Assign("=", Array() as inner, v):
                    if last is v and v in scope.confined and tree.mentions(js)[v] == 2:
                        steps[at : at + 2] = [tree.assign(tree.array(*before, inner), value)]
        return js.with_kids(steps)
    if (at := immediate_callback(js)) < 0:
        return js
    callback = js.kids[at]
    params, rest = with_patterns(callback.kids[:-1], callback.kids[-1])
    opened = callback.with_kids([*params, rest])
    added = union(map(bound_by, set(params) - set(callback.kids)))
    is_better = opened.size < callback.size and added <= scope.confined - _shared_by_kids(js)
    return js.with_kid(at, opened) if is_better else js


def with_patterns(params: Sequence[Js], body: Js) -> tuple[list[Js], Js]:
    """`s=>([a,b]=s,…)` to `([a,b])=>…`."""
    kept = list(params)
    while isinstance(body, Block | Comma) and body.kids:
        first = body.kids[0]
        if not (isinstance(first, Assign) and isinstance(first.target, Array)):
            break
        rest = tree.sequence(body, body.kids[1:])
        clashes = bound_by(first.target) & union(map(bound_by, kept))
        if first.value not in kept or first.value in effects(rest).reads or clashes:
            break
        kept[kept.index(first.value)], body = first.target, rest
    return kept, body


def _inline_steps(js: Js, scope: _Scope) -> Js:
    """From the last step back, so that a value moves before the one that it is made from."""
    if not isinstance(js, Block | Comma):
        return js
    steps = [part for kid in js.kids for part in (kid.kids if isinstance(kid, Comma) else [kid])]
    last = len(steps) - 1 if isinstance(js, Comma) else len(steps)
    steps[:last] = [
        part
        for step in steps[:last]
        for part in (_split(step) if _may_split(step, scope) else [step])
    ]
    for at in reversed(range(len(steps) - 1)):
        step = steps[at]
        if not (isinstance(step, Assign) and step.op == "=" and step.target in scope.private):
            continue
        users = [n for n, each in enumerate(steps) if step.target in variables_in(each)]
        stop = max(n for n in users if n < at + _FURTHEST) + 1
        if stop > at + 1:
            window = Block(tuple(steps[at:stop]))
            is_used_elsewhere = users[0] < at or users[-1] >= stop
            needed = scope.confined - {step.target} if is_used_elsewhere else scope.confined
            inner = scope.within(window)._replace(confined=needed & {step.target})
            steps[at:stop] = _without_first(window, inner)
    return tree.sequence(js, steps)


@remembered
def _without_first(window: Js, scope: _Scope) -> tuple[Js, ...]:
    """The steps, with the first one's assignment or its value inside the others, if that pays."""
    step, rest = window.kids[0], Block(window.kids[1:])
    name, value = step.kids
    if name not in effects(rest).reads:
        return window.kids
    reads, ways = tree.mentions(rest)[name], []
    is_set_once = name in scope.confined and name not in effects(rest).writes | variables_in(value)
    may_repeat = reads == 1 or isinstance(name, FrozenVariable) or not may_allocate(value)
    if is_set_once and effects(value).pure and may_repeat:
        with suppress(_Blocked):
            ways.append(_replaced(rest, name, value, scope, False)[0])
    if scope.sinks or reads == 1 or _is_tested(name, rest.kids[0], value):
        with suppress(_Blocked):
            sunk = _sunk(rest, step, scope)
            # A function is easier to reason about while it has a step of its own.
            if not isinstance(value, Arrow) or sunk.size <= rest.size + step.size:
                ways.append(sunk)
    best = min(ways, key=lambda way: with_peepholes(way).size, default=None)
    if best is None or with_peepholes(best).size > with_peepholes(rest).size + step.size + 1:
        return window.kids
    return best.kids


def _sunk(js: Js, step: Js, scope: _Scope) -> Js:
    """With the assignment in the place of the first read, which must be sure to happen."""

    def overtake(other: Js) -> None:
        passed, moved = effects(other), effects(step)
        if passed.flags & JUMPS or scope.alters(passed, moved) or scope.alters(moved, passed):
            raise _Blocked

    if js is step.kids[0]:
        return step
    if tree.is_update(js):
        overtake(js.kids[0])  # It is read before the value is.
    for at, when in evaluation(js):
        kid = js.kids[at]
        if step.kids[0] in effects(kid).reads:
            if not when.is_sure:
                break
            return js.with_kid(at, _sunk(kid, step, scope))
        for part in kid.kids if when is When.PLACE else [kid]:
            overtake(part)
    raise _Blocked


def _replaced(js: Js, name: Js, value: Js, scope: _Scope, is_stale: bool) -> tuple[Js, bool]:
    """With the value in the place of every read, and whether it may have changed by the end."""
    needs = effects(value)
    if name not in effects(js).reads:
        return js, is_stale or scope.alters(effects(js), needs)
    if (js is name and is_stale) or declared_by(js) & needs.reads:
        raise _Blocked
    if js is name:
        return value, False
    kids = list(js.kids)
    for at, when in evaluation(js):
        repeats = when.repeats and name in effects(kids[at]).reads
        if repeats and (scope.alters(effects(js), needs) or not _is_cheap(name, value)):
            raise _Blocked
        kids[at], is_stale = _replaced(kids[at], name, value, scope, is_stale)
    if name in effects(made := js.with_kids(kids)).reads:  # In a pattern or a default.
        raise _Blocked
    return made, is_stale or scope.alters(own_effects(js), needs)


def _is_cheap(name: Js, value: Js) -> bool:
    """Whether it may be worked out in every round of a loop."""
    if may_allocate(value) and not isinstance(name, FrozenVariable):
        return False
    costly = Arrow | KnownCall | Call if may_allocate(value) else Arrow | KnownCall
    return not any(isinstance(js, costly) for js in tree.walk(value))


def _is_tested(name: Js, js: Js, value: Js) -> bool:
    """Whether it first of all branches on the variable. A value that branches may go further in."""
    if not (tree.is_branch(js) or tree.is_branch(tree.last(value))):
        return False
    for at, when in evaluation(js):
        if name in effects(kid := js.kids[at]).reads:
            is_test = tree.is_branch(js) if kid is name else _is_tested(name, kid, value)
            return when.is_sure and is_test
    return False


def _may_split(step: Js, scope: _Scope) -> bool:
    """In `[a,b]=[x,f()]`, the call must not see `a` set, nor throw after that."""
    match step:
        case Assign("=", Array() as target, Array([_, *later])):
            return bound_by(target) <= scope.private or not any(
                effects(each).calls for each in later
            )
    return True


@remembered
def _split(js: Js) -> tuple[Js, ...]:
    """`[a,b]=[x,y]` to `a=x,b=y`, where no value reads an earlier name. Its value is not used."""
    steps = [js]
    match js:
        case Assign("=", Array(names), Array(values)) if len(names) <= len(values):
            are_names = all(isinstance(each, Variable | Empty) for each in names)
            are_values = not any(isinstance(each, Spread | Empty) for each in values)
            if are_names and are_values and not bound_by(js.target) & effects(js.value).reads:
                steps = [
                    unused(value) if name is tree.EMPTY else tree.assign(name, value)
                    for name, value in zip(names, values, strict=False)
                ]
                steps += map(unused, values[len(names) :])
    return tree.block(*steps).kids
