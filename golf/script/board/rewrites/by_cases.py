"""Put each small test and sum in one form, whatever the rules wrote, by trying every case of it.

Only the cases that can reach it count, so a test of what is known by then goes. It has no
precondition. On reachable positions it also knows which glyphs never move.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import groupby, permutations

from golf.compiler.choices import Choice
from golf.compiler.ir import boards, lists
from golf.compiler.ir.arithmetic import (
    Mod,
    Sum,
    Within,
    add,
    combination,
    linear,
    scaled,
    sub,
    within,
)
from golf.compiler.ir.cases import Conditions, atoms_of, cases_of, is_glyph
from golf.compiler.ir.columns import Cases
from golf.compiler.ir.floods import Flood
from golf.compiler.ir.logic import (
    All,
    Cond,
    Eq,
    Lookup,
    Lt,
    all_of,
    cond,
    conjuncts,
    eq,
    lt,
    negate,
    one_of,
    table,
)
from golf.compiler.ir.loops import While
from golf.compiler.ir.node import (
    FALSE,
    SMALL_DOMAIN,
    TRUE,
    ZERO,
    Binder,
    Const,
    Node,
    Scalar,
    Type,
    Var,
    const,
    has_part,
    sharing_twins,
)
from golf.compiler.ir.node import replace as replace_node
from golf.rules.fixed_board import Position
from golf.script.board.cases.paths import Paths
from golf.script.board.cases.running import NoProof, Value
from golf.script.board.facts import player_glyphs
from golf.script.board.program import BOARD, BoardProgram
from golf.script.board.rewrites import floods, searches
from golf.script.board.rewrites.questions import prover
from golf.script.board.rewrites.rewrite import Positions, Rewrite

BY_CASES = Choice("simplified by cases", (True, None))


def _apply(program: BoardProgram, positions: Positions) -> BoardProgram | None:
    simple = simplified(program)
    if positions < Positions.ANY and (fixed := _Untouched(simple).glyphs()):
        names, start = {program.rules.glyphs[glyph] for glyph in fixed}, program.game.start.cells

        def has_moved_one(position: Position) -> bool:
            pairs = zip(start, position.cells, strict=True)
            return any(old != new and {old, new} & names for old, new in pairs)

        excluded = (*program.excluded, has_moved_one)
        simple = simplified(replace(simple, fixed_glyphs=fixed, excluded=excluded))
    elif simple.roots == program.roots:
        return None
    return simple


def simplified(program: BoardProgram) -> BoardProgram:
    simpler, shared, click = _Simpler(program), sharing_twins(), program.click
    allowed = simpler.visit(shared(click.allowed))
    moving = simpler.assuming((), shared(click.allowed), allowed)
    after = {field: simpler.visit(shared(value), moving) for field, value in click.after.items()}
    click = replace(click, allowed=allowed, after=after)
    ending, any_move = simpler.visit(shared(program.ending)), program.any_move
    any_move = any_move and simpler.visit(shared(any_move))
    return replace(program, click=click, ending=ending, any_move=any_move)


def simplified_test(program: BoardProgram, test: Node) -> Node:
    return _Simpler(program).visit(test)


class _Untouched(Paths):
    """Finds the glyphs that no move writes, and that none writes over."""

    def glyphs(self) -> frozenset[int]:
        self._touched: set[int | None] = set()
        click = self.program.click
        if has_part(click.after[BOARD], boards.ConstantBoard | boards.FromGlyphs | Flood):
            return frozenset()
        self.visit(click.after[BOARD], self.assuming((), click.allowed))
        return frozenset(self.program.start_glyphs) - self._touched

    def after(self, node: Node, conditions: Conditions) -> Node:
        if isinstance(node, boards.Put):
            for glyph in (node.glyph, boards.get(self.program.board, node.cell)):
                cases = cases_of([glyph], self.evaluating(glyph, conditions))
                self._touched.update(
                    cases.values(glyph) if cases else range(glyph.lo, glyph.hi + 1)
                )
        return node


class _Simpler(Paths):
    def __init__(self, program: BoardProgram) -> None:
        super().__init__(program)
        self._cells = program.grid.cells
        self._sums: dict[tuple[int, ...], Node] = {}
        marks = player_glyphs(program) or []
        self._marks = [
            table(program.turn, {turn: marks[turn - back] for turn in range(len(marks))})
            for back in range(len(marks))
        ]

    def before(self, node: Node, conditions: Conditions) -> Node | None:
        """A test of a cell does not see a put whose old and new glyphs it takes alike."""
        match atoms_of(node) if node.is_boolean and isinstance(node, Scalar) else ():
            case [boards.Get(boards.Put(before, other, glyph), cell) as held]:
                old = self.visit(boards.get(before, other), conditions)
                is_alike = eq(*[replace_node(node, held, each) for each in (old, glyph)])
                takes_any = (cases := cases_of([node])) and None not in cases.values(node)
                if takes_any and self._by_cases(is_alike, conditions) is TRUE:
                    return self.visit(
                        replace_node(node, held, boards.get(before, cell)), conditions
                    )
        return None

    def after(self, node: Node, conditions: Conditions) -> Node:
        def holds(test: Node, *given: Node) -> bool:
            return self._by_cases(test, (*conditions, *given)) is TRUE

        if shorter := floods.simpler(node, holds):
            return shorter
        if shorter := searches.simpler(node, self.program.grid):
            return self.visit(shorter, conditions)
        match node:
            case boards.Get(board, cell):
                node = boards.get(self._unchanged_at(board, cell, conditions), cell)
                match node:
                    case boards.Get(
                        boards.Put(self.program.board as before, other, Const() as put)
                    ):
                        node = cond(eq(cell, other), put, boards.get(before, cell))
            case boards.Put(board, cell, glyph):
                is_same = self._by_cases(eq(glyph, boards.get(board, cell)), conditions)
                return board if is_same is TRUE else node
            case Cond(test, boards.Put() as yes, boards.Put() as no) if yes.board is no.board:
                cell, glyph = (
                    cond(test, *pair) for pair in [*zip(yes.args, no.args, strict=True)][1:]
                )
                return boards.put(yes.board, cell, glyph)
            case Cond(test, yes, no) if node.is_boolean and conjuncts(yes)[0] is conjuncts(no)[0]:
                rest = (all_of(*conjuncts(branch)[1:]) for branch in (yes, no))
                return all_of(conjuncts(yes)[0], cond(test, *rest))
            case Cond(self.program.turn, Sum() as yes, Sum() as no) if not sub(yes, no).free:
                return add(no, scaled(self.program.turn, sub(yes, no).lo))
            case boards.Find(boards.Put(before, cell, put), glyph):
                tests = eq(put, glyph), self.visit(eq(boards.get(before, cell), glyph), conditions)
                if all(self._by_cases(test, conditions) is FALSE for test in tests):
                    return self.after(boards.find(before, glyph), conditions)
            case Binder() if node.type.kind == "int" and (answers := self._by_cell(node)):
                listed = table(
                    next(iter(node.free)), {k: v for k, v in enumerate(answers) if v is not None}
                )
                # Offsets can see into a table, and a recursion is seldom the shorter.
                return listed if isinstance(node, While) else one_of(listed, node)
            case lists.Concat() if node.type.depth == 1 and (rows := self._by_cell(node)):
                grid = self.program.grid
                steps = grid.steps_of([None if row is None else list(row) for row in rows])
                return boards.neighbours(next(iter(node.free)), grid, steps) if steps else node
            case lists.Loop() if fewer := searches.without_idle_rounds(node):
                return self.visit(fewer, conditions)
            case lists.Loop():
                return self._as_word(node)
            case lists.Index(lists.Items(rows), cell) if node.type.depth == 1:
                steps = self.program.grid.steps_of(list(map(lists.constant_members, rows)))
                return boards.neighbours(cell, self.program.grid, steps) if steps else node
            case All():
                node = self._with_glyph_tests_joined(node, conditions)
            case Eq() | Lt():
                node = self._with_counts_joined(node)
        if node.type.kind == "int" and isinstance(node, Scalar | boards.Get):
            return self._by_cases(node, conditions)
        return node

    def _by_cases(self, node: Node, conditions: Conditions) -> Node:
        if isinstance(node, Const | Within) or node.hi - node.lo > 2**31:
            return node
        cases = cases_of([node], self.evaluating(node, conditions))
        if not cases or not (values := set(cases.values(node)) - {None}):
            return node
        if len(values) == 1:
            return const(values.pop() or 0)
        if isinstance(node, Mod) and cases.agree(node, node.a):
            return within(node.a, node.type.bounds)
        unknowns = atoms_of(node)
        is_plain = len(unknowns) == 1 and not (node.is_boolean or isinstance(node, Lookup | Cond))
        for atom in () if is_plain else unknowns:
            if rows := cases.table([atom], cases.values(node)):
                entries = {key: value for (key,), value in rows.items()}
                is_direction = isinstance(atom, Var) and len(rows) <= searches.MOST_STEPS
                if is_direction and node.is_boolean and len(unknowns) > 1:
                    return table(atom, entries)
                if simple := self._of_one(atom, entries):
                    return simple
        return self._by_turn(node, cases) or _compared(node, cases) or node

    def _of_one(self, atom: Node, entries: dict[int, int]) -> Node | None:
        """A number that one atom decides, where that has a form of its own."""
        if is_glyph(atom) or atom is self.program.turn:
            return table(atom, entries)
        others = {entries[key] for key in entries if key}
        if len(others) == 1 and 0 in entries and (is_any := _is_above_zero(atom)):
            return cond(self.visit(is_any), const(others.pop()), const(entries[0]))
        if isinstance(atom, lists.Length) and isinstance(atom.source, lists.Distinct):
            return self._of_kinds(atom.source.source, entries)
        full = self.program.grid.size
        others = {entries[key] for key in entries if key < full}
        if isinstance(atom, boards.Count) and full in entries and len(others) == 1:
            board, glyph = atom.args
            differs = lists.some(self._cells, lambda c: sub(boards.get(board, c), glyph))
            return cond(self._as_word(differs), const(others.pop()), const(entries[full]))
        return None

    def _of_kinds(self, members: Node, entries: dict[int, int]) -> Node | None:
        """Members are of one kind if none differs from the first."""
        others = {entries[key] for key in entries if key > 1}
        if not (members.type.shortest and members.type.depth == 1 == len(others) and 1 in entries):
            return None
        differs = lists.some(members, lambda member: sub(member, lists.index(members, ZERO)))
        return cond(differs, const(others.pop()), const(entries[1]))

    def _by_turn(self, node: Node, cases: Cases) -> Node | None:
        """A test that one glyph passes, or one fails, and the turn tells which."""
        turn, held = self.program.turn, next(filter(is_glyph, atoms_of(node)), None)
        if not (held and node.is_boolean and {*atoms_of(node)} == {held, turn}):
            return None
        rows = cases.table([turn, held], cases.values(node)) or {}
        for answer in (1, 0):
            glyphs = [key for key, holds in rows.items() if holds == answer]
            if sorted(player for player, _ in glyphs) == [*self.program.turns]:
                is_that = eq(held, table(turn, {key[0]: key[1] for key in glyphs}))
                return is_that if answer else negate(is_that)
        return None

    def _unchanged_at(self, board: Node, cell: Node, conditions: Conditions) -> Node:
        """The earliest board that surely has the same glyph in the cell."""
        match board:
            case boards.Put(before, other) if self._by_cases(eq(cell, other), conditions) is FALSE:
                return self._unchanged_at(before, cell, conditions)
            case Cond(test, yes, no):
                yes = self._unchanged_at(yes, cell, self.assuming(conditions, test))
                no = self._unchanged_at(no, cell, self.assuming(conditions, negate(test)))
                return yes if yes is no else board
        return board

    def _with_glyph_tests_joined(self, node: All, conditions: Conditions) -> Node:
        """`a == b == "o"` becomes a test of each, and two tests of one glyph become one."""
        parts = list(node.conditions)
        on_glyphs = [at for at, part in enumerate(parts) if all(map(is_glyph, atoms_of(part)))]
        for at in reversed(on_glyphs):
            if len(atoms_of(parts[at])) > 1:
                later = [parts[other] for other in on_glyphs if other > at]
                parts[at] = self._by_cases(parts[at], (*conditions, *later))
        joined = []
        for unknowns, group in groupby(parts, key=lambda p: set(atoms_of(p)) - {self.program.turn}):
            test = all_of(*group)
            is_one_glyph = len(unknowns) == 1 and all(map(is_glyph, unknowns))
            joined.append(self._by_cases(test, conditions) if is_one_glyph else test)
        return all_of(*joined)

    def _with_counts_joined(self, node: Eq | Lt) -> Node:
        """Two counts are compared by one sum over the board."""
        terms, constant = linear(sub(node.a, node.b))
        worths = dict.fromkeys(range(self.program.grid.glyphs), 0)
        for term, factor in terms.items():
            match term:
                case boards.Count(self.program.board, Const(glyph)) if len(terms) > 1:
                    worths[glyph] = factor
                case _:
                    return node
        sign = 1 if next(filter(None, worths.values())) > 0 else -1
        key = tuple(sign * worth for worth in worths.values())
        if key not in self._sums:
            board, entries = self.program.board, dict(enumerate(key))
            self._sums[key] = lists.total(
                self._cells, lambda c: table(boards.get(board, c), entries)
            )
        lead = combination([(self._sums[key], sign)], constant)
        return (eq if isinstance(node, Eq) else lt)(lead, ZERO)

    def _by_cell(self, node: Node) -> list[Value]:
        """Its value for each cell, if it looks only at where one cell is."""
        runner, size = prover(self.program), self.program.grid.size
        if size <= SMALL_DOMAIN and [each.type for each in node.free] == [Type(0, size - 1)]:
            with suppress(NoProof):
                scopes = (dict.fromkeys(node.free, cell) for cell in range(size))
                return [next(runner.outcomes(node, s, runner.everything))[1] for s in scopes]
        return []

    def _as_word(self, loop: Node) -> Node:
        """A loop over the cells that looks for one glyph, as the board's own word for that."""
        words = {lists.Some: boards.has, lists.First: boards.find, lists.Total: boards.count}
        if not (
            isinstance(loop, lists.Loop) and type(loop) in words and loop.source is self._cells
        ):
            return loop
        [cell], grid = loop.params, self.program.grid
        for held in atoms_of(loop.body):
            if isinstance(held, boards.Get) and held.cell is cell and cell not in held.board.free:
                glyphs = [*map(const, range(grid.glyphs)), *self._marks]
                for glyph in glyphs if loop.body.is_boolean else ():
                    test = eq(held, glyph)
                    if (cases := cases_of([loop.body, test])) and cases.agree(loop.body, test):
                        return words[type(loop)](held.board, glyph)
        return loop


def _is_above_zero(count: Node) -> Node | None:
    match count:
        case boards.Count(board, glyph):
            return boards.has(board, glyph)
        case lists.Total(_, term, source) if term.lo >= 0:
            return lists.some(source, count)
        case lists.Length(source):
            is_any = lists.some(source, lambda _: TRUE)
            return None if count in atoms_of(is_any) else is_any
    return None


def _compared(node: Node, cases: Cases) -> Node | None:
    """A table of two glyphs that only compares them."""
    if isinstance(node, Lookup) and len(atoms_of(node)) == 2:
        for a, b in permutations(atoms_of(node)):
            for test in (eq(a, b), lt(a, b), negate(eq(a, b)), negate(lt(a, b))):
                if cases.agree(node, test):
                    return test
    return None


REWRITE = Rewrite(BY_CASES, _apply)
