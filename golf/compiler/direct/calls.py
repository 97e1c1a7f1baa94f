"""Functions: matching arguments to parameters, translating each body once, and calling it."""

from abc import ABC
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import EnumType
from functools import partial
from operator import attrgetter, itemgetter
from types import FunctionType, MethodDescriptorType, MethodType
from typing import Any, cast

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Local, Routine
from golf.compiler.code.refusal import Refusal
from golf.compiler.code.state import is_of_the_rules
from golf.compiler.code.walk import mentioned
from golf.compiler.direct import attributes, flow, library, records, streams, tables, variables
from golf.compiler.direct.context import UNSPELT, Change, Context, Frame, Painter
from golf.compiler.direct.facts import Facts, Mark
from golf.compiler.direct.spans import ANY_LENGTH
from golf.compiler.direct.statements import RETURNS, YIELDS, Statements
from golf.compiler.direct.types import (
    CLOSURE,
    ITERATOR,
    MEMBERS,
    Site,
    Type,
    describe,
    reachable,
    union,
)
from golf.compiler.direct.values import NOTHING, Stream, Test, Value
from golf.compiler.js import tree
from golf.compiler.js.effects import effects
from golf.compiler.js.expressions import KnownCall
from golf.compiler.js.inline import with_patterns
from golf.compiler.js.statements import Arrow, Generator, Statement
from golf.compiler.js.tree import Js
from golf.compiler.python.reader import Reader


@dataclass
class Body:
    """A function's translation in this pass."""

    frame: Frame
    params: list[Js]
    js: Js = UNSPELT
    needs_frame: bool = True
    """Whether each call needs variables of its own, and cannot use globals."""

    @property
    def function(self) -> Js:
        used = effects(self.js).reads
        own = [
            each
            for each in dict.fromkeys(self.frame.variables)
            if each in used and each not in self.params
        ]
        if self.frame.routine.is_generator:
            return Generator((*self.params, *own), tree.block(self.js))
        params, js = with_patterns(self.params, self.js)
        own = [each for each in own if not any(each in effects(p).reads for p in params)]
        return tree.arrow([*params, *own * self.needs_frame] or [UNSPELT], js)


class Calls(Context, ABC):
    def __init__(
        self, reader: Reader, facts: Facts, spelling: bool, painter: Painter | None
    ) -> None:
        super().__init__(facts, spelling, painter)
        self.reader = reader
        self.bodies: dict[Routine, Body] = {}
        self.stack: list[Routine] = []
        self._recursive = _in_circles(facts)

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        if function.method:
            return attributes.call_method(self, *function.method, arguments, named)
        type = function.type.present
        if len(type.atoms) == 1 and not type.sites:
            return self._call_constant(type.atoms[0], arguments, named)
        routines = [
            *map(self.reader.routine, type.atoms),
            *[site.routine for site in type.sites if site.cls is CLOSURE],
        ]
        if type.atoms and not type.sites and not all(routines):
            return self._call_one_of(replace(function, type=type), arguments, named)
        if not routines or not all(routines):
            raise Refusal(f"calling {describe(type)}", "call a function that the rules define.")
        calls = []
        for routine in filter(None, routines):
            self.facts.mark(Mark.PASSED, routine)
            calls.append(self._call(routine, function.js, arguments, named))
        if len({tuple(call.js.kids) for call in calls}) > 1:
            raise Refusal("calling functions whose parameters differ", "give them the same ones.")
        return Value(union(call.type for call in calls), calls[0].js)

    def _call_one_of(
        self, function: Value, arguments: Sequence[Value], named: Mapping[str, Value]
    ) -> Value:
        """A variable that may hold Python's own functions, such as `min` or `max`."""
        function = self.once(function)
        given = [self.once(streams.stored(self, each)) for each in (*arguments, *named.values())]
        by_name = dict(zip(named, given[len(arguments) :], strict=True))
        result = NOTHING
        for atom in function.type.atoms:
            with self.at((self.place, atom)):
                one = self.whole(
                    partial(self._call_constant, atom, given[: len(arguments)], by_name)
                )
            is_it = Test.of(tree.binary("==", function.js, self.constant(atom).js))
            result = Value(
                result.type | one.type, is_it.branch(one.js, result.js) if result.type else one.js
            )
        return result

    def _call_constant(
        self, function: Any, arguments: Sequence[Value], named: Mapping[str, Value]
    ) -> Value:
        if routine := self.reader.routine(function):
            if hasattr(function, "cache_info"):
                self.facts.mark(Mark.CACHED, routine)
            is_refused = self.facts.marked(Mark.REFUSED, routine)
            table = self._table(function, arguments, named) if is_refused else None
            return table or self._call(routine, None, arguments, named)
        try:
            return self._call_foreign(function, arguments, named)
        except Refusal:
            is_pure = library.may_be_tabulated(function) or isinstance(function, EnumType)
            if is_pure and (table := self._table(function, arguments, named)):
                return table
            raise

    def _call_foreign(
        self, function: Any, arguments: Sequence[Value], named: Mapping[str, Value]
    ) -> Value:
        """Anything that can be called, but a function of the rules."""
        name = getattr(function, "__name__", type(function).__name__)
        handler, written = library.HANDLERS.get(function), library.IN_PRELUDE.get(function)
        if written and not (handler and attributes.fits(handler, arguments, named)):
            return self.call_library(written, *arguments, **named)
        if handler:
            return attributes.invoke(self, handler, name, arguments, named)
        match function:
            case type() if records.field_names(function) is not None:
                by_place = [streams.stored(self, each) for each in arguments]
                by_name = {key: streams.stored(self, each) for key, each in named.items()}
                return records.constructed(self, function, by_place, by_name)
            case type() if is_of_the_rules(function):
                raise Refusal(f"the class {name}", "make it a dataclass or a NamedTuple.")
            case MethodType() if self.reader.routine(function.__func__):
                owner = self.constant(function.__self__)
                return self.call(self.constant(function.__func__), owner, *arguments, **named)
            case partial():
                first = map(self.constant, function.args)
                fixed = {key: self.constant(each) for key, each in function.keywords.items()}
                return self.call(
                    self.constant(function.func), *first, *arguments, **fixed | dict(named)
                )
            case itemgetter() | attrgetter():
                maker, keys = cast(Any, function.__reduce__())
                with self.at((self.place, maker)):
                    getter = self.call(self.constant(maker), *map(self.constant, keys))
                return self.call(getter, *arguments)
            case MethodDescriptorType() if arguments:  # Such as `str.upper`.
                return attributes.call_method(self, arguments[0], name, arguments[1:], named)
        raise Refusal(f"{name}()", "write it with the functions that docs/python.md lists.")

    def _table(
        self, function: Any, arguments: Sequence[Value], named: Mapping[str, Value]
    ) -> Value | None:
        given = [*arguments, *named.values()]
        if any(
            value.stream or value.method or (value.constant and not _is_frozen(value.constant[0]))
            for value in given
        ):
            return None

        def run(subject: Any, *values: object) -> object:
            return subject(
                *values[: len(arguments)], **dict(zip(named, values[len(arguments) :], strict=True))
            )

        return tables.tabulated(self, run, Value(Type(atoms=(function,)), UNSPELT), *given)

    def call_library(
        self, function: Callable[..., Any], /, *arguments: Value, **named: Value
    ) -> Value:
        assert isinstance(function, FunctionType)
        if (self.place, function) not in self.facts.tables:
            self.facts.tables[self.place, function] = self.reader.read(function)
        return self._call(self.facts.tables[self.place, function], None, arguments, named)

    def run_generator(self, routine: Routine, source: Value) -> Value:
        self.frame.has_closures = True
        return self._call(routine, None, [source], {})

    def takes(self, function: Value) -> int | None:
        known = function.known()
        if known and isinstance(known[0], type) and (names := records.field_names(known[0])):
            return (
                len(names)
                if not getattr(known[0], "_field_defaults", None) and issubclass(known[0], tuple)
                else None
            )
        routines = (
            [self.reader.routine(known[0])] if known else [s.routine for s in function.type.sites]
        )
        if len(routines) != 1 or not routines[0]:
            return None
        parameters = routines[0].parameters
        return (
            len(parameters)
            if all(p.kind == "positional" and not p.default for p in parameters)
            else None
        )

    def closure(self, routine: Routine) -> Value:
        """A default that is no constant is worked out now, and kept for each closure."""
        site = self.site(CLOSURE)
        site.routine, self.frame.has_closures = routine, True
        if self.frame.loop_depth > 1 and any(
            local.in_comprehension and local.owner is not routine
            for local in mentioned(*routine.body)
        ):
            self.facts.mark(Mark.SHORT_LIVED, site)
        late = list(filter(_has_late_default, routine.parameters))
        values = self.operands([parameter.default for parameter in late])
        for parameter, value in zip(late, filter(None, values), strict=True):
            self.facts.grow(self.facts.slots[routine, parameter.local], value.type)
        if not (self.spelling and self.facts.marked(Mark.PASSED, routine)):
            return Value(Type(sites=(site,)), UNSPELT if not self.spelling else flow.ONE)
        js = self._translate(routine).function
        if late:
            kept = tuple(self._default(parameter.local) for parameter in late)
            js = tree.call(Arrow(kept, js), *[value.js for value in values if value])
        return Value(Type(sites=(site,)), js)

    def _default(self, parameter: Local) -> Js:
        return self.name("default", (parameter, "default"))

    def function_js(self, function: object) -> Js | None:
        """What stands for one of the rules' functions where it is a value."""
        routine = self.reader.routine(function)
        if not (routine and self.spelling and self.facts.marked(Mark.PASSED, routine)):
            return None
        return self._defined(routine)

    def _defined(self, routine: Routine) -> Js:
        self.wanted.setdefault(routine)
        return self.name(routine.name, routine)

    def runs(self, routine: Routine) -> None:
        self.facts.gathered("callers", (self.frame.routine, routine))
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
        views = [each.stream for each in (*arguments, *named.values()) if each.stream]
        stored = partial(streams.stored, self, is_brief=not routine.is_generator)
        by_name = {name: stored(value) for name, value in named.items()}
        given = self._arguments(routine, list(map(stored, arguments)), by_name)
        body, before = self._translate(routine), len(self.frame.changes)
        is_alone = (
            self.facts.count(routine) == 1
            and routine not in self._recursive
            and not self.facts.marked(Mark.PASSED, routine)
        )
        if routine.is_generator:
            site = self.facts.site(routine, ITERATOR, None)
            site.routine = routine
            self.facts.grow(site.slots[MEMBERS], self.facts.slots[routine, YIELDS].type)
            self.facts.grow_length(site, ANY_LENGTH)
            return Value(
                Type(sites=(site,)),
                tree.call(
                    callee or (body.function if is_alone else self._defined(routine)), *given
                ),
            )
        self.runs(routine)
        type = self.facts.slots[routine, RETURNS].type
        for view in views:
            self._check_brief(view, routine, self.frame.changes[before:])
        is_page = not self.stack
        in_place = (callee is None and is_alone) or (
            self.spelling and isinstance(callee, Arrow) and callee is body.function
        )
        if (
            in_place
            and self.spelling
            and (is_page or not body.needs_frame)
            and not isinstance(body.js, Statement)
            and len(given) == len(body.params)
        ):
            self.frame.variables += [*body.params, *body.frame.variables]
            return Value(type, tree.comma(*map(tree.assign, body.params, given), body.js))
        function = callee or (body.function if is_alone else self._defined(routine))
        if routine in self._recursive and self.facts.marked(Mark.CACHED, routine) and not callee:
            return self._cached(routine, function, given)
        is_known = not (
            callee
            or routine.parent
            or {routine, self.frame.routine} <= self._recursive
            or self._has_active_arguments(routine)
        )
        changes = len(self.frame.changes) > before
        return Value(
            type,
            KnownCall(function, tuple(given), True, changes)
            if is_known and not is_alone
            else tree.call(function, *given),
        )

    def _check_brief(self, view: Stream, routine: Routine, changes: list[Change]) -> None:
        """A view is passed as a copy, so the call may not change the dict, or keep the view."""
        if not self.any_changed(view.walked):
            return
        kept = reachable([self.facts.slots[routine, RETURNS].type])
        may_keep = any(
            site.cls in streams.ACTIVE or site in self._given_objects(routine) for site in kept
        )
        if changes or may_keep:
            raise streams.changing_view()

    def _cached(self, routine: Routine, function: Js, given: list[Js]) -> Value:
        """Without its cache, a function that calls itself twice could take for ever."""
        type = self.facts.slots[routine, RETURNS].type
        held = [self.facts.slots[routine, each.local].type for each in routine.parameters]
        inside = [slot.type for site in reachable(held) for slot in site.slots.values()]
        # JSON has no BigInt, and nothing for what a function or a board carries.
        is_plain = not any(each.is_wide or each.floats or each.atoms for each in held + inside)
        is_plain &= not (self._has_active_arguments(routine) or self.facts.marked(Mark.WIDTHS))
        is_plain &= not any(self.facts.any_marked(Mark.KEEPS_TURN, each) for each in held + inside)
        if not is_plain:
            return Value(type, tree.call(function, *given))
        name = self.name("cached", (routine, Mark.CACHED))
        turn = self.players[1].js if self.players else flow.ZERO
        code = """(answers => (...given) =>
            answers[JSON.stringify([$turn, given])] ??= $function(...given))({})"""
        self.definitions[name] = self.js(code, turn=turn, function=function)
        return Value(type, tree.call(name, *given))

    def _arguments(
        self, routine: Routine, by_place: Sequence[Value], by_name: Mapping[str, Value]
    ) -> list[Js]:
        """In the order of the parameters, whose types grow to take them."""
        left, named, given = list(by_place), dict(by_name), list[Js | None]()
        for local, kind, default in routine.parameters:
            if kind == "rest":
                with self.at((self.place, local)):
                    value, left = self.made_of(tuple, left), []
            elif left and kind == "positional":
                value = left.pop(0)
            elif local.name in named:
                value = named.pop(local.name)
            elif isinstance(default, nodes.Constant):
                value = self.constant(default.value, default.name)
            elif default:
                given.append(None)
                continue
            else:
                left.append(self.constant(None))
                break
            self.facts.grow(self.facts.slots[routine, local], value.type)
            is_late = default and not isinstance(default, nodes.Constant) and value.type.none
            given.append(tree.binary("??", value.js, tree.raw("null")) if is_late else value.js)
        if left or named:
            raise Refusal(f"{routine.name}() with these arguments", "call it in its plainest form.")
        while given and given[-1] is None:
            given.pop()
        return [js or tree.raw("undefined") for js in given]

    def _has_active_arguments(self, routine: Routine) -> bool:
        return any(site.cls in streams.ACTIVE for site in self._given_objects(routine))

    def _given_objects(self, routine: Routine) -> list[Site]:
        return reachable(self.facts.slots[routine, each.local].type for each in routine.parameters)

    def _translate(self, routine: Routine) -> Body:
        if routine in self.bodies:
            return self.bodies[routine]
        frame = Frame(
            routine, variables=[variables.name_of(self, local) for local in routine.locals]
        )
        names = [variables.name_of(self, each.local) for each in routine.parameters]
        params = [
            tree.assign(name, self._default(each.local)) if _has_late_default(each) else name
            for name, each in zip(names, routine.parameters, strict=True)
        ]
        body = self.bodies[routine] = Body(frame, params)
        outer, self.frame = self.frame, frame
        self.stack.append(routine)
        try:
            steps = self._steps(routine)
        finally:
            self.frame = outer
            self.stack.pop()
        self._note_changes(routine, frame.changes)
        results = [self.facts.slots[routine, way].type for way in (RETURNS, YIELDS)]
        may_escape = bool(routine.parent) or any(
            site.cls in streams.ACTIVE
            for site in [*reachable(results), *self._given_objects(routine)]
        )
        body.needs_frame = routine in self._recursive or (frame.has_closures and may_escape)
        if self.spelling:
            js = flow.statements(steps) if routine.is_generator else flow.function_body(steps)
            body.js = self.polished(js, names, frame)
        return body

    def _steps(self, routine: Routine) -> flow.Flow:
        for local, _, _ in routine.parameters:
            type = self.facts.slots[routine, local].type
            variables.note(self, local, type)
        self.frame.changes.clear()
        steps, known = Statements(self, routine).block(routine.body, self.frame.known)
        if known is not None and not routine.is_generator:
            nothing = self.constant(None)
            self.facts.grow(self.facts.slots[routine, RETURNS], nothing.type)
            steps.append(flow.Leave("return", nothing.js))
        return steps

    def _note_changes(self, routine: Routine, changes: list[Change]) -> None:
        """A caller sees only changes to what it could have given."""
        given = set(self._given_objects(routine))
        sees_all = routine.parent or any(site.cls in streams.ACTIVE for site in given)
        visible = [
            change
            for change in changes
            if (
                sees_all or change.subject in given
                if isinstance(change.subject, Site)
                else change.subject not in routine.locals
            )
        ]
        self.facts.gathered((routine, "changes"), *visible)


def _has_late_default(parameter: nodes.Parameter) -> bool:
    return parameter.default is not None and not isinstance(parameter.default, nodes.Constant)


def _is_frozen(value: object) -> bool:
    return not isinstance(value, list | dict | set) and (
        not isinstance(value, tuple) or all(map(_is_frozen, value))
    )


def _in_circles(facts: Facts) -> set[Routine]:
    """The routines that may be running twice at once: what is left once all dead ends are cut."""
    calls: set[Any] = set(facts.gathered("callers"))
    for end in (0, 1):
        others, waiting = defaultdict(set), defaultdict(set)
        for call in calls:
            others[call[end]].add(call)
            waiting[call[1 - end]].add(call)
        dead = [routine for routine in waiting if not others[routine]]
        for routine in dead:
            for call in waiting[routine]:
                calls.discard(call)
                others[call[end]].discard(call)
                dead += [call[end]] * (not others[call[end]])
    return {routine for call in calls for routine in call}
