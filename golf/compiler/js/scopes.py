"""Which variables a piece of code mentions, sets and captures."""

from collections.abc import Iterable

from golf.compiler.js.effects import bound_by, effects, evaluation, immediate_callback
from golf.compiler.js.expressions import Assign, Update, Variable
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.statements import Arrow, ForOf

Names = frozenset[Js]
NO_NAMES: Names = frozenset()


def name_of(variable: Js) -> str:
    assert isinstance(variable, Variable)
    return variable.name


def union(sets: Iterable[Names]) -> Names:
    return NO_NAMES.union(*sets)


@remembered
def variables_in(js: Js) -> Names:
    """Unlike `effects(js).reads`, this includes the parameters of the functions inside."""
    return Names([js]) if isinstance(js, Variable) else NO_NAMES.union(*map(variables_in, js.kids))


@remembered
def declared_by(js: Js) -> Names:
    """The parameters of a function, or the variables of a `for…of`."""
    if isinstance(js, Arrow):
        return union(map(bound_by, js.params))
    return bound_by(js.target) if isinstance(js, ForOf) else NO_NAMES


@remembered
def declared_in(js: Js) -> Names:
    return declared_by(js).union(*map(declared_in, js.kids))


def set_by(js: Js) -> Names:
    """The variables to which this very node gives a value."""
    return bound_by(js.target) if isinstance(js, Assign | Update) else declared_by(js)


@remembered
def surely_set(js: Js) -> Names:
    """The variables that have been assigned to once this has run to its end."""
    if not effects(js).writes:
        return NO_NAMES
    found = bound_by(js.target) if isinstance(js, Assign) else NO_NAMES
    for at, when in evaluation(js):
        if when.is_sure:
            found |= surely_set(js.kids[at])
    return found


def is_closure(parent: Js, at: int) -> bool:
    """Whether a kid is a function that may be called at any time, unlike the callback of `map`."""
    return isinstance(parent.kids[at], Arrow) and at != immediate_callback(parent)


@remembered
def closures_in(js: Js) -> tuple[Js, ...]:
    """The outermost ones, in order."""
    found: list[Js] = []
    for at, kid in enumerate(js.kids):
        found += [kid] if is_closure(js, at) else closures_in(kid)
    return tuple(dict.fromkeys(found))


def has_closure(js: Js) -> bool:
    return isinstance(js, Arrow) or bool(closures_in(js))


@remembered
def captured(js: Js) -> Names:
    """The variables that it shares with functions which may be called at any time."""
    inner = union(map(captured, closures_in(js)))
    return inner | effects(js).reads if isinstance(js, Arrow) else inner
