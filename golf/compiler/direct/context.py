"""Where a pass is in the rules, and the tools with which every operation writes its JavaScript."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple, TypeVar, cast

from golf.compiler.code import nodes
from golf.compiler.code.nodes import Local, Routine
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct.bits import Bits
from golf.compiler.direct.inference.catching import Catching, Route
from golf.compiler.direct.inference.facts import Facts, Mark
from golf.compiler.direct.inference.spans import Span
from golf.compiler.direct.inference.types import (
    LENGTH,
    MEMBERS,
    NEVER,
    SETS,
    AllocationSite,
    Type,
    reachable,
    runs_code,
)
from golf.compiler.direct.values import NOT_EVER, NOTHING, Handler, Path, Test, Unreachable, Value
from golf.compiler.ir.node import Node
from golf.compiler.js import tree
from golf.compiler.js.effects import When, effects, evaluation
from golf.compiler.js.expressions import (
    Await,
    FrozenVariable,
    Global,
    Hole,
    KnownCall,
    Literal,
    PrimitiveVariable,
    String,
    StringVariable,
    Variable,
)
from golf.compiler.js.parse import js as fragment
from golf.compiler.js.parse import parsed
from golf.compiler.js.simplify import simplified_function
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js
from golf.compiler.selection.selector import Selector

Made = TypeVar("Made")
# What is known of each variable here: its type, and those of fields that a test has narrowed.
Known = dict[Local, dict[tuple[Hashable, ...], Type]]
# Turns a piece such as `Link`, given its fields, into what a page shows for it.
Painter = Callable[["Context", type, Mapping[str, Value]], Js]
# Stands for all JavaScript in the passes that only learn.
PLACEHOLDER = tree.variable("placeholder")
# Gathers the globals and the changing constants of a program, which any function may reach.
SHARED = "shared"
# The keyword under which a call passes all of `*args` as one tuple.
REST = "*"
_PAGE = Routine("page", 0)
_ANYTHING = Type(atoms=(object,))


class Change(NamedTuple):
    """An effect: on an object, on a variable, an event, or with none of those, a roll."""

    subject: AllocationSite | Local | None
    resizes: bool = False
    grows: bool = False
    event: str = ""


RAISES, WRITES, WAITS = (Change(None, event=each) for each in ("raises", "writes", "waits"))


@dataclass
class Frame:
    """The function that is being translated."""

    routine: Routine
    known: Known = field(default_factory=dict)
    changes: list[Change] = field(default_factory=list)
    seen: list[Type] = field(default_factory=list)
    """The type of each variable that has been read."""
    variables: list[Js] = field(default_factory=list)
    """Those that need a new copy for each call, if calls can overlap."""
    prefix: list[Js] = field(default_factory=list)
    """What runs just ahead of the expression that is being translated."""
    returns: list[int] = field(default_factory=list)
    """How many changes there had been at each `return`."""
    loop_depth: int = 0
    has_closures: bool = False
    attempts: dict[nodes.Try, dict[Local, Type]] = field(default_factory=dict)
    """The `try` statements that it is inside, each with all that its variables were set to."""


class Context(ABC):
    def __init__(
        self,
        facts: Facts,
        emitting: bool,
        painter: Painter | None = None,
        calls: Mapping[object, Handler] | None = None,
    ) -> None:
        """A whole program, and only that, has `calls` of its own, such as `input`."""
        self.facts, self.emitting, self.painter = facts, emitting, painter
        self.calls, self.is_program = calls or {}, calls is not None
        self.catching = Catching(facts, _PAGE if self.is_program else None)
        self.in_any_order: tuple[AllocationSite, ...] = ()
        """The list of a flood fill that is being translated."""
        self.has_dispatched = False
        """Whether some operation had to be translated for several types."""
        self.surveys = False
        """Whether the pass only looks for more refusals, and so goes on past each."""
        self.changing: set[Js] = set()
        """The definitions whose objects change."""
        self._for_pass: dict[Hashable, Any] = {}
        self.simplifies = True
        self.is_terse = False
        """Whether a byte saved is worth more than code that repeats, as on a page that is raw."""
        self.joins_coordinates = False
        """Whether rows and columns are followed. See `library/coordinates.py`."""
        self.sinks = True
        """Whether an assignment may move into the expression that first reads it."""
        self.frame = Frame(_PAGE)
        self.place: Hashable = None
        """The node that is being translated, which names the objects that it makes."""
        self.selector = Selector()
        self.bits = Bits()
        self.leaves: dict[Hashable, Node] = {}
        self.definitions: dict[Js, Js] = {}
        """Top-level functions and constants."""
        self.wanted: dict[Routine, None] = {}
        """The routines that are called by name."""
        self.tuples: dict[Js, int] = {}
        """For each variable, the length of the tuples that it holds, or 0 if that is not all."""
        self._held: dict[Js, Type] = {}
        self.volatile: set[Js] = set()
        self.refusals: list[Refusal] = []
        self.players: tuple[tuple[str, ...], Value] | None = None
        """The marks, and the index of the one to move, where boards have a turn."""
        self._names: dict[Hashable, Js] = {}
        self._stems: Counter[str] = Counter()

    @abstractmethod
    def evaluate(self, node: nodes.Expression) -> Value: ...

    @abstractmethod
    def on_the_spot(self, parts: Sequence[nodes.Expression]) -> list[Value]:
        """Operands without effects, which may be streams or methods."""

    @abstractmethod
    def operands(self, parts: Sequence[nodes.Expression | None]) -> list[Value | None]:
        """Operands without effects, which are ordinary values."""

    @abstractmethod
    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value: ...

    @abstractmethod
    def takes(self, function: Value) -> int | None:
        """How many arguments it takes, if that is fixed."""

    @abstractmethod
    def parameters(self, function: Value) -> list[Sequence[nodes.Parameter]] | None:
        """Those of each function that it may be, without `self`, if the rules define them all."""

    @abstractmethod
    def closure(self, routine: Routine) -> Value: ...

    @abstractmethod
    def function_js(self, function: object) -> Js | None: ...

    @abstractmethod
    def run_generator(self, routine: Routine, source: Value) -> Value: ...

    @abstractmethod
    def fuelled(self, test: Test) -> Test:
        """A loop's test that is sure to fail in the end, where the page needs that."""

    @abstractmethod
    def locate(self, refusal: Refusal, node: nodes.Node) -> None:
        """Give it the node's file and line, unless it has one or the node is not the user's."""

    @abstractmethod
    def by_kind(
        self, value: Value, key: Callable[[Type], Hashable], then: Callable[[Value], Value]
    ) -> Value:
        """Goes on apart for the value's kinds whose keys differ. See `library/dispatch.py`."""

    @abstractmethod
    def stored(self, value: Value) -> Value:
        """As a value that a variable can hold, which a stream or a method is not."""

    @abstractmethod
    def bound_method(self, owner: Value, name: str) -> Value:
        """`owner.name`, as a function that can be kept."""

    @abstractmethod
    def unexplained(self, mistake: Exception | None) -> Js:
        """Throws where Python would have found a mistake, such as a string added to a number."""

    @abstractmethod
    def refuse(self, refusal: Refusal, node: nodes.Node) -> None: ...

    @abstractmethod
    def call_library(
        self, function: Callable[..., Any], /, *arguments: Value, **named: Value
    ) -> Value:
        """Call a function of `prelude`, which is translated anew for each place."""

    @abstractmethod
    def runs(self, routine: Routine) -> None:
        """Note that the routine's code runs here, with all its effects."""

    @abstractmethod
    def constant(self, value: object, name: str | None = None) -> Value: ...

    def for_pass(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """Worked out once from the facts. If they grow meanwhile, another pass follows."""
        if key not in self._for_pass:
            self._for_pass[key] = make()
        return cast(Made, self._for_pass[key])

    def route(self, cls: type | None) -> Route:
        return self.catching.route(cls, self.frame.routine, tuple(self.frame.attempts))

    def checks(self, cls: type) -> bool:
        """Whether code here must raise such an exception, since something would notice."""
        return self.catching.checks(cls, self.frame.routine, tuple(self.frame.attempts))

    @property
    def is_watched(self) -> bool:
        """Whether play may go on after code here has raised."""
        return self.is_program or bool(self.route(None).attempts)

    def stopped(self, stop: Unreachable) -> Js:
        """The code that stands where nothing comes after."""
        if not self.is_watched:
            return tree.EMPTY
        return stop.js if stop.is_explained else tree.comma(stop.js, self.unexplained(stop.mistake))

    def acted(self, call: Js) -> Value:
        """The result of a function that writes, and gives None."""
        self.frame.changes.append(WRITES)
        return self.did(call)

    def awaited(self, promise: Js) -> Js:
        if self.frame.routine.is_generator:
            raise Refusal("a generator that waits", "gather its values in a list, and return that.")
        self.frame.changes.append(WAITS)
        return Await(promise)

    def name(self, stem: str, subject: Hashable = None) -> Js:
        """The subject's variable, or a new one. No global has an underscore in its name."""
        if subject is None or subject not in self._names:
            stem = re.sub(r"\W", "_", stem, flags=re.ASCII).rstrip("0123456789") + "_"
            self._stems[stem] += 1
            count = self._stems[stem]
            self._names[subject] = tree.variable(f"{stem}{count}" if count > 1 else stem)
        return self._names[subject]

    def temporary(self, stem: str = "kept") -> Js:
        self.frame.variables.append(self.name(stem))
        return self.frame.variables[-1]

    def once(self, value: Value) -> Value:
        """The value in a variable, so that it may be used often or late."""
        return value if _is_simple(value.js) else self.kept(value)

    def holds(self, name: Js, type: Type) -> None:
        if not self.emitting:
            return
        length = 0 if self.any_changed(type.sites) else type.arity or 0
        self.tuples[name] = length if self.tuples.get(name, length) == length else 0
        self._held[name] = self._held.get(name, type) | (type or _ANYTHING)

    @property
    def kinds(self) -> dict[Js, Js]:
        """Each variable, as the class that tells JavaScript's rewrites what it may hold."""

        def kind(type: Type) -> Callable[[str], Js]:
            inside = reachable([type])
            if type.atoms or self.any_changed(inside) or runs_code(inside):
                return Variable
            if inside:
                return FrozenVariable
            return StringVariable if type.is_text else PrimitiveVariable

        return {
            js: kind(type)(js.name) for js, type in self._held.items() if isinstance(js, Variable)
        }

    def simplified(self, body: Js, params: Sequence[Js], frame: Frame | None = None) -> Js:
        """The code of a frame, or of this one, as short as it can be made alone."""
        if not (self.emitting and self.simplifies):
            return body
        own = (frame or self.frame).variables
        tuples = {name: length for name in own if (length := self.tuples.get(name))}
        body, added = simplified_function(
            body, own, self.volatile, params, tuples if self.sinks else {}, self.sinks
        )
        own += added
        return body

    def fixed(self, value: Value) -> Value:
        """Like `once`, and safe from later assignments to the variable that it is in."""
        return value if _is_simple(value.js) and not effects(value.js).reads else self.kept(value)

    def did(self, effect: Js) -> Value:
        """The result of a method that gives None."""
        self.frame.prefix.append(effect)
        return self.constant(None)

    def kept(self, value: Value) -> Value:
        """Evaluate it now, whatever is evaluated before it is used."""
        name = self.temporary()
        self.holds(name, value.type)
        self.frame.prefix.append(tree.assign(name, value.js))
        return Value(value.type, name, constant=value.constant)

    def js(self, code: str, **holes: Value | Js) -> Js:
        """A fragment. The holes have no effects, and each is evaluated once at most."""
        if not self.emitting:
            return PLACEHOLDER
        filled = {
            name: hole.js if isinstance(hole, Value) else hole for name, hole in holes.items()
        }
        for name in _repeated_holes(code):
            if isinstance(hole := holes[name], Value):
                filled[name] = self.once(hole).js
        return fragment(code, **filled)

    def helper(self, code: str, **holes: Value) -> Js:
        """Like `js`, but a fragment that is needed in several places becomes a function."""
        if self.facts.count(code) < 2 or not self.emitting:
            return self.js(code, **holes)
        function = self.name("helper", code)
        if function not in self.definitions:
            params = {name: self.name(name) for name in holes}
            self.definitions[function] = Arrow(tuple(params.values()), fragment(code, **params))
        arguments = tuple(hole.js for hole in holes.values())
        return KnownCall(function, arguments, True, not effects(self.definitions[function]).pure)

    def apart(self, translate: Callable[[], Made]) -> tuple[Js, Made]:
        """Translates code that runs only sometimes, or often. Gives its prefix, and its result."""
        outer, self.frame.prefix = self.frame.prefix, []
        try:
            made = translate()
            return tree.comma(*self.frame.prefix), made
        except Unreachable as stop:
            stop.js = tree.comma(*self.frame.prefix, stop.js)
            raise
        finally:
            self.frame.prefix = outer

    def whole(self, translate: Callable[[], Value]) -> Value:
        """The value with all that it needs in its `js`, or `NOTHING` if it is never reached."""
        try:
            prefix, value = self.apart(translate)
        except Unreachable as stop:
            return NOTHING if (js := self.stopped(stop)) is tree.EMPTY else Value(NEVER, js)
        return after(prefix, value)

    def whole_test(self, translate: Callable[[], Test]) -> Test:
        try:
            prefix, test = self.apart(translate)
        except Unreachable as stop:
            return NOT_EVER.after(self.stopped(stop))
        return test.after(prefix)

    @contextmanager
    def at(self, place: Hashable) -> Iterator[None]:
        outer, self.place = self.place, place
        try:
            yield
        finally:
            self.place = outer

    def site(self, cls: type, arity: int | None = None, role: Hashable = None) -> AllocationSite:
        """`role` tells apart objects of one class that one place makes."""
        return self.facts.site((self.place, role), cls, arity)

    def made(
        self, cls: type, js: Js, members: Type, length: Span, unordered: bool = False
    ) -> Value:
        """A new list, set or the like, from an array."""
        site = self.site(cls)
        self.facts.grow(site.slots[MEMBERS], members)
        self.facts.grow_length(site, length)
        if unordered and length.most > 1:
            self.facts.mark(Mark.UNORDERED, site)
        type = Type(sites=(site,))
        return Value(type, self.packed(js) if self.bits.hold(type) else js)

    def packed(self, array: Js) -> Js:
        return self.bits.packed(array, self.temporary("bits"), self.temporary("item"))

    def made_of(self, cls: type, parts: Sequence[Value], role: Hashable = None) -> Value:
        """A new tuple or record, which keeps a type for each field."""
        site = self.site(cls, len(parts), role)
        for place, part in enumerate(parts):
            self.facts.grow(site.slots[place], part.type)
            self.facts.grow(site.slots[MEMBERS], part.type)
        return Value(Type(sites=(site,)), tree.array(*[p.js for p in parts]), parts=tuple(parts))

    def change(self, owner: Type, members: Type | None = None, length: Span | None = None) -> None:
        """Note that the objects change: they gain these members, and may come to this length."""
        for site in owner.sites:
            if site.constant and self.is_program:
                self.facts.gathered(SHARED, site)
            elif site.constant:
                raise Refusal(
                    f"changing `{site.constant}`, which was made outside the function",
                    "change a copy of it, or keep it in the state.",
                )
            self.facts.mark(Mark.CHANGED, site)
            self.frame.changes.append(Change(site, length is not None, bool(length and length.hi)))
            if members is not None:
                self.facts.grow(site.slots[MEMBERS], members)
            if length is not None:
                self.facts.grow_length(site, length)

    def is_lazy(self, routine: Routine) -> bool:
        """A generator gives a list at once, until something is found that could tell."""
        return routine.is_generator and self.facts.marked(Mark.LAZY, routine)

    def need_order(self, *types: Type) -> None:
        sites = (site for each in types for site in each.sites if site not in self.in_any_order)
        if any(self.facts.marked(Mark.UNORDERED, site) for site in sites):
            raise set_order()

    def size_path(self, value: Value) -> Path | None:
        """Where a test such as `len(marks) == 1` is filed, until a change or a loop voids it."""
        if not (value.path and value.type.is_only(*SETS)) or self.frame.routine.is_generator:
            return None
        moment = len(self.frame.changes), self.frame.loop_depth
        return value.path[0], (*value.path[1], (LENGTH, moment))

    def is_single(self, value: Value) -> bool:
        """Whether a test has just shown that the set has one member at most, and so one order."""
        path = self.size_path(value)
        size = path and self.frame.known.get(path[0], {}).get(path[1])
        return bool(size and size.ints and size.ints.most < 2)

    def any_changed(self, sites: Iterable[AllocationSite]) -> bool:
        return any(self.facts.marked(Mark.CHANGED, site) for site in sites)


def set_order() -> Refusal:
    return Refusal(
        "code that depends on the order of a set", "go through `sorted(...)` of the set instead."
    )


def after(prefix: Js, value: Value) -> Value:
    if prefix is tree.EMPTY:
        return value
    test = value.test and value.test.after(prefix)
    js = tree.comma(prefix, value.js)
    plain = Value(value.type, js, test=test, path=value.path, constant=value.constant)
    return replace(plain, stream=value.stream, method=value.method)


def _is_simple(js: Js) -> bool:
    is_short_text = isinstance(js, String) and js.size < 6
    return isinstance(js, Variable | Literal | Global) or is_short_text


@cache
def _repeated_holes(code: str) -> list[str]:
    """Those that stand twice, or in a callback."""
    uses: Counter[str] = Counter()

    def visit(js: Js, times: int) -> None:
        if isinstance(js, Hole):
            uses[js.name] += times
        for at, when in evaluation(js):
            visit(js.kids[at], 2 if when in (When.OFTEN, When.LATER) else times)

    visit(parsed(code), 1)
    return [name for name, times in uses.items() if times > 1]
