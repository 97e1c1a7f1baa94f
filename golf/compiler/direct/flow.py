"""Control flow, written as statements or as one expression, whichever is shorter."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Literal, NamedTuple

from golf.compiler.direct.values import ALWAYS, Round, Test
from golf.compiler.js import tree
from golf.compiler.js.effects import bound_by, effects
from golf.compiler.js.expressions import Assign, Postfix, Variable, Yield
from golf.compiler.js.library import is_truthy
from golf.compiler.js.logic import as_test, unused
from golf.compiler.js.scopes import has_closure, name_of, union
from golf.compiler.js.statements import (
    Block,
    Break,
    Continue,
    For,
    ForOf,
    If,
    Return,
    Statement,
    Throw,
    Try,
)
from golf.compiler.js.tree import Js

Exit = Literal["return", "break", "continue"]
ZERO, ONE = tree.number(0), tree.number(1)
# What follows a branch is written twice only if it is this short.
_SHORT = 4
# It is read straight after it is set, so all functions can share it.
_RESULT = "early_result"


class Do(NamedTuple):
    effect: Js


class Leave(NamedTuple):
    kind: Exit
    value: Js = tree.EMPTY


class Branch(NamedTuple):
    test: Test
    yes: "Flow"
    no: "Flow" = ()


class Each(NamedTuple):
    round: Round
    body: "Flow"


class Repeat(NamedTuple):
    test: Js
    body: "Flow"


class Attempt(NamedTuple):
    body: "Flow"
    thrown: Js
    handler: "Flow"
    final: "Flow" = ()


FlowNode = Do | Leave | Branch | Each | Repeat | Attempt
Flow = Sequence[FlowNode]
# What an expression gives for each way of leaving.
Exits = Mapping[Exit, Callable[[Js], Js]]


class _NeedsStatements(Exception):
    pass


def nested(rounds: Sequence[Round], body: Flow) -> Flow:
    for round in reversed(rounds):
        body = [Each(round, body)]
    return body


def callback(round: Round, body: Js) -> Js:
    return tree.arrow([round.item, round.index], body)


def function_body(flow: Flow) -> Js:
    """An expression or a block, for a flow that ends by returning."""
    block = statements(flow)
    try:
        expression = _expression(flow, ZERO, {"return": lambda value: value})
    except _NeedsStatements:
        return block
    # Only an expression can take the place of its call, which saves more than a few bytes.
    return expression if expression.size <= block.size + _SHORT else block


def without_result(body: Js, is_last: bool = True) -> Js:
    """A function's body, where no caller looks at what it gives."""
    if not isinstance(body, Statement):
        return (unused(body) if unused(body).size else ZERO) if is_last else body
    if isinstance(body, Return):
        return Return(unused(body.value))
    kids = [without_result(kid, is_last=False) for kid in body.kids]
    if isinstance(body, Block) and is_last and kids and isinstance(kids[-1], Return):
        return tree.block(*kids[:-1], kids[-1].value)
    return body.with_kids(kids)


def statements(flow: Flow) -> Js:
    made: list[Js] = []
    for at, step in enumerate(flow):
        if isinstance(step, Branch | Each) and _exits([step]) and _always_returns(flow[at:]):
            try:
                made.append(Return(_expression(flow[at:], ZERO, {"return": lambda value: value})))
                break
            except _NeedsStatements:
                pass
        made.append(_statement(step))
    return tree.block(*made)


def _body(flow: Flow) -> Js:
    """Commas save the braces."""
    parts = statements(flow).kids
    if all(part.precedence > 0 for part in parts):
        return tree.comma(*parts)
    return parts[0] if len(parts) == 1 else tree.block(*parts)


def _statement(step: FlowNode) -> Js:
    match step:
        case Do(effect):
            return unused(effect)
        case Leave(kind, value):
            return Return(value) if kind == "return" else Break() if kind == "break" else Continue()
        case Repeat(test, body):
            return For(
                tree.EMPTY, tree.EMPTY if test is ONE else test, tree.EMPTY, _loop_body(body)
            )
        case Attempt(body, thrown, handler, final):
            caught, last = _body(handler), _body(final)
            name = thrown if thrown in effects(caught).reads else tree.EMPTY
            if final and last is tree.EMPTY:
                return statements(body)
            return Try(statements(body), name, caught, last)
        case Branch(test, yes, no):
            first, second = _body(yes), _body(no)
            if first.precedence > 0 < second.precedence:
                return unused(
                    test.branch(first if first.size else ZERO, second if second.size else ZERO)
                )
            ways = [If(test.yes, first, second), If(test.no, second, first)]
            return min(ways, key=lambda way: way.size)
        case Each(round, body):
            loop = _for(
                round, _loop_body([Branch(round.test, body)] if round.test != ALWAYS else body)
            )
            try:
                return tree.shortest(loop, _expression([step], tree.EMPTY, {}), precedence=0)
            except _NeedsStatements:
                return loop


def _loop_body(flow: Flow) -> Js:
    try:
        return unused(_expression(flow, ZERO, {"continue": lambda _: ZERO}))
    except _NeedsStatements:
        return _body(flow)


def _for(round: Round, body: Js) -> Js:
    if round.count:
        start, more = tree.assign(round.index, ZERO), tree.binary("<", round.index, round.count)
        return For(start, more, Postfix("++", round.index), body)
    if round.index in effects(body).reads:
        return ForOf(
            tree.array(round.index, round.item), tree.method(round.source, "entries"), body
        )
    return ForOf(round.item, round.source, body)


def _expression(flow: Flow, end: Js, exits: Exits) -> Js:
    """`end` is its value where the flow runs to its end."""
    if not _exits(flow).keys() <= exits.keys():
        raise _NeedsStatements
    for step in reversed(flow):
        match step:
            case Do(Yield() | Throw()) | Repeat() | Attempt():
                raise _NeedsStatements
            case Do(effect):
                end = tree.comma(unused(effect), end)
            case Leave(kind, value):
                end = exits[kind](value)
            case Branch(test, yes, no) if not _exits([step]):
                both = (_expression(side, ZERO, exits) for side in (yes, no))
                end = tree.comma(unused(test.branch(*both)), end)
            case Branch(test, yes, no) if _ends([step]) < 2 or end.size <= _SHORT:
                end = test.branch(_expression(yes, end, exits), _expression(no, end, exits))
            case Each(round, body) if not _exits([step]):
                stops = "break" in _exits(body)
                end = tree.comma(_run(round, body, {"break": lambda _: ONE} if stops else {}), end)
            case _:
                end = _unless_left(step, end, exits)
    return end


def _unless_left(step: Branch | Each, end: Js, exits: Exits) -> Js:
    """The step as a test of whether it leaves, and then its value or the end."""
    values = {exits[kind](value) for kind, found in _exits([step]).items() for value in found}
    own = union(bound_by(name) for each in _rounds([step]) for name in (each.item, each.index))
    result = next(iter(values))
    needed = own & effects(result).reads
    is_one = len(values) == 1 and not needed
    # A step further out may already be keeping the value, and want only a yes from this one.
    says_one = all(_is_a_yes(tree.last(value)) for value in values)
    may_wait = len(values) == 1 and not (says_one or effects(result).calls or has_closure(result))
    if may_wait and isinstance(step, Each) and needed in ({step.round.item}, {step.round.index}):
        # The loop's variable is kept, and not the value, which can then join what follows.
        [name] = needed
        copy = tree.variable(f"{_RESULT}_{name_of(name)}")
        step = Each(step.round, [Do(tree.assign(copy, name)), *step.body])
        is_one, result = True, tree.substituted(result, {name: copy})
    if not is_one:
        taken = effects(tree.comma(*values)).writes
        names = (tree.variable(f"{_RESULT}{depth}") for depth in count())
        result = ONE if says_one else next(name for name in names if name not in taken)

    def leaving(kind: Exit, given: Js) -> Js:
        value = exits[kind](given)
        if is_one or says_one:
            return ONE if is_one else value
        kept = tree.assign(result, value)
        return kept if is_truthy(value) else tree.comma(kept, ONE)

    inner = {kind: partial(leaving, kind) for kind in _exits([step])}
    if isinstance(step, Branch):
        return tree.ternary(as_test(_expression([step], ZERO, inner)), result, end)
    if "break" in _exits(step.body):
        raise _NeedsStatements
    return tree.ternary(_run(step.round, step.body, inner), result, end)


def _is_a_yes(js: Js) -> bool:
    match js:
        case Assign("=", Variable(name), value):
            return name.startswith(_RESULT) and is_truthy(value)
    return js is ONE


def _run(round: Round, body: Flow, stops: Exits) -> Js:
    """A call of `some` that is true if it was stopped, or of `map` if it cannot be."""
    if round.is_live:
        raise _NeedsStatements
    inner = _expression(
        [Branch(round.test, body)] if round.test != ALWAYS else body,
        ZERO,
        {**stops, "continue": lambda _: ZERO},
    )
    if inner.waits:
        raise _NeedsStatements
    if stops:
        return tree.method(round.source, "some", callback(round, as_test(inner)))
    return tree.method(
        round.source,
        "map",
        callback(round, tree.shortest(inner, unused(inner)) if unused(inner).size else ZERO),
    )


def _exits(flow: Flow) -> dict[Exit, list[Js]]:
    """The ways in which it may be left, with the values that go with each."""
    found: dict[Exit, list[Js]] = {}
    for step in flow:
        match step:
            case Leave(kind, value):
                found.setdefault(kind, []).append(value)
            case Branch(_, yes, no) | Attempt(yes, _, no):
                final = step.final if isinstance(step, Attempt) else ()
                for kind, values in _exits([*yes, *no, *final]).items():
                    found.setdefault(kind, []).extend(values)
            case Each(_, body) | Repeat(_, body) if returned := _exits(body).get("return"):
                found.setdefault("return", []).extend(returned)
    return found


def _rounds(flow: Flow) -> list[Round]:
    found = []
    for step in flow:
        if isinstance(step, Each):
            found += [step.round, *_rounds(step.body)]
        elif isinstance(step, Branch):
            found += _rounds([*step.yes, *step.no])
    return found


def _ends(flow: Flow) -> int:
    """How many copies of what follows it an expression would hold."""
    copies = 1
    for step in flow:
        if isinstance(step, Leave):
            return 0
        if isinstance(step, Branch) and _exits([step]):
            copies *= _ends(step.yes) + _ends(step.no)
    return copies


def _always_returns(flow: Flow) -> bool:
    return _exits(flow).keys() == {"return"} and not _ends(flow)
