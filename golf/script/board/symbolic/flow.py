"""Where control may go from a block, and joining the variables of paths that meet."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from golf.compiler.ir.logic import all_of, cond, conjuncts, negate
from golf.compiler.ir.node import FALSE, TRUE, Node, const
from golf.script.board.symbolic.shapes import Shapes
from golf.script.board.symbolic.values import OutsideSubset, Scope, Unavailable, Value

Kind = Literal["return", "break", "continue", "raise"]


class Exit(NamedTuple):
    """A way out of a block. It is taken if its condition holds and no earlier one was."""

    kind: Kind
    """A game that verifies never takes a `raise`."""
    condition: Node
    scope: Scope
    value: Value = None


class Flow(NamedTuple):
    exits: Sequence[Exit]
    scope: Scope | None
    """The variables at the end of the block, or None if it is never reached."""


def guarded(exits: Sequence[Exit], condition: Node) -> list[Exit]:
    narrowed = (e._replace(condition=all_of(condition, e.condition)) for e in exits)
    return [each for each in narrowed if each.condition is not FALSE]


def taken(exits: Sequence[Exit], *kinds: Kind) -> Node:
    """Whether the exit that is taken is of one of these kinds."""
    result = FALSE
    for each in reversed(exits):
        result = cond(each.condition, const(each.kind in kinds), result)
    return result


def merge_scopes(shapes: Shapes, test: Node, yes: Scope | None, no: Scope | None) -> Scope | None:
    if yes is None or no is None:
        return no if yes is None else yes
    merged = {**no, **yes}  # A name that one side lacks can be read only after the other.
    for name in yes:
        if name in no and yes[name] is not no[name]:
            lost = [side[name] for side in (yes, no) if isinstance(side[name], Unavailable)]
            try:
                merged[name] = lost[0] if lost else shapes.merge(test, yes[name], no[name])
            except OutsideSubset as error:
                merged[name] = Unavailable(f"it became {error.what}")
    return merged


def rejoin(shapes: Shapes, flow: Flow, kind: Kind) -> Flow:
    """The point where the exits of one kind, `break` or `continue`, meet the end of the block."""
    scope = flow.scope
    for each in reversed(flow.exits):
        if each.kind == kind:
            scope = merge_scopes(shapes, each.condition, each.scope, scope)
    others, not_yet = [], TRUE
    for each in flow.exits:
        if each.kind == kind:
            not_yet = all_of(not_yet, negate(each.condition))
        else:
            others += guarded([each], not_yet)
    return Flow(others, scope)


def returned(shapes: Shapes, exits: Sequence[Exit]) -> Value:
    """The value that is returned, given that one is."""
    returns = [each for each in exits if each.kind == "return"]
    if not returns:
        raise OutsideSubset("a function that always raises")
    first, *later = returns
    if not later:
        return first.value
    # The exits of an `if` that always returns stay one branch, so its test is made once.
    tests = [conjuncts(each.condition) for each in returns]
    last = max(
        n for n in range(len(later)) if all(t[: len(tests[n])] == tests[n] for t in tests[:n])
    )
    inside = [
        each._replace(condition=all_of(*own[len(tests[last]) :]))
        for each, own in zip(returns[: last + 1], tests, strict=False)
    ]
    branches = returned(shapes, inside), returned(shapes, returns[last + 1 :])
    return shapes.merge(returns[last].condition, *branches)
