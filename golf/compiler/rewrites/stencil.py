"""Make the move one sweep of the board, which an encoding turns into one mask or one pass.

Holds where a click changes a fixed set of cells, each by its own glyph alone. That is decided by
writing the move out for every cell, so it does not matter how the rules put it: a loop over
neighbours, a row of ifs, or a helper.
"""

from golf.compiler.choices import Choice
from golf.compiler.ir import boards, lists
from golf.compiler.ir.boards import Put, Stencil, Sweep
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.logic import Cond, cond, negate
from golf.compiler.ir.loops import Fold
from golf.compiler.ir.node import FALSE, TRUE, Const, Node, Rebuild, const, replace, substitute
from golf.compiler.program import BOARD, Program
from golf.compiler.rewrites.rewrite import Positions, Rewrite

STENCIL = Choice("stencil", (True, None), major=True)
_LARGEST_BOARD = 130


def _apply(program: Program, _way: bool, _positions: Positions) -> Program | None:
    click, size = program.click, program.grid.size
    if size > _LARGEST_BOARD or not click.after[BOARD].free <= {program.board, click.cell}:
        return None
    reach: list[frozenset[int] | None] = []
    changes: set[tuple[int, ...]] = set()
    for cell in range(size):
        given: dict[Node, Node] = {click.cell: const(cell)}
        if substitute(click.allowed, given) is FALSE:
            reach.append(None)
            continue
        effects = _effects(program, substitute(click.after[BOARD], given, _write_out))
        if effects is None:
            return None
        reach.append(frozenset(effects))
        changes.update(effects.values())
        if len(changes) > 1:
            return None
    if not changes:
        return None
    stencil = Stencil(tuple(reach), changes.pop())
    return program.with_after(BOARD, Sweep(program.board, click.cell, stencil))


def _write_out(node: Node, new: Rebuild) -> Node | None:
    """Decide the questions about cells that are now known."""
    if isinstance(node, boards.Neighbours) and isinstance(cell := new(node.cell), Const):
        grid = node.grid
        return lists.constants([c for c in range(grid.size) if grid.beside(cell.value, c)])
    if isinstance(node, boards.Adjacent):
        cell, other = new(node.cell), new(node.other)
        if isinstance(cell, Const) and isinstance(other, Const):
            return const(node.grid.beside(cell.value, other.value))
    return None


def _effects(program: Program, move: Node) -> dict[int, tuple[int, ...]] | None:
    """For each cell that changes, what each glyph in it becomes."""
    written: dict[int, Node] = {}
    move = _unrolled(move)
    while isinstance(move, Put) and isinstance(move.cell, Const):
        written.setdefault(move.cell.value, move.glyph)
        move = move.board
    if move is not program.board:
        return None
    effects, glyphs = {}, range(program.grid.glyphs)
    for cell, glyph in written.items():
        old = boards.get(program.board, const(cell))
        if not set(atoms(glyph)) <= {old}:
            return None
        change = tuple(evaluate(glyph, {old: before}) for before in glyphs)
        effects[cell] = tuple(
            before if after is None else after for before, after in enumerate(change)
        )
    return {cell: change for cell, change in effects.items() if change != tuple(glyphs)}


def _unrolled(board: Node) -> Node:
    """A board as a chain of puts, as far as loops and branches allow."""
    match board:
        case Fold(source=source, starts=[start]) if (members := _members(source)) is not None:
            state = _unrolled(start)
            for member in members:
                state = _unrolled(substitute(board(member, state).args[0], {}, _write_out))
            return state
        case Put(inner):
            unrolled = _unrolled(inner)
            return board if unrolled is inner else replace(board, inner, unrolled)
        case Cond(test):
            yes, no = _unrolled(board.yes), _unrolled(board.no)
            for changed, kept, when in ((yes, no, test), (no, yes, negate(test))):
                if isinstance(changed, Put):
                    base, cell, glyph = changed.board, changed.cell, changed.glyph
                    if kept is base or (isinstance(kept, Put) and kept.args[:2] == (base, cell)):
                        return boards.put(base, cell, cond(when, glyph, boards.get(kept, cell)))
    return board


def _members(source: Node) -> list[Node] | None:
    if isinstance(source, lists.Concat):
        parts = [_members(part) for part in source.lists]
        return None if None in parts else [member for part in parts for member in part or ()]
    if isinstance(source, lists.Loop) and (inner := _members(source.source)) is not None:
        results = [substitute(source(member), {}, _write_out) for member in inner]
        match source:
            case lists.Map():
                return results
            case lists.FlatMap():
                return _members(lists.concat(*results))
            case lists.Filter() if all(isinstance(result, Const) for result in results):
                return [m for m, kept in zip(inner, results, strict=True) if kept is TRUE]
        return None
    known = lists.known_members(source)
    return None if known is None else list(known)


REWRITE = Rewrite(STENCIL, _apply)
