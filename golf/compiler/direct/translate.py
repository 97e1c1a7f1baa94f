"""The passes: translate until nothing new is learnt, then once more in full."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache
from math import prod
from types import MappingProxyType, MethodType
from typing import Generic, NamedTuple, TypeVar

from golf.base.errors import Unsupported
from golf.compiler.code import nodes
from golf.compiler.code.nodes import Expression
from golf.compiler.code.refusal import Refusal
from golf.compiler.direct import variables
from golf.compiler.direct.context import Context, Painter, after
from golf.compiler.direct.inference.facts import Facts, Mark
from golf.compiler.direct.inference.types import Type
from golf.compiler.direct.library import dispatch, exceptions, streams
from golf.compiler.direct.library.changing import as_it_may_change
from golf.compiler.direct.library.constants import Constants, is_composite
from golf.compiler.direct.syntax import expressions
from golf.compiler.direct.syntax.calls import Calls
from golf.compiler.direct.syntax.statements import RETURNS
from golf.compiler.direct.syntax.variants import is_mixed, signature
from golf.compiler.direct.values import Handler, Test, Unreachable, Value
from golf.compiler.js import tree
from golf.compiler.js.expressions import Literal, Postfix
from golf.compiler.js.statements import Arrow
from golf.compiler.js.tree import Js
from golf.compiler.python.reader import Reader
from golf.rules.source import Source

Made = TypeVar("Made")
_MOST_PASSES = 200
# A function is tried as a table if it has so few cases, and so many bytes of code for each.
_FEW_CASES, _CASE_SIZE = 16, 4
# A mangled query may be a state on which a loop never ends. No page needs this many rounds.
_FUEL, _MOST_ROUNDS = tree.variable("loop_rounds"), Literal("1e8")


class Translator(Calls):
    """One pass over the rules. Only one that is `emitting` writes JavaScript."""

    def __init__(self, rules: "Rules", emitting: bool) -> None:
        super().__init__(rules.reader, rules.facts, emitting, rules.painter, rules.calls)
        self._rules, self.as_tables, self.by_types = rules, rules.as_tables, rules.by_types

    def evaluate(self, node: Expression) -> Value:
        return after(*self.apart(lambda: self._stored(expressions.translated(self, node), node)))

    def _stored(self, value: Value, node: Expression) -> Value:
        with self.at(node):
            return streams.stored(self, value)

    def on_the_spot(self, parts: Sequence[Expression]) -> list[Value]:
        return expressions.operands(self, parts)

    def operands(self, parts: Sequence[Expression | None]) -> list[Value | None]:
        values = iter(self.on_the_spot([part for part in parts if part]))
        return [self._stored(next(values), part) if part else None for part in parts]

    def constant(self, value: object, name: str | None = None) -> Value:
        if isinstance(
            value, nodes.Local
        ):  # A default or a class's attribute that a page works out.
            return variables.read(self, value)
        if isinstance(method := value, MethodType):  # Python makes a new one at each lookup.
            value = self.facts.remembered(method, lambda: method)
        if isinstance(entries := value, MappingProxyType):  # Such as an enum's `__members__`.
            value = self.facts.remembered((self.place, MappingProxyType), lambda: dict(entries))
        if not (is_composite(value) or isinstance(value, Hashable)):
            raise Refusal(f"`{name}`, a {type(value).__name__}", "make it a list or a dict.")
        made = self._rules.constants.value(self, value, name)
        return as_it_may_change(self, made) if self.is_program and made.type.sites else made

    def by_kind(
        self, value: Value, key: Callable[[Type], Hashable], then: Callable[[Value], Value]
    ) -> Value:
        return dispatch.by_kind(self, value, key, then)

    def stored(self, value: Value) -> Value:
        return streams.stored(self, value)

    def unexplained(self, mistake: Exception | None) -> Js:
        return exceptions.unexplained(self, mistake)

    def locate(self, refusal: Refusal, node: nodes.Node) -> None:
        routine = self.frame.routine
        while routine.parent:
            routine = routine.parent
        if routine.file and not refusal.line:
            refusal.file, refusal.line = routine.file, node.line

    def refuse(self, refusal: Refusal, node: nodes.Node) -> None:
        """Kept until the last pass, since a later one may know better."""
        self.locate(refusal, node)
        if refusal.line is None:
            raise refusal
        self.refusals.append(refusal)
        for routine in self.stack[1:]:
            self.facts.mark(Mark.REFUSED, routine)

    def fuelled(self, test: Test) -> Test:
        if not self._rules.is_guarded:
            return test
        self.definitions[_FUEL] = tree.number(0)
        return Test.of(tree.binary("<", Postfix("++", _FUEL), _MOST_ROUNDS)) & test


class Translation(NamedTuple, Generic[Made]):
    script: Js
    """The definitions that are needed, followed by the main code."""
    made: Made


class Rules:
    """A rules file, and all that has been learnt about it."""

    def __init__(
        self, source: Source, painter: Painter | None = None, is_guarded: bool = False
    ) -> None:
        """If `is_guarded`, every loop ends, even on a state that play cannot reach."""
        self.reader, self.facts = Reader(source), Facts()
        self.painter, self.is_guarded = painter, is_guarded
        self.calls: Mapping[object, Handler] | None = None
        """Only a whole program has these, such as `input`. Set it before translating."""
        self.by_types: set[object] = set()
        self._first_given: dict[tuple[object, Hashable], list[Value]] = {}
        self.constants = Constants()
        self.as_tables: Collection[object] = ()
        """Functions whose answers are to be looked up. Set it before translating."""
        self.with_few_cases: list[object] = []
        """The functions that the last translation showed to be worth trying as tables."""
        self._is_settled = False

    def translate(self, main: Callable[[Context], tuple[Js, Made]], name: str) -> Translation[Made]:
        """`main` writes the code that calls the rules. Raises `Unsupported`, naming the line."""
        try:
            return self._translate(main)
        except _Refused as refused:
            refusals = refused.refusals
        except RecursionError:
            refusals = [Refusal("code that is nested this deeply", "split it into functions.")]
        source = self.reader.source
        errors = {
            (each.file, each.line, each.what): Unsupported(
                f"the compiler does not know {each.what}",
                file=each.file or source.path,
                line=each.line or source.line_of(name),
                fix=each.fix,
            )
            for each in refusals
        }
        first, *others = sorted(
            errors.values(), key=lambda e: (e.file != source.path, str(e.file), e.line or 0)
        )
        first.fix = "\n".join([str(first.fix), *map(str, others)])
        raise first

    def _translate(self, main: Callable[[Context], tuple[Js, Made]]) -> Translation[Made]:
        while True:
            ctx, result = self._settled(main, surveys=False)
            mixed = self._mixed(ctx) if ctx.refusals or ctx.has_dispatched else set()
            if mixed <= self.by_types:
                if result and not ctx.refusals:
                    break
                raise _Refused(self._settled(main, surveys=True)[0].refusals or ctx.refusals)
            self.by_types |= mixed
            self._first_given.clear()
            self.facts.forget()
            self.constants.forget()
            self._is_settled = False
        prefix, (script, made) = result
        self.with_few_cases = [f for r, f in ctx.functions.items() if _has_few_cases(ctx, r)]
        return Translation(_assembled(ctx, tree.block(prefix, script)), made)

    def _mixed(self, ctx: Translator) -> set[object]:
        """The functions that are given other types here than there.

        What they give back may come round again, so the first arguments count as well as the last.
        """
        shapes = defaultdict(set)
        for given in (self._first_given, ctx.given):
            for (function, _), arguments in given.items():
                shapes[function, given is ctx.given].add(signature(arguments))
        mixed = {function for (function, _), found in shapes.items() if len(found) > 1}
        if ctx.refusals:
            return mixed
        # Copies cost bytes too, so only those whose results are mixed are worth it.
        return {
            function
            for routine, function in ctx.functions.items()
            if function in mixed and is_mixed(self.facts.slots[routine, RETURNS].type)
        }

    def _settled(
        self, main: Callable[[Context], tuple[Js, Made]], surveys: bool
    ) -> tuple[Translator, tuple[Js, tuple[Js, Made]] | None]:
        """The pass that learns nothing new, and has either refusals or JavaScript."""
        for _ in range(_MOST_PASSES):
            self.facts.begin_pass()
            ctx, result = Translator(self, self._is_settled and not surveys), None
            ctx.surveys = surveys
            try:
                with ctx.at("main"):
                    result = ctx.apart(lambda: main(ctx))  # noqa: B023
            except Unreachable:
                if not ctx.refusals:
                    fix = "run them in Python first."
                    ctx.refusals.append(Refusal("rules that always raise", fix))
            except Refusal as refusal:
                if not (ctx.refusals and surveys):
                    ctx.refusals.append(refusal)
            self._first_given = ctx.given | self._first_given
            if not self.facts.grew:
                if ctx.refusals or surveys or self._is_settled:
                    return ctx, result
                self._is_settled = True
        fix = "give each variable one type."
        raise _Refused(ctx.refusals or [Refusal("rules whose types do not settle", fix)])


class _Refused(Exception):
    def __init__(self, refusals: list[Refusal]) -> None:
        self.refusals = refusals


def _has_few_cases(ctx: Translator, routine: nodes.Routine) -> bool:
    is_plain = all(each.kind == "positional" for each in routine.parameters)
    if routine not in ctx.bodies or routine.is_generator or not is_plain:
        return False
    given = [ctx.facts.slots[routine, each.local].type for each in routine.parameters]
    cases = prod(len(type.options(_FEW_CASES) or ()) for type in given)
    has_effects = ctx.facts.gathered((routine, "changes"))
    return (
        not has_effects
        and 0 < cases <= _FEW_CASES
        and cases * _CASE_SIZE < ctx.bodies[routine].js.size
    )


def _assembled(ctx: Translator, main: Js) -> Js:
    """What is needed, in an order that runs. A constant that is used once stands in that place."""
    main = ctx.simplified(main, [])
    definitions = {
        ctx.name(r.name, r): ctx.bodies[r].function for r in ctx.wanted if r in ctx.bodies
    } | ctx.definitions
    uses, needed = Counter[Js](), [main]
    for js in needed:
        for name, count in tree.mentions(js).items():
            if name in definitions and not uses[name]:
                needed.append(definitions[name])
            uses[name] += count

    def is_moved(name: Js) -> bool:
        return (
            name in definitions
            and name is not _FUEL
            and name not in ctx.changing
            and not isinstance(definitions[name], Arrow)
            and (definitions[name].size - 1) * (uses[name] - 1) <= 4
        )

    @cache
    def filled(js: Js) -> Js:
        return tree.transform(
            js, lambda part: filled(definitions[part]) if is_moved(part) else part
        )

    kept = [name for name in definitions if uses[name] and not is_moved(name)]
    return tree.block(
        *[tree.assign(name, filled(definitions[name])) for name in kept], filled(main)
    )
