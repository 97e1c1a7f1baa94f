"""Doing without functions and parameters."""

from collections.abc import Iterator
from functools import partial

from golf.compiler.js import tree
from golf.compiler.js.effects import bound_by, effects, surely_runs
from golf.compiler.js.expressions import (
    Array,
    Assign,
    Await,
    Call,
    KnownCall,
    Member,
    Spread,
    Variable,
)
from golf.compiler.js.liveness import live_before
from golf.compiler.js.logic import unused
from golf.compiler.js.scopes import has_closure, set_by, surely_set, union
from golf.compiler.js.statements import Arrow, Return, Statement
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram, is_call_of, is_plain_call, own_nodes

NO_PARAMETER = tree.variable("unused_")


def inline_function(program: WholeProgram) -> Iterator[Js]:
    """`f=x=>x*x,f(a)` to `(x=>x*x)(a)`, and on to `x=a,x*x`."""
    parameters = union(set_by(js) for js in program.nodes if isinstance(js, Arrow)) | program.caught
    for name, function in program.functions.items():
        # A parameter that it reads is in scope at the calls only if they are in the same function.
        free, uses = effects(function).reads, tree.mentions(program.js)[name]
        homes = [js for js, _ in program.path_to(function) if tree.mentions(js)[name] == uses]
        out_of_scope = parameters - union(set_by(js) for js in homes if isinstance(js, Arrow))
        if not (name in free or free & out_of_scope or program.may_reenter(function)):
            yield tree.transform(program.js, partial(_without_function, program, name))


def _without_function(program: WholeProgram, name: Js, js: Js) -> Js:
    if isinstance(js, Await) and not any(
        isinstance(each, Call) for each in tree.results(js.promise)
    ):
        return js.promise
    if is_call_of(js, name):
        call = Call(program.functions[name], js.kids[1:])
        return _opened(program, call) or call
    return tree.number(0) if js is tree.assign(name, program.functions[name]) else js


def open_call(program: WholeProgram) -> Iterator[Js]:
    """`(x=>{for(…)…;return y})(a)` to `x=a,(_=>{for(…)…})(),y`."""
    for js in filter(is_plain_call, program.nodes):
        call = Call(js.kids[0], js.kids[1:])
        if (opened := _opened(program, call)) and opened is not call:
            yield program.replaced(js, opened)


def _opened(program: WholeProgram, call: Call) -> Js | None:
    function = call.function
    if type(function) is not Arrow or has_closure(function.body):
        return None
    params = [] if function.params == (NO_PARAMETER,) else list(function.params)
    has_defaults = any(isinstance(js, Assign | Spread) for js in tree.walk(Array(tuple(params))))
    if has_defaults or any(isinstance(each, Spread) for each in call.arguments):
        return None
    if (body := _as_expression(function.body)) is None:
        return None
    if live_before(body) & union(map(bound_by, params[len(call.arguments) :])):
        return None
    # Another call of the same function may stand among the arguments.
    names = {old: program.fresh("argument", old) for p in params for old in _in_order(p)}
    params = [tree.substituted(param, names) for param in params]
    given = map(tree.assign, params, call.arguments)
    spare = map(unused, call.arguments[len(params) :])
    return tree.comma(*given, *spare, tree.substituted(body, names))


def _in_order(pattern: Js) -> list[Js]:
    return [js for js in tree.walk(pattern) if js in bound_by(pattern)]


def _as_expression(body: Js) -> Js | None:
    """Only its loops stay in a function of their own."""
    if not isinstance(body, Statement):
        return body
    *steps, last = tree.block(body).kids or [tree.EMPTY]
    inner = tree.block(*steps)
    if not isinstance(last, Return) or own_nodes(inner, _is_return):
        return None
    places = [at for at, step in enumerate(steps) if isinstance(step, Statement)]
    if places:
        loops = slice(places[0], places[-1] + 1)
        steps[loops] = [Call(Arrow((NO_PARAMETER,), tree.block(*steps[loops])), ())]
    return tree.comma(*steps, last.value if last.value.size else tree.number(0))


def _is_return(js: Js) -> bool:
    return isinstance(js, Return)


def call_once(program: WholeProgram) -> Iterator[Js]:
    """`a.map(x=>g(s).includes(x)),g(s)[0]` to `v=g(s),a.map(x=>v.includes(x)),v[0]`."""
    steps = program.js.kids
    for name in program.functions:
        for call in (js for js in program.parents[name] if is_call_of(js, name)):
            at = next(at for at, step in enumerate(steps) if call in tree.walk(step, call.size))
            is_ready = effects(call).reads <= surely_set(tree.block(*steps[:at]))
            if not (is_ready and any(surely_runs(call, step) for step in steps[at:])):
                continue
            is_only_read = all(map(_only_counts, program.parents[call]))
            if program.is_constant(call) and (is_only_read or not program.changes_objects):
                kept = program.fresh("answer")
                rest = tree.substituted(tree.block(*steps[at:]), {call: kept})
                if tree.mentions(rest)[kept] > 1:
                    yield tree.block(*steps[:at], tree.assign(kept, call), rest)


def _only_counts(js: Js) -> bool:
    return isinstance(js, Member) and js.name in ("length", "includes", "indexOf")


def drop_parameter(program: WholeProgram) -> Iterator[Js]:
    """`f=(a,b)=>…,f(x,1),f(x,2)` to `f=b=>…,f(1),f(2)`, where `x` is set only once."""
    for name, function in program.functions.items():
        calls = [js for js in program.parents[name] if is_call_of(js, name)]
        if any(isinstance(kid, Spread) for call in calls for kid in call.kids):
            continue
        for at, param in enumerate(function.params):
            given = {call.kids[at + 1] if at + 1 < len(call.kids) else None for call in calls}
            match list(given - {param}):
                case [value] if value and program.setters[param] == [function]:
                    if _is_steady(program, value):
                        yield _without_parameter(program, name, at, {param: value})


def _is_steady(program: WholeProgram, value: Js) -> bool:
    """Whether it is the same at every time and place from the first call on."""
    if not isinstance(value, Variable):
        return not value.kids and not effects(value).flags and not isinstance(value, Array)
    return program.is_steady(value)


def _without_parameter(program: WholeProgram, name: Js, at: int, changes: dict[Js, Js]) -> Js:
    """The calls no longer promise to leave their callers' variables alone."""
    reads_more = any(isinstance(value, Variable) for value in changes.values())

    def rewrite(js: Js) -> Js:
        if is_call_of(js, name):
            js = js.with_kids([*js.kids[: at + 1], *js.kids[at + 2 :]])
        elif isinstance(js, Assign) and js.target is name:
            kids = js.value.kids
            kept = [*kids[:at], *kids[at + 1 : -1]] or [NO_PARAMETER]
            js = tree.assign(name, Arrow(tuple(kept), tree.substituted(kids[-1], changes)))
        return Call(js.function, js.arguments) if reads_more and isinstance(js, KnownCall) else js

    return tree.transform(program.js, rewrite)
