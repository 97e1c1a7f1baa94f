"""Running statements and functions on symbols. Helper functions are inlined."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Block, Expression, Routine, Statement
from golf.compiler.code.walk import contains, walk
from golf.compiler.ir.lists import as_body
from golf.compiler.ir.logic import negate
from golf.compiler.ir.loops import Fold, While, let
from golf.compiler.ir.node import TRUE, Const, has_part, var
from golf.compiler.python.reader import Reader
from golf.rules.source import Source
from golf.script.board.symbolic.aliasing import Aliasing, is_fresh
from golf.script.board.symbolic.concrete import is_known
from golf.script.board.symbolic.expressions import PYTHON_ERRORS, Expressions
from golf.script.board.symbolic.flow import Exit, Flow, guarded, merge_scopes, rejoin, returned
from golf.script.board.symbolic.loops import YIELDED, LoopRunner
from golf.script.board.symbolic.methods import Methods
from golf.script.board.symbolic.rounds import Round, loop_rounds, recursion_rounds
from golf.script.board.symbolic.sequences import Sequences
from golf.script.board.symbolic.spreading import Spreading
from golf.script.board.symbolic.values import (
    BoardValue,
    Closure,
    Flag,
    Iterated,
    OutsideSubset,
    Scope,
    Value,
    call_if_fits,
    is_constant,
    kept,
    settled,
)

# Calls of these, on anything at all, change nothing but use up an iterator.
_INERT = (len, str, repr, int, sum, min, max, abs, any, all, isinstance, range, sorted, list, set)


class Interpreter(Expressions):
    def __init__(
        self, source: Source, values: Sequences, methods: Methods, floods: bool = False
    ) -> None:
        """With `floods`, a work list may become a `Flood`, whose cells come in no known order."""
        super().__init__(values, methods)
        self._reader, self._floods = Reader(source), floods
        self._running: list[Routine] = []
        self._aliasing: dict[Routine, Aliasing] = {}

    def callee(self, call: nodes.Call, scope: Scope) -> Value:
        function = self.evaluate(call.function, scope)
        is_plain = not (call.keywords or contains(call.arguments, nodes.Starred))
        routine = self._reader.routine(function) if self._floods and is_plain else None
        for round, result in recursion_rounds(routine, function) if routine else ():
            assert routine is not None
            given = dict(zip([p.local for p in routine.parameters], call.arguments, strict=False))
            is_private = round.marks in given and is_fresh(given[round.marks])
            return Closure(partial(self._run_recursion, routine, round, result, is_private))
        return function

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        result = settled(self._call(function, arguments, keywords))
        self.values.budget.check_size(result)
        return result

    def closure(self, routine: Routine, scope: Scope) -> Closure:
        defaults = self._defaults(routine, scope)
        seen = {local: value for local, value in scope.items() if local is not YIELDED}

        def call(*arguments: Value, **keywords: Value) -> Value:
            given = self._bound(routine, defaults, arguments, keywords)
            return self._run_function(routine, seen | given)

        return Closure(call)

    def aliasing(self, routine: Routine) -> Aliasing:
        while routine.parent:
            routine = routine.parent
        if routine not in self._aliasing:
            self._aliasing[routine] = Aliasing(routine)
        return self._aliasing[routine]

    def run(self, block: Block, scope: Scope) -> Flow:
        exits: list[Exit] = []
        depth = len(self.values.path)
        try:
            for statement in block:
                more, after = self._statement(statement, dict(scope))
                exits += more
                if after is None:
                    return Flow(exits, None)
                scope = after
                self.values.path += [negate(each.condition) for each in more]
            return Flow(exits, scope)
        except OutsideSubset as error:
            error.line = error.line or statement.line
            raise
        except PYTHON_ERRORS as error:
            raise OutsideSubset(f"this statement ({error})", statement.line) from error
        finally:
            del self.values.path[depth:]

    def _call(
        self, function: Value, arguments: Sequence[Value], keywords: Mapping[str, Value]
    ) -> Value:
        if isinstance(function, Closure):
            return function.call(*arguments, **keywords)
        tabulated = partial(self.values.concrete.call, function, *arguments, **keywords)
        if all(map(is_known, [function, *arguments, *keywords.values()])):
            return tabulated()
        if stand_in := self.functions.stand_in(function):
            return call_if_fits(stand_in, arguments, keywords)
        routine = self._reader.routine(function) if is_constant(function) else None
        if routine is None:
            return tabulated()
        try:
            self.aliasing(routine)
            return self._on_named_board(
                partial(self.closure(routine, {}).call, **keywords), arguments
            )
        except OutsideSubset as reason:
            try:  # Any Python that changes nothing will do in a helper that has only a few cases.
                return tabulated()
            except OutsideSubset:
                raise reason from None

    def _on_named_board(self, function: Callable[..., Value], arguments: Sequence[Value]) -> Value:
        """A question about a board that a loop has made is asked of a variable that holds it."""
        match arguments:
            case [BoardValue(cells) as board, *others] if has_part(cells, Fold | While):
                name = var("made", cells.type)
                answer = function(replace(board, cells=name), *others)
                if isinstance(answer, Flag):
                    return replace(answer, node=let(cells, as_body(answer.node, name)))
        return function(*arguments)

    def _defaults(self, routine: Routine, scope: Scope) -> Scope:
        given = [(local, default) for local, _, default in routine.parameters if default]
        return {local: kept(self.evaluate(default, scope)) for local, default in given}

    def _bound(
        self,
        routine: Routine,
        defaults: Scope,
        arguments: Sequence[Value],
        keywords: Mapping[str, Value],
    ) -> Scope:
        given, left = dict(defaults), list(arguments)
        for local, kind, _ in routine.parameters:
            if kind == "rest":
                given[local], left = tuple(map(kept, left)), []
            elif kind == "keywords":
                raise OutsideSubset("`**` among parameters")
            elif kind == "positional" and left:
                self.bind(local, left.pop(0), given)
            elif local.name in keywords:
                self.bind(local, keywords[local.name], given)
        return given

    def _run_recursion(
        self, routine: Routine, round: Round, result: Expression, is_private: bool, *given: Value
    ) -> Value:
        """`is_private` is whether the caller cannot see the marks change."""
        scope = self._bound(routine, self._defaults(routine, {}), given, {})
        if not (is_private or isinstance(scope[round.marks], BoardValue)):
            raise OutsideSubset("recursion")
        self.aliasing(routine)
        exits, end = Spreading(round, scope, self, self.run).flow()
        assert end is not None
        return returned(
            self.values, [*exits, Exit("return", TRUE, end, self.evaluate(result, end))]
        )

    def _run_function(self, routine: Routine, scope: Scope) -> Value:
        if routine in self._running:
            raise OutsideSubset("recursion")
        self._running.append(routine)
        try:
            if routine.is_generator:
                return self._yielded(routine, scope)
            exits, end = self.run(routine.body, scope)
            ending = [] if end is None else [Exit("return", TRUE, end)]
            return returned(self.values, [*exits, *ending])
        except OutsideSubset as error:
            error.line = error.line or routine.line
            raise
        finally:
            self._running.pop()

    def _yielded(self, routine: Routine, scope: Scope) -> Iterated:
        """A generator is run to its end at once, so it must be sure to have one."""
        if routine.parent or contains(routine.body, nodes.While):
            raise OutsideSubset("a generator that is an inner function, or may never end")
        exits, end = self.run(routine.body, {**scope, YIELDED: []})
        ending = [] if end is None else [Exit("return", TRUE, end, end[YIELDED])]
        return Iterated(returned(self.values, [*exits, *ending]))

    def _statement(self, node: Statement, scope: Scope) -> Flow:
        match node:
            case nodes.Return(result):
                value = self.evaluate(result, scope)
                return Flow([Exit("return", TRUE, scope, scope.get(YIELDED, value))], None)
            case nodes.Break():
                return Flow([Exit("break", TRUE, scope)], None)
            case nodes.Continue():
                return Flow([Exit("continue", TRUE, scope)], None)
            case nodes.Raise():
                return Flow([Exit("raise", TRUE, scope)], None)
            case nodes.If():
                return self._branch(node, scope)
            case nodes.For() | nodes.While():
                return self._loop(node, scope)
            case nodes.Assign(targets, given):
                value = self.evaluate(given, scope)
                for target in targets:
                    self.assign(target, kept(value) if len(targets) > 1 else value, scope)
            case nodes.Update():
                self.update(node, scope)
            case nodes.Yield(given):
                member = self.values.narrowed(kept(self.evaluate(given, scope)))
                scope[YIELDED] = self.values.concat([scope[YIELDED], [member]])
            case nodes.Evaluate(given):
                self.evaluate(given, scope)
            case nodes.Aside(parts):
                for part in parts:
                    if not _is_inert(part):
                        self.evaluate(part, scope)
            case nodes.Try():
                raise OutsideSubset("a `try` statement")
            case nodes.Delete():
                raise OutsideSubset("a `del` statement")
        return Flow([], scope)

    def _branch(self, node: nodes.If, scope: Scope) -> Flow:
        test = self.test(node.test, scope)
        if isinstance(test, Const):
            return self.run(node.yes if test is TRUE else node.no, scope)
        yes: Flow = self.values.under(test, lambda: self.run(node.yes, scope))
        no: Flow = self.values.under(negate(test), lambda: self.run(node.no, scope))
        # If the first branch always leaves, whatever comes later needs no test of its own.
        otherwise = TRUE if yes.scope is None else negate(test)
        exits = guarded(yes.exits, test) + guarded(no.exits, otherwise)
        return Flow(exits, merge_scopes(self.values, test, yes.scope, no.scope))

    def _flood(self, loop: nodes.For | nodes.While, scope: Scope) -> Flow | None:
        for round in loop_rounds(loop) if self._floods else ():
            with suppress(OutsideSubset):
                aliasing = self.aliasing(round.marks.owner)
                if not isinstance(scope.get(round.marks), BoardValue):
                    aliasing.check_unshared(round.marks, getattr(loop, "source", None))
                if not (round.takes_all or round.todo is round.marks):
                    aliasing.check_unshared(round.todo)
                return Spreading(round, scope, self, self.run).flow()
        return None

    def _loop(self, node: nodes.For | nodes.While, scope: Scope) -> Flow:
        match node:
            case nodes.For(_, _, [nodes.For(_, _, body, ()) as inner], ()) if not contains(
                body, nodes.Break
            ) and (both := self.paired(node, inner, scope)):
                node = nodes.For(*both, body, (), line=node.line)
        runner = LoopRunner(node, scope, self, self.run, self._running[-1])
        exits, after = self._flood(node, scope) or runner.flow()
        if after is not None and node.otherwise:
            more, after = self.run(node.otherwise, after)
            if any(each.kind in ("break", "continue") for each in more):
                raise OutsideSubset("break or continue in a loop's else")
            exits = [*exits, *more]
        return rejoin(self.values, Flow(exits, after), "break")


def _is_inert(expression: nodes.Expression) -> bool:
    """Whether leaving it out changes nothing, even if it cannot be run on symbols."""
    for node in walk(expression):
        match node:
            case nodes.Constant(value) if callable(value):
                if not any(value is each for each in _INERT):
                    return False
            case nodes.Call(function) if not isinstance(function, nodes.Constant):
                return False
            case nodes.Bind() | nodes.Unknown() | nodes.Function():
                return False
    return True
