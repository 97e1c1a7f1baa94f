"""Evaluating Python expressions on symbols."""

import ast
import builtins
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from golf.compiler.ir import arithmetic
from golf.compiler.ir.logic import all_of, negate, truth
from golf.compiler.ir.node import FALSE, TRUE, Const, Node
from golf.compiler.symbolic.functions import Functions
from golf.compiler.symbolic.methods import Methods
from golf.compiler.symbolic.mutations import FUNCTION, MUTATORS, Mutations
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import (
    ListValue,
    OutsideSubset,
    Scope,
    Truth,
    Value,
    as_node,
    is_constant,
    is_integer,
    settled,
    tabulate,
)

GLOBALS = "<globals>"
_OPERATORS: dict[type, tuple[Callable[..., Any], Callable[[Node, Node], Node] | None]] = {
    ast.Add: (operator.add, arithmetic.add),
    ast.Sub: (operator.sub, arithmetic.sub),
    ast.Mult: (operator.mul, arithmetic.mul),
    ast.FloorDiv: (operator.floordiv, arithmetic.div),
    ast.Mod: (operator.mod, arithmetic.mod),
    ast.Pow: (operator.pow, arithmetic.power),
    ast.LShift: (operator.lshift, arithmetic.shl),
    ast.RShift: (operator.rshift, arithmetic.shr),
    ast.BitAnd: (operator.and_, arithmetic.bit_and),
    ast.BitOr: (operator.or_, arithmetic.bit_or),
    ast.BitXor: (operator.xor, arithmetic.bit_xor),
    ast.Div: (operator.truediv, None),
}


@dataclass(frozen=True)
class Unavailable:
    """A variable whose value the compiler lost track of. That matters only if it is read."""

    why: str


class Expressions(ABC):
    def __init__(self, values: Sequences, methods: Methods) -> None:
        self.values, self._methods = values, methods
        self.mutations = Mutations(values)
        self.functions = Functions(values, self.call)

    @abstractmethod
    def call(self, function: Value, *arguments: Value, **keywords: Value) -> Value: ...

    @abstractmethod
    def closure(self, definition: ast.Lambda | ast.FunctionDef, scope: Scope) -> Value: ...

    def evaluate(self, node: ast.expr, scope: Scope) -> Value:
        try:
            return settled(self._evaluate(node, scope))
        except OutsideSubset as error:
            error.line = error.line or node.lineno
            raise
        except (ArithmeticError, LookupError, TypeError, ValueError, AttributeError) as error:
            raise OutsideSubset(f"`{ast.unparse(node):.60}` ({error})", node.lineno) from error

    def test(self, node: ast.expr, scope: Scope) -> Node:
        """Only the truth of an expression, so `and` and `or` may join any types."""
        if not isinstance(node, ast.BoolOp):
            return self.values.truth(self.evaluate(node, scope))
        sign: Callable[[Node], Node] = negate if isinstance(node.op, ast.Or) else lambda test: test
        so_far = TRUE
        for operand in node.values:
            if so_far is not FALSE:
                part = self._only_if(so_far, partial(self.test, operand, scope), scope)
                so_far = all_of(so_far, sign(part))
        return sign(so_far)

    def assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope[target.id] = value
            return
        if isinstance(target, ast.Subscript) and isinstance(target.value, ast.Name):
            at, old = self.evaluate(target.slice, scope), self.evaluate(target.value, scope)
            self.mutations.set_item(target.value.id, old, at, value, scope)
            return
        if not isinstance(target, ast.Tuple | ast.List):
            raise OutsideSubset(f"assigning to `{ast.unparse(target)}`", target.lineno)
        count = len(target.elts)
        star = next((n for n, e in enumerate(target.elts) if isinstance(e, ast.Starred)), count)
        known = self.values.known(value) if not is_constant(value) else list(value)
        source = value if known is None else known
        for place, element in enumerate(target.elts):
            if isinstance(element, ast.Starred):
                rest = self.values.slice(source, star, star + 1 - count or None, None)
                self.assign(element.value, rest, scope)
            else:
                at = place if place < star else place - count
                self.assign(element, settled(self.values.subscript(source, at)), scope)

    def binary(self, op: ast.operator, a: Value, b: Value) -> Value:
        if type(op) not in _OPERATORS:
            raise OutsideSubset("the @ operator")
        concrete, symbolic = _OPERATORS[type(op)]
        if is_constant([a, b]):
            return concrete(a, b)
        if symbolic and is_integer(a) and is_integer(b):
            if not isinstance(op, ast.Pow) or as_node(b).lo >= 0:
                return symbolic(as_node(a), as_node(b))
        elif sequences := [v for v in (a, b) if isinstance(v, tuple | list | ListValue)]:
            sequence = sequences[0]
            kind = sequence.kind if isinstance(sequence, ListValue) else type(sequence)
            if kind is set and isinstance(op, ast.BitAnd | ast.BitOr | ast.Sub):
                return self._of_sets(op, a, b)
            if isinstance(op, ast.Add):
                return self.values.concat([a, b], kind)
            if isinstance(op, ast.Mult) and isinstance(times := b if sequence is a else a, int):
                return self.values.concat([sequence] * times, kind)
            if isinstance(op, ast.Mult):
                rounds = self.call(range, b if sequence is a else a)
                return replace(self.values.flat_map(rounds, lambda _: sequence), kind=kind)
        return tabulate(concrete, a, b)

    def _of_sets(self, op: ast.operator, a: Value, b: Value) -> ListValue:
        values = self.values
        if isinstance(op, ast.BitOr):
            united: ListValue = values.concat(
                [values.listed(a), self._of_sets(ast.Sub(), b, a)], set
            )
            return united
        sign = negate if isinstance(op, ast.Sub) else truth
        kept = values.select(a, lambda member: sign(values.contains(b, member)))
        return replace(values.listed(kept), kind=set)

    def _evaluate(self, node: ast.expr, scope: Scope) -> Value:
        def of(child: ast.expr | None) -> Value:
            return None if child is None else self.evaluate(child, scope)

        match node:
            case ast.Constant():
                return node.value
            case ast.Name():
                return _read(node.id, scope)
            case ast.NamedExpr():
                scope[node.target.id] = of(node.value)
                return scope[node.target.id]
            case ast.Attribute():
                return self._methods.attribute(of(node.value), node.attr)
            case ast.Subscript(slice=ast.Slice(lower=lower, upper=upper, step=step)):
                return self.values.slice(of(node.value), of(lower), of(upper), of(step))
            case ast.Subscript():
                return self.values.subscript(of(node.value), of(node.slice))
            case ast.BinOp():
                return self.binary(node.op, of(node.left), of(node.right))
            case ast.UnaryOp(op=ast.Not()):
                return negate(self.test(node.operand, scope))
            case ast.UnaryOp():
                zero = -1 if isinstance(node.op, ast.Invert) else 0
                op = ast.Add() if isinstance(node.op, ast.UAdd) else ast.Sub()
                return self.binary(op, zero, of(node.operand))
            case ast.BoolOp():
                return self._either(node.op, node.values, scope)
            case ast.IfExp():
                return self._choose(
                    self.test(node.test, scope),
                    lambda: of(node.body),
                    lambda: of(node.orelse),
                    scope,
                )
            case ast.Compare():
                return self._compare(node, scope)
            case ast.Tuple() | ast.List():
                return self._display(
                    node.elts, scope, tuple if isinstance(node, ast.Tuple) else list
                )
            case ast.Set():
                return self.call(set, self._display(node.elts, scope, list))
            case ast.Dict() if None not in node.keys:
                pairs = [
                    (of(key), of(value)) for key, value in zip(node.keys, node.values, strict=True)
                ]
                return self._dictionary(pairs)
            case ast.ListComp() | ast.GeneratorExp():
                return self._comprehension(node.elt, node.generators, scope)
            case ast.DictComp(generators=[ast.comprehension(ifs=[]) as clause]):
                if (keys := self.values.known(self.call(list, of(clause.iter)))) is not None:
                    return self._dictionary([self._entry(node, member, scope) for member in keys])
            case ast.SetComp():
                return self.call(set, self._comprehension(node.elt, node.generators, scope))
            case ast.Call(func=ast.Attribute(value=ast.Name(id=name) as owner, attr=method)) if (
                method in MUTATORS and isinstance(of(owner), list | set | ListValue)
            ):
                given = list(map(of, node.args))
                return self.mutations.call(name, of(owner), method, given, scope)
            case ast.Call() if all(keyword.arg for keyword in node.keywords):
                function = of(node.func)
                arguments = self.values.known(self._display(node.args, scope, list))
                if arguments is not None:
                    keywords = {str(keyword.arg): of(keyword.value) for keyword in node.keywords}
                    return self.call(function, *arguments, **keywords)
            case ast.Lambda():
                return self.closure(node, scope)
            case ast.JoinedStr():
                return tabulate("".join, [of(part) for part in node.values])
            case ast.FormattedValue(conversion=-1):
                return tabulate(format, of(node.value), of(node.format_spec) or "")
        raise OutsideSubset(f"`{ast.unparse(node):.60}`")

    def _choose(
        self, test: Node, yes: Callable[[], Value], no: Callable[[], Value], scope: Scope
    ) -> Value:
        if isinstance(test, Const):
            return yes() if test is TRUE else no()
        results = self._only_if(test, yes, scope), self._only_if(negate(test), no, scope)
        return self.values.merge(test, *results)

    def _only_if(self, condition: Node, action: Callable[[], Value], scope: Scope) -> Value:
        before = dict(scope)
        result = self.values.under(condition, action)
        for name, value in before.items():
            if scope[name] is not value and condition is not TRUE:
                scope[name] = Unavailable("a change inside an expression that only sometimes runs")
        return result

    def _either(self, op: ast.boolop, operands: Sequence[ast.expr], scope: Scope) -> Value:
        first = self.evaluate(operands[0], scope)
        if len(operands) == 1:
            return first
        holds = self.values.truth(first)
        goes_on = holds if isinstance(op, ast.And) else negate(holds)
        if isinstance(first, Node) and first.is_boolean:
            first = isinstance(op, ast.Or)
        try:
            return self._choose(
                goes_on, lambda: self._either(op, operands[1:], scope), lambda: first, scope
            )
        except OutsideSubset:
            return Truth(self.test(ast.BoolOp(op, list(operands)), scope))

    def _compare(self, node: ast.Compare, scope: Scope) -> Node:
        left, so_far = self.evaluate(node.left, scope), TRUE
        for op, comparator in zip(node.ops, node.comparators, strict=True):
            if so_far is not FALSE:
                right = self._only_if(so_far, partial(self.evaluate, comparator, scope), scope)
                so_far, left = all_of(so_far, self._relation(op, left, right)), right
        return so_far

    def _relation(self, op: ast.cmpop, a: Value, b: Value) -> Node:
        match op:
            case ast.Lt() | ast.LtE():
                return self.values.less(a, b, isinstance(op, ast.LtE))
            case ast.Gt() | ast.GtE():
                return self.values.less(b, a, isinstance(op, ast.GtE))
            case ast.In() | ast.NotIn():
                holds = self.values.contains(b, a)
            case ast.Is() | ast.IsNot() if not (b is None or isinstance(b, bool)):
                raise OutsideSubset("`is` with anything but None, True or False")
            case _:
                holds = self.values.equal(a, b)
        return negate(holds) if isinstance(op, ast.NotEq | ast.NotIn | ast.IsNot) else holds

    def _display(self, elements: Sequence[ast.expr], scope: Scope, kind: type) -> Value:
        """`[a, *b]`."""
        parts = []
        for element in elements:
            if isinstance(element, ast.Starred):
                parts.append(self.call(list, self.evaluate(element.value, scope)))
            else:
                parts.append([self.evaluate(element, scope)])
        return self.values.concat(parts, kind)

    def _dictionary(self, pairs: Sequence[tuple[Value, Value]]) -> Value:
        has_known_keys = is_constant([key for key, _ in pairs])
        return dict(pairs) if has_known_keys else tabulate(dict, pairs)

    def _entry(self, node: ast.DictComp, member: Value, outer: Scope) -> tuple[Value, Value]:
        scope = {**outer, FUNCTION: None}
        self.assign(node.generators[0].target, member, scope)
        return self.evaluate(node.key, scope), self.evaluate(node.value, scope)

    def _comprehension(
        self, element: ast.expr, clauses: Sequence[ast.comprehension], outer: Scope
    ) -> Value:
        clause, *later = clauses
        source = self.evaluate(clause.iter, outer)
        outer = {**outer, FUNCTION: None}

        def passes(member: Value, scope: Scope) -> Node:
            self.assign(clause.target, member, scope)
            return self.test(ast.BoolOp(ast.And(), clause.ifs), scope)

        def result(member: Value) -> Value:
            scope = dict(outer)
            kept = passes(member, scope)
            if later:
                return self.values.under(kept, lambda: self._comprehension(element, later, scope))
            return self.values.under(
                kept, lambda: self.values.narrowed(self.evaluate(element, scope))
            )

        if clause.ifs:
            source = self.values.select(source, lambda member: passes(member, dict(outer)))
        return (self.values.flat_map if later else self.values.map)(source, result)


def _read(name: str, scope: Scope) -> Value:
    for names in (scope, scope[GLOBALS], vars(builtins)):
        if name in names:
            if isinstance(names[name], Unavailable):
                raise OutsideSubset(f"reading `{name}` after {names[name].why}")
            return names[name]
    raise OutsideSubset(f"`{name}`, which may not be defined here")
