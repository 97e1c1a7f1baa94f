"""Copy elision: an array is copied only once it is changed."""

from collections.abc import Iterator, Sequence

from golf.compiler.js import tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.effects import CALLS, CHANGES, JUMPS, effects
from golf.compiler.js.expressions import (
    Assign,
    Binary,
    Call,
    Copy,
    Index,
    Member,
    Spread,
    Template,
)
from golf.compiler.js.library import callee, is_new_array
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.patterns import matched
from golf.compiler.js.statements import Arrow
from golf.compiler.js.syntax import SHORT_CIRCUITS
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram

_GIVE_THEIR_OWNER = ("sort", "reverse", "fill", "values", "keys", "entries")


def _gives(setter: Js, name: Js) -> bool:
    return isinstance(setter, Assign) and setter.op == "=" and setter.target is name


def _leaks(program: WholeProgram, name: Js, nodes: list[Js]) -> bool:
    """Whether one of these nodes may keep the variable's array."""
    for js in nodes:
        for at, kid in enumerate(js.kids):
            if (kid is name or _gives(kid, name)) and not _only_looks(program, js, at):
                return True
    return False


def _only_looks(program: WholeProgram, js: Js, at: int) -> bool:
    match js:
        case Member(_, method) if method in _GIVE_THEIR_OWNER:
            return all(map(program.is_step, program.parents[js]))
        case Index() | Member() | Spread() | Template():
            return True
        case Binary(op):
            return op not in SHORT_CIRCUITS
        case Assign("=") | Arrow():
            return at < len(js.kids) - 1
    return at < len(tree.steps_unused(js))


def copy_late(program: WholeProgram) -> Iterator[Js]:
    """`a=[...b],f(a[0]),a[i]=x` to `f(b[0]),a=b.with(i,x)`, so that nothing is changed in place."""
    for js, at, step in program.steps:
        match step:
            case Assign("=", name, Copy([Spread(source)])) if effects(source).pure:
                made = _until_put(program, name, source, tree.steps_unused(js)[at + 1 :])
                before = js.kids[:at]
            case Assign("=", name, new) if _is_whole_list(program, name, new):
                made = _until_put(program, name, name, tree.steps_unused(js)[at + 1 :])
                before = js.kids[: at + 1]
            case _:
                continue
        if made and name in program.private:
            kids = [*before, *made, *js.kids[at + 1 + len(made) :]]
            yield program.replaced(js, js.with_kids(kids))


def _is_whole_list(program: WholeProgram, name: Js, new: Js) -> bool:
    """`with` cannot lengthen it, as setting the next attribute of an instance does."""
    if isinstance(new, Call):
        return callee(new) in (".map", ".fill") and is_new_array(new)
    keys = (whole_number(js.key) for js in program.parents[name] if isinstance(js, Index))
    is_listed = tree.is_listed(new) and bool(new.kids)
    return is_listed and all(key is None or key < len(new.kids) for key in keys)


def _until_put(
    program: WholeProgram, name: Js, original: Js, steps: Sequence[Js]
) -> list[Js] | None:
    made: list[Js] = []
    for step in steps:
        put = _as_copy(name, step)
        looking = tree.array(*put.kids[1:]) if put else step
        found = effects(looking)
        if found.flags & (CHANGES | CALLS | JUMPS) or found.writes & {
            name,
            *effects(original).reads,
        }:
            return None
        if looking is name or _leaks(program, name, (tree.walk(looking))):
            return None
        if put:
            return [*made, tree.assign(name, tree.substituted(put, {name: original}))]
        made.append(tree.substituted(step, {name: original}))
    return None


def _as_copy(name: Js, step: Js) -> Js | None:
    """A copy of the array as the step leaves it, if that sets one member."""
    match step:
        case Assign("=", Index(array, key), value) if array is name:
            return tree.put(name, key, value)
        case Assign("+=" | "-=" as op, Index(array, key) as old, more) if array is name:
            return tree.put(name, key, tree.binary(op[0], old, more)) if effects(key).pure else None
    put = matched("$array.splice($key, 1, $value)", step)
    return fragment("$array.with($key, $value)", **put) if put and put["array"] is name else None
