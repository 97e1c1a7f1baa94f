"""Which loops give the same result whatever the order of their members."""

from collections.abc import Callable, Hashable

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Block, Expression, Local, Node
from golf.compiler.code.walk import assigned, mentioned, set_by, walk
from golf.compiler.direct.types import Site, Type, reachable
from golf.rules.board import Board

_COMMUTING = {"+": "+", "-": "+", "*": "*", "|": "|", "&": "&", "^": "^"}


class OrderFree:
    """A body is order-free if it only gathers into variables that it does not otherwise read.

    Each of those is gathered into in one way that commutes: a sum, adding to a set, or writing
    one and the same value to cells. Every other variable that it sets lasts one round.
    """

    def __init__(
        self, loop: nodes.For, routine: nodes.Routine, type_of: Callable[[Local], Type]
    ) -> None:
        self._loop, self._type_of = loop, type_of
        self._varying = set(assigned(loop))
        self._outside = mentioned(*routine.body)
        for local in mentioned(loop):
            self._outside.remove(local)
        self._ways: dict[Local | None, set[Hashable]] = {}
        self._reads: list[Expression] = []
        self.appended: list[Local] = []
        """Lists that come to hold their members in the set's order."""

    def holds(self, changed: list[Site | Local | None]) -> bool:
        if not self._block(self._loop.body, set(set_by(self._loop.target))):
            return False
        gathered = [local for local in self._ways if local]
        objects = {site for local in gathered for site in self._type_of(local).sites}
        read = set(mentioned(*self._reads))
        seen = reachable(self._type_of(local) for local in read)
        changes = sum(isinstance(node, nodes.Bind) for node in walk(*self._reads))
        return (
            not changes
            and all(len(ways) == 1 for ways in self._ways.values())
            and not (None in self._ways and gathered)
            and read.isdisjoint(gathered)
            and all(
                each in objects and each not in seen for each in changed if isinstance(each, Site)
            )
            and all(each in gathered for each in changed if not isinstance(each, Site))
            and not any(
                site.routine
                for site in seen
                if changed or (gathered and any(g.captured for g in gathered))
            )
            and not any(local in self._outside for local in set_by(self._loop.target))
        )

    def _block(self, block: Block, fresh: set[Local]) -> bool:
        return all(self._statement(statement, fresh) for statement in block)

    def _statement(self, node: Node, fresh: set[Local]) -> bool:
        match node:
            case nodes.If(test, yes, no):
                return (
                    self._read(fresh, test)
                    and self._block(yes, set(fresh))
                    and self._block(no, set(fresh))
                )
            case nodes.For(target, source, body, ()) if not any(
                isinstance(n, nodes.Break) for n in walk(*body)
            ):
                return (
                    self._read(fresh, source)
                    and self._is_passing(target)
                    and self._block(body, fresh | set(set_by(target)))
                )
            case nodes.Continue() | nodes.Raise():
                return True
            case nodes.Return(value):
                return self._gathers(None, self._invariant(value)) and self._read(fresh, value)
            case nodes.Update(nodes.Read(local), op, value) if local not in fresh:
                type = self._type_of(local)
                commutes = type.is_whole or (type.is_only(set, frozenset) and op != "+")
                way = _COMMUTING.get(op) if type.is_whole else op
                return commutes and self._gathers(local, way) and self._read(fresh, value)
            case nodes.Update(nodes.Item(nodes.Read(local), key), "+" | "-", value):
                is_counts = (
                    self._type_of(local).is_only(list) and self._type_of(local).members.is_whole
                )
                return is_counts and self._gathers(local, "+") and self._read(fresh, key, value)
            case nodes.Assign(
                [nodes.Read(local)],
                nodes.Call(nodes.Attribute(nodes.Read(same), "put"), [key, value], ()),
            ) if same is local and self._type_of(local).is_only(Board):
                return self._writes(local, key, value, fresh)
            case nodes.Assign([nodes.Item(nodes.Read(local), key)], value):
                return self._type_of(local).is_only(list) and self._writes(local, key, value, fresh)
            case nodes.Assign([target], value) if self._is_passing(target):
                found = self._read(fresh, value)
                fresh.update(set_by(target))
                return found
            case nodes.Assign([nodes.Read(local)], value):
                return self._gathers(local, self._invariant(value)) and self._read(fresh, value)
            case nodes.Evaluate(nodes.Call(nodes.Attribute(nodes.Read(local), name), [value], ())):
                self.appended += [local] * (name == "append")
                is_known = (
                    name in ("add", "discard", "remove")
                    if self._type_of(local).is_only(set)
                    else name == "append"
                )
                return is_known and self._gathers(local, name) and self._read(fresh, value)
        return False

    def _is_passing(self, target: Expression) -> bool:
        """Whether it sets only variables that nothing outside the loop mentions."""
        is_plain = all(isinstance(n, nodes.Read | nodes.Display) for n in walk(target))
        return is_plain and not any(
            local in self._outside or local in self._ways for local in set_by(target)
        )

    def _read(self, fresh: set[Local], *values: Expression) -> bool:
        """A variable that the loop sets must have been set in this very round."""
        self._reads += values
        return all(
            v in fresh or v.in_comprehension or v not in self._varying for v in mentioned(*values)
        )

    def _writes(self, local: Local, key: Expression, value: Expression, fresh: set[Local]) -> bool:
        """Either every write is of one value, or every member writes to its own cell."""
        member = self._loop.target
        is_own = (
            isinstance(key, nodes.Read)
            and isinstance(member, nodes.Read)
            and key.local is member.local
        )
        if is_own and isinstance(key, nodes.Read):
            span = self._type_of(key.local).whole
            is_own = bool(span and span.least >= 0) and key.local not in assigned(*self._loop.body)
        return self._gathers(
            local, "own cell" if is_own else self._invariant(value)
        ) and self._read(fresh, key, value)

    def _invariant(self, value: Expression) -> Hashable:
        """Something truthy that stands for the value, if that is the same in every round."""
        if self._varying.intersection(mentioned(value)):
            return None
        return (repr(value.value),) if isinstance(value, nodes.Constant) else value

    def _gathers(self, local: Local | None, way: Hashable) -> bool:
        self._ways.setdefault(local, set()).add(way)
        return way is not None
