"""`for` and `while`: written out, turned into a search, or carried round an IR loop."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Block, Local, Routine
from golf.compiler.code.order import Counts, gathering
from golf.compiler.code.walk import assigned, children, contains, mentioned, walk
from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.cases import reads_a_glyph
from golf.compiler.ir.logic import all_of, any_of, cond, lt, negate
from golf.compiler.ir.loops import fold, repeat
from golf.compiler.ir.node import FALSE, TRUE, ZERO, Node, const, var
from golf.script.board.symbolic.commuting import commutes
from golf.script.board.symbolic.counting import Counting, counting
from golf.script.board.symbolic.expressions import Expressions
from golf.script.board.symbolic.flow import Exit, Flow, guarded, rejoin, returned, taken
from golf.script.board.symbolic.rounds import adds_to
from golf.script.board.symbolic.shapes import (
    Shape,
    Shapes,
    Unordered,
    has_order,
    is_number,
    outline,
)
from golf.script.board.symbolic.uses import locals_changed, locals_set
from golf.script.board.symbolic.values import (
    BoardValue,
    ListValue,
    Maybe,
    OutsideSubset,
    Scope,
    Unavailable,
    Value,
    flag,
    is_integer,
    kind_of,
)

RunBlock = Callable[[Block, Scope], Flow]
# Three more things that a loop carries, in variables of no function.
_STOPPED, _RETURNED, YIELDED = (
    Local(name, Routine("", 0)) for name in ("stopped", "returned", "yielded")
)
LOST = Unavailable("a loop that sets it, or changes its type")
_MOST_RESHAPINGS = 40


class _Reshaped(Exception):
    """A carried variable turned out to hold more kinds of value, so the loop is built again."""


class LoopRunner:
    def __init__(
        self,
        node: nodes.For | nodes.While,
        scope: Scope,
        python: Expressions,
        run: RunBlock,
        routine: Routine,
    ) -> None:
        self._routine = routine
        self._node, self._scope, self._python, self._run = node, scope, python, run
        self._values = python.values
        self._changed = _changed_in(node)
        self._may_leave = contains(node.body, nodes.Break | nodes.Return)
        self._loses_target = False
        """Whether it is unknown which member came last."""

    def flow(self) -> Flow:
        """The loop without its `else`; a `break` is left as an exit."""
        # A set that is only added to is gathered as a list, so that no round looks at the others.
        sets = [local for local in self._changed if self._only_gathers(local)]
        as_lists = {n: replace(self._values.listed(self._scope[n]), kind=list) for n in sets}
        if isinstance(self._node, nodes.While):
            self._scope = self._scope | as_lists
            exits, after = self._counted(None) or self._carried(None)
        else:
            exits, after = self._for(self._node, as_lists)

        def with_sets(scope: Scope) -> Scope:
            return scope | {local: self._values.distinct(scope[local]) for local in sets}

        exits = [e._replace(scope=with_sets(e.scope)) if e.kind == "break" else e for e in exits]
        return Flow(exits, after and with_sets(after))

    def _for(self, loop: nodes.For, as_lists: Scope) -> Flow:
        members = self._python.evaluate(loop.source, self._scope)
        reordered: list[Local] = []
        if not has_order(members):
            listed = self._values.listed(self._values.unordered(members))
            if not self._repaints_alike(listed):
                reordered = self._check_order_free(loop, listed)
        self._scope = self._scope | as_lists
        exits, after = self._over(self._values.unordered(members))
        if after and self._loses_target:
            after = after | dict.fromkeys(locals_set(self._node), LOST)
        if after:
            listed_as = self._values.listed
            after = after | {n: replace(listed_as(after[n]), kind=Unordered) for n in reordered}
        return Flow(exits, after)

    def _only_gathers(self, local: Local) -> bool:
        if kind_of(self._scope.get(local)) is not set:
            return False
        additions = [node for node in walk(self._node) if adds_to(node) is local]
        return len(additions) == mentioned(self._node).count(local)

    def _repaints_alike(self, members: ListValue) -> bool:
        """Whether every round only changes one cell of one board, and by one and the same rule."""
        kept = [n for n in self._changed if n in self._scope and n not in locals_set(self._node)]
        if len(kept) != 1 or not isinstance(board := self._scope[kept[0]], BoardValue):
            return False
        member, cells = lists.member_of(members.node), var("painted", board.cells.type)
        during = self._after({kept[0]: replace(board, cells=cells)})
        exits, after = self._round(self._values.unpack(member, members.shape), during)
        match after and after[kept[0]]:
            case BoardValue(changed, board.keeps_turn) if not exits:
                self._loses_target = True
                return commutes(changed, cells, member)
        return False

    def _check_order_free(self, loop: nodes.For, members: ListValue) -> list[Local]:
        """The lists that it fills in no known order. `Aliasing` sees that none has two names."""

        def class_of(local: Local) -> type | None:
            value = self._scope.get(local)
            kind = int if is_integer(value) else kind_of(value)
            return Counts if kind is list and is_number(self._values.listed(value).shape) else kind

        member = (members.node.lo, members.node.hi) if is_number(members.shape) else None
        found = gathering(loop, self._routine, class_of, [member])
        if not found or any(map(locals_changed, walk(*found.inputs))):
            raise OutsideSubset("a loop that may depend on the order of a set")
        return found.reordered

    def _over(self, members: Value) -> Flow:
        source = self._values.iterable(members)
        if isinstance(source, list):
            return self._written_out(source)
        if not source.node.type.longest:
            return Flow([], self._scope)
        return self._search(source) or self._counted(source) or self._carried(source)

    def _round(self, member: Value, scope: Scope) -> Flow:
        scope = dict(scope)
        if isinstance(self._node, nodes.For):
            self._python.assign(self._node.target, member, scope)
        return rejoin(self._values, self._run(self._node.body, scope), "continue")

    def _written_out(self, members: list[Value]) -> Flow:
        exits: list[Exit] = []
        scope: Scope | None = self._scope
        for member in members:
            if scope is not None:
                more, scope = self._round(member, scope)
                exits += more
        return Flow(exits, scope)

    def _search(self, source: ListValue) -> Flow | None:
        """A loop that changes nothing until it leaves is a search for the member that leaves."""
        symbol = lists.member_of(source.node)
        before = self._before()
        during = self._after(before)
        exits, after = self._round(self._values.unpack(symbol, source.shape), during)
        if after is not None and any(after[name] is not value for name, value in before.items()):
            return None
        leaves_at = lists.as_body(taken(exits, "return", "break"), symbol)
        found = lists.some(source.node, leaves_at)
        member = self._values.unpack(lists.first(source.node, leaves_at), source.shape)
        ways = _one_is_taken(self._values, self._round(member, during).exits)
        after = dict(during)
        self._keep_last_member(source, after)
        return Flow(guarded(ways, found), after)

    def _counted(self, source: ListValue | None) -> Flow | None:
        """As a search for the round that leaves. A `for` that never leaves is shorter as it is."""
        if source and not (self._may_leave and source.node.type.shortest):
            return None
        with suppress(OutsideSubset):
            return self._by_rounds(source)
        return None

    def _by_rounds(self, source: ListValue | None) -> Flow | None:
        values, members = self._values, source.node if source else None
        before = self._before()

        def run(known: Scope, member: Node | None) -> tuple[Node, Flow]:
            """Whether a round begins, and what it does."""
            scope = self._after(known)
            item = source and member and values.unpack(member, source.shape)
            begins = TRUE
            if isinstance(self._node, nodes.While):
                begins = self._python.test(self._node.test, scope)
            return begins, values.under(begins, lambda: self._round(item, scope))

        def whole_round(known: Scope, member: Node | None) -> tuple[Node, Scope | None]:
            begins, (exits, after) = run(known, member)
            return all_of(begins, negate(taken(exits, "return", "break"))), after

        symbol = members and lists.member_of(members)
        if not (counted := counting(values, before, symbol, lambda k: whole_round(k, symbol))):
            return None
        most = members.type.longest if members else counted.most_rounds(values)
        if most is None or (members and members.type.shortest < most):
            return None

        if counted.painted:
            return None if source else self._painting(counted, before, most, run)

        def at_round(number: Node) -> tuple[Node, Scope, Node | None]:
            is_left = lt(number, const(most)) if members else TRUE
            known = before | counted.variables(number, members)
            return is_left, known, members and lists.index(members, number)

        def stops(number: Node) -> Node:
            is_left, known, member = at_round(number)
            return negate(
                all_of(is_left, values.under(is_left, lambda: whole_round(known, member))[0])
            )

        is_left, known, member = at_round(lists.first(lists.indexes(const(most + 1)), stops))
        begins, (exits, _) = values.under(is_left, lambda: run(known, member))
        ways = _one_is_taken(values, exits)
        ways, after = guarded(ways, all_of(is_left, begins)), self._after(known)
        if source:
            self._keep_last_member(source, after)
        return Flow(ways, None if begins is is_left is TRUE and ways else after)

    def _painting(
        self,
        counted: Counting,
        before: Scope,
        most: int,
        run: Callable[[Scope, None], tuple[Node, Flow]],
    ) -> Flow | None:
        """A walk that changes one board carries that and the round's number, and no counters."""
        if len(counted.painted) > 1 or self._may_leave:
            return None
        [name] = counted.painted
        first = before[name]

        def known_at(cells: Node, number: Node) -> Scope:
            return before | counted.variables(number, None) | {name: replace(first, cells=cells)}

        def step(carried: list[Node]) -> list[Node]:
            begins, (_, after) = run(known_at(*carried), None)
            match after and after[name]:
                case BoardValue(cells, first.keeps_turn, first.is_readable):
                    return [cells, scaled(carried[1], 1, 1), begins]
            raise OutsideSubset("a walk that does more to the board than change its cells")

        return Flow([], self._after(known_at(*repeat([first.cells, ZERO], step, most_rounds=most))))

    def _before(self) -> Scope:
        """The variables that the body changes, as the loop finds them."""
        changed = set(self._changed).difference(locals_set(self._node))
        found = self._scope.items()
        return {
            n: value for n, value in found if n in changed and not isinstance(value, Unavailable)
        }

    def _keep_last_member(self, source: ListValue, scope: Scope) -> None:
        if set(locals_set(self._node)).isdisjoint(assigned(*self._node.body)):
            self._set_target(source, -1, scope)

    def _set_target(self, source: ListValue, at: int, scope: Scope) -> None:
        """The loop's variable outlives the loop, if that surely ran."""
        if isinstance(self._node, nodes.For) and source.node.type.shortest:
            self._python.assign(self._node.target, self._values.subscript(source, at), scope)

    def _carried(self, source: ListValue | None) -> Flow:
        if source:
            self._set_target(source, 0, self._scope)
        state: Scope = {_STOPPED: False, _RETURNED: None}
        shapes = {name: self._values.of(value) for name, value in state.items()}
        for name in self._changed:
            if name in self._scope and not isinstance(self._scope[name], Unavailable):
                state[name] = self._scope[name]
                shapes[name] = self._values.of(state[name])
        for _ in range(_MOST_RESHAPINGS):
            try:
                results = self._build(source, state, shapes)
                break
            except _Reshaped:
                continue
        else:
            raise OutsideSubset("a loop whose variables keep changing type")
        stopped, result = results.pop(_STOPPED), results.pop(_RETURNED)
        scope = self._after(results)
        exits = [Exit("break", self._values.truth(stopped), scope)]
        if result is not None:
            value = result.value if isinstance(result, Maybe) else result
            exits.insert(
                0, Exit("return", negate(self._values.equal(result, None)), scope, value[0])
            )
        match self._node:
            case nodes.While(nodes.Constant(True | 1)) if not contains(
                self._node.body, nodes.Break
            ):
                return Flow([exits[0]._replace(condition=TRUE)], None)
        return Flow(guarded(exits, TRUE), scope)

    def _build(self, source: ListValue | None, state: Scope, shapes: dict[Local, Shape]) -> Scope:
        values = self._values

        def opened(parts: Sequence[Node]) -> Scope:
            remaining = iter(parts)
            return {name: values.unflatten(remaining, shape) for name, shape in shapes.items()}

        def step(member: Node | None, carried: list[Node]) -> list[Node]:
            scope = self._after(opened(carried))
            running = negate(carried[0])
            if isinstance(self._node, nodes.While):
                running = all_of(running, self._python.test(self._node.test, scope))
            item = source and member and values.unpack(member, source.shape)
            after = values.under(running, lambda: self._state_after(self._round(item, scope)))
            self._widen(shapes, after)
            parts = [n for name, s in shapes.items() for n in values.flatten(after[name], s)]
            steps = [new or old for new, old in zip(parts, carried, strict=True)]
            if source is None:
                return [*steps, running]
            if steps[0] is FALSE:
                return [carried[0], *steps[1:]]
            stays = [cond(carried[0], old, new) for new, old in zip(steps, carried, strict=True)]
            return [any_of(carried[0], steps[0]), *stays[1:]]

        starts = [n for name, shape in shapes.items() for n in values.filled(state[name], shape)]
        if not self._may_leave:
            # It cannot stop early, so there is no flag to carry.
            def plain(member: Node | None, carried: list[Node]) -> list[Node]:
                return step(member, [FALSE, *carried])[1:]

            return opened([FALSE, *_looped(source, starts[1:], plain)])
        return opened(_looped(source, starts, step))

    def _state_after(self, flow: Flow) -> Scope:
        """The variables after one round, however it ended."""
        scope = rejoin(self._values, flow, "break").scope or flow.exits[-1].scope
        result = None
        if (returns := taken(flow.exits, "return")) is not FALSE:
            result = self._values.merge(returns, (returned(self._values, flow.exits),), None)
        return {**scope, _STOPPED: flag(taken(flow.exits, "break", "return")), _RETURNED: result}

    def _widen(self, shapes: dict[Local, Shape], after: Scope) -> None:
        for name, shape in shapes.items():
            try:
                if isinstance(after[name], Unavailable):
                    raise OutsideSubset(after[name].why)
                wider = self._values.join(shape, self._values.of(after[name]))
            except OutsideSubset:
                if name is _RETURNED:
                    raise
                del shapes[name]
                raise _Reshaped from None
            if outline(wider) != outline(shape):
                shapes[name] = wider
                raise _Reshaped

    def _after(self, known: Scope) -> Scope:
        return {**self._scope, **dict.fromkeys(self._changed, LOST), **known}


def _looped(
    source: ListValue | None,
    starts: list[Node],
    step: Callable[[Node | None, list[Node]], list[Node]],
) -> list[Node]:
    return fold(source.node, starts, step) if source else repeat(starts, partial(step, None))


def _one_is_taken(values: Shapes, exits: Sequence[Exit]) -> list[Exit]:
    """The exits of a round that is known to leave, so that the last needs no test.

    An exit at the board's edge goes last, since the others' reads fail there anyway.
    """
    ways = [each for each in exits if each.kind != "raise"]
    if len(ways) > 1 and not reads_a_glyph(ways[0].condition):
        ways = [*guarded(ways[1:], negate(ways[0].condition)), ways[0]]
    if ways and all(each.kind == "return" for each in ways):
        return [ways[-1]._replace(condition=TRUE, value=returned(values, ways))]
    return ways[:-1] + [last._replace(condition=TRUE) for last in ways[-1:]]


def _changed_in(loop: nodes.Node) -> list[Local]:
    """Outermost first, which is the order that they are carried in."""
    found: list[Local] = []
    queue = [loop]
    for node in queue:
        queue += children(node)
        found += [YIELDED] if isinstance(node, nodes.Yield) else []
        found += [*locals_set(node), *locals_changed(node)]
    return [local for local in dict.fromkeys(found) if not local.in_comprehension]
