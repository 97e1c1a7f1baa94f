"""Searches that need no loop, or a simpler one.

`cell in legal_moves(board)` arrives as a search through every move for one that is the cell. It
leaves as the test that put the cell on the list.
"""

from collections.abc import Iterator

from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import unnarrowed, within
from golf.compiler.ir.cases import atoms_of, cases_of, reads_a_glyph
from golf.compiler.ir.logic import Eq, Lt, all_of, any_of, conjuncts, eq, negate
from golf.compiler.ir.loops import Bundle
from golf.compiler.ir.node import (
    SMALL_DOMAIN,
    TRUE,
    ZERO,
    Const,
    Node,
    Var,
    const,
    replace,
    walk,
)

MOST_STEPS = 16


def simpler(node: Node, grid: boards.Grid) -> Node | None:
    match node:
        case Eq(lists.First() as ray, Const(0)) if _counts_steps(ray, grid):
            return ray(ZERO)
        case Lt(lists.First() as ray, Const() as steps) if _counts_steps(ray, grid):
            return lists.some(lists.indexes(steps), ray)
        case Lt(Const(steps), lists.First() as ray) if _counts_steps(ray, grid):
            return negate(lists.some(lists.indexes(const(steps + 1)), ray))
        case lists.Some() if grid.size <= SMALL_DOMAIN:
            return (
                _at_one_cell(node, grid)
                or _reading_one_cell(node, grid)
                or _as_steps(node, grid)
                or _among_neighbours(node, grid)
                or _with_equations_first(node)
                or _along_a_ray(node)
            )
        case lists.First() if grid.size <= SMALL_DOMAIN:
            return _at_one_cell(node, grid)
    return None


def without_idle_rounds(loop: lists.Loop) -> Node | None:
    """Without members that do nothing, such as the step (0, 0) of two loops from -1 to 1."""
    member, *carried = loop.params
    members = lists.known_members(loop.source) or ()
    is_tested = any(part.is_boolean and part.free == {member} for part in walk(loop.body))
    is_plain = not isinstance(loop, lists.Map) and loop.args.count(loop.source) == 1
    if not (is_tested and is_plain and len(members) <= MOST_STEPS):
        return None
    idle = ZERO, lists.EMPTY, Bundle(tuple(carried))
    kept = [each for each in members if loop(each, *carried) not in idle]
    return loop.over(lists.items(*kept)) if 0 < len(kept) < len(members) else None


def _counts_steps(search: lists.First, grid: boards.Grid) -> bool:
    """A search of the whole board is left alone, since other uses will share it."""
    return isinstance(search.source, lists.Indexes) and search.source is not grid.cells


def _along_a_ray(search: lists.Some) -> Node | None:
    """To look at the cells that a walk has passed, the walk may as well stop at what is wanted."""
    match search.source:
        case lists.Indexes(lists.First(source=lists.Indexes()) as stops):
            end = lists.first(stops.source, lambda n: any_of(stops(n), search(n)))
            return negate(stops(end)) if reads_a_glyph(search.body) else None
    return None


def _with_equations_first(search: lists.Some) -> Node | None:
    """An equation that is the same in every round may serve the loop around this one."""
    [member], tests = search.params, conjuncts(search.body)
    fixed = [
        t for t in tests if isinstance(t, Eq) and member not in t.free and not reads_a_glyph(t)
    ]
    if not fixed or search.risky:
        return None
    own = all_of(*[test for test in tests if test not in fixed])
    return all_of(lists.some(search.source, lists.as_body(own, member)), *fixed)


def _at_one_cell(search: lists.Some | lists.First, grid: boards.Grid) -> Node | None:
    """Where only a member at one cell can pass, the tests are asked of that cell."""
    [member], tests = search.params, conjuncts(search.body)
    for cell in _cells_compared(search, grid):
        if _must_be(member, cell, tests):
            found = within(cell, member.type.bounds)
            if isinstance(search, lists.First):
                return found
            if isinstance(search.source, lists.Region):
                return all_of(_exists(cell), search.source.has(cell), search(found))
    return None


def _reading_one_cell(search: lists.Some, grid: boards.Grid) -> Node | None:
    """A search for the direction that leads to one cell can read that cell outside its loop."""
    [member], tests = search.params, conjuncts(search.body)
    reads = [part for part in walk(search.body) if _reads_own_cells(part, search)]
    for cell in _cells_compared(search, grid) if len(reads) == 1 and not search.risky else ():
        board, at = reads[0].args
        if (
            isinstance(cell, Var)
            and member not in board.free
            and _must_be(unnarrowed(at), cell, tests)
        ):
            tests = conjuncts(replace(search.body, reads[0], boards.get(board, cell)))
            others = [test for test in tests if member not in test.free and reads_a_glyph(test)]
            own = all_of(*[test for test in tests if test not in others])
            return all_of(lists.some(search.source, lists.as_body(own, member)), *others)
    return None


def _exists(cell: Node) -> Node:
    """Whether a search finds its cell, since the rules may make it only in some rounds."""
    if isinstance(cell, lists.First):
        return lists.some(cell.source, cell)
    return boards.has(*cell.args) if isinstance(cell, boards.Find) else TRUE


def _among_neighbours(search: lists.Some, grid: boards.Grid) -> Node | None:
    """A search of the board for a cell that is beside another need look only there."""
    [member], tests = search.params, conjuncts(search.body)
    for test in tests if search.source is grid.cells and not search.risky else ():
        if isinstance(test, boards.Adjacent) and member in test.args:
            centre = test.other if test.cell is member else test.cell
            back = tuple((-down, -across) for down, across in reversed(test.steps))
            near = boards.neighbours(centre, grid, back if test.cell is member else test.steps)
            rest = all_of(*[other for other in tests if other is not test])
            if isinstance(centre, Var) and centre is not member:
                return lists.some(near, lists.as_body(rest, member))
    return None


def _cells_compared(search: lists.Loop, grid: boards.Grid) -> Iterator[Node]:
    equations = [test for test in conjuncts(search.body) if isinstance(test, Eq)]
    for atom in atoms_of(all_of(*[test for test in equations if search.params[0] in test.free])):
        if atom.free <= search.free and _is_cell(atom, grid):
            yield atom


def _must_be(number: Node, cell: Node, tests: tuple[Node, ...]) -> bool:
    """Whether the tests that compare only these two hold only where they are equal."""
    known = {cell, *atoms_of(number)}
    fits = all_of(*[test for test in tests if known.issuperset(atoms_of(test))])
    cases = cases_of([fits, is_equal := eq(number, cell)])
    return cases is not None and set(cases.where(fits).values(is_equal)) <= {1, None}


def _as_steps(search: lists.Some, grid: boards.Grid) -> Node | None:
    """A search that only asks how two cells lie, such as a knight's move apart."""
    if any(_reads_own_cells(part, search) for part in walk(search.body)):
        return None
    test = lists.written_out(search, MOST_STEPS)
    places = atoms_of(test)
    if len(places) != 2 or not all(_is_cell(place, grid) for place in places):
        return None
    if not ((cases := cases_of([test])) and (rows := cases.table(places, cases.values(test)))):
        return None
    cells = range(grid.size)
    for holds in (1, 0):
        near = [[other for other in cells if rows.get((c, other)) == holds] for c in cells]
        if (steps := grid.steps_of(near)) and len(steps) <= MOST_STEPS:
            is_near = boards.adjacent(*places, grid, steps)
            return is_near if holds else negate(is_near)
    return None


def _reads_own_cells(part: Node, search: lists.Some) -> bool:
    return isinstance(part, boards.Get) and search.params[0] in part.free


def _is_cell(number: Node, grid: boards.Grid) -> bool:
    is_place = isinstance(number, Var | boards.Find | lists.First) and number.type.kind == "int"
    return is_place and number.type.bounds == (0, grid.size - 1)
