"""Evaluating Python expressions on symbols."""

import builtins
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Expression, Local, Read, Routine
from golf.compiler.code.walk import mentioned, walk
from golf.compiler.ir.logic import all_of, any_of, negate
from golf.compiler.ir.node import FALSE, TRUE, Const, Node
from golf.script.board.symbolic.aliasing import Aliasing
from golf.script.board.symbolic.flow import merge_scopes
from golf.script.board.symbolic.functions import Functions
from golf.script.board.symbolic.methods import Methods
from golf.script.board.symbolic.mutations import changed_by, with_item
from golf.script.board.symbolic.operators import operation, relation
from golf.script.board.symbolic.sequences import Sequences
from golf.script.board.symbolic.shapes import has_order, members_of
from golf.script.board.symbolic.uses import MUTATORS, locals_changed, locals_set
from golf.script.board.symbolic.values import (
    Flag,
    Iterated,
    OutsideSubset,
    Scope,
    Truth,
    Unavailable,
    Value,
    flag,
    is_constant,
    is_integer,
    kept,
    kind_of,
    settled,
)

# Python would raise these too, where the rules get to an operation that makes no sense. The decline
# keeps the error as its cause, and the tests fail on that, since their programs all make sense.
PYTHON_ERRORS = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError)
Loop = nodes.For | nodes.Clause
_Action = Callable[[Scope], Value]
_UNARY: dict[str, Callable[..., object]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
}
_KINDS = {"set": set, "dict": dict}
_CONVERSIONS = {"": "{:{}}", "s": "{!s:{}}", "r": "{!r:{}}", "a": "{!a:{}}"}
# In a set of these alone, each has a slot of its own, so the order is the same however it is made.
_OWN_SLOTS = range(8)


class Expressions(ABC):
    def __init__(self, values: Sequences, methods: Methods) -> None:
        self.values, self._methods = values, methods
        self.functions = Functions(values, self.call)

    @abstractmethod
    def callee(self, call: nodes.Call, scope: Scope) -> Value: ...

    @abstractmethod
    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value: ...

    @abstractmethod
    def closure(self, routine: Routine, scope: Scope) -> Value: ...

    @abstractmethod
    def aliasing(self, routine: Routine) -> Aliasing: ...

    def evaluate(self, node: Expression, scope: Scope) -> Value:
        try:
            self.values.budget.spend(1)
            value = settled(self._evaluate(node, scope))
            self.values.budget.check_size(value)
            return value
        except OutsideSubset as error:
            error.line = error.line or node.line
            raise
        except PYTHON_ERRORS as error:
            raise OutsideSubset(f"this expression ({error})", node.line) from error

    def test(self, node: Expression, scope: Scope) -> Node:
        """Only the truth of an expression, so `and` and `or` may join any types."""
        if not isinstance(node, nodes.Logical):
            return self.values.truth(self.evaluate(node, scope))
        if node.op == "and":
            return self._all(node.operands, self.test, scope)
        return negate(self._all(node.operands, lambda n, s: negate(self.test(n, s)), scope))

    def paired(
        self, outer: Loop, inner: Loop, scope: Scope
    ) -> tuple[Expression, Expression] | None:
        """The target and source of one loop that does the work of both, if that is simpler."""
        sources = outer.source, inner.source
        changed = {n for part in walk(outer) for n in (*locals_set(part), *locals_changed(part))}
        if not all(map(_is_plain_source, sources)) or changed & {*mentioned(*sources)}:
            return None
        if not all(local in scope for local in mentioned(*sources)):
            return None
        members = [self.evaluate(source, scope) for source in sources]
        if not (all(map(has_order, members)) and (pairs := self.values.pairs(*members))):
            return None
        target = nodes.Display("tuple", (outer.target, inner.target), line=outer.line)
        return target, nodes.Constant(pairs, line=outer.line)

    def bind(self, local: Local, value: Value, scope: Scope) -> None:
        if isinstance(value, Iterated) and value.is_lazy:
            self.aliasing(local.owner).check_read_once(local)
        scope[local] = value

    def assign(self, target: Expression, value: Value, scope: Scope) -> None:
        match target:
            case Read(local):
                self.bind(local, value, scope)
            case nodes.Item(Read(local) as owner, key):
                old, at = self.evaluate(owner, scope), self.evaluate(key, scope)
                self.aliasing(local.owner).check_unshared(local)
                scope[local] = with_item(self.values, old, at, kept(value))
            case nodes.Display(_, targets):
                self._unpack(targets, self.values.ordered(value), scope)
            case nodes.Unknown(what):
                raise OutsideSubset(what, target.line)
            case _:
                raise OutsideSubset("assigning to part of something shared", target.line)

    def update(self, node: nodes.Update, scope: Scope) -> None:
        """`+=` changes a list or a set in place, and gives anything else a new value."""
        old, given = self.evaluate(node.target, scope), self.evaluate(node.value, scope)
        kind = kind_of(old)
        if is_integer(old) or kind in (str, tuple, float):
            new = operation(self.values, node.op, old, given)
        elif isinstance(node.target, Read) and kind in (list, set):
            self.aliasing(node.target.local.owner).check_unshared(node.target.local)
            if kind is list and node.op in "+|":
                method = "extend" if node.op == "+" else "update"
                new = changed_by(self.values, old, method, [given])[0]
            else:
                new = operation(self.values, node.op, self.values.listed(old), given)
        else:
            raise OutsideSubset(f"`{node.op}=` on something that may be shared")
        self.assign(node.target, settled(new), scope)

    def _unpack(self, targets: Sequence[Expression], value: Value, scope: Scope) -> None:
        values, count = self.values, len(targets)
        star = next((n for n, e in enumerate(targets) if isinstance(e, nodes.Starred)), count)
        source = (members_of(value) if is_constant(value) else values.known(value)) or value
        for place, target in enumerate(targets):
            if isinstance(target, nodes.Starred):
                rest = values.slice(self.call(list, source), star, star + 1 - count or None, None)
                self.assign(target.value, rest, scope)
            else:
                at = place if place < star else place - count
                self.assign(target, settled(values.subscript(source, at)), scope)

    def _evaluate(self, node: Expression, scope: Scope) -> Value:
        values = self.values

        def of(child: Expression | None) -> Value:
            return None if child is None else self.evaluate(child, scope)

        match node:
            case nodes.Constant(value):
                return value
            case Read(local):
                return _read(local, scope)
            case nodes.Bind(local, given):
                self.bind(local, kept(of(given)), scope)
                return scope[local]
            case nodes.Attribute(owner, name):
                return self._methods.attribute(of(owner), name)
            case nodes.Slice(owner, start, stop, step):
                return values.slice(values.ordered(of(owner)), of(start), of(stop), of(step))
            case nodes.Item(owner, key):
                return values.subscript(values.ordered(of(owner)), of(key))
            case nodes.Operation(op, left, right):
                return operation(values, op, of(left), of(right))
            case nodes.Unary():
                return self._unary(node, scope)
            case nodes.Logical():
                return self._either(node, node.operands, scope)
            case nodes.Conditional(test, yes, no):
                holds = self.test(test, scope)
                return self._choose(
                    holds, partial(self.evaluate, yes), partial(self.evaluate, no), scope
                )
            case nodes.Compare():
                return flag(self._compare(node, scope))
            case nodes.Display():
                return self._display(node, scope)
            case nodes.Comprehension():
                return self._comprehension(node, scope)
            case nodes.Call():
                return self._call_at(node, scope)
            case nodes.Function(routine):
                return self.closure(routine, scope)
            case nodes.Joined(parts):
                return values.tabulate("".join, [of(part) for part in parts])
            case nodes.Formatted(given, conversion, spec):
                return values.tabulate(_CONVERSIONS[conversion].format, of(given), of(spec) or "")
            case nodes.Unknown(what):
                raise OutsideSubset(what)
            case nodes.Starred():
                raise OutsideSubset("`*` here")

    def _unary(self, node: nodes.Unary, scope: Scope) -> Value:
        if node.op == "not":
            return flag(negate(self.test(node.operand, scope)))
        value = self.evaluate(node.operand, scope)
        if not is_integer(value):
            return self.values.tabulate(_UNARY[node.op], value)
        zero = -1 if node.op == "~" else 0
        return operation(self.values, "+" if node.op == "+" else "-", zero, value)

    def _call_at(self, node: nodes.Call, scope: Scope) -> Value:
        if "**" in node.keywords:
            raise OutsideSubset("`**` in a call")
        match node.function:
            case nodes.Attribute(Read(local), method) if method in MUTATORS and kind_of(
                _read(local, scope)
            ) in (list, set):
                self.aliasing(local.owner).check_unshared(local)
                if node.keywords:
                    raise OutsideSubset(f".{method}() with keywords")
                given = [self.evaluate(argument, scope) for argument in node.arguments]
                scope[local], result = changed_by(self.values, scope[local], method, given)
                return result
        function = self.callee(node, scope)
        arguments: list[Value] = []
        for argument in node.arguments:
            if (members := self.values.known(self._spread([argument], scope, list))) is None:
                raise OutsideSubset("`*` before a list whose length is not fixed")
            arguments += members
        count = len(arguments) - len(node.keywords)
        keywords = dict(zip(node.keywords, arguments[count:], strict=True))
        return self.call(function, *arguments[:count], **keywords)

    def _choose(self, test: Node, yes: _Action, no: _Action, scope: Scope) -> Value:
        if isinstance(test, Const):
            return yes(scope) if test is TRUE else no(scope)
        if_so, if_not = dict(scope), dict(scope)
        first = self.values.under(test, lambda: yes(if_so))
        second = self.values.under(negate(test), lambda: no(if_not))
        result = self.values.merge(test, first, second)
        scope.update(merge_scopes(self.values, test, if_so, if_not) or {})
        return result

    def _only_if(self, condition: Node, action: _Action, scope: Scope) -> Value:
        changed = dict(scope)
        result = self.values.under(condition, lambda: action(changed))
        scope.update(merge_scopes(self.values, condition, changed, scope) or {})
        return result

    def _all(
        self,
        operands: Sequence[Expression],
        test: Callable[[Expression, Scope], Node],
        scope: Scope,
    ) -> Node:
        so_far = TRUE
        for operand in operands:
            if so_far is not FALSE:
                so_far = all_of(so_far, self._only_if(so_far, partial(test, operand), scope))
        return so_far

    def _either(self, node: nodes.Logical, operands: Sequence[Expression], scope: Scope) -> Value:
        first = self.evaluate(operands[0], scope)
        if len(operands) == 1:
            return first
        holds = self.values.truth(first)
        goes_on = holds if node.op == "and" else negate(holds)
        if isinstance(first, Node) and first.is_boolean:
            first = int(node.op == "or")
        elif isinstance(first, Flag) and first.is_bool:
            first = node.op == "or"
        try:
            rest = partial(self._either, node, operands[1:])
            return self._choose(goes_on, rest, lambda _: first, scope)
        except OutsideSubset:
            others = nodes.Logical(node.op, tuple(operands[1:]), line=node.line)
            later = self._only_if(goes_on, partial(self.test, others), scope)
            return Truth((all_of if node.op == "and" else any_of)(holds, later))

    def _compare(self, node: nodes.Compare, scope: Scope) -> Node:
        left, so_far = self.evaluate(node.operands[0], scope), TRUE
        for op, operand in zip(node.relations, node.operands[1:], strict=True):
            if so_far is not FALSE:
                right = self._only_if(so_far, partial(self._compared, operand), scope)
                so_far, left = all_of(so_far, relation(self.values, op, left, right)), right
        return so_far

    def _compared(self, node: Expression, scope: Scope) -> Value:
        """A comparison never depends on a set's order, so a constant one may stay as it is."""
        if isinstance(node, nodes.Display) and node.kind == "set":
            return self.call(set, self._spread(node.elements, scope, list))
        return self.evaluate(node, scope)

    def _display(self, node: nodes.Display, scope: Scope) -> Value:
        members = self._spread(node.elements, scope, tuple if node.kind == "tuple" else list)
        for member in members if isinstance(members, tuple | list) else ():
            kept(member)
        if node.kind == "set" and not (
            is_constant(members) and all(m in _OWN_SLOTS for m in members)
        ):
            return self.values.distinct(members)
        return self.call(_KINDS[node.kind], members) if node.kind in _KINDS else members

    def _spread(self, elements: Sequence[Expression], scope: Scope, kind: type) -> Value:
        """`[a, *b]`."""
        parts = [
            self.call(list, self.evaluate(element.value, scope))
            if isinstance(element, nodes.Starred)
            else [self.evaluate(element, scope)]
            for element in elements
        ]
        return self.values.concat(parts, kind)

    def _comprehension(self, node: nodes.Comprehension, scope: Scope) -> Value:
        sources: list[Value] = []
        members = self._gathered(node.element, node.clauses, scope, sources)
        is_ordered = all(map(has_order, sources))
        if node.kind == "generator" or not is_ordered:
            members = Iterated(members, node.kind == "generator", is_ordered)
        return self.call(_KINDS[node.kind], members) if node.kind in _KINDS else members

    def _gathered(
        self,
        element: Expression,
        clauses: Sequence[nodes.Clause],
        outer: Scope,
        sources: list[Value],
    ) -> Value:
        values, (clause, *later) = self.values, clauses
        if later and (both := self.paired(clause, later[0], outer)):
            conditions = *clause.conditions, *later.pop(0).conditions
            clause = nodes.Clause(*both, conditions, line=clause.line)
        sources.append(self.evaluate(clause.source, outer))
        source = values.unordered(sources[-1])

        def passes(member: Value, scope: Scope) -> Node:
            self.assign(clause.target, member, scope)
            return self._all(clause.conditions, self.test, scope)

        def result(member: Value) -> Value:
            scope = dict(outer)
            is_kept = passes(member, scope)
            if later:
                return values.under(is_kept, lambda: self._gathered(element, later, scope, sources))
            return values.under(
                is_kept, lambda: values.narrowed(kept(self.evaluate(element, scope)))
            )

        if clause.conditions:
            source = values.select(source, lambda member: passes(member, dict(outer)))
        return (values.flat_map if later else values.map)(source, result)


def _is_plain_source(source: Expression) -> bool:
    """Whether it is a range or a written-out list, which may be worked out twice or early."""
    match source:
        case (
            nodes.Call(nodes.Constant(builtins.range)) | nodes.Display() | nodes.Constant() | Read()
        ):
            return not any(locals_set(part) or locals_changed(part) for part in walk(source))
    return False


def _read(local: Local, scope: Scope) -> Value:
    if local not in scope:
        raise OutsideSubset(f"`{local.name}`, which may not be defined here")
    if isinstance(value := scope[local], Unavailable):
        raise OutsideSubset(f"reading `{local.name}` after {value.why}")
    return value
