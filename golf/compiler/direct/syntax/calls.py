"""Calling a function of the rules or of the prelude, by its name or through a variable."""

from abc import ABC
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from inspect import unwrap
from types import FunctionType
from typing import Any

from golf.compiler.code import nodes
from golf.compiler.code.classes import written
from golf.compiler.code.nodes import Routine
from golf.compiler.code.refusal import Mismatch, Refusal
from golf.compiler.code.walk import contains, mentioned
from golf.compiler.direct import flow, variables
from golf.compiler.direct.context import PLACEHOLDER, RAISES, WAITS, WRITES, Change, Painter, after
from golf.compiler.direct.inference.facts import Facts, Mark
from golf.compiler.direct.inference.spans import ANY_LENGTH
from golf.compiler.direct.inference.types import (
    CLOSURE,
    ITERATOR,
    MEMBERS,
    Type,
    describe,
    kinds,
    reachable,
    runs_code,
    union,
)
from golf.compiler.direct.library import instances, methods, records, streams
from golf.compiler.direct.syntax import foreign, generators, recursion, variants
from golf.compiler.direct.syntax.bodies import Bodies, Body
from golf.compiler.direct.syntax.parameters import (
    are_alike,
    has_late_default,
    has_own_defaults,
    kept_default,
    matched,
)
from golf.compiler.direct.syntax.statements import RETURNS, YIELDS
from golf.compiler.direct.values import Handler, Stream, Value
from golf.compiler.js import tree
from golf.compiler.js.expressions import KnownCall, RandomCall, Start
from golf.compiler.js.statements import Arrow, Statement
from golf.compiler.js.tree import Js
from golf.compiler.python.reader import Reader


class Calls(Bodies, ABC):
    def __init__(
        self,
        reader: Reader,
        facts: Facts,
        emitting: bool,
        painter: Painter | None,
        calls: Mapping[object, Handler] | None,
    ) -> None:
        super().__init__(reader, facts, emitting, painter, calls)
        self.by_types: Collection[object] = ()
        """Functions that are translated apart for each mix of types that they are given."""
        self.given: dict[tuple[object, Hashable], list[Value]] = {}
        """The arguments of each call of a function by its name, with the place of the call."""
        self._in_library: dict[Hashable, Routine] = {}
        """The prelude's calls that are under way. A list that may hold itself leads back to one."""

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        if function.method:
            return methods.call_method(self, *function.method, arguments, named)
        type = function.type.present
        if len(type.atoms) == 1 and not type.sites:
            return self._call_constant(type.atoms[0], arguments, named)
        if instances.any_in(type):
            return methods.call_method(self, function, "__call__", arguments, named)
        routines = [
            *map(self.reader.routine, type.atoms),
            *[site.routine for site in type.sites if site.cls is CLOSURE],
        ]
        if type.atoms and not type.sites and not (all(routines) and are_alike(routines)):
            return foreign.call_one_of(self, replace(function, type=type), arguments, named)
        if not routines or not all(routines):
            raise Refusal(f"calling {describe(type)}", "call a function that the rules define.")
        calls, before = [], len(self.frame.changes)
        for routine in filter(None, routines):
            self.facts.mark(Mark.PASSED, routine)
            if routine.is_generator:
                self.facts.mark(Mark.LAZY, routine)
            try:
                calls.append(self._call(routine, function.js, arguments, named))
            except Mismatch as mismatch:
                if (
                    mismatch.line
                    or self.checks(TypeError)
                    or (routine is routines[-1] and not calls)
                ):
                    raise
        if not are_alike(routines):
            for each in routines:
                self.facts.mark(Mark.OWN_DEFAULTS, each)
        if len({tuple(call.js.kids) for call in calls}) > 1:
            raise Refusal("calling functions whose parameters differ", "give them the same ones.")
        return Value(union(call.type for call in calls), self._waited_for(calls[0].js, before))

    def _waited_for(self, call: Js, before: int) -> Js:
        return self.awaited(call) if WAITS in self.frame.changes[before:] else call

    def _call_constant(
        self, function: Any, arguments: Sequence[Value], named: Mapping[str, Value]
    ) -> Value:
        if not (routine := self.reader.routine(function)):
            return foreign.call(self, function, arguments, named)
        self.given[function, self.place] = [*arguments, *named.values()]
        routine = self._variant(function, routine, arguments, named)
        self.functions[routine] = function
        if hasattr(function, "cache_info"):
            self.facts.mark(Mark.CACHED, routine)
        is_refused = self.facts.marked(Mark.REFUSED, routine) and not self.is_watched
        table = foreign.as_table(self, function, arguments, named) if is_refused else None
        return table or self._call(routine, None, arguments, named)

    def _variant(
        self,
        function: Any,
        routine: Routine,
        arguments: Sequence[Value],
        named: Mapping[str, Value],
    ) -> Routine:
        """A copy of the function for such arguments, if one translation cannot serve them all."""
        shape: tuple[Hashable, ...] = len(arguments), *named
        if function in self.by_types:
            shape += variants.signature([*arguments, *named.values()])
        elif not any(each.kind == "keywords" for each in routine.parameters):
            return routine
        read = partial(self.reader.read, unwrap(function))
        return self.facts.remembered((function, shape), read) or routine

    def bound_method(self, owner: Value, name: str) -> Value:
        written = [each for kind in kinds(owner.type) if (each := instances.method_of(kind, name))]
        if not (written and (method := self.reader.routine(written[0]))):
            raise Refusal(f"keeping `.{name}` without calling it", "wrap it in a lambda.")
        binder = self.facts.remembered((self.place, name), lambda: variants.binder(method, name))
        return self._call(binder, None, [owner], {})

    def call_library(
        self, function: Callable[..., Any], /, *arguments: Value, **named: Value
    ) -> Value:
        assert isinstance(function, FunctionType)
        key = function, *[each.type.sites for each in arguments]
        routine = self._in_library.get(key) or self.facts.remembered(
            (self.place, function), lambda: self.reader.read(function)
        )
        assert routine
        if routine.is_generator:
            self.facts.mark(Mark.LAZY, routine)
        outer = self._in_library
        self._in_library = {**outer, key: routine} if any(key[1:]) else outer
        try:
            return self._call(routine, None, arguments, named)
        finally:
            self._in_library = outer

    def run_generator(self, routine: Routine, source: Value) -> Value:
        self.frame.has_closures = True
        self.facts.mark(Mark.LAZY, routine)
        return self._call(routine, None, [source], {})

    def takes(self, function: Value) -> int | None:
        routines = [site.routine for site in function.type.sites]
        if known := function.known():
            [callee] = known
            if isinstance(callee, type) and (names := records.field_names(callee)):
                has_defaults = getattr(callee, "_field_defaults", None)
                return len(names) if issubclass(callee, tuple) and not has_defaults else None
            routines = [self.reader.routine(callee)]
        if len(routines) != 1 or not routines[0]:
            return None
        parameters = routines[0].parameters
        is_fixed = all(each.kind == "positional" and not each.default for each in parameters)
        return len(parameters) if is_fixed else None

    def parameters(self, function: Value) -> list[Sequence[nodes.Parameter]] | None:
        callees: list[object] = list(function.type.atoms)
        if function.method:
            owner, name = function.method
            callees = [instances.method_of(kind, name) for kind in kinds(owner.type.present)]
        found = [] if function.method else [(site.routine, 0) for site in function.type.sites]
        for callee in callees:
            is_class = isinstance(callee, type)
            routine = self.reader.routine(
                written(callee, "__init__") if isinstance(callee, type) else callee
            )
            found.append((routine, int(is_class or bool(function.method))))
        lists = [routine.parameters[given:] for routine, given in found if routine]
        return list(lists) if lists and len(lists) == len(found) else None

    def closure(self, routine: Routine) -> Value:
        """A default that is no constant is worked out now, and kept for each closure."""
        site = self.site(CLOSURE)
        site.routine, self.frame.has_closures = routine, True
        if self.frame.loop_depth > 1 and any(
            local.in_comprehension and local.owner is not routine
            for local in mentioned(*routine.body)
        ):
            self.facts.mark(Mark.SHORT_LIVED, site)
        late = list(filter(has_late_default, routine.parameters))
        values = self.operands([parameter.default for parameter in late])
        for parameter, value in zip(late, filter(None, values), strict=True):
            self.facts.grow(self.facts.slots[routine, parameter.local], value.type)
        if not (self.emitting and self.facts.marked(Mark.PASSED, routine)):
            return Value(Type(sites=(site,)), PLACEHOLDER if not self.emitting else flow.ONE)
        js = self._translate(routine).function
        if late:
            kept = tuple(kept_default(self, parameter.local) for parameter in late)
            js = tree.call(Arrow(kept, js), *[value.js for value in values if value])
        return Value(Type(sites=(site,)), js)

    def function_js(self, function: object) -> Js | None:
        """What stands for one of the rules' functions where it is a value."""
        routine = self.reader.routine(function)
        if not (routine and self.emitting and self.facts.marked(Mark.PASSED, routine)):
            return None
        return self._defined(routine)

    def _defined(self, routine: Routine) -> Js:
        self.wanted.setdefault(routine)
        return self.name(routine.name, routine)

    def runs(self, routine: Routine) -> None:
        self.facts.gathered("callers", (self.frame.routine, routine))
        self.catching.note_call(routine, self.frame.routine, tuple(self.frame.attempts))
        self.frame.changes += self.facts.gathered((routine, "changes"))  # type: ignore[arg-type]
        if routine.parent and routine in self.bodies:
            self.frame.seen += self.bodies[routine].frame.seen

    def _call(
        self,
        routine: Routine,
        callee: Js | None,
        arguments: Sequence[Value],
        named: Mapping[str, Value],
    ) -> Value:
        if not routine.is_generator or self.is_lazy(routine):
            result = self._plain_call(routine, callee, arguments, named)
            if routine.is_generator or not self._gives_nothing(routine):
                return result
            return after(result.js, self.constant(None))
        before = len(self.frame.changes)
        listed = self._plain_call(routine, callee, arguments, named)
        if self.frame.changes[before:] or not self._may_run_ahead(routine):
            self.facts.mark(Mark.LAZY, routine)
        return streams.as_value(replace(streams.stream(self, listed), makers=(routine,)))

    def _may_run_ahead(self, generator: Routine) -> bool:
        """Whether it surely ends, and nothing that it reads can change between its steps."""
        seen = reachable(self.bodies[generator].frame.seen)
        outer = (local for local in mentioned(*generator.body) if local.owner is not generator)
        if self.is_program or generator in self._recursive or contains(generator.body, nodes.While):
            return False
        if runs_code(seen) or self.any_changed(seen):
            return False
        if any(variables.is_volatile(self, local) for local in outer):
            return False
        if self.facts.marked(Mark.STOPPED, generator):
            return generators.is_sure_to_finish(generator, self.facts, self.reader.routine)
        return True

    def _plain_call(
        self,
        routine: Routine,
        callee: Js | None,
        arguments: Sequence[Value],
        named: Mapping[str, Value],
    ) -> Value:
        views = [each.stream for each in (*arguments, *named.values()) if each.stream]
        stored = partial(streams.stored, self, is_brief=not routine.is_generator)
        by_name = {name: stored(value) for name, value in named.items()}
        given = matched(self, routine, list(map(stored, arguments)), by_name)
        if not self.is_lazy(routine):
            self.catching.note_call(routine, self.frame.routine, tuple(self.frame.attempts))
        body, before = self._translate(routine), len(self.frame.changes)
        is_shared = routine in self._recursive or self.facts.marked(Mark.PASSED, routine)
        is_alone = self.facts.count(routine) == 1 and not is_shared

        def function() -> Js:
            return callee or (body.function if is_alone else self._defined(routine))

        if self.is_lazy(routine):
            return Value(self._iterator_of(routine), Start(function(), tuple(given)))
        self.runs(routine)
        type, changes = self.facts.slots[routine, RETURNS].type, self.frame.changes[before:]
        if self.facts.marked(Mark.CACHED, routine) and (WRITES in changes or WAITS in changes):
            raise Refusal("a cached function that prints or waits", "leave its decorator out.")
        for view in views:
            self._check_brief(view, routine, changes)
        is_whole = len(given) == len(body.params) and not has_own_defaults(self, routine)
        if self._fits_in_place(body, callee, is_alone) and is_whole:
            self.frame.variables += [*body.params, *body.frame.variables]
            return Value(type, tree.comma(*map(tree.assign, body.params, given), body.js))
        if routine in self._recursive and self.facts.marked(Mark.CACHED, routine) and not callee:
            return recursion.cached(self, routine, function(), given)
        if callee or is_alone or RAISES in changes or not self._has_known_effects(routine):
            call = tree.call(function(), *given)
            return Value(type, call if callee else self._waited_for(call, before))
        only_rolls = changes and all(change.subject is None for change in changes)
        known = (
            RandomCall if only_rolls and not self.facts.marked(Mark.ORDERED_ROLLS) else KnownCall
        )
        return Value(type, known(function(), tuple(given), True, bool(changes)))

    def _iterator_of(self, generator: Routine) -> Type:
        site = self.facts.site(generator, ITERATOR, None)
        site.routine = generator
        self.facts.grow(site.slots[MEMBERS], self.facts.slots[generator, YIELDS].type)
        self.facts.grow_length(site, ANY_LENGTH)
        return Type(sites=(site,))

    def _fits_in_place(self, body: Body, callee: Js | None, is_alone: bool) -> bool:
        """Whether the body may stand where it is called, as nothing else calls it."""
        if not self.emitting or isinstance(body.js, Statement):
            return False
        is_only_call = is_alone if callee is None else callee is body.function
        is_in_page = not self.stack
        return is_only_call and (is_in_page or not body.needs_frame)

    def _has_known_effects(self, routine: Routine) -> bool:
        """Whether a call from here can touch nothing but its arguments."""
        if self.is_program:  # It may read a global, or write.
            return False
        is_round_trip = {routine, self.frame.routine} <= self._recursive
        return not (routine.parent or is_round_trip or runs_code(self._given_objects(routine)))

    def _check_brief(self, view: Stream, routine: Routine, changes: list[Change]) -> None:
        """A view is passed as a copy, so the call may not change the dict, or keep the view."""
        if not self.any_changed(view.walked):
            return
        kept = reachable([self.facts.slots[routine, RETURNS].type])
        may_keep = runs_code(kept) or not set(kept).isdisjoint(self._given_objects(routine))
        if changes or may_keep:
            raise streams.changing_view()
