"""What a list or a set becomes when it is changed. The caller has shown that nothing shares it."""

import builtins
from dataclasses import replace

from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.logic import negate
from golf.compiler.ir.sequences import With
from golf.script.board.symbolic.operators import operation
from golf.script.board.symbolic.sequences import Sequences
from golf.script.board.symbolic.values import ListValue, OutsideSubset, Value, kept, kind_of


def with_item(values: Sequences, old: Value, at: Value, value: Value) -> Value:
    if kind_of(old) is not list:
        raise OutsideSubset("assigning to an item of anything but a list")
    source = values.listed(old)
    shape = values.join(source.shape, values.of(value))
    place = values.offset(at, lists.length(source.node))
    return ListValue(With(values.repacked(source, shape), place, values.pack(value, shape)), shape)


def changed_by(
    values: Sequences, old: Value, method: str, arguments: list[Value]
) -> tuple[Value, Value]:
    """The new list or set, and what the method returns."""
    match kind_of(old), method, list(map(values.narrowed, arguments)):
        case builtins.list, "append" | "add", [member]:
            return values.concat([old, [kept(member)]]), None
        case builtins.list, "extend", [members]:
            return values.concat([old, values.ordered(members)]), None
        case builtins.list, "update", [members]:  # A set that a loop is gathering as a list.
            return values.concat([old, values.unordered(members)]), None
        case builtins.list, "insert", [at, member]:
            before, after = values.slice(old, None, at, None), values.slice(old, at, None, None)
            return values.concat([before, [kept(member)], after]), None
        case builtins.list, "pop", [] | [-1]:
            return values.slice(old, None, -1, None), values.subscript(old, -1)
        case builtins.list, "pop", [0]:
            return values.slice(old, 1, None, None), values.subscript(old, 0)
        case builtins.list, "remove", [member]:
            at = values.position(old, member)
            around = [(None, at, None), (scaled(at, 1, 1), None, None)]
            return values.concat([values.slice(old, *ends) for ends in around]), None
        case builtins.list, "reverse", []:
            return values.slice(old, None, None, -1), None
        case builtins.set, "add", [member]:
            members = values.listed(old)
            longer = replace(values.concat([members, [kept(member)]]), kind=set)
            return values.merge(values.contains(old, member), members, longer), None
        case builtins.set, "update", [members]:
            return operation(
                values, "|", values.distinct(old), values.distinct(values.unordered(members))
            ), None
        case builtins.set, "remove" | "discard", [member]:
            others = values.select(old, lambda other: negate(values.equal(other, member)))
            return replace(values.listed(others), kind=set), None
    raise OutsideSubset(f".{method}()")
