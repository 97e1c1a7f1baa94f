"""Test for a line once, not once for each player.

Holds where moves only add the mover's mark, the start has no line, and any line ends the game:
then only the player who has just moved can have one.
"""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial

from golf.compiler.choices import Choice
from golf.compiler.ir.boards import Line, Shapes, line
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.lists import First, some
from golf.compiler.ir.logic import all_of, cond, eq, table
from golf.compiler.ir.node import FALSE, Const, Node, Rebuild, const, has_part, substitute, walk
from golf.compiler.ir.node import replace as replace_node
from golf.rules.fixed_board import Position
from golf.rules.words import is_final
from golf.script.board.cases.running import NoProof
from golf.script.board.facts import adds_only_own_marks, player_glyphs
from golf.script.board.program import BoardProgram
from golf.script.board.rewrites.questions import by_turn, prover
from golf.script.board.rewrites.rewrite import Positions, Rewrite

LINE_TEST = Choice("one line test", (True, None))


def _apply(program: BoardProgram, positions: Positions) -> BoardProgram | None:
    if positions is Positions.ANY:
        return None
    marks = player_glyphs(program)
    return _for_first_shapes(program, marks) if marks and adds_only_own_marks(program) else None


def _for_first_shapes(program: BoardProgram, marks: list[int]) -> BoardProgram | None:
    """Rewrites the first kind of line in the ending, then any other, as of three after four."""
    rules = program.rules
    shapes = next((node.shapes for node in walk(program.ending) if isinstance(node, Line)), ())
    if not shapes:
        return None
    lines = program.grid.placed(shapes)

    def has_line(position: Position, mark: int) -> bool:
        glyph = rules.glyphs[mark]
        return any(all(position.cells[cell] == glyph for cell in cells) for cells in lines)

    if any(has_line(program.game.start, mark) for mark in marks):
        return None
    players = range(len(marks))
    endings = [_ending(program, marks, shapes, winner) for winner in players]
    if not all(isinstance(end, Const) and is_final(program.endings[end.value]) for end in endings):
        return None
    wanted = list(map(const, marks))
    won = table(program.turn, {turn: endings[turn - 1].lo for turn in players})

    def is_won_out_of_turn(position: Position) -> bool:
        return has_line(position, marks[position.turn])

    rest = replace(program, ending=_ending(program, marks, shapes, None))
    if rest.ending is not program.ending:
        rest = _for_first_shapes(rest, marks) or rest
    ending = cond(line(program.board, wanted, shapes), won, rest.ending)
    return replace(rest, ending=ending, excluded=(*rest.excluded, is_won_out_of_turn))


def _ending(program: BoardProgram, marks: list[int], shapes: Shapes, winner: int | None) -> Node:
    """The ending if only this player, who has just moved, has a line; or if nobody has."""
    fields, by_winner = program.variables, partial(_by_winner, program, shapes)

    def decide(node: Node, new: Rebuild) -> Node | None:
        if winner is not None and node.free <= fields and (told := by_winner(node)):
            return const(told[winner])
        if not (isinstance(node, Line) and node.board is program.board and node.shapes == shapes):
            return None
        glyphs = list(map(new, node.glyphs))
        if not set(atoms(*glyphs)) <= {program.turn}:
            return None
        asked = {evaluate(g, {program.turn: turn}) for g in glyphs for turn in range(len(marks))}
        if not asked <= set(marks):
            return None
        return FALSE if winner is None else const(marks[winner] in asked)

    given = {} if winner is None else {program.turn: const((winner + 1) % len(marks))}
    return substitute(program.ending, given, decide)


@lru_cache(maxsize=16)
def _by_winner(program: BoardProgram, shapes: Shapes, node: Node) -> list[int] | None:
    """For each player, what it is if a search finds that player's line and no other."""
    is_small = node.type.kind == "int" and node.hi - node.lo < program.grid.glyphs
    asks = (each for each in walk(node) if isinstance(each, First) and each.free <= node.free)
    if not (is_small and any(asks)) or has_part(node, Line) or program.turn in node.free:
        return None
    marks, told = player_glyphs(program) or [], dict[int, int]()
    with suppress(NoProof):
        for value in range(node.lo, node.hi + 1):
            sets, finds = prover(program), _for_some_match(eq(node, const(value)))
            if found := sets.unraised(by_turn(sets, program, finds, True, {})[0]):
                lines = {mark: sets.lines(sets.everything, shapes, mark) for mark in marks}
                mark = next((mark for mark in marks if sets.covers(lines[mark], found)), None)
                if mark is None or told.setdefault(mark, value) != value:
                    return None
        return [told[mark] for mark in marks] if len(told) == len(marks) else None
    return None


def _for_some_match(test: Node) -> Node:
    """Whether it holds with any member that passes in the place of the first."""
    closed = [n for n in walk(test) if isinstance(n, First) and n.free <= test.free]
    search = next((n for n in closed if not any(o in walk(*n.parts) for o in closed)), None)
    if search is None:
        return test

    def holds(member: Node) -> Node:
        rest = replace_node(test, search, member)
        inner = _for_some_match(rest)
        # A search inside this one says more, and to ask both would multiply the cases.
        return all_of(rest, search(member)) if inner is rest else inner

    return some(search.source, holds)


REWRITE = Rewrite(LINE_TEST, _apply)
