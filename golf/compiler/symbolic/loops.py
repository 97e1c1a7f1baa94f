"""`for` and `while`: written out, turned into a search, or carried round an IR loop."""

import ast
from collections.abc import Callable, Sequence

from golf.compiler.ir import lists
from golf.compiler.ir.logic import all_of, any_of, cond, negate
from golf.compiler.ir.loops import fold, repeat
from golf.compiler.ir.node import FALSE, TRUE, Node, substitute
from golf.compiler.symbolic.expressions import Expressions, Unavailable
from golf.compiler.symbolic.flow import Exit, Flow, guarded, rejoin, returned, taken
from golf.compiler.symbolic.mutations import MUTATORS
from golf.compiler.symbolic.shapes import Shape, outline
from golf.compiler.symbolic.values import ListValue, Maybe, OutsideSubset, Scope, Value

RunBlock = Callable[[Sequence[ast.stmt], Scope], Flow]
# Two more things that a loop carries, under names that no variable can have.
_STOPPED, _RETURNED = "<stopped>", "<returned>"
YIELDED = "<yielded>"
_MOST_RESHAPINGS = 40


class _Reshaped(Exception):
    """A carried variable turned out to hold more kinds of value, so the loop is built again."""


class Loop:
    def __init__(
        self, node: ast.For | ast.While, scope: Scope, python: Expressions, run: RunBlock
    ) -> None:
        self._node, self._scope, self._python, self._run = node, scope, python, run
        self._values = python.values
        self._changed = changed_names(node)

    def flow(self) -> Flow:
        """The loop without its `else`; a `break` is left as an exit."""
        if isinstance(self._node, ast.While):
            return self._carried(None)
        source = self._values.iterable(self._python.evaluate(self._node.iter, self._scope))
        if isinstance(source, list):
            return self._written_out(source)
        if not source.node.type.longest:
            return Flow([], self._scope)
        return self._search(source) or self._carried(source)

    def _round(self, member: Value, scope: Scope) -> Flow:
        scope = dict(scope)
        if isinstance(self._node, ast.For):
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
        targets = changed_names(self._node.target)  # type: ignore[union-attr]
        before = {n: v for n, v in self._scope.items() if n in self._changed and n not in targets}
        exits, after = self._round(self._values.unpack(symbol, source.shape), self._scope)
        if after is not None and any(after[name] is not value for name, value in before.items()):
            return None
        leaves = taken(exits, "return", "break")

        def leaves_at(member: Node) -> Node:
            return substitute(leaves, {symbol: member})

        found = lists.some(source.node, leaves_at)
        member = self._values.unpack(lists.first(source.node, leaves_at), source.shape)
        ways = [each for each in self._round(member, self._scope).exits if each.kind != "raise"]
        ways[-1:] = [last._replace(condition=TRUE) for last in ways[-1:]]
        after = self._after(before)
        self._set_target(source, -1, after)
        return Flow(guarded(ways, found), after)

    def _set_target(self, source: ListValue, at: int, scope: Scope) -> None:
        """The loop's variable outlives the loop, if that surely ran."""
        if isinstance(self._node, ast.For) and source.node.type.shortest:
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
        endless = source is None and isinstance(self._node.test, ast.Constant)  # type: ignore[union-attr]
        if endless and not any(isinstance(n, ast.Break) for n in ast.walk(self._node)):
            return Flow([exits[0]._replace(condition=TRUE)], None)
        return Flow(guarded(exits, TRUE), scope)

    def _build(self, source: ListValue | None, state: Scope, shapes: dict[str, Shape]) -> Scope:
        values = self._values

        def opened(nodes: Sequence[Node]) -> Scope:
            remaining = iter(nodes)
            return {name: values.unflatten(remaining, shape) for name, shape in shapes.items()}

        def step(member: Node | None, carried: list[Node]) -> list[Node]:
            scope = self._after(opened(carried))
            running = negate(carried[0])
            if isinstance(self._node, ast.While):
                running = all_of(running, self._python.test(self._node.test, scope))
            item = source and member and values.unpack(member, source.shape)
            after = values.under(running, lambda: self._state_after(self._round(item, scope)))
            self._widen(shapes, after)
            nodes = [n for name, s in shapes.items() for n in values.flatten(after[name], s)]
            steps = [new or old for new, old in zip(nodes, carried, strict=True)]
            if source is None:
                return [*steps, running]
            if steps[0] is FALSE:
                return [carried[0], *steps[1:]]
            stays = [cond(carried[0], old, new) for new, old in zip(steps, carried, strict=True)]
            return [any_of(carried[0], steps[0]), *stays[1:]]

        starts = [n for name, shape in shapes.items() for n in values.filled(state[name], shape)]
        if not any(isinstance(n, ast.Break | ast.Return) for n in ast.walk(self._node)):
            # It cannot stop early, so there is no flag to carry.
            def plain(member: Node | None, carried: list[Node]) -> list[Node]:
                return step(member, [FALSE, *carried])[1:]

            ends = (
                fold(source.node, starts[1:], plain)
                if source
                else repeat(starts[1:], lambda c: plain(None, c))
            )
            return opened([FALSE, *ends])
        return opened(
            fold(source.node, starts, step) if source else repeat(starts, lambda c: step(None, c))
        )

    def _state_after(self, flow: Flow) -> Scope:
        """The variables after one round, however it ended."""
        scope = rejoin(self._values, flow, "break").scope or flow.exits[-1].scope
        result = None
        if (returns := taken(flow.exits, "return")) is not FALSE:
            result = self._values.merge(returns, (returned(self._values, flow.exits),), None)
        return {**scope, _STOPPED: taken(flow.exits, "break", "return"), _RETURNED: result}

    def _widen(self, shapes: dict[str, Shape], after: Scope) -> None:
        for name, shape in shapes.items():
            try:
                if isinstance(after[name], Unavailable):
                    raise OutsideSubset(after[name].why)
                wider = self._values.join(shape, self._values.of(after[name]))
            except OutsideSubset:
                if name == _RETURNED:
                    raise
                del shapes[name]
                raise _Reshaped from None
            if outline(wider) != outline(shape):
                shapes[name] = wider
                raise _Reshaped

    def _after(self, known: Scope) -> Scope:
        lost = Unavailable("a loop that sets it, or changes its type")
        return {**self._scope, **dict.fromkeys(self._changed, lost), **known}


def changed_names(node: ast.AST) -> list[str]:
    names = []
    comprehensions = (part for part in ast.walk(node) if isinstance(part, ast.comprehension))
    private = {name for part in comprehensions for name in ast.walk(part.target)}
    for part in ast.walk(node):
        match part:
            case ast.Name(ctx=ast.Store()) if part not in private:
                names.append(part.id)
            case ast.Yield():
                names.append(YIELDED)
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.append(name)
            case ast.Attribute(value=ast.Name(id=name)) if part.attr in MUTATORS:
                names.append(name)
    return list(dict.fromkeys(names))
