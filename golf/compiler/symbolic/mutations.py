"""Changing a list in place. One that only one variable knows can be given a new value instead."""

import ast
from dataclasses import replace

from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.logic import negate
from golf.compiler.ir.sequences import With
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import ListValue, OutsideSubset, Scope, Value

MUTATORS = frozenset(
    {"append", "extend", "add", "pop", "insert", "remove", "discard", "update", "clear"}
    | {"sort", "reverse", "setdefault", "popitem", "popleft", "appendleft"}
)
# In a scope: the function that it belongs to, or None inside a comprehension.
FUNCTION = "<function>"


class Mutations:
    def __init__(self, values: Sequences) -> None:
        self._values = values

    def set_item(self, name: str, old: Value, at: Value, value: Value, scope: Scope) -> None:
        values = self._values
        self.check_unshared(name, scope)
        if not isinstance(old, list | ListValue):
            raise OutsideSubset("assigning to an item of anything but a list")
        source = values.listed(old)
        shape = values.join(source.shape, values.of(value))
        place = values.offset(at, lists.length(source.node))
        changed = With(values.repacked(source, shape), place, values.pack(value, shape))
        scope[name] = ListValue(changed, shape)

    def call(
        self, name: str, old: Value, method: str, arguments: list[Value], scope: Scope
    ) -> Value:
        values = self._values
        self.check_unshared(name, scope)
        arguments = list(map(values.narrowed, arguments))
        match method, arguments:
            case "append", [member]:
                scope[name] = values.concat([old, [member]])
            case "extend", [members]:
                scope[name] = values.concat([old, members])
            case "add", [member]:
                longer = replace(values.concat([values.listed(old), [member]]), kind=set)
                scope[name] = values.merge(values.contains(old, member), old, longer)
            case "pop", [] | [-1] | [0] if getattr(old, "kind", type(old)) is list:
                front = arguments == [0]
                scope[name] = values.slice(old, 1 if front else None, None if front else -1, None)
                return values.subscript(old, 0 if front else -1)
            case "remove" | "discard", [member] if values.listed(old).kind is set:
                kept = values.select(old, lambda other: negate(values.equal(other, member)))
                scope[name] = replace(values.listed(kept), kind=set)
            case "remove", [member]:
                at = values.position(old, member)
                around = [(None, at, None), (scaled(at, 1, 1), None, None)]
                scope[name] = values.concat([values.slice(old, *ends) for ends in around])
            case "insert", [at, member]:
                before, after = values.slice(old, None, at, None), values.slice(old, at, None, None)
                scope[name] = values.concat([before, [member], after])
            case _:
                raise OutsideSubset(f".{method}()")
        return None

    def check_unshared(self, name: str, scope: Scope) -> None:
        if scope[FUNCTION] is None:
            raise OutsideSubset(f"changing `{name}` inside a comprehension")
        made_here = False
        for node in ast.walk(scope[FUNCTION]):
            if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                for target, value in _pairs(targets[0], node.value):
                    if name in (getattr(target, "id", None), getattr(value, "id", None)):
                        made_here = _is_fresh(value) and len(targets) == 1
                        if not made_here:
                            raise OutsideSubset(f"changing `{name}`, which another name may share")
        if not made_here:
            raise OutsideSubset(f"changing `{name}`, which was made outside this function")


def _is_fresh(value: ast.expr) -> bool:
    """Whether an expression makes a new list, and does not merely name one."""
    match value:
        case ast.IfExp():
            return _is_fresh(value.body) and _is_fresh(value.orelse)
        case ast.Subscript():
            return isinstance(value.slice, ast.Slice)
    return isinstance(value, ast.List | ast.ListComp | ast.Set | ast.SetComp | ast.BinOp | ast.Call)


def _pairs(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        return list(zip(target.elts, value.elts, strict=False))
    return [(target, value)]
