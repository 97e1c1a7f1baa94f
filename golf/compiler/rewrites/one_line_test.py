"""Test for a line once, not once for each player.

Holds where moves only add the mover's mark, the start has no line, and any line ends the game:
then only the player who has just moved can have one.
"""

from dataclasses import replace
from enum import Enum, auto

from golf.compiler.choices import Choice
from golf.compiler.facts import filled_glyph, player_glyphs
from golf.compiler.ir.boards import Line, line
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.logic import cond, table
from golf.compiler.ir.node import FALSE, Const, Node, Rebuild, const, substitute, walk
from golf.compiler.program import Program
from golf.compiler.rewrites.rewrite import Positions, Rewrite
from golf.rules.fixed_board import Position
from golf.rules.words import is_final


class Whose(Enum):
    ANY_MARK = auto()
    MOVER = auto()


LINE_TEST = Choice("one line test", (Whose.ANY_MARK, Whose.MOVER, None))


def _apply(program: Program, whose: Whose, positions: Positions) -> Program | None:
    if positions > (Positions.EITHER_TURN if whose is Whose.ANY_MARK else Positions.REACHABLE):
        return None
    marks, rules = player_glyphs(program), program.rules
    length = next((node.length for node in walk(program.ending) if isinstance(node, Line)), 0)
    if not marks or not length or filled_glyph(program) is None:
        return None
    if any(rules.board(program.game.start).has_line(player, length) for player in rules.players):
        return None
    players = range(len(marks))
    endings = [_ending(program, marks, length, winner) for winner in players]
    if not all(isinstance(end, Const) and is_final(program.endings[end.value]) for end in endings):
        return None
    mover = table(program.turn, {turn: marks[turn - 1] for turn in players})
    wanted = [mover] if whose is Whose.MOVER else list(map(const, marks))
    won = table(program.turn, {turn: endings[turn - 1].lo for turn in players})

    def is_won_out_of_turn(position: Position) -> bool:
        board = rules.board(position)
        return board.has_line(board.player, length)

    return replace(
        program,
        ending=cond(
            line(program.board, wanted, length), won, _ending(program, marks, length, None)
        ),
        excluded=(*program.excluded, is_won_out_of_turn),
    )


def _ending(program: Program, marks: list[int], length: int, winner: int | None) -> Node:
    """The ending if only this player, who has just moved, has a line; or if nobody has."""

    def decide(node: Node, new: Rebuild) -> Node | None:
        if not (isinstance(node, Line) and node.board is program.board and node.length == length):
            return None
        [glyph] = map(new, node.glyphs)
        if not set(atoms(glyph)) <= {program.turn}:
            return None
        asked = {evaluate(glyph, {program.turn: turn}) for turn in range(len(marks))}
        if not asked <= set(marks):
            return None
        return FALSE if winner is None else const(asked == {marks[winner]})

    given = {} if winner is None else {program.turn: const((winner + 1) % len(marks))}
    return substitute(program.ending, given, decide)


REWRITE = Rewrite(LINE_TEST, _apply)
