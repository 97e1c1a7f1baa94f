"""Rows, columns and bounds checks as offsets between positions, for one layout.

A cell that is worked out from others becomes a sum of their positions. A test that it is on the
board goes, where a look at that position would fail anyway. Each is decided on every case.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace as replace_fields
from functools import lru_cache, partial
from itertools import groupby, pairwise, takewhile

from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import add, div, linear, mod, sub, unnarrowed, within
from golf.compiler.ir.cases import (
    Conditions,
    atoms_of,
    cases_of,
    is_glyph,
    reads_a_glyph,
    sure_reads,
)
from golf.compiler.ir.evaluate import bounds_where
from golf.compiler.ir.floods import Again, Flood, reach, recursion
from golf.compiler.ir.lists import First
from golf.compiler.ir.logic import (
    All,
    Cond,
    Eq,
    Lookup,
    Not,
    all_of,
    any_of,
    assuming,
    cond,
    eq,
    facts_of,
    negate,
    one_of,
    table,
    truth,
)
from golf.compiler.ir.loops import Bundle, While, fold, repeat
from golf.compiler.ir.node import (
    FALSE,
    SMALL_DOMAIN,
    TRUE,
    Node,
    Rebuild,
    Scalar,
    Type,
    Var,
    const,
    has_part,
    replace,
    substitute,
    walk,
)
from golf.script.board.cases.paths import Paths
from golf.script.board.encodings.fitting import fitted
from golf.script.board.encodings.layout import CellAt, Layout, PositionOf
from golf.script.board.encodings.relations import related
from golf.script.board.program import BoardProgram

_FEW_CELLS, _MOST_DIRECTIONS = 50, 16


def with_offsets(
    program: BoardProgram, layout: Layout, peeks: bool, node: Node, given: Node
) -> Node:
    """The node, for where `given` holds. `peeks` is whether a `Peek` can be lowered."""
    if program.grid.size > SMALL_DOMAIN:
        return node
    return _offsets(program, layout, peeks).finished(node, given)


def checks_bounds(program: BoardProgram) -> bool:
    """Whether the rules ask if a cell that they work out is on the board, as far as shape tells."""

    def is_check(tests: tuple[Node, ...]) -> bool:
        reads = (read.cell for test in tests for read in sure_reads(test))
        is_bound = any(not reads_a_glyph(test) for test in tests)
        return is_bound and any(isinstance(cell, Scalar) and cell.free for cell in reads)

    return any(
        isinstance(node, boards.Neighbours | Flood)
        or (isinstance(node, All) and is_check(node.conditions))
        or (isinstance(node, boards.Adjacent) and program.grid.size < _FEW_CELLS)
        for node in walk(*program.roots)
    )


class _Offsets(Paths):
    def __init__(self, program: BoardProgram, layout: Layout, peeks: bool) -> None:
        super().__init__(program)
        self._layout, self._peeks, self._grid = layout, peeks, program.grid
        self._cells = layout.cells
        self._fits: dict[Node, Node] = {}
        """Each finished position, in the atoms that the conditions speak of."""
        self._compared: dict[Node, Node] = {}
        """For each test of whether the clicked cell is at a position, that position."""
        self._opened: dict[Node, Node] = {}

    def finished(self, node: Node, given: Node) -> Node:
        return self.visit(self._open(node), self.assuming((), self._open(given)))

    def _open(self, node: Node) -> Node:
        """With every loop over cells in the form that the cases can see into."""

        def opened(part: Node, new: Rebuild) -> Node | None:
            if part in self._opened and part.free <= fields:
                return self._opened[part]
            if isinstance(part, boards.Neighbours) and self._peeks:
                return self._around(new(part.cell), part.steps)
            if isinstance(part, lists.Some) and isinstance(part.source, Flood) and self._peeks:
                return self._reaching(part.source, part.function(new), new)
            if isinstance(part, lists.Sort) and isinstance(part.source, Flood) and layout.step > 0:
                places = lists.mapped(new(part.source), layout.position_of)
                return lists.mapped(lists.ascending(places), layout.cell)
            if isinstance(part, Flood) and self._peeks:
                return self._spreading(part, new)
            if isinstance(part, While) and layout.guard:
                return self._walking(part, new)
            if isinstance(part, lists.Loop) and part.source is every_cell and has_spare_slots:
                made = part.rebuilt(
                    lambda node, bindings=None: slots if node is every_cell else new(node, bindings)
                )
                return self._opened.setdefault(part, made) if part.free <= fields else made
            return None

        if node in self._opened:
            return self._opened[node]
        layout, fields = self._layout, self.program.variables
        every_cell, every_slot = (lists.indexes(const(n)) for n in (self._grid.size, layout.slots))
        has_spare_slots = layout.step == 1 and every_slot is not every_cell and self._peeks
        is_cell = {slot: slot in self._cells for slot in range(layout.slots)}
        slots = lists.filtered(every_slot, lambda slot: table(slot, is_cell))
        slots = lists.mapped(slots, layout.cell)
        return self._opened.setdefault(node, substitute(node, {}, opened))

    def _walking(self, loop: While, new: Rebuild) -> Node | None:
        """A loop that carries a cell over the board carries its position."""
        *steps, test = loop.body.args
        layout, body = self._layout, loop.function(new)
        read = {
            unnarrowed(n.cell) for n in walk(loop.body) if isinstance(n, boards.Get | boards.Put)
        }
        ranges = (
            (*bounds_where(step, [test]), *start.type.bounds) if own in read else (-1,)
            for own, start, step in zip(loop.params, loop.starts, steps, strict=True)
        )
        is_cell = [min(each) >= 0 and max(each) < self._grid.size for each in ranges]

        def placed(values: Sequence[Node]) -> list[Node]:
            pairs = zip(values, [*is_cell, False], strict=False)
            return [layout.position_of(self._on_board(v)) if moves else v for v, moves in pairs]

        def step(carried: list[Node]) -> list[Node]:
            pairs = zip(carried, is_cell, strict=True)
            return placed(body(*[layout.cell(v) if moves else v for v, moves in pairs]).args)

        if not any(is_cell):
            return None
        starts = placed(list(map(new, loop.starts)))
        result = repeat(starts, step, most_rounds=loop.most_rounds)[loop.wanted]
        return layout.cell(result) if is_cell[loop.wanted] else result

    def _spreading(self, flood: Flood, new: Rebuild) -> Node:
        """A flood as a recursion over offsets. Each call checks that its position is a cell."""
        layout, body = self._layout, flood.function(new)
        offsets, reached, is_cell = self._steps_of(flood)

        def visit(marks: Node, at: Node) -> Node:
            cell = CellAt(at, layout)
            enters, spreads, *paint = (body(cell, marks) if flood.boards else body(cell)).args
            if paint:
                marked = boards.put(marks, cell, *paint)
            else:
                enters = all_of(enters, negate(lists.contains(marks, at)))
                marked = lists.concat(marks, lists.items(at))
            steps = cond(spreads, lists.constants(offsets), lists.EMPTY)
            [spread] = fold(steps, [marked], lambda o, m: [Again(m[0], add(at, o))])
            return cond(all_of(table(at, is_cell), enters), spread, marks)

        marks = new(flood.boards[0]) if flood.boards else lists.EMPTY
        starts = lists.mapped(new(flood.starts), self._place)
        [marks] = fold(starts, [marks], lambda at, m: [recursion(m[0], at, reached, visit)])
        return marks if flood.boards else lists.mapped(marks, lambda at: CellAt(at, layout))

    def _reaching(self, flood: Flood, is_goal: lists.Body, new: Rebuild) -> Node | None:
        """Whether a flood reaches a goal, as a search that keeps no list of cells."""
        if flood.body.args[1] is not TRUE:
            return None
        layout, body = self._layout, flood.function(new)
        offsets, reached, is_cell = self._steps_of(flood)

        def visit(at: Node) -> Node:
            cell = CellAt(at, layout)
            if isinstance(goal := is_goal(cell), Lookup) and goal.key is cell:
                goal = table(at, {layout.positions[c]: holds for c, holds in goal.entries})
            enters, goal, on_board = body(cell).args[0], truth(goal), table(at, is_cell)
            if all_of(goal, enters) is not goal:
                return Bundle((all_of(on_board, enters), goal, FALSE))
            enters = assuming(enters, facts_of(negate(goal)))
            return Bundle((all_of(on_board, enters), FALSE, all_of(on_board, goal)))

        starts = lists.mapped(new(flood.starts), self._place)
        known = lists.known_members(starts)
        return reach(lists.items(*known) if known else starts, tuple(offsets), reached, visit)

    def _steps_of(self, flood: Flood) -> tuple[list[int], Type, dict[int, bool]]:
        """Its offsets, the positions that they lead to, and whether each of those is a cell."""
        layout = self._layout
        offsets = [(down * layout.stride + across) * layout.step for down, across in flood.steps]
        reached = Type(layout.type.lo + min(0, *offsets), layout.type.hi + max(0, *offsets))
        return offsets, reached, {at: at in self._cells for at in range(reached.lo, reached.hi + 1)}

    def _place(self, cell: Node) -> Node:
        """For the member of a list of constants it is a table, which `_over_values` looks for."""
        if not cell.free or (isinstance(cell, Var) and cell.hi - cell.lo < self._grid.size - 1):
            places = self._layout.positions
            return table(cell, {c: places[c] for c in cell.domain() or () if 0 <= c < len(places)})
        return self._layout.position_of(self._on_board(cell))

    def _around(self, cell: Node, steps: tuple[boards.Direction, ...]) -> Node:
        width, height, _ = self._grid

        def is_on_board(n: Node) -> Node:
            down, across = (table(n, dict(enumerate(each))) for each in zip(*steps, strict=True))
            row, column = add(div(cell, const(width)), down), add(mod(cell, const(width)), across)
            rows, columns = lists.indexes(const(height)), lists.indexes(const(width))
            return all_of(lists.contains(rows, row), lists.contains(columns, column))

        offsets = {n: down * width + across for n, (down, across) in enumerate(steps)}
        ways = lists.filtered(lists.indexes(const(len(steps))), is_on_board)
        return lists.mapped(ways, lambda n: self._on_board(add(cell, table(n, offsets))))

    def before(self, node: Node, conditions: Conditions) -> Node | None:
        match node:
            case boards.Get(board, cell):
                return boards.get(self.visit(board, conditions), self._cell(cell, conditions))
            case boards.Put(board, cell, glyph):
                board, glyph = self.visit(board, conditions), self.visit(glyph, conditions)
                return boards.put(board, self._cell(cell, conditions), glyph)
            case PositionOf(Scalar() as cell):
                return self._position(cell, self.evaluating(cell, conditions))
            case Scalar() if node.is_boolean and (test := self._relation(node, conditions)):
                return test
            case Eq(CellAt(position), Var() as other) | Eq(Var() as other, CellAt(position)) if (
                0 <= other.lo <= other.hi < self._grid.size
            ):
                return eq(self.visit(position, conditions), self._place(other))
            case Eq() if self.program.click.cell in node.free:
                return self._same_cell(node, conditions)
            case All(parts):
                return self._conjunction(parts, conditions)
            case Cond() if self._peeks and not reads_a_glyph(node.test):
                return self._by_a_look(node, conditions)
        return None

    def after(self, node: Node, conditions: Conditions) -> Node:
        return _over_values(node) if isinstance(node, lists.Loop) else node

    def _cell(self, cell: Node, conditions: Conditions) -> Node:
        conditions = self.evaluating(cell, conditions)
        if isinstance(cell, Scalar) and cell.free and (made := self._position(cell, conditions)):
            return CellAt(made, self._layout)
        if isinstance(cell, Var) and isinstance(place := self._place(cell), Lookup):
            return CellAt(place, self._layout)
        if isinstance(branch := unnarrowed(cell), Cond):
            test = self.visit(branch.test, conditions)
            yes = self._cell(self._on_board(branch.yes), self.assuming(conditions, branch.test))
            no = self._cell(
                self._on_board(branch.no), self.assuming(conditions, negate(branch.test))
            )
            return cond(test, yes, no)
        return self.visit(cell, conditions)

    def _position(self, cell: Node, conditions: Conditions) -> Node | None:
        if not (cases := cases_of([cell], conditions)):
            return None
        layout, variables = self._layout, list(map(self._variable, atoms_of(cell)))
        wanted = [c if c is None else layout.positions[c] for c in cases.values(cell)]
        # No row of cells runs past a guard, so there a plain remainder tells the column.
        column = replace_fields(layout, offset=0).column if layout.guard else layout.column
        columns = [column(each) for each in variables if isinstance(each, PositionOf)]
        # At worst the rules' own terms will do, such as a step that depends on where two cells are.
        terms = [
            self._variable(t) for t in linear(unnarrowed(cell))[0] if t is not unnarrowed(cell)
        ]
        ways = dict.fromkeys(map(tuple, (variables, variables + columns, terms or variables)))
        if not (position := next(filter(None, (fitted(cases, way, wanted) for way in ways)), None)):
            return None
        self._fits[made := self.visit(position, conditions)] = position
        return made

    def _same_cell(self, test: Eq, conditions: Conditions) -> Node | None:
        """Whether the clicked cell is one that is worked out, asked of their positions."""
        clicked = self.program.click.cell
        for difference in (sub(test.a, test.b), sub(test.b, test.a)):
            other = sub(clicked, difference)
            cases = cases_of([other], conditions := self.evaluating(test, conditions))
            if clicked not in other.free and cases and isinstance(other, Scalar):
                is_cell = set(cases.values(other)) <= {None, *range(self._grid.size)}
                if is_cell and (position := self._position(self._on_board(other), conditions)):
                    made = eq(self._layout.position_of(clicked), position)
                    self._compared[made] = self._fits[position]
                    return made
        return None

    def _on_board(self, cell: Node) -> Node:
        return within(cell, (0, self._grid.size - 1))

    def _variable(self, atom: Node) -> Node:
        """Its position, if it looks like a cell. A wrong guess only makes a fit fail."""
        is_cell = atom.type.bounds == (0, self._grid.size - 1) and not is_glyph(atom)
        return PositionOf(atom, self._layout) if is_cell else atom

    def _relation(self, test: Node, conditions: Conditions) -> Node | None:
        places = list(map(self._variable, atoms_of(test)))
        is_far = all(isinstance(p, PositionOf) or p.hi >= self._grid.size for p in places)
        if len(places) != 2 or not is_far or test.risky or any(map(is_glyph, places)):
            return None
        cases = cases_of([test], self.evaluating(test, conditions))
        if not (cases and (rows := cases.table(places, cases.values(test)))):
            return None
        pairs = frozenset(((a, b), bool(holds)) for (a, b), holds in rows.items())
        a, b = (self.visit(place, conditions) for place in places)
        if not (formula := related(self._layout, pairs, a, b)):
            return None
        if has_part(test, boards.Adjacent):
            return formula
        return one_of(formula, self.with_parts_visited(test, conditions))

    def _conjunction(self, parts: tuple[Node, ...], conditions: Conditions) -> Node:
        tests: list[Node] = []
        for unknowns, alike in groupby(parts, key=lambda part: frozenset(atoms_of(part))):
            group = list(alike)
            may_be_a_relation = len(unknowns) == 2 and len(group) < len(parts)
            tests += [all_of(*group)] if may_be_a_relation else group
        made = self.in_turn(tuple(tests), conditions)
        safe = len([*takewhile(lambda test: not test.risky, tests)]) if self._peeks else 0
        first, rest = made[:safe], made[safe:]
        self._drop_bounds(tests[:safe], first, conditions)
        whole = all_of(*first, *rest)
        for at, (bound, looks) in enumerate(pairwise(tests[:safe])):
            is_kept = first[at].free and not reads_a_glyph(bound)
            if is_kept and (inside := _with_test_inside(looks, bound)):
                other = self.visit(all_of(*tests[:at], inside, *tests[at + 2 :]), conditions)
                return min(whole, other, key=_size)
        return whole

    def _drop_bounds(self, tests: list[Node], made: list[Node], conditions: Conditions) -> None:
        """Take out of `made` each test that fails only where some look is off the board."""
        looks = dict(self._looks(made, conditions))
        bounds = [at for at, test in enumerate(tests) if not (reads_a_glyph(test) or at in looks)]
        if not looks and (last := self._last_look([tests[at] for at in bounds], conditions)):
            looks[len(made)] = last
            made.append(TRUE)
        needed = set[int]()
        for at in bounds[::-1]:
            # A later test may have been shortened by this one, so it cannot stand in for it.
            others = (*conditions, *[tests[other] for other in bounds if other < at])
            # A search that only a look makes may find nothing where the test fails.
            sure = {atom for each in (*conditions, tests[at]) for atom in atoms_of(each)}
            positions = {
                look: position
                for look, (position, _) in looks.items()
                if all(isinstance(a, Var) or a in sure for a in atoms_of(position))
            }
            failed = self.assuming(others, negate(tests[at]))
            cases = cases_of([tests[at], *positions.values()], failed) if positions else None
            if not cases or None in cases.values(tests[at]):
                continue
            off = {
                look: {
                    n
                    for n, p in enumerate(cases.values(position))
                    if p is not None and p not in self._cells
                }
                for look, position in positions.items()
            }
            failing = {n for n, holds in enumerate(cases.values(tests[at])) if not holds}
            if failing <= set[int]().union(*off.values()):
                bounds.remove(at)
                made[at] = TRUE
                needed.update(look for look in off if off[look] & failing)
        for look in needed:
            made[look] = looks[look][1]

    def _by_a_look(self, branch: Cond, conditions: Conditions) -> Node | None:
        """A branch on whether the cell that it reads is on the board can ask that position."""
        test, yes, no = branch.args
        inside, read = self.assuming(conditions, test), next(sure_reads(yes), None)
        if not (
            read and isinstance(read.cell, Scalar) and (made := self._position(read.cell, inside))
        ):
            return None
        position = self._fits[made]
        cases = cases_of([test, position], conditions)
        if not (cases and {*atoms_of(position)} <= {*atoms_of(test)}):
            return None
        pairs = zip(cases.values(test), cases.values(position), strict=True)
        if any(at is None or holds != (at in self._cells) for holds, at in pairs):
            return None
        is_off = eq(boards.Peek(self.program.board, made), const(self._grid.glyphs))
        outside = self.visit(no, self.assuming(conditions, negate(test)))
        return cond(is_off, outside, self.visit(yes, inside))

    def _last_look(self, bounds: list[Node], conditions: Conditions) -> tuple[Node, Node] | None:
        """Where a search along a ray stopped, if that is a cell whenever the bounds hold."""
        search = next((a for test in bounds for a in atoms_of(test) if isinstance(a, First)), None)
        read = search and next(
            (a for a in atoms_of(search.body) if isinstance(a, boards.Get)), None
        )
        if not (search and read and read.board is self.program.board):
            return None
        cell = substitute(read.cell, {search.params[0]: search})
        cases = cases_of([cell], conditions := self.assuming(conditions, *bounds))
        if (
            not cases
            or None in cases.values(cell)
            or not (made := self._position(cell, conditions))
        ):
            return None
        return self._fits[made], negate(eq(boards.Peek(read.board, made), const(self._grid.glyphs)))

    def _is_sure(self, atom: Node, conditions: Conditions) -> bool:
        """Whether it reads a cell that is on the board whatever the tests beside it say."""
        if not isinstance(atom, boards.Get):
            return False
        read = (self.visit(each, conditions) for test in conditions for each in sure_reads(test))
        return atom.cell is self.program.click.cell or not atom.cell.free or atom in read

    def _looks(
        self, tests: list[Node], conditions: Conditions
    ) -> Iterator[tuple[int, tuple[Node, Node]]]:
        """Each test of one cell: its position, and a form of the test that fails off the board."""
        outside = const(self._grid.glyphs)
        for at, test in enumerate(tests):
            if test in self._compared:  # The clicked cell is never off the board.
                yield at, (self._compared[test], test)
                continue
            unknowns = [atom for atom in atoms_of(test) if not isinstance(atom, Var)]
            match [atom for atom in unknowns if not self._is_sure(atom, conditions)] or unknowns:
                case [boards.Get(board, cell) as held] if not test.risky:
                    position = unnarrowed(self._layout.position_of(unnarrowed(cell)))
                    peek = boards.Peek(board, position)
                    safe = all_of(negate(eq(peek, outside)), same := replace(test, held, peek))
                    cases = cases_of([safe, peek])
                    if cases and (entries := cases.table([peek], cases.values(safe))):
                        safe = table(peek, {glyph: holds for (glyph,), holds in entries.items()})
                    elif cases and cases.agree(safe, same):
                        safe = same
                    yield at, (self._fits.get(position, position), safe)


_offsets = lru_cache(maxsize=32)(_Offsets)


def _size(node: Node) -> int:
    return sum(1 for _ in walk(node))


def _with_test_inside(looks: Node, bounds: Node) -> Node | None:
    """`bounds and looks`, with the bounds beside each read of a cell, where they may be dropped."""
    match looks:
        case lists.Some(_, _, source) if not source.risky and reads_a_glyph(looks.body):
            return lists.some(source, lambda member: all_of(bounds, looks(member)))
        case Not(All(failures)) if all(map(reads_a_glyph, failures)):
            return any_of(*[all_of(bounds, negate(each)) for each in failures])
    return None


def _over_values(loop: lists.Loop) -> Node:
    """A loop over the numbers of directions goes over their offsets, if only those are used."""
    item, members = loop.params[0], lists.known_members(loop.source) or ()
    keys = [member.lo for member in members if not member.free]
    if not 1 < len(keys) == len(members) <= _MOST_DIRECTIONS or isinstance(loop, lists.Filter):
        return loop

    def tables(node: Node) -> list[Lookup]:
        return [part for part in walk(node) if isinstance(part, Lookup)]

    for found in tables(loop.body):
        values = [found.results.get(key) for key in keys]
        if found.key is item and None not in values and len(set(values)) == len(keys):
            back = {found.results[key]: key for key in keys}
            made = loop.over(lists.mapped(lists.constants([*back]), partial(table, entries=back)))
            if len(tables(made)) < len(tables(loop)) + isinstance(loop, lists.First):
                return made
    return loop
