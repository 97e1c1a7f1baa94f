"""Spelling loops as array methods and recursion, which keeps every one an expression."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.lists import index
from golf.compiler.ir.logic import any_of
from golf.compiler.ir.node import Node, replace, var
from golf.compiler.js import tree
from golf.compiler.js.expressions import Again, Literal, Recur
from golf.compiler.js.parse import js
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js
from golf.compiler.spell.arithmetic import big, needs_big
from golf.compiler.spell.forms import (
    BIG,
    BOOLEAN,
    NOT_BOOLEAN,
    NOT_TEST,
    NUMBER,
    TEST,
    Form,
    Ways,
)
from golf.compiler.spell.lists import member_form, owner, read_form
from golf.compiler.spell.speller import Speller, is_big, rule

# Writing a loop out can pay only if the copies of its body are not much longer than this.
_LOOP_BYTES = 24


class Traversal(NamedTuple):
    """An array to call a method on, with the callback's parameters and body."""

    array: Js
    params: list[Js]
    body: Node
    carrier: Node | None = None
    member: Node | None = None
    """Set where the loop is over a carrier's indexes: its member is then the first parameter."""

    def by(self, name: str, body: Js, *more: Js) -> Js:
        return tree.method(self.array, name, tree.arrow(self.params, body), *more)


def _named(speller: Speller, binder: Node, variable: Node, role: str) -> Js:
    height = speller.height(binder)
    name = tree.variable(f"{role}{height if height > 1 else ''}")
    speller.declare(variable, name)
    return name


def _traversals(speller: Speller, node: Node) -> Iterator[Traversal]:
    source, item, body = node.args[0], node.params[0], node.body
    assert body is not None
    name = _named(speller, node, item, "item")
    yield Traversal(owner(speller, source), [name], body)
    counts_to_constant = source.op == "indexes" and source.args[0].is_const
    if counts_to_constant and (carrier := speller.carriers.get(source.type.longest)):
        member = var("glyph", carrier.type.element())
        array = owner(speller, carrier)
        array = array if carrier.type.kind == "list" else tree.array(tree.spread(array))
        params = [_named(speller, node, member, "glyph"), name]
        yield Traversal(array, params, replace(body, index(carrier, item), member), carrier, member)


def _digit_class(loop: Traversal) -> Literal | None:
    """A pattern for the digits that pass, if the test looks at nothing else."""
    if not (
        loop.carrier and loop.member and atoms(loop.body) == [loop.member] and loop.member.hi <= 9
    ):
        return None
    passing = [str(d) for d in range(loop.member.hi + 1) if evaluate(loop.body, {loop.member: d})]
    return Literal(f"/{passing[0]}/" if len(passing) == 1 else f"/[{''.join(passing)}]/")


@rule("some")
def some(speller: Speller, node: Node) -> Ways:
    source, [item] = node.args[0], node.params
    for loop in _traversals(speller, node):
        yield BOOLEAN, loop.by("some", speller.spell(loop.body, TEST))
        yield NOT_BOOLEAN, loop.by("every", speller.spell(loop.body, NOT_TEST))
        if (digits := _digit_class(loop)) and loop.carrier:
            yield BOOLEAN, tree.method(digits, "test", speller.spell(loop.carrier))
    test = node.body
    if test and test.op == "eq" and item in test.args and not source.type.loose:
        wanted = test.args[test.args[0] is item]
        if item not in wanted.free and not (is_big(wanted) or wanted.risky):
            yield BOOLEAN, tree.method(owner(speller, source), "includes", speller.spell(wanted))
    is_simple = test and source.op == "list" and speller.height(node) == 1
    if (
        test
        and is_simple
        and speller.spell(test, TEST).size * (len(source.args) - 1) <= _LOOP_BYTES
    ):
        yield from speller.ways(any_of(*map(node, source.args)))


@rule("first")
def first(speller: Speller, node: Node) -> Ways:
    for loop in _traversals(speller, node):
        test = speller.spell(loop.body, TEST)
        if not loop.carrier:
            yield read_form(node.args[0]), loop.by("find", test)
            continue
        yield NUMBER, loop.by("findIndex", test)
        if loop.carrier.type.kind == "string" and (digits := _digit_class(loop)):
            lone = tree.raw(digits.text[1]) if len(digits.text) == 3 else digits
            yield NUMBER, tree.method(owner(speller, loop.carrier), "search", lone)


@rule("map", "flat")
def mapped(speller: Speller, node: Node) -> Ways:
    for loop in _traversals(speller, node):
        yield NUMBER, loop.by("map" if node.op == "map" else "flatMap", speller.spell(loop.body))


@rule("filter")
def filtered(speller: Speller, node: Node) -> Ways:
    for loop in _traversals(speller, node):
        if loop.carrier:
            yield (
                NUMBER,
                loop.by("flatMap", speller.branch(loop.body, loop.params[1], tree.array())),
            )
        else:
            yield NUMBER, loop.by("filter", speller.spell(loop.body, TEST))


@rule("total")
def total(speller: Speller, node: Node) -> Ways:
    so_far = tree.variable(f"sum{speller.height(node)}")
    for loop in _traversals(speller, node):
        adding = loop._replace(params=[so_far, *loop.params])
        if is_big(node) or needs_big(loop.body):
            yield (
                BIG,
                adding.by(
                    "reduce", tree.binary("+", so_far, big(speller, loop.body)), tree.raw("0n")
                ),
            )
            continue
        yield NUMBER, adding.by("reduce", speller.binary("+", so_far, loop.body), tree.number(0))
        if loop.body.is_boolean:
            yield NUMBER, tree.member(loop.by("filter", speller.spell(loop.body, TEST)), "length")


@rule("remap")
def remap(speller: Speller, node: Node) -> Ways:
    params = [
        _named(speller, node, param, role)
        for param, role in zip(node.params, ("glyph", "other"), strict=True)
    ]
    assert node.body is not None
    change = tree.arrow(params, speller.spell(node.body, member_form(node)))
    whole = owner(speller, node.args[0])
    if node.type.kind == "string":
        yield NUMBER, js("$whole.replace(/./g, $change)", whole=whole, change=change)
    else:
        yield NUMBER, tree.method(whole, "map", change)


def _carried(speller: Speller, node: Node, params: Sequence[Node]) -> list[Js]:
    return [
        _named(
            speller, node, param, f"carried{'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[n % 26] * (n // 26 + 1)}"
        )
        for n, param in enumerate(params)
    ]


def _held(speller: Speller, values: Sequence[Node], params: Sequence[Node]) -> list[Js]:
    """Each value in the form that its variable is declared to have."""
    return [
        big(speller, value) if _form(param) == BIG else speller.spell(value)
        for value, param in zip(values, params, strict=True)
    ]


def _form(param: Node) -> Form:
    return BIG if param.type.kind == "int" and is_big(param) else NUMBER


@rule("fold")
def fold(speller: Speller, node: Node) -> Ways:
    params = node.params[1:]
    names, starts = _carried(speller, node, params), _held(speller, node.args[1:], params)

    def bundled(parts: list[Js]) -> Js:
        return parts[0] if len(parts) == 1 else tree.array(*parts)

    for loop in _traversals(speller, node):
        if len(loop.body.args) == len(params):
            steps = bundled(_held(speller, loop.body.args, params))
            result = loop._replace(params=[bundled(names), *loop.params]).by(
                "reduce", steps, bundled(starts)
            )
            yield (
                _form(node),
                tree.index(result, tree.number(node.value.wanted)) if len(params) > 1 else result,
            )


@rule("while")
def repeat(speller: Speller, node: Node) -> Ways:
    """As recursion: on a mangled state it overflows the stack instead of hanging the page."""
    assert node.body is not None
    *steps, test = node.body.args
    names = _carried(speller, node, node.params)
    function = tree.variable(f"repeat{speller.height(node)}")
    again = Again(function, tuple(_held(speller, steps, node.params)))
    body = Arrow(tuple(names), speller.branch(test, again, names[node.value.wanted]))
    yield (
        _form(node),
        Recur(function, body, tuple(_held(speller, node.args, node.params))),
    )
