"""Loops as expressions: array methods, recursion, or a function around a `for`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from golf.compiler.choices import require
from golf.compiler.ir import floods, lists
from golf.compiler.ir.arithmetic import combination, sub, unnarrowed, within
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.logic import Cond, Eq, OneOf, any_of, cond, lt, negate
from golf.compiler.ir.loops import Fold, Let, While
from golf.compiler.ir.node import (
    FALSE,
    ONE,
    SMALL_DOMAIN,
    Binder,
    Const,
    Node,
    Rebuild,
    const,
    has_part,
    replace,
    substitute,
    var,
    walk,
)
from golf.compiler.ir.sequences import LETTERS, FromLetter, Remap, With, remap
from golf.compiler.js import tree
from golf.compiler.js.expressions import Again, KnownCall, Literal, Recur
from golf.compiler.js.parse import js, spliced
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js
from golf.compiler.selection.arithmetic import big, needs_big
from golf.compiler.selection.forms import (
    BIG,
    BITS,
    BOOLEAN,
    NOT_BOOLEAN,
    NOT_TEST,
    NUMBER,
    PRINTABLE,
    TEST,
    TRUTHY,
    Form,
    Ways,
)
from golf.compiler.selection.lists import member_form, owner, read_form
from golf.compiler.selection.selector import Selector, rule
from golf.compiler.selection.text import concatenated
from golf.rules.budget import PER_CALL

# Writing a loop out can pay only if the copies of its body are not much longer than this.
_LOOP_BYTES = 24
_MOST_ADDED_UP = 4
# Every engine's stack has room for this, even in loops inside one another.
_DEEPEST_RECURSION = 200

_SPREAD = tree.variable("spread")


class Traversal(NamedTuple):
    """An array to call a method on, with the callback's parameters and body."""

    array: Js
    params: list[Js]
    body: Node
    carrier: Node | None = None
    member: Node | None = None
    place: Node | None = None
    """Set where the loop is over a carrier's indexes: its member is then the first parameter."""

    def by(self, name: str, body: Js, *more: Js) -> Js:
        return tree.method(self.array, name, tree.arrow(self.params, body), *more)


def _named(selector: Selector, binder: Node, variable: Node, role: str) -> Js:
    height = selector.height(binder)
    name = tree.variable(f"{role}{height if height > 1 else ''}")
    selector.declare(variable, name)
    return name


def _traversals(selector: Selector, node: lists.Loop) -> Iterator[Traversal]:
    source, item, body = node.source, node.params[0], node.body
    name = _named(selector, node, item, "item")
    yield Traversal(owner(selector, source), [name], body)
    counts_to_constant = isinstance(source, lists.Indexes) and isinstance(source.count, Const)
    carrier = selector.carriers.get(source.type.longest)
    if isinstance(node, lists.First):  # It stops at a member that passes, so a longer one will do.
        longer = (each for n, each in selector.carriers.items() if n > source.type.longest)
        carrier = carrier or next(longer, None)
    if counts_to_constant and carrier:
        member = var("glyph", carrier.type.element())
        array = owner(selector, carrier)
        array = array if carrier.type.kind == "list" else tree.array(tree.spread(array))
        params = [_named(selector, node, member, "glyph"), name]
        for read in [part for part in walk(body) if isinstance(part, lists.Index)]:
            if read.source is carrier and unnarrowed(read.at) is item:
                body = replace(body, read, member)
        yield Traversal(array, params, body, carrier, member, item)


def _over_a_fixed_range(selector: Selector, node: lists.Some | lists.Total | Fold) -> Ways:
    """Counting to a variable takes `[...Array(n).keys()]`, so it may be shorter to skip rounds."""
    if isinstance(node.source, lists.Indexes) and not isinstance(count := node.source.count, Const):
        for length in dict.fromkeys([count.hi, *selector.carriers]):
            if count.hi <= length <= SMALL_DOMAIN and not has_part(count, Binder):
                rounds = lists.filtered(lists.indexes(const(length)), lambda n: lt(n, count))
                kept = lists.mapped(rounds, lambda n: within(n, node.source.type.bounds))
                yield from selector.ways(node.over(kept))


def _digit_class(loop: Traversal) -> Literal | None:
    """A pattern for the digits that pass, if the test looks at nothing else."""
    if not (
        loop.carrier and loop.member and atoms(loop.body) == [loop.member] and loop.member.hi <= 9
    ):
        return None
    passing = [str(d) for d in range(loop.member.hi + 1) if evaluate(loop.body, {loop.member: d})]
    return Literal(f"/{passing[0]}/" if len(passing) == 1 else f"/[{''.join(passing)}]/")


def _sought(loop: Traversal) -> Node | None:
    """The member that the test looks for, if it is one that does not change from round to round."""
    if not (isinstance(loop.body, Eq) and loop.member):
        return loop.member and ONE if loop.body is loop.member else None
    if isinstance(letter := loop.body.a, FromLetter) and letter.member is loop.member:
        return loop.body.b if isinstance(loop.body.b, Const) else None
    for difference in (sub(*loop.body.args), sub(*loop.body.args[::-1])):
        wanted = sub(loop.member, difference)
        if loop.member not in wanted.free and loop.place not in wanted.free and not wanted.risky:
            return wanted
    return None


@rule
def _some(selector: Selector, node: lists.Some) -> Ways:
    source, [item] = node.source, node.params
    yield from _over_a_fixed_range(selector, node)
    for loop in _traversals(selector, node):
        search = loop.by("find", selector.select(loop.body, TEST))
        if search in selector.searches and 0 not in (lists.constant_members(source) or [0]):
            yield TRUTHY, search  # What it finds is then shared.
            return
        yield BOOLEAN, loop.by("some", selector.select(loop.body, TEST))
        yield NOT_BOOLEAN, loop.by("every", selector.select(loop.body, NOT_TEST))
        if (digits := _digit_class(loop)) and loop.carrier:
            yield BOOLEAN, tree.method(digits, "test", selector.select(loop.carrier))
    options = node.body.args if isinstance(node.body, OneOf) else ()
    test = next((each for each in options if isinstance(each, Eq) and item in each.args), node.body)
    if isinstance(test, Eq) and item in test.args and not source.type.loose:
        wanted = test.args[test.args[0] is item]
        if item not in wanted.free and not (wanted.is_big or wanted.risky):
            yield BOOLEAN, tree.method(owner(selector, source), "includes", selector.select(wanted))
    is_simple = isinstance(source, lists.Items) and selector.height(node) == 1
    if is_simple and selector.select(test, TEST).size * (len(source.args) - 1) <= _LOOP_BYTES:
        yield from selector.ways(any_of(*map(node, source.args)))


@rule
def _first(selector: Selector, node: lists.First) -> Ways:
    for loop in _traversals(selector, node):
        test = selector.select(loop.body, TEST)
        if not loop.carrier:
            selector.searches.add(search := loop.by("find", test))
            yield read_form(node.source), search
            continue
        yield NUMBER, loop.by("findIndex", test)
        if loop.carrier in selector.texts and (wanted := _sought(loop)):
            text = concatenated([selector.select(wanted, PRINTABLE)], as_string=True)
            text = tree.string(LETTERS[wanted.value]) if isinstance(wanted, Const) else text
            yield NUMBER, tree.method(owner(selector, loop.carrier), "indexOf", text)
        if loop.carrier.type.kind == "string" and (digits := _digit_class(loop)):
            lone = tree.raw(digits.text[1]) if len(digits.text) == 3 else digits
            yield NUMBER, tree.method(owner(selector, loop.carrier), "search", lone)


@rule
def _mapped(selector: Selector, node: lists.Map | lists.FlatMap) -> Ways:
    method = "map" if isinstance(node, lists.Map) else "flatMap"
    for loop in _traversals(selector, node):
        yield NUMBER, loop.by(method, selector.select(loop.body))


@rule
def _filtered(selector: Selector, node: lists.Filter) -> Ways:
    for loop in _traversals(selector, node):
        if loop.carrier:
            kept = selector.branch(loop.body, loop.params[1], tree.array())
            yield NUMBER, loop.by("flatMap", kept)
        else:
            yield NUMBER, loop.by("filter", selector.select(loop.body, TEST))


@rule
def _total(selector: Selector, node: lists.Total) -> Ways:
    so_far = tree.variable(f"sum{selector.height(node)}")
    yield from _over_a_fixed_range(selector, node)
    members = node.source.members if isinstance(node.source, lists.Items) else ()
    if 0 < len(members) <= _MOST_ADDED_UP and not has_part(node.body, Binder):
        yield from selector.ways(combination((node(member), 1) for member in members))
    for loop in _traversals(selector, node):
        adding = loop._replace(params=[so_far, *loop.params])
        if node.is_big or needs_big(loop.body):
            step = tree.binary("+", so_far, big(selector, loop.body))
            yield BIG, adding.by("reduce", step, tree.raw("0n"))
            continue
        yield NUMBER, adding.by("reduce", selector.binary("+", so_far, loop.body), tree.number(0))
        if loop.body.is_boolean:
            yield NUMBER, tree.member(loop.by("filter", selector.select(loop.body, TEST)), "length")


@rule
def _remap(selector: Selector, node: Remap) -> Ways:
    params = [
        _named(selector, node, param, role)
        for param, role in zip(node.params, ("glyph", "other"), strict=True)
    ]
    change = tree.arrow(params, selector.select(node.body, member_form(node)))
    whole = owner(selector, node.sequence)
    if node.type.kind == "string":
        yield NUMBER, js("$whole.replace(/./g, $change)", whole=whole, change=change)
    else:
        yield NUMBER, tree.method(whole, "map", change)


def _carried(selector: Selector, node: Node, params: Sequence[Node]) -> list[Js]:
    return [
        _named(
            selector, node, param, f"carried{'ABCDEFGHIJKLMNOPQRSTUVWXYZ'[n % 26] * (n // 26 + 1)}"
        )
        for n, param in enumerate(params)
    ]


def _held(selector: Selector, values: Sequence[Node], params: Sequence[Node]) -> list[Js]:
    """Each value in the form that its variable is declared to have."""
    return [
        big(selector, value) if _form(param) == BIG else selector.select(value)
        for value, param in zip(values, params, strict=True)
    ]


def bundled(parts: Sequence[Js]) -> Js:
    """Several values as one, or several variables as one target."""
    return parts[0] if len(parts) == 1 else tree.array(*parts)


def _form(param: Node) -> Form:
    return BIG if param.type.kind == "int" and param.is_big else NUMBER


@rule
def _fold(selector: Selector, node: Fold) -> Ways:
    params = node.params[1:]
    names, starts = _carried(selector, node, params), _held(selector, node.starts, params)

    for loop in _traversals(selector, node):
        if len(loop.body.args) == len(params):
            steps = bundled(_held(selector, loop.body.args, params))
            carrying = loop._replace(params=[bundled(names), *loop.params])
            result = carrying.by("reduce", steps, bundled(starts))
            if len(params) > 1:
                result = tree.index(result, tree.number(node.wanted))
            yield _form(node), result
    yield from _over_a_fixed_range(selector, node) if len(params) == 1 else ()
    if node.type.kind == "list" and (mapping := _as_map(node)):
        yield from selector.ways(mapping)


def _as_map(node: Fold) -> Node | None:
    """A loop that changes each member of a sequence only in that member's own round."""
    (at, sequence, *_), (step, *others) = node.params, node.body.args
    length = sequence.type.longest
    if others or sequence.type.shortest < length or node.source is not lists.indexes(const(length)):
        return None

    def member(after: Node) -> Node | None:
        match after:
            case Cond(test, yes, no) if (first := member(yes)) and (second := member(no)):
                return cond(test, first, second)
            case With(before, place, new) if before is sequence and unnarrowed(place) is at:
                return new
        return lists.index(after, at) if after is sequence else None

    if not (changed := member(step)):
        return None

    def change(own: Node, place: Node) -> Node:
        def as_own(part: Node, _: Rebuild) -> Node | None:
            is_own = isinstance(part, lists.Index) and unnarrowed(part.at) is at
            return own if is_own and part.args[0] in (sequence, *node.starts) else None

        return substitute(changed, {at: place}, as_own)

    made = remap(node.starts[0], change)
    return None if sequence in made.free else made


@rule
def _let(selector: Selector, node: Let) -> Ways:
    name = _named(selector, node, node.params[0], "named")
    for form, body in selector.ways(node.body):
        yield form, tree.call(tree.arrow([name], body), selector.select(node.value))


@rule
def _recursion(selector: Selector, node: floods.Recursion) -> Ways:
    """If it never ends on a mangled state, it overflows the stack and throws."""
    require(not has_part(node.body, floods.Recursion))
    function = Arrow(tuple(_carried(selector, node, node.params)), selector.select(node.body))
    yield NUMBER, Recur(_SPREAD, function, tuple(map(selector.select, node.args)))


@rule
def _again(selector: Selector, node: floods.Again) -> Ways:
    yield NUMBER, Again(_SPREAD, tuple(map(selector.select, node.args)))


@rule
def _reach(selector: Selector, node: floods.Reach) -> Ways:
    """It marks positions in an array of its own, so it visits none twice."""
    (enters, is_goal, is_sure), height = node.body.args, selector.height(node)
    names = {name: tree.variable(f"{name}{height}") for name in ("visit", "visited", "step")}
    holes = {"at": _named(selector, node, node.params[0], "position"), **names}
    onward = js(
        "$offsets.some($step => $visit($at + $step), $visited[$at] = 1)",
        offsets=selector.select(lists.constants(node.offsets)),
        **holes,
    )
    rest = onward if is_goal is FALSE else selector.binary("|", is_goal, onward, BITS)
    if is_goal.risky:
        rest = selector.binary("||", is_goal, onward, TEST)
    mark = js("$visited[$at]", **holes)
    body = tree.shortest(
        tree.binary("&&", selector.binary("&", enters, tree.unary("!", mark)), rest),
        tree.ternary(selector.binary("|", negate(enters), mark, BITS), tree.number(0), rest),
    )
    if is_sure is not FALSE:
        body = selector.binary("||", is_sure, body, TEST)
    search = "$starts.some($visit = $at => $body, $visited = [])"
    yield BOOLEAN, js(search, starts=owner(selector, node.starts), body=body, **holes)


@rule
def _repeat(selector: Selector, node: While) -> Ways:
    """On a mangled state either form throws, so that the page does not hang."""
    *steps, test = node.body.args
    names = _carried(selector, node, node.params)
    starts = _held(selector, node.starts, node.params)
    following = _held(selector, steps, node.params)
    if node.most_rounds <= _DEEPEST_RECURSION:
        function = tree.variable(f"repeat{selector.height(node)}")
        body = selector.branch(test, Again(function, tuple(following)), names[node.wanted])
        yield _form(node), Recur(function, Arrow(tuple(names), body), tuple(starts))
        return
    fuel = tree.variable(f"fuel{selector.height(node)}")
    loop = js(
        "(($names, $fuel) => { for (; $test; $fuel-- || $throw) $step; return $result })($starts)",
        names=spliced(*names),
        fuel=fuel,
        test=selector.select(test, TEST),
        throw=KnownCall(fuel, (), True, False),  # A number is no function.
        step=tree.assign(bundled(names), bundled(following)),
        result=names[node.wanted],
        starts=spliced(*starts, tree.number(PER_CALL.steps)),
    )
    yield _form(node), loop
