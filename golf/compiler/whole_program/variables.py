"""Rewrites that look at every use of a variable."""

from collections.abc import Iterator

from golf.compiler.js import library, tree
from golf.compiler.js.demands import as_members, only_members_matter
from golf.compiler.js.effects import effects, evaluation
from golf.compiler.js.expressions import (
    Assign,
    Comma,
    FrozenVariable,
    Index,
    Member,
    PrimitiveVariable,
    StringVariable,
    Ternary,
    Variable,
)
from golf.compiler.js.liveness import live_after, live_before
from golf.compiler.js.logic import unused
from golf.compiler.js.node import remembered
from golf.compiler.js.scopes import declared_in, name_of, set_by
from golf.compiler.js.statements import Arrow, ForOf, Statement
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram, body_of


def with_kinds(program: WholeProgram) -> Js:
    """Each variable says what all the values that it is given show about it."""
    changes: dict[Js, Js] = {}
    for name, setters in program.setters.items():
        changes.update(_learnt(name, tuple(setters)))
    return tree.substituted(program.js, changes)


@remembered
def _learnt(name: Js, setters: tuple[Js, ...]) -> dict[Js, Js]:
    """A variable of a narrower kind, or the knowledge that `[...name]` copies an array."""
    plain = [js for js in setters if isinstance(js, Assign) and js.target is name]
    given = [js.value for js in plain if js.op == "="]
    if not given or len(plain) < len(setters) or any(js.op not in ("=", "+=") for js in plain):
        return {}
    if len(given) == len(setters) and all(map(library.is_new_array, given)):
        return {tree.array(tree.spread(name)): tree.copy(name)}
    for kind, holds in _KINDS:
        if all(map(holds, given)):
            return {} if isinstance(name, kind) else {name: kind(name_of(name))}
    return {}


def _is_frozen(js: Js) -> bool:
    return all(
        isinstance(each, FrozenVariable)
        or library.is_primitive(each)
        or (isinstance(each, Index) and _is_frozen(each.owner))
        for each in tree.results(js)
    )


_KINDS = (
    (StringVariable, library.is_string),
    (PrimitiveVariable, library.is_primitive),
    (FrozenVariable, _is_frozen),
)


def keep_repeats(program: WholeProgram) -> Iterator[Js]:
    """`s=[...new Set(a)],s.includes(x)` to `s=[...a],s.includes(x)`."""
    for name, setters in list(program.setters.items()):
        match setters:
            case [Assign("=", Variable(), value) as setter] if as_members(value) is not value:
                holders = [js for js in program.parents[name] if js is not setter]
                holders += [
                    js for js in program.parents[setter] if setter not in tree.steps_unused(js)
                ]
                calls = [call for js in holders for call in program.parents[js]]
                if all(isinstance(js, Member) for js in holders) and all(
                    map(only_members_matter, calls)
                ):
                    yield program.replaced(setter, tree.assign(name, as_members(value)))


def share_variable(program: WholeProgram) -> Iterator[Js]:
    """`f(v=w),g(v)` to `f(w),g(w)`, where neither is set while the other is still needed."""
    for js in program.nodes:
        match js:
            case Assign("=", Variable() as name, Variable() as other) if name in program.private:
                if name is not other and _may_share(program, js, name, other):
                    # Only a kind that both have is sure.
                    kept = other if isinstance(name, type(other)) else Variable(other.name)
                    made = tree.substituted(program.js, {name: kept, other: kept})
                    made = tree.substituted(made, {tree.assign(kept, kept): kept})
                    yield tree.transform(made, _without_idle_steps)


def _without_idle_steps(js: Js) -> Js:
    return tree.comma(*map(unused, js.parts[:-1]), js.parts[-1]) if isinstance(js, Comma) else js


def _may_share(program: WholeProgram, copying: Js, name: Js, other: Js) -> bool:
    unit = program.private[name]
    if any(isinstance(js, Arrow) for js in program.setters[name]):
        return False
    if other not in program.private and (
        other in program.volatile or program.setters[name] != [copying]
    ):
        return False
    body = body_of(unit)
    live = live_after(body)
    for one, rival in ((name, other), (other, name)):
        for setter in program.setters[one]:
            if isinstance(setter, Arrow | ForOf):
                inside = setter.kids[-1]
                is_apart = program.is_confined(rival, inside) or rival not in effects(setter).reads
                if not is_apart or rival in live_before(inside) or rival in live[setter]:
                    return False
            elif setter is not copying and (rival in live[setter] or rival in set_by(setter)):
                return False
    return True


def propagate_copy(program: WholeProgram) -> Iterator[Js]:
    """`v=w,f(v),v=g(v)` to `v=w,f(w),v=g(w)`, and `v=w,t&&(v=a)` to `v=w,v=t?a:w`.

    Until it is set again, a copy need not be read. The first assignment is then often dead.
    """
    for js, at, step in program.steps:
        match step:
            case Assign("=", name, Variable() as other) if name in program.private:
                rest = js.with_kids(js.kids[at + 1 :])
                is_steady = other not in program.volatile | effects(rest).writes
                if is_steady and declared_in(rest).isdisjoint([name, other]):
                    for fills in (True, False):
                        made = _until_set(rest, name, other, fills)[0]
                        yield program.replaced(js, js.with_kids([*js.kids[: at + 1], *made.kids]))


def _until_set(js: Js, name: Js, other: Js, fills: bool) -> tuple[Js, bool]:
    """The node, and whether the variable may have been set by its end.

    If it `fills`, a branch that sets the variable on one side comes to set it on both.
    """
    if name not in effects(js).writes:
        return tree.substituted(js, {name: other}), False
    kids, is_set = list(js.kids), tree.is_update(js)
    for at, when in evaluation(js):
        if is_set or when.repeats:
            break
        is_step = at < len(tree.steps_unused(js)) and name in effects(kids[at]).writes
        if fills and is_step and (value := _value_left(kids[at], name)):
            kids[at] = tree.assign(name, value)
        kids[at], may_set = _until_set(kids[at], name, other, fills)
        is_set = may_set and when.is_sure
    return js.with_kids(kids), True


def _value_left(step: Js, name: Js) -> Js | None:
    """Code with the step's other effects, which gives what the step leaves in the variable."""
    match tree.as_ternary(step):
        case Statement():
            return None
        case _ if name not in effects(step).writes:
            return tree.comma(unused(step), name)
        case Assign("=", target, value) if target is name:
            return value
        case Comma([*before, last]) if found := _value_left(last, name):
            return tree.comma(*before, found)
        case Ternary(test, yes, no):
            first, second = _value_left(yes, name), _value_left(no, name)
            return first and second and tree.ternary(test, first, second)
    return None
