"""Running statements and functions on symbols. Helper functions are inlined."""

import ast
import inspect
from collections.abc import Sequence
from contextlib import suppress

from golf.compiler.ir.logic import negate
from golf.compiler.ir.node import TRUE, Const
from golf.compiler.symbolic.expressions import GLOBALS, Expressions
from golf.compiler.symbolic.flow import Exit, Flow, guarded, merge_scopes, rejoin, returned
from golf.compiler.symbolic.loops import YIELDED, Loop, changed_names
from golf.compiler.symbolic.matching import as_ifs
from golf.compiler.symbolic.methods import Methods
from golf.compiler.symbolic.mutations import FUNCTION
from golf.compiler.symbolic.sequences import Sequences
from golf.compiler.symbolic.values import (
    Closure,
    ListValue,
    OutsideSubset,
    Scope,
    Value,
    is_constant,
    settled,
    tabulate,
)
from golf.rules.source import Source

Definition = ast.FunctionDef | ast.Lambda


class Interpreter(Expressions):
    def __init__(
        self, source: Source, values: Sequences, methods: Methods, prefers_tables: bool = False
    ) -> None:
        """With `prefers_tables`, a helper that has few cases is tabulated, not inlined."""
        super().__init__(values, methods)
        self._source, self._prefers_tables = source, prefers_tables
        self._running: list[Definition] = []

    def call(self, function: Value, *arguments: Value, **keywords: Value) -> Value:
        if isinstance(function, Closure):
            return settled(function.call(*arguments, **keywords))
        given = [function, *arguments, *keywords.values()]

        def concretely(function: Value, *values: Value) -> Value:
            named = dict(zip(keywords, values[len(arguments) :], strict=True))
            return function(*values[: len(arguments)], **named)

        if is_constant(given) and function is not next:  # Generators are held as lists.
            result = concretely(*given)
            return list(result) if hasattr(result, "__next__") else result
        if stand_in := self.functions.stand_in(function):
            return settled(stand_in(*arguments, **keywords))
        if is_constant(function) and (definition := self._definition(function)):
            if self._prefers_tables:
                with suppress(OutsideSubset):
                    return tabulate(concretely, *given)
            try:
                return self._inline(function, definition, arguments, keywords)
            except OutsideSubset as reason:
                try:  # Any Python at all will do in a helper that has only a few cases.
                    return tabulate(concretely, *given)
                except OutsideSubset:
                    raise reason from None
        try:
            return tabulate(concretely, *given)
        except OutsideSubset:
            raise OutsideSubset(
                f"{getattr(function, '__name__', 'a call')}() on these values"
            ) from None

    def closure(self, definition: Definition, scope: Scope) -> Closure:
        defaults = [self.evaluate(default, scope) for default in definition.args.defaults]
        names = [argument.arg for argument in definition.args.args]

        def call(*arguments: Value, **keywords: Value) -> Value:
            given = dict(zip(names[::-1], defaults[::-1], strict=False))
            given |= dict(zip(names, arguments, strict=False)) | keywords
            return self._run_function(definition, {**scope, **given})

        if YIELDED in changed_names(definition):
            raise OutsideSubset("an inner function that yields", definition.lineno)
        if isinstance(definition, ast.FunctionDef):
            self._check_captures(definition)
        return Closure(call)

    def run(self, block: Sequence[ast.stmt], scope: Scope) -> Flow:
        exits: list[Exit] = []
        depth = len(self.values.path)
        try:
            for statement in block:
                more, after = self._statement(statement, scope)
                exits += more
                if after is None:
                    return Flow(exits, None)
                scope = after
                self.values.path += [negate(each.condition) for each in more]
            return Flow(exits, scope)
        except OutsideSubset as error:
            error.line = error.line or statement.lineno
            raise
        finally:
            del self.values.path[depth:]

    def _definition(self, function: Value) -> Definition | None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        # A wrapper of the user's own may change what the function does; a cache does not.
        wrapped = hasattr(function, "__wrapped__") and not hasattr(function, "cache_info")
        if code is None or wrapped or code.co_filename != str(self._source.path):
            return None
        found = [
            node
            for node in ast.walk(self._source.tree)
            if isinstance(node, Definition)
            and getattr(node, "name", "<lambda>") == code.co_name
            and min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
            == code.co_firstlineno
        ]
        return found[0] if len(found) == 1 else None

    def _inline(
        self, function: Value, definition: Definition, arguments: Sequence[Value], keywords: Scope
    ) -> Value:
        function = inspect.unwrap(function)
        bound = inspect.signature(function).bind(*arguments, **keywords)
        bound.apply_defaults()
        captured = inspect.getclosurevars(function).nonlocals
        scope = {GLOBALS: function.__globals__, **captured, **bound.arguments}
        return self._run_function(definition, scope)

    def _run_function(self, definition: Definition, scope: Scope) -> Value:
        if definition in self._running:
            raise OutsideSubset("recursion")
        self._running.append(definition)
        scope[FUNCTION] = definition
        try:
            if isinstance(definition, ast.Lambda):
                return self.evaluate(definition.body, scope)
            yields = YIELDED in changed_names(definition)
            exits, end = self.run(definition.body, {**scope, YIELDED: []} if yields else scope)
            exits = [*exits, *([Exit("return", TRUE, end)] if end else [])]
            if yields:  # A generator is the list of what it yields.
                exits = [each._replace(value=each.scope[YIELDED]) for each in exits]
            return returned(self.values, exits)
        except OutsideSubset as error:
            error.line = error.line or definition.lineno
            raise
        finally:
            self._running.pop()

    def _statement(self, node: ast.stmt, scope: Scope) -> Flow:
        match node:
            case ast.Return():
                value = self.evaluate(node.value, dict(scope)) if node.value else None
                return Flow([Exit("return", TRUE, scope, value)], None)
            case ast.Break() | ast.Continue() | ast.Raise():
                return Flow([Exit(type(node).__name__.lower(), TRUE, scope)], None)
            case ast.If():
                return self._branch(node, scope)
            case ast.Match():
                return self.run(as_ifs(node), scope)
            case ast.For() | ast.While():
                exits, after = Loop(node, dict(scope), self, self.run).flow()
                if after is not None and node.orelse:
                    more, after = self.run(node.orelse, dict(after))
                    if any(each.kind in ("break", "continue") for each in more):
                        raise OutsideSubset("break or continue in a loop's else")
                    exits = [*exits, *more]
                return rejoin(self.values, Flow(exits, after), "break")
        scope = dict(scope)
        self._simple_statement(node, scope)
        return Flow([], scope)

    def _simple_statement(self, node: ast.stmt, scope: Scope) -> None:
        match node:
            case ast.Assign():
                value = self.evaluate(node.value, scope)
                for target in node.targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(value=ast.expr() as given):
                self.assign(node.target, self.evaluate(given, scope), scope)
            case ast.AugAssign():
                old = self.evaluate(node.target, scope)
                if isinstance(old, list | set | ListValue) and isinstance(node.target, ast.Name):
                    self.mutations.check_unshared(node.target.id, scope)
                new = self.binary(node.op, old, self.evaluate(node.value, scope))
                self.assign(node.target, settled(new), scope)
            case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
                pass
            case ast.Expr(value=ast.Yield(value=ast.expr() as given)):
                member = self.values.narrowed(self.evaluate(given, scope))
                scope[YIELDED] = self.values.concat([scope[YIELDED], [member]])
            case ast.Expr():
                self.evaluate(node.value, scope)
            case ast.FunctionDef(decorator_list=[]):
                scope[node.name] = self.closure(node, scope)
            case ast.Pass() | ast.Assert() | ast.AnnAssign():
                pass
            case _:
                raise OutsideSubset(f"a `{ast.unparse(node).split()[0].rstrip(':')}` statement")

    def _branch(self, node: ast.If, scope: Scope) -> Flow:
        scope = dict(scope)
        test = self.test(node.test, scope)
        if isinstance(test, Const):
            return self.run(node.body if test is TRUE else node.orelse, scope)
        yes: Flow = self.values.under(test, lambda: self.run(node.body, scope))
        no: Flow = self.values.under(negate(test), lambda: self.run(node.orelse, scope))
        # If the first branch always leaves, whatever comes later needs no test of its own.
        exits = guarded(yes.exits, test) + guarded(no.exits, negate(test) if yes.scope else TRUE)
        return Flow(exits, merge_scopes(self.values, test, yes.scope, no.scope))

    def _check_captures(self, inner: ast.FunctionDef) -> None:
        """An inner function sees variables as they were at its `def`, so they must stay so."""
        names = [node for node in ast.walk(inner) if isinstance(node, ast.Name)]
        own = {n.id for n in names if isinstance(n.ctx, ast.Store)} | {
            a.arg for a in inner.args.args
        }
        read = {node.id for node in names} - own
        for node in ast.walk(self._running[-1]):
            is_store = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            if is_store and node.id in read and node.lineno > (inner.end_lineno or 0):  # type: ignore[attr-defined]
                raise OutsideSubset("an inner function that reads a variable which changes later")
