"""Running a `Round` as a flood, which becomes a short recursion.

It is one if it spreads by the same steps from every cell, marks each cell as it takes it or as it
adds it, and asks its marks only whether that one cell has one. The cells that it reaches then do
not depend on the order in which they wait. Whatever else it does is a loop over those cells.
"""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import Within, unnarrowed
from golf.compiler.ir.cases import cases_of
from golf.compiler.ir.floods import Added, Marks, flood
from golf.compiler.ir.logic import Eq, all_of, any_of, cond, conjuncts, negate
from golf.compiler.ir.node import (
    TRUE,
    ZERO,
    Node,
    Rebuild,
    Type,
    alike,
    has_part,
    substitute,
    var,
    walk,
)
from golf.compiler.ir.node import replace as replace_node
from golf.script.board.cases.running import NoProof, Runner
from golf.script.board.symbolic.expressions import Expressions
from golf.script.board.symbolic.flow import Flow, rejoin
from golf.script.board.symbolic.loops import RunBlock
from golf.script.board.symbolic.round_effects import Effects
from golf.script.board.symbolic.rounds import (
    AFTER,
    BEFORE,
    MARKED,
    PUSHED,
    TAKEN,
    Round,
)
from golf.script.board.symbolic.shapes import Unordered, is_number
from golf.script.board.symbolic.values import (
    BoardValue,
    Iterated,
    ListValue,
    OutsideSubset,
    Scope,
    Value,
    as_node,
    kind_of,
)

_STEPS_PER_CELL = 1000


class _Adding(NamedTuple):
    """What a round adds to a list, taken apart."""

    cells: Node
    """All that it may add, which only the taken cell decides."""
    members: tuple[Node, ...]
    variables: set[Node]
    """Those of its loops."""
    bounds: list[Node]
    looks: list[Node]
    """The other tests that a member must pass."""


def _need(condition: object) -> None:
    if not condition:
        raise OutsideSubset("a work list that is no flood fill")


class Spreading:
    """The constructor and every method raise `OutsideSubset` if the round is not a flood."""

    def __init__(self, round: Round, scope: Scope, python: Expressions, run: RunBlock) -> None:
        self._round, self._scope, self._python, self._run = round, scope, python, run
        self._values, self._grid = python.values, python.values.grid
        self._marks: Value = scope.get(round.marks)
        todo = scope.get(round.todo)
        self._paints = isinstance(self._marks, BoardValue)
        _need(self._paints or kind_of(self._marks) in (set, list))
        self._starts = _with_repeats(self._listed([todo] if kind_of(todo) is int else todo))
        held = self._grid._replace(glyphs=self._grid.glyphs if self._paints else 2).type
        self._before, self._after = var("marks", held), var("marks", held)
        self._taken, self._cell = (var("cell", Type(0, self._grid.size - 1)) for _ in range(2))
        self._effects = Effects(round, scope)
        self._analyse(*self._additions())

    def flow(self) -> Flow:
        marks, scope = self._round.marks, self._scope | self._effects.lost
        if self._paints:
            _need(not self._effects.statements)
            return Flow([], scope | {marks: replace(self._marks, cells=self._painted())})
        reached, marked = self._reached()
        scope[marks] = ListValue(marked, ZERO, set if kind_of(self._marks) is set else Unordered)
        if not self._effects.statements:
            return Flow([], scope)
        takes_each_once = self._is_checked if self._on_taking else self._starts.type.longest < 2
        _need(not self._round.takes_all and (takes_each_once or not self._effects.gathered))
        _need(not self._on_taking or self._effects.follow_the_mark(self._is_checked))
        exits, gathered = self._effects.over(reached, self._is_checked, self._python, self._run)
        return Flow(exits, scope | gathered)

    def _additions(self) -> tuple[Node, Node]:
        """What a round pushes and what it marks, each as a test with `Added` in it."""
        values, round = self._values, self._round
        scope = self._scope | self._effects.lost | {TAKEN: self._taken, PUSHED: [], MARKED: []}
        for local, board in ((BEFORE, self._before), (AFTER, self._after)):
            as_set = ListValue(Marks(board), ZERO, set)
            scope[local] = replace(self._marks, cells=board) if self._paints else as_set
        frontier = var("frontier", self._taken.type.listed(0, self._grid.size))
        if round.takes_all:
            scope[round.todo] = ListValue(frontier, ZERO, kind_of(self._scope[round.todo]) or set)
        unroll, values.unroll = values.unroll, 0  # Each list must be added to in one place.
        try:
            exits, after = rejoin(values, self._run(self._effects.left_out(), scope), "continue")
        finally:
            values.unroll = unroll
        _need(after and all(each.kind == "raise" for each in exits))
        assert after is not None

        def as_test(added: ListValue, has_paint: bool) -> Node:
            test = lists.some(added.node, lambda x: self._added(added, x, has_paint))
            if round.takes_all:
                _need(isinstance(test, lists.Some) and test.source is frontier)
                assert isinstance(test, lists.Some)
                test = test(self._taken)
            _need(frontier not in test.free)
            return test

        pushed, marked = values.listed(after[PUSHED]), values.listed(after[MARKED])
        return as_test(pushed, False), as_test(marked, self._paints)

    def _added(self, added: ListValue, member: Node, has_paint: bool) -> Node:
        value = self._values.unpack(member, added.shape)
        if not has_paint:
            return Added((as_node(value),))
        _need(isinstance(value, tuple) and self._marks.is_readable)
        is_glyph, glyph = self._values.glyph(value[1])
        _need(self._values.holds(is_glyph))
        return Added((as_node(value[0]), glyph))

    def _analyse(self, pushing: Node, marking: Node) -> None:
        """Finds the tests of `_cell`: to be marked, to be added, and to add others."""
        pushed, marked = self._apart(pushing, set()), self._apart(marking, set())
        self._on_taking = not marked.variables and unnarrowed(marked.members[0]) is self._taken
        own = marked.looks if self._on_taking else []
        if self._on_taking:
            _need(all(any(alike(test, look) for look in pushed.looks) for test in own))
        else:
            _need(alike(_bare(pushing), _bare(marking)) and self._after not in pushing.free)
        looks = [look for look in pushed.looks if not any(alike(look, test) for test in own)]
        of_taken: dict[Node, Node] = {self._taken: self._cell}
        enters = [substitute(test, of_taken) for test in own]
        follows = [self._of_member(look, pushed) for look in looks if look.free & pushed.variables]
        spreads = all_of(*[look for look in looks if not look.free & pushed.variables])
        self._spreads, self._steps = substitute(spreads, of_taken), self._steps_of(pushed.cells)
        self._paint = [self._of_member(glyph, marked) for glyph in marked.members[1:]]
        self._is_checked = any(self._before in test.free for test in enters)
        _need(self._is_checked or any(self._before in test.free for test in follows))
        if not self._paints:
            unseen = negate(boards.get(self._before, self._cell))
            enters, follows = ([t for t in tests if t is not unseen] for tests in (enters, follows))
        self._enters, self._follows = all_of(*enters), all_of(*follows)
        tests = lists.items(self._enters, self._follows)
        if self._paints:
            held = boards.get(self._before, self._cell)
            tests = replace_node(tests, held, var("held", held.type))
        whole = lists.items(*tests.args, self._spreads, *self._paint)
        _need(not whole.free & {self._before, self._after, self._taken})
        _need(not any(part.may_throw() and self._cell in part.free for part in walk(whole)))

    def _apart(self, test: Node, variables: set[Node]) -> _Adding:
        inner = [part for part in conjuncts(test) if has_part(part, Added)]
        match inner:
            case [Added(members)]:
                found = _Adding(lists.items(members[0]), members, variables, [], [])
            case [lists.Some([item], body, source)] if source.free <= {*variables, self._taken}:
                found = self._apart(body, {*variables, item})
                cells = lists.flat_mapped(source, lambda x: substitute(found.cells, {item: x}))
                found = found._replace(cells=cells)
            case _:
                raise OutsideSubset("a work list that is added to in several places")
        others = [part for part in conjuncts(test) if part not in inner]
        bounds = [p for p in others if p.free & variables and p.free <= {*variables, self._taken}]
        return found._replace(
            cells=cond(all_of(*bounds), found.cells, lists.EMPTY),
            bounds=[*bounds, *found.bounds],
            looks=[*[part for part in others if part not in bounds], *found.looks],
        )

    def _of_member(self, node: Node, adding: _Adding) -> Node:
        """In terms of `_cell` for the cell that is added, and with one name for the marks."""
        member = adding.members[0]

        def is_member(cell: Node) -> bool:
            cases = cases_of([cell, member], tuple(adding.bounds))
            return unnarrowed(cell) is unnarrowed(member) or bool(
                cases and cases.agree(cell, member)
            )

        def of_cell(part: Node, new: Rebuild) -> Node | None:
            if isinstance(part, boards.Get) and part.cell.free and is_member(part.cell):
                return boards.get(new(part.board), self._cell)
            return self._cell if part is unnarrowed(member) else None

        node = substitute(node, {self._after: self._before}, of_cell)
        _need(not node.free & adding.variables)
        # If each is like the one that it was reached from, all are like the first.
        match node, lists.known_members(self._starts):
            case Eq(boards.Get(board, one), boards.Get(same, other)), [start] if same is board:
                if {one, other} == {self._cell, self._taken}:
                    return substitute(node, {self._taken: start})
        return node

    def _steps_of(self, cells: Node) -> tuple[boards.Direction, ...]:
        runner, rows = Runner(self._grid, _STEPS_PER_CELL * self._grid.size), []
        with suppress(NoProof):
            for cell in range(self._grid.size):
                _, row = next(runner.outcomes(cells, {self._taken: cell}, runner.everything))
                rows.append(None if row is None else sorted(row))
        steps = self._grid.steps_of(rows) if None not in rows else None
        _need(steps and len({*steps}) == len(steps) and all(abs(x) < 2 for _, x in steps))
        return tuple(steps or ())

    def _painted(self) -> Node:
        board, starts = self._marks.cells, self._starts
        if self._on_taking:
            _need(self._all_follow(starts, board))
        elif (
            isinstance(board, boards.Put)
            and lists.known_members(starts) == [board.cell]
            and substitute(self._paint[0], {self._cell: board.cell}) is board.glyph
            and self._all_follow(starts, board.board)
        ):
            board = board.board  # The flood can paint its first cell too.
        else:
            _need(self._spreads is TRUE)
            starts = lists.flat_mapped(
                starts, lambda c: boards.neighbours(c, self._grid, self._steps)
            )
        return self._flood(starts, all_of(self._enters, self._follows), board)

    def _reached(self) -> tuple[Node, Node]:
        """The cells that it marks or starts from, and all the marks at its end."""
        starts, old = self._starts, self._listed(self._marks)
        is_set = kind_of(self._marks) is set
        _need(is_set or not self._round.takes_all)
        if self._on_taking:
            _need(self._is_checked or (is_set and not old.type.longest))
        elif alike(_with_repeats(old), starts) and (is_set or old.type.longest < 2):
            old = lists.EMPTY
        else:
            unmarked = lists.some(starts, lambda cell: negate(lists.contains(old, cell)))
            _need(self._values.holds(negate(unmarked)))
        is_new = negate(lists.contains(old, self._cell))
        enters = all_of(self._enters, is_new if self._on_taking else TRUE)
        follows = all_of(self._follows, TRUE if self._on_taking else is_new)
        if isinstance(starts, lists.Filter) and alike(starts(self._cell), follows):
            starts = starts.source
        elif follows is not self._follows or not self._all_follow(starts, self._before):
            follows = any_of(lists.contains(starts, self._cell), follows)
        reached = self._flood(starts, all_of(enters, follows))
        added = lists.filtered(reached, lambda cell: negate(lists.contains(old, cell)))
        return reached, lists.concat(old, reached if self._on_taking else added)

    def _all_follow(self, starts: Node, marks: Node) -> bool:
        """Whether the first cells pass the test that only those which are added must pass."""
        fails = lists.some(
            starts,
            lambda cell: negate(substitute(self._follows, {self._cell: cell, self._before: marks})),
        )
        return self._values.holds(negate(fails))

    def _flood(self, starts: Node, enters: Node, *board: Node) -> Node:
        def parts(*given: Node) -> list[Node]:
            names: dict[Node, Node] = dict(zip((self._cell, self._before), given, strict=False))
            return [substitute(part, names) for part in (enters, self._spreads, *self._paint)]

        return flood(starts, board, parts, self._steps, self._grid)

    def _listed(self, cells: Value) -> Node:
        _need(isinstance(cells, Iterated) or kind_of(cells) in (list, set, deque))
        listed = self._values.listed(self._values.unordered(cells))
        is_cells = is_number(listed.shape) and listed.node.lo >= 0
        _need(not listed.node.type.longest or (is_cells and listed.node.hi < self._grid.size))
        return listed.node


def _with_repeats(cells: Node) -> Node:
    """A flood takes no cell twice, so its first cells need not be distinct."""
    return cells.source if isinstance(cells, lists.Distinct) else cells


def _bare(test: Node) -> Node:
    """Without paint, and without what is known of its numbers' ranges."""

    def bare(part: Node, new: Rebuild) -> Node | None:
        if isinstance(part, Added):
            return Added((new(part.members[0]),))
        return new(part.a) if isinstance(part, Within) else None

    return substitute(test, {}, bare)
