"""A whole script, and what can be told by looking at all of it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import count

from golf.compiler.js import tree
from golf.compiler.js.effects import ACTS, CALLS, CHANGES, effects, evaluation, own_effects
from golf.compiler.js.expressions import (
    Assign,
    Await,
    Binary,
    Call,
    Comma,
    FrozenVariable,
    KnownCall,
    Member,
    Ternary,
    Variable,
)
from golf.compiler.js.liveness import exposed, live_before
from golf.compiler.js.node import Js, remembered
from golf.compiler.js.scopes import (
    Names,
    closures_in,
    is_closure,
    name_of,
    set_by,
    union,
    variables_in,
)
from golf.compiler.js.statements import Arrow, Block, For, ForOf, Generator, Throw, Try


class WholeProgram:
    """A unit is the script, or a function that may be called at any time.

    A callback such as that of `map` is part of the unit that it stands in.
    """

    def __init__(self, js: Js, tuples: Mapping[Js, int]) -> None:
        self.js = js
        self.tuples = tuples
        """The length of the tuples that a variable holds, where that is all that it holds."""
        self._taken = count(1)

    @cached_property
    def nodes(self) -> list[Js]:
        return tree.walk(self.js)

    @cached_property
    def calls(self) -> list[Call]:
        return [js for js in self.nodes if isinstance(js, Call)]

    @cached_property
    def variables(self) -> list[Js]:
        return [js for js in self.nodes if isinstance(js, Variable)]

    @cached_property
    def steps(self) -> list[tuple[Js, int, Js]]:
        """Each step whose value nothing reads, after its sequence and its place in that."""
        sequences = (js for js in self.nodes if isinstance(js, Block | Comma))
        return [(js, at, step) for js in sequences for at, step in enumerate(tree.steps_unused(js))]

    @cached_property
    def parents(self) -> dict[Js, list[Js]]:
        found = defaultdict(list)
        for js in self.nodes:
            for kid in dict.fromkeys(js.kids):
                found[kid].append(js)
        return found

    @cached_property
    def setters(self) -> dict[Js, list[Js]]:
        """The assignments, loops and functions that give each variable a value."""
        found = defaultdict(list)
        for name, js in _settings(self.js):
            found[name].append(js)
        return found

    @cached_property
    def units(self) -> dict[Js, Names]:
        """Each with the variables that it mentions outside the units within it."""
        waiting = [self.js]
        for unit in waiting:
            waiting += [each for each in closures_in(unit) if each not in waiting]
        return {unit: _own_variables(unit) for unit in waiting}

    @cached_property
    def private(self) -> dict[Js, Js]:
        """The variables that only one unit mentions, with that unit.

        Those that a handler may read are left out, since any call before that may throw.
        """
        times = Counter(name for names in self.units.values() for name in names)
        times.update(self.caught.union(*[exposed(body_of(unit)) for unit in self.units]))
        return {n: unit for unit, names in self.units.items() for n in names if times[n] == 1}

    @cached_property
    def caught(self) -> Names:
        """The variables that exist only inside a `catch`."""
        return _caught(self.js)

    @cached_property
    def volatile(self) -> Names:
        """The variables that a call may change. While a generator waits, the script runs too."""
        pauses = any(isinstance(unit, Generator) for unit in self.units)
        runs = [unit for unit in self.units if pauses or isinstance(unit, Arrow)]
        written = union(effects(body_of(unit)).writes for unit in runs)
        return written.difference(self.private) | self.caught

    @cached_property
    def functions(self) -> dict[Js, Arrow]:
        """The variables that are given one function, and are only ever called."""
        found = {}
        for name, setters in self.setters.items():
            match [js for js in setters if not _has_spare_parameter(js, name)]:
                case [Assign("=", Variable(), Arrow() as function)]:
                    if name not in _used_as_values(self.js) and not _hides_steps(function):
                        found[name] = function
        return found

    def is_step(self, js: Js) -> bool:
        """Whether it only ever stands where its value is not used."""

        def ignores(parent: Js) -> bool:
            match parent:
                case Block():
                    return True
                case For() | ForOf():
                    return js not in parent.kids[:-1]
                case Comma() | Ternary() | Binary("&&" | "||"):
                    is_tested = not isinstance(parent, Comma) and js is parent.kids[0]
                    gives_value = js is parent.kids[-1] or not isinstance(parent, Comma)
                    return not is_tested and (not gives_value or self.is_step(parent))
            return False

        return all(map(ignores, self.parents[js]))

    def may_reenter(self, unit: Js) -> bool:
        """Whether it may be called while it runs."""
        reached = [unit] if isinstance(unit, Arrow) else []
        for each in reached:
            for call in own_nodes(each, runs_own_code):
                called = self.functions.get(call.kids[0])
                if called is unit or not (called or self._stays_outside(call)):
                    return True
                if called and called not in reached:
                    reached.append(called)
        return False

    def _stays_outside(self, call: Js) -> bool:
        """Whether it calls nothing back. Neither do `await`, `throw`, nor the page's `input`."""
        if isinstance(call, KnownCall | Await | Throw):
            return True
        return (
            isinstance(call, Call)
            and isinstance(call.function, Variable)
            and not self.setters.get(call.function)
        )

    def is_confined(self, name: Js, *parts: Js) -> bool:
        """Whether the variable is private, and is mentioned only in these parts."""
        inside = sum(tree.mentions(part)[name] for part in parts)
        return name in self.private and inside == tree.mentions(self.js)[name]

    def temporaries(self, js: Js) -> Names:
        """The variables that it sets before it reads them, and that nothing else mentions."""
        return Names(n for n in effects(js).writes - live_before(js) if self.is_confined(n, js))

    def path_to(self, js: Js) -> list[tuple[Js, int]]:
        """The nodes above its first copy, from the script down, each with the place of the next."""
        path = []
        while js is not self.js:
            parent = self.parents[js][0]
            path.append((parent, parent.kids.index(js)))
            js = parent
        return path[::-1]

    def runs_once(self, js: Js) -> bool:
        """Whether it stands in one place only, in no function and no loop."""
        return all(
            self.parents[parent.kids[at]] == [parent]
            and parent.kids.count(parent.kids[at]) == 1
            and any(place == at and not when.repeats for place, when in evaluation(parent))
            for parent, at in self.path_to(js)
        )

    def is_steady(self, name: Js) -> bool:
        """Whether the variable is only ever set once. Taking a default does not count."""
        match self.setters.get(name):
            case [Assign("=") as first, Assign("??=") as default] if default in self.js.kids:
                before = tree.block(*self.js.kids[: self.js.kids.index(default)])
                is_unread = tree.mentions(before)[name] == tree.mentions(default)[name] == 1
                return is_unread and first in before.kids and self.runs_once(default)
            case [Assign("=", target) as only, *defaults]:
                return self.runs_once(only) and set(defaults) <= set(tree.walk(target))
        return False

    def is_constant(self, js: Js) -> bool:
        """Whether it has no effects, and would give the same at any later time."""
        found, own = effects(js), self.temporaries(js)
        if found.writes - own or found.flags & (CHANGES | ACTS | CALLS):
            return False
        given = found.reads - own
        is_frozen = all(isinstance(n, FrozenVariable) or n in self.functions for n in given)
        return all(map(self.is_steady, given)) and (is_frozen or not self.changes_objects)

    @cached_property
    def changes_objects(self) -> bool:
        unknown = (js for js in self.calls if own_effects(js).calls)
        return bool(effects(self.js).flags & CHANGES) or any(
            js.function not in self.functions for js in unknown
        )

    def value_of(self, js: Js) -> Js:
        """What a variable stands for, if that is constant. Anything else stands for itself."""
        match self.setters.get(js):
            case [Assign("=", Variable(), value)] if self.is_constant(js):
                return value if self.is_constant(value) else js
        return js

    @cached_property
    def _names(self) -> set[str]:
        return set(map(name_of, variables_in(self.js)))

    def fresh(self, stem: str, like: Js | None = None) -> Js:
        """A new variable. It is of the same kind as the one that it is `like`."""
        names = (f"{stem}_new{number}" for number in self._taken)
        kind = type(like) if isinstance(like, Variable) else Variable
        return kind(next(name for name in names if name not in self._names))

    def replaced(self, old: Js, new: Js) -> Js:
        """The script with its first copy of a part replaced."""
        for parent, at in reversed(self.path_to(old)):
            new = parent.with_kid(at, new)
        return new

    def with_body(self, unit: Js, body: Js) -> Js:
        """The script with another body for one of its units."""
        return self.replaced(unit, unit.with_body(body)) if isinstance(unit, Arrow) else body


# Gives scripts that do what this one does. They need not be shorter until they are simplified.
Transform = Callable[[WholeProgram], Iterator[Js]]


def body_of(unit: Js) -> Js:
    return unit.body if isinstance(unit, Arrow) else unit


def is_call_of(js: Js, name: Js) -> bool:
    return is_plain_call(js) and js.kids[0] is name and name not in js.kids[1:]


def runs_own_code(js: Js) -> bool:
    return own_effects(js).calls or isinstance(js, KnownCall)


@remembered
def own_nodes(unit: Js, is_wanted: Callable[[Js], bool]) -> tuple[Js, ...]:
    """The nodes of a unit that pass a test, without those of the units within it."""
    found = [unit] if is_wanted(unit) else []
    for at, kid in enumerate(unit.kids):
        if not is_closure(unit, at):
            found += own_nodes(kid, is_wanted)
    return tuple(dict.fromkeys(found))


@remembered
def _own_variables(js: Js) -> Names:
    if not closures_in(js):
        return variables_in(js)
    return union(_own_variables(kid) for at, kid in enumerate(js.kids) if not is_closure(js, at))


@remembered
def _caught(js: Js) -> Names:
    own = variables_in(js.thrown) if isinstance(js, Try) else Names()
    return own.union(*map(_caught, js.kids))


@remembered
def _settings(js: Js) -> tuple[tuple[Js, Js], ...]:
    """Each variable with each node that sets it, in order."""
    found = [(name, js) for name in sorted(set_by(js), key=name_of)]
    for kid in js.kids:
        found += _settings(kid)
    return tuple(dict.fromkeys(found))


@remembered
def _used_as_values(js: Js) -> Names:
    """The variables that are not only called, and set in steps of their own."""
    found = Names().union(*map(_used_as_values, js.kids))
    for at, kid in enumerate(js.kids):
        if isinstance(js, Arrow) and at < len(js.params) and isinstance(kid, Variable):
            continue
        if isinstance(kid, Variable) and (at or not (is_plain_call(js) or isinstance(js, Assign))):
            found |= {kid}
        elif isinstance(kid, Assign) and at >= len(tree.steps_unused(js)):
            found |= set_by(kid)
    return found


def _has_spare_parameter(js: Js, name: Js) -> bool:
    """Whether it is a function that lists the variable only to have one of its own."""
    return isinstance(js, Arrow) and name in js.params and name not in live_before(js.body)


def is_plain_call(js: Js) -> bool:
    return type(js) is Call or isinstance(js, KnownCall)


@remembered
def _hides_steps(js: Js) -> bool:
    """A step of an iterator runs code. Only the call that gives or prepares it shows that."""
    prepares = any(isinstance(part, Member) and part.name == "return" for part in tree.walk(js))
    return prepares or isinstance(js, Generator)
