"""Translating the body of each function once in a pass, and noting what it changes."""

from abc import ABC
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from golf.compiler.code.nodes import Routine
from golf.compiler.direct import flow, variables
from golf.compiler.direct.context import PLACEHOLDER, SHARED, Change, Context, Frame, Painter, after
from golf.compiler.direct.inference.facts import Facts, Mark
from golf.compiler.direct.inference.types import NONE, AllocationSite, Type, reachable, runs_code
from golf.compiler.direct.syntax import foreign, recursion
from golf.compiler.direct.syntax.parameters import declared
from golf.compiler.direct.syntax.statements import RETURNS, YIELDS, Statements
from golf.compiler.direct.values import Handler, Value
from golf.compiler.js import tree
from golf.compiler.js.effects import bound_by, effects
from golf.compiler.js.expressions import Spread
from golf.compiler.js.inline import with_patterns
from golf.compiler.js.statements import Arrow, Generator
from golf.compiler.js.tree import Js
from golf.compiler.python.reader import Reader


@dataclass
class Body:
    """A function's translation in this pass."""

    frame: Frame
    params: list[Js]
    is_lazy: bool
    js: Js = PLACEHOLDER
    needs_frame: bool = True
    """Whether each call needs variables of its own, and cannot use globals."""

    @property
    def function(self) -> Js:
        used = effects(self.js).reads
        bound = {name for each in self.params for name in bound_by(each)}
        own = [v for v in dict.fromkeys(self.frame.variables) if v in used and v not in bound]
        if self.is_lazy:
            return Generator((*self.params, *own), tree.block(self.js))
        params, js = with_patterns(self.params, self.js)
        if self.needs_frame and own and params and isinstance(params[-1], Spread):
            return Arrow(tuple(params), tree.call(Arrow(tuple(own), js)))  # Nothing may follow it.
        if self.needs_frame:
            params = [*params, *[v for v in own if not any(v in effects(p).reads for p in params)]]
        return tree.arrow(params or [PLACEHOLDER], js)


class Bodies(Context, ABC):
    def __init__(
        self,
        reader: Reader,
        facts: Facts,
        emitting: bool,
        painter: Painter | None,
        calls: Mapping[object, Handler] | None,
    ) -> None:
        super().__init__(facts, emitting, painter, calls)
        self.reader = reader
        self.bodies: dict[Routine, Body] = {}
        self.stack: list[Routine] = []
        self.functions: dict[Routine, object] = {}
        """Those of the rules that are called by name."""
        self.as_tables: Collection[object] = ()
        """Functions whose answers are looked up."""
        self._recursive = recursion.in_circles(facts)

    def _given_objects(self, routine: Routine) -> list[AllocationSite]:
        return reachable(self.facts.slots[routine, each.local].type for each in routine.parameters)

    def _translate(self, routine: Routine) -> Body:
        if routine in self.bodies:
            return self.bodies[routine]
        own = (local for local in routine.locals if not (local.is_global and local.captured))
        frame = Frame(routine, variables=[variables.name_of(self, local) for local in own])
        names = [variables.name_of(self, each.local) for each in routine.parameters]
        params = [declared(self, routine, each) for each in routine.parameters]
        body = self.bodies[routine] = Body(frame, params, self.is_lazy(routine))
        outer, self.frame = self.frame, frame
        self.stack.append(routine)
        try:
            steps = self._steps(routine)
        finally:
            self.frame = outer
            self.stack.pop()
        self._note_changes(routine, frame.changes)
        results = [self.facts.slots[routine, way].type for way in (RETURNS, YIELDS)]
        passed = [*reachable(results), *self._given_objects(routine)]
        passed += self.for_pass(SHARED, self._shared_objects) if self.is_program else ()
        may_escape = bool(routine.parent) or runs_code(passed)
        body.needs_frame = routine in self._recursive or (frame.has_closures and may_escape)
        if self.emitting:
            js = flow.statements(steps) if body.is_lazy else flow.function_body(steps)
            js = (
                flow.without_result(js) if self._gives_nothing(routine) and not body.is_lazy else js
            )
            body.js = self.simplified(js, names, frame)
        return body

    def _gives_nothing(self, routine: Routine) -> bool:
        """Whether its callers know that it gives None, so that it need not."""
        is_known = self.is_program and not self.facts.marked(Mark.PASSED, routine)
        return is_known and self.facts.slots[routine, RETURNS].type == NONE

    def _steps(self, routine: Routine) -> flow.Flow:
        for local, _, _ in routine.parameters:
            type = self.facts.slots[routine, local].type
            variables.note(self, local, type)
        self.frame.changes.clear()
        if self.functions.get(routine) in self.as_tables and (table := self._table(routine)):
            self.facts.grow(self.facts.slots[routine, RETURNS], table.type)
            return [flow.Leave("return", table.js)]
        return Statements(self, routine).body()

    def _table(self, routine: Routine) -> Value | None:
        given = [variables.read(self, each.local) for each in routine.parameters]
        with self.at(routine):
            prefix, table = self.apart(
                lambda: foreign.as_table(self, self.functions[routine], given, {})
            )
        return table and after(prefix, table)

    def _note_changes(self, routine: Routine, changes: list[Change]) -> None:
        """A caller sees only changes to what it could have given."""
        given = set(self._given_objects(routine))
        if self.is_program:
            given |= self.for_pass(SHARED, self._shared_objects)
        sees_all = routine.parent or runs_code(given)

        def is_visible(change: Change) -> bool:
            if isinstance(change.subject, AllocationSite):
                return bool(sees_all or change.subject.constant) or change.subject in given
            return change.subject not in routine.locals

        self.facts.gathered((routine, "changes"), *filter(is_visible, changes))

    def _shared_objects(self) -> set[AllocationSite]:
        sites: list[Any] = self.facts.gathered(SHARED)
        return set(reachable([Type(sites=tuple(sites))]))
