"""Simplifying every unit of a script, which always pays and so follows every transform."""

from golf.compiler.js import tree
from golf.compiler.js.effects import bound_by, effects
from golf.compiler.js.expressions import Variable
from golf.compiler.js.inline import with_patterns
from golf.compiler.js.liveness import live_across_calls, live_before
from golf.compiler.js.node import remembered
from golf.compiler.js.scopes import Names, closures_in, name_of, union
from golf.compiler.js.simplify import simplified as simplified_body
from golf.compiler.js.statements import Arrow, Generator
from golf.compiler.js.tree import Js
from golf.compiler.whole_program.analysis import WholeProgram
from golf.compiler.whole_program.conditions import decided
from golf.compiler.whole_program.functions import NO_PARAMETER
from golf.compiler.whole_program.variables import with_kinds


def simplified(script: Js, sinks: bool = False) -> Js:
    """If it `sinks`, assignments also move into their first readers, which hides them."""
    program = WholeProgram(script := decided(script), {})
    if (made := with_kinds(program)) is not script:
        program = WholeProgram(made, {})
    own = {unit: names.intersection(program.private) for unit, names in program.units.items()}

    def visit(js: Js) -> Js:
        made = js.with_kids(list(map(visit, js.kids))) if closures_in(js) else js
        if js in own and isinstance(made, Arrow):
            return _function(made, own[js], program.volatile, program.may_reenter(js), sinks)
        return made

    return simplified_body(visit(program.js), own[program.js], program.volatile, (), sinks)


@remembered
def _function(function: Arrow, own: Names, volatile: Names, may_reenter: bool, sinks: bool) -> Js:
    """Spare parameters give each call variables of its own, where calls can overlap."""
    params, needed = list(function.params), live_before(function.body)
    while params and isinstance(params[-1], Variable) and params[-1] in own - needed:
        params.pop()
    given = tuple(name for param in params for name in sorted(bound_by(param), key=name_of))
    body = simplified_body(function.body, own, volatile, given, sinks)
    local = own & effects(body).reads
    if isinstance(function, Generator):  # Its runs overlap at every step.
        params += sorted(local - union(map(bound_by, params)), key=name_of)
        return Generator(tuple(params), tree.block(body))
    if own.issuperset(effects(tree.array(*params)).reads):
        params, body = with_patterns(params, body)
    if may_reenter:
        params += sorted(
            local & live_across_calls(body) - union(map(bound_by, params)), key=name_of
        )
    return tree.arrow(params or [NO_PARAMETER], body)
