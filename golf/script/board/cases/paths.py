"""Building an expression again, knowing at each part the conditions under which it matters."""

from collections.abc import Iterator, Mapping
from functools import cache

from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import scaled
from golf.compiler.ir.cases import Conditions, atoms_of, cases_of, reads_a_glyph
from golf.compiler.ir.logic import (
    All,
    Cond,
    Eq,
    Not,
    all_of,
    any_of,
    cond,
    conjuncts,
    eq,
    lt,
    negate,
    table,
)
from golf.compiler.ir.loops import Bundle, While
from golf.compiler.ir.node import (
    FALSE,
    Binder,
    Const,
    Node,
    Scalar,
    const,
    has_part,
    substitute,
    walk,
)
from golf.script.board.program import BoardProgram

_MOST_ROUNDS = 9


class Paths:
    """A subclass changes nodes in `before` or `after`. What it makes need be right only there."""

    def __init__(self, program: BoardProgram) -> None:
        self.program = program
        self._everywhere = program.variables
        self._of_found = cache(_of_found)
        self._searches = cache(_loops_in)
        self._done: dict[tuple[Node, Conditions], Node] = {}

    def before(self, node: Node, conditions: Conditions) -> Node | None:
        """The finished node, or None to go on into its parts."""
        return None

    def after(self, node: Node, conditions: Conditions) -> Node:
        """Called once its parts are finished."""
        return node

    def visit(self, node: Node, conditions: Conditions = ()) -> Node:
        if not node.free:
            return node
        if isinstance(node, Binder):  # Fewer conditions, so that it stays one node.
            conditions = () if node.free <= self._everywhere else self._about(node, conditions)
        if (node, conditions) not in self._done:
            made = self.before(node, conditions)
            if made is None:
                made = self.after(self.with_parts_visited(node, conditions), conditions)
            self._done[node, conditions] = made
        return self._done[node, conditions]

    def _about(self, loop: Node, conditions: Conditions) -> Conditions:
        known = loop.free | self._everywhere
        return tuple(
            each
            for each in conditions
            if each.free <= known and not self._searches(each) - self._searches(loop)
            if each is not loop
        )

    def with_parts_visited(self, node: Node, conditions: Conditions) -> Node:
        if isinstance(node, All):
            return all_of(*self.in_turn(node.conditions, conditions))
        if isinstance(node, Cond):
            test = self.visit(node.test, conditions)
            yes = self.visit(node.yes, self.assuming(conditions, node.test, test))
            no = self.visit(node.no, self.assuming(conditions, negate(node.test), negate(test)))
            return cond(test, yes, no)
        made = {arg: self.visit(arg, conditions) for arg in node.args}
        body = node.body if isinstance(node, Binder) else FALSE
        inside = self.assuming(conditions, *of_members(node))
        if isinstance(node, While):
            *steps, test = body.args
            made_test = self.visit(test, inside)
            going_on = self.assuming(inside, test, made_test)
            inner: Node = Bundle((*[self.visit(step, going_on) for step in steps], made_test))
        else:
            inner = self.visit(body, inside)
        if inner is body and all(old is new for old, new in made.items()):
            return node

        def new(node: Node, bindings: Mapping[Node, Node] | None = None) -> Node:
            return substitute(inner, bindings) if bindings else made[node]

        return node.rebuilt(new)

    def in_turn(self, tests: tuple[Node, ...], conditions: Conditions) -> list[Node]:
        """Each test matters only where those before it hold."""
        made = []
        for test in tests:
            made.append(self.visit(test, conditions))
            conditions = self.assuming(conditions, test, made[-1])
        return made

    def assuming(self, conditions: Conditions, *tests: Node) -> Conditions:
        """`conditions`, the tests, and what follows from them."""
        for part in (part for test in tests for part in conjuncts(test)):
            if part not in conditions:
                branches = list(_branches_taken(conditions, part))
                conditions = (*conditions, part, *self._places_where(part))
                conditions = self.assuming(self.evaluating(part, conditions), *branches)
        return conditions

    def evaluating(self, node: Node, conditions: Conditions) -> Conditions:
        """Adds what holds of each search in the node: `board[board.index(g)] == g`."""
        for found in _sure_atoms(node):
            if isinstance(found, boards.Find):
                is_there = eq(boards.get(found.board, found), found.glyph)
                conditions = self.assuming(conditions, is_there)
            elif isinstance(found, lists.First):
                conditions = self.assuming(conditions, *self._of_found(found))
        return conditions

    def _places_where(self, test: Node) -> Iterator[Node]:
        """Some glyphs never move, so a test of a cell's glyph rules out some places."""
        fixed = self.program.fixed_glyphs
        held = next((a for a in atoms_of(test) if isinstance(a, boards.Get)), None)
        is_ours = held and held.board is self.program.board
        if fixed and held and is_ours and (cases := cases_of([held, test], (test,))):
            passing, start = set(cases.values(held)), self.program.start_glyphs
            fits = [g in passing if g in fixed else not passing <= fixed for g in start]
            yield table(held.cell, dict(enumerate(fits)))


def _branches_taken(conditions: Conditions, test: Node) -> Iterator[Node]:
    """What the test leaves of each condition that is a choice."""
    for choice in conditions:
        if isinstance(choice, Cond) and test in (choice.test, negate(choice.test)):
            yield choice.yes if test is choice.test else choice.no


def _loops_in(node: Node) -> frozenset[Node]:
    return frozenset(part for part in walk(*node.parts) if isinstance(part, Binder))


def _of_found(search: lists.First) -> Conditions:
    return search(search), *_passed_over(search, search)


def of_members(node: Node) -> Conditions:
    """What holds in each round of a loop."""
    if isinstance(node, While):
        return tuple(_got_past(node))
    if not isinstance(node, lists.Loop):
        return ()
    item, is_search = node.params[0], isinstance(node, lists.First | lists.Some)
    counts = [lt(item, node.source.count)] if isinstance(node.source, lists.Indexes) else []
    return (*counts, *(_passed_over(node, item) if is_search else ()))


def _passed_over(search: lists.Loop, number: Node) -> list[Node]:
    """A search that counts up gets to a number only if the one before has failed its test."""
    [item], members = search.params, lists.constant_members(search.source)
    in_order = list(range(item.lo, item.hi + 1)) if members else []
    counts_up = isinstance(search.source, lists.Indexes) or members == in_order
    if not (counts_up and isinstance(search.body, Not)):
        return []
    return _held_before(search.body.a, item, number, item.lo)


def _got_past(loop: While) -> Iterator[Node]:
    """A `while` that counts its rounds gets to one only if its test held in the one before."""
    *steps, test = loop.body.args
    for own, start, step in zip(loop.params, loop.starts, steps, strict=True):
        if isinstance(start, Const) and step is scaled(own, 1, 1):
            others = set(loop.params) - {own}
            parts = [part for part in conjuncts(test) if part.free.isdisjoint(others)]
            yield from _held_before(all_of(*parts), own, own, start.value)


def _held_before(test: Node, counter: Node, number: Node, first: int) -> list[Node]:
    held = []
    for part in conjuncts(test):
        if counter in part.free and not (reads_a_glyph(part) or part.risky):
            in_round = lists.as_body(part, counter)
            held.append(any_of(eq(number, const(first)), in_round(scaled(number, 1, -1))))
            if has_part(part, Eq) and number.hi <= _MOST_ROUNDS:  # As `at != goal`, it fails once.
                rounds = map(const, range(first, number.hi))
                held += [any_of(negate(lt(each, number)), in_round(each)) for each in rounds]
    return held


def _sure_atoms(node: Node) -> Iterator[Node]:
    """The numbers that are worked out whenever the node is, those inside others first."""
    if isinstance(node, Scalar | boards.Get):
        for arg in node.args[: 1 if isinstance(node, All | Cond) else None]:
            yield from _sure_atoms(arg) if arg.type.kind == "int" else ()
    else:
        yield node
