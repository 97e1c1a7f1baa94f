"""A loop that only steps counters and appends to lists until it leaves, such as a walk along a ray.

Its variables in any round follow from the round's number, so the loop becomes a search for the
number of the round that leaves.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from golf.compiler.code.nodes import Local
from golf.compiler.ir import lists
from golf.compiler.ir.arithmetic import add, mul, sub
from golf.compiler.ir.cases import cases_of, reads_a_glyph, sure_reads
from golf.compiler.ir.logic import Cond, Eq, conjuncts
from golf.compiler.ir.node import (
    TRUE,
    ZERO,
    Node,
    Rebuild,
    Scalar,
    Type,
    const,
    has_part,
    substitute,
    var,
)
from golf.compiler.ir.ranges import LONGEST
from golf.script.board.symbolic.sequences import Sequences
from golf.script.board.symbolic.shapes import Shape, outline
from golf.script.board.symbolic.values import (
    BoardValue,
    ListValue,
    Scope,
    as_node,
    kind_of,
    settled,
)

_ANY_NUMBER = Type(-(2**20), 2**20)

# Runs a round on these variables. Gives whether it reaches its end, and the variables there.
Round = Callable[[Scope], tuple[Node, Scope | None]]


class _Counter(NamedTuple):
    symbol: Node
    start: Node
    step: Node


class _Gathered(NamedTuple):
    start: Node
    added: Node
    """What one round appends."""
    shape: Shape


class Counting:
    def __init__(
        self,
        counters: dict[Local, _Counter],
        gathered: dict[Local, _Gathered],
        goes_on: Node,
        member: Node | None,
        painted: dict[Local, Node],
    ) -> None:
        self.painted = painted
        """Boards that it changes on its way, so that it is no search, each with its variable."""
        self._counters, self._gathered = counters, gathered
        self._goes_on, self._member = goes_on, member

    def variables(self, rounds: Node, source: Node | None) -> Scope:
        """After so many whole rounds."""
        found: Scope = {
            name: settled(add(start, mul(rounds, step)))
            for name, (_, start, step) in self._counters.items()
        }
        for name, (start, added, shape) in self._gathered.items():
            more = lists.flat_mapped(
                lists.indexes(rounds),
                lambda n, added=added: substitute(added, self._symbols(n, source)),  # type: ignore[misc]
            )
            found[name] = ListValue(lists.concat(start, more), shape)
        return found

    def most_rounds(self, values: Sequences) -> int | None:
        """A number of rounds by which, in every case, it has left the board or failed its test."""
        grid, steps = values.grid, [each.step for each in self._counters.values()]
        for rounds in (max(grid.width, grid.height), grid.size, 2 * grid.size):
            parts = self._tests_in(rounds)
            # A test such as `at != goal` fails in only one round.
            earlier = range(rounds) if rounds <= max(grid.width, grid.height) else ()
            once = [p for n in earlier for p in self._tests_in(n) if has_part(p, Eq)]
            once = [part for part in once if part.free.isdisjoint(self.painted.values())]
            tests = [part for part in (*once, *parts) if not reads_a_glyph(part)]
            cells = [read.cell for part in parts for read in sure_reads(part)]
            if not (cases := cases_of([*tests, *cells, *steps], tuple(values.path))):
                return None
            stops = [[not holds for holds in cases.values(test)] for test in tests]
            stops += [[c not in range(grid.size) for c in cases.values(cell)] for cell in cells]
            if not self.painted:  # If nothing moves, it leaves in the first round or never.
                stops.append([not any(row) for row in zip(*map(cases.values, steps), strict=True)])
            if steps and all(map(any, zip(*stops, strict=True))):
                return rounds
        return None

    def _tests_in(self, round: int) -> tuple[Node, ...]:
        return conjuncts(substitute(self._goes_on, self._symbols(const(round), None)))

    def _symbols(self, rounds: Node, source: Node | None) -> dict[Node, Node]:
        known = {c.symbol: add(c.start, mul(rounds, c.step)) for c in self._counters.values()}
        if self._member and source:
            known[self._member] = lists.index(source, rounds)
        return known


def counting(values: Sequences, before: Scope, member: Node | None, run: Round) -> Counting | None:
    """`before` has the variables that the loop changes, and `member` is its member in `run`."""
    numbers = {n: var("counter", _ANY_NUMBER) for n, v in before.items() if kind_of(v) is int}
    starts = {n: values.listed(v) for n, v in before.items() if kind_of(v) is list}
    painted = {
        name: replace(value, cells=var("painted", value.cells.type))
        for name, value in before.items()
        if isinstance(value, BoardValue)
    }
    for _ in range(2):  # The first time shows what an empty list will hold.
        so_far = {
            name: replace(start, node=_any_list(values, start)) for name, start in starts.items()
        }
        goes_on, after = run({**before, **numbers, **so_far, **painted})
        if goes_on is TRUE or after is None:
            return None
        if not all(
            isinstance(after[name], ListValue) and kind_of(after[name]) is list for name in starts
        ):
            return None
        if all(
            outline(after[name].shape) == outline(start.shape) for name, start in starts.items()
        ):
            break
        shapes = {name: after[name].shape for name in starts}
        starts = {n: ListValue(values.repacked(s, shapes[n]), shapes[n]) for n, s in starts.items()}
    else:
        return None
    if any(kind_of(after[name]) is not int for name in numbers) or any(
        after[name] is not value
        for name, value in before.items()
        if name not in numbers | starts | painted
    ):
        return None
    paints = any(after[name] is not board for name, board in painted.items())
    list_symbols = {each.node for each in so_far.values()}
    counters = {
        name: _Counter(old, as_node(before[name]), sub(_given(goes_on, as_node(after[name])), old))
        for name, old in numbers.items()
    }
    added = {n: _appended(so_far[n].node, _given(goes_on, after[n].node)) for n in starts}
    changing = {*numbers.values(), *list_symbols, member, *[b.cells for b in painted.values()]}
    if any(each.step.free & changing for each in counters.values()) or any(
        node is None or node.free & list_symbols for node in (goes_on, *added.values())
    ):
        return None
    gathered = {
        name: _Gathered(start.node, added[name] or lists.EMPTY, start.shape)
        for name, start in starts.items()
    }
    if paints:
        # One counter that is a cell is as short as it is, unless only counting shows that it ends.
        has_goal = any(
            has_part(test, Eq) and not reads_a_glyph(test) for test in conjuncts(goes_on)
        )
        is_cell = [each.start.hi >= values.grid.size - 1 for each in counters.values()] == [True]
        boards = {name: board.cells for name, board in painted.items()}
        is_walk = counters and not gathered and (has_goal or not is_cell)
        return Counting(counters, {}, goes_on, member, boards) if is_walk else None
    real = {board.cells: before[name].cells for name, board in painted.items()}
    gathered = {
        n: each._replace(added=substitute(each.added, real)) for n, each in gathered.items()
    }
    return Counting(counters, gathered, substitute(goes_on, real), member, {})


def _given(goes_on: Node, value: Node) -> Node:
    """Without what only the round that leaves can do, as in `if closed: found += run`."""

    def decide(part: Node, new: Rebuild) -> Node | None:
        if isinstance(part, Cond) and (cases := cases_of([part.test], conjuncts(goes_on))):
            answers = set(cases.values(part.test))
            if answers in ({0}, {1}):
                return new(part.yes if 1 in answers else part.no)
        return None if isinstance(part, Scalar | lists.Concat) else part

    return substitute(value, {}, decide)


def _any_list(values: Sequences, like: ListValue) -> Node:
    member: Sequence[Node] = values.blanks(like.shape) or [ZERO]
    depth = member[0].type.depth + (len(member) > 1) + 1
    return var("gathered", _ANY_NUMBER._replace(kind="list", depth=depth, longest=LONGEST))


def _appended(old: Node, new: Node) -> Node | None:
    if isinstance(new, lists.Concat) and new.lists[0] is old:
        return lists.concat(*new.lists[1:])
    return lists.EMPTY if new is old else None
