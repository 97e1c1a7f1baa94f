"""What can be proved about a game from its IR, and the simpler programs that follow."""

from dataclasses import replace

from golf.compiler.ir import boards, lists
from golf.compiler.ir.boards import Line, Put, Stencil
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.logic import Cond, cond, eq, facts_of, negate, table
from golf.compiler.ir.loops import Fold
from golf.compiler.ir.node import FALSE, TRUE, Const, Node, Rebuild, const, substitute, walk
from golf.compiler.ir.node import replace as replace_node
from golf.compiler.program import Program
from golf.rules.grid_game import GridGame
from golf.rules.words import is_final

_LARGEST_STENCIL_BOARD = 130


def player_glyphs(game: GridGame) -> list[int] | None:
    """The index in GLYPHS of each player's mark, if they are all glyphs."""
    if len(game.players) < 2 or not set(game.players) <= set(game.glyphs):
        return None
    return [game.glyphs.index(player) for player in game.players]


def passes_turn(program: Program) -> bool:
    return program.next_turn.free <= {program.turn} and program.next_turn is not program.turn


def filled_glyph(program: Program, game: GridGame) -> int | None:
    """The blank glyph, if every move puts the mover's mark on one blank and passes the turn.

    Such a game cannot go on for ever, and its marks tell whose turn it is.
    """
    marks, move = player_glyphs(game), program.next_board
    if not marks or not isinstance(move, Put) or move.board is not program.board:
        return None
    blank = facts_of(program.allowed).get(boards.get(program.board, program.cell))
    places = (program.cell, boards.landing(program.board, program.cell))
    if blank is None or blank.lo in marks or move.cell not in places or not passes_turn(program):
        return None
    return blank.lo if move.glyph is table(program.turn, dict(enumerate(marks))) else None


def with_one_line_test(program: Program, game: GridGame, any_mark: bool) -> Program | None:
    """Test for a line once, not once for each player.

    Holds where moves only add the mover's mark, the start has no line, and any line ends the game:
    then only the player who has just moved can have one.
    """
    marks = player_glyphs(game)
    tests = [node for node in walk(program.ending) if isinstance(node, Line)]
    if not marks or not tests or filled_glyph(program, game) is None:
        return None
    length = tests[0].length
    if any(game.board(game.start).has_line(player, length) for player in game.players):
        return None
    players = range(len(marks))

    def ending_if_line_of(winner: int | None) -> Node:
        def decide(node: Node, new: Rebuild) -> Node | None:
            if (
                not isinstance(node, Line)
                or node.board is not program.board
                or node.length != length
            ):
                return None
            glyph = new(node.glyphs[0])
            if not isinstance(glyph, Const) or glyph.value not in marks:
                return None
            return const(winner is not None and glyph.value == marks[winner])

        if winner is None:
            return substitute(program.ending, {}, decide)
        return substitute(program.ending, {program.turn: const((winner + 1) % len(marks))}, decide)

    endings = [ending_if_line_of(winner) for winner in players]
    if not all(
        isinstance(each, Const) and is_final(program.endings[each.value]) for each in endings
    ):
        return None
    mover = table(program.turn, {turn: marks[turn - 1] for turn in players})
    found = boards.line(program.board, list(map(const, marks)) if any_mark else [mover], length)
    won = table(program.turn, {turn: endings[turn - 1].lo for turn in players})
    unwon = ending_if_line_of(None)
    if any(isinstance(node, Line) for node in walk(unwon)):  # It asks about board.opponent, say.
        unwon = _for_each_turn(program, unwon, marks, length)
    return replace(program, ending=cond(found, won, unwon))


def _for_each_turn(program: Program, ending: Node, marks: list[int], length: int) -> Node:
    def no_line(node: Node, new: Rebuild) -> Node | None:
        if isinstance(node, Line) and node.board is program.board and node.length == length:
            glyph = new(node.glyphs[0])
            turns = ({program.turn: turn} for turn in range(len(marks)))
            if atoms(glyph) == [program.turn] and all(evaluate(glyph, t) in marks for t in turns):
                return FALSE
        return None

    return substitute(ending, {}, no_line)


def with_stencil(program: Program) -> Program | None:
    """Replace the move by one sweep of the board, if it is a `Stencil`.

    That is decided by writing the move out for every cell, so it does not matter how the rules
    put it: a loop over neighbours, a row of ifs, or a helper.
    """
    grid = program.grid
    if grid.size > _LARGEST_STENCIL_BOARD or program.turn in program.next_board.free:
        return None
    reach: list[frozenset[int] | None] = []
    changes: set[tuple[int, ...]] = set()
    for cell in range(grid.size):
        given = {program.cell: const(cell)}
        if substitute(program.allowed, given) is FALSE:
            reach.append(None)
            continue
        effects = _effects(program, substitute(program.next_board, given, _write_out))
        if effects is None:
            return None
        reach.append(frozenset(effects))
        changes.update(effects.values())
        if len(changes) > 1:
            return None
    if not changes:
        return None
    stencil = Stencil(tuple(reach), changes.pop())
    return replace(program, next_board=boards.Sweep(program.board, program.cell, stencil))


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
            return board if unrolled is inner else replace_node(board, inner, unrolled)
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


def never_stuck(program: Program, game: GridGame) -> bool:
    """Whether there is a move in every position that has no result."""
    if program.allowed is TRUE:
        return True
    blank = filled_glyph(program, game)
    if blank is None or program.allowed is not eq(
        boards.get(program.board, program.cell), const(blank)
    ):
        return False
    ended = program.by_ending([is_final(ending) for ending in program.endings])
    return replace_node(ended, boards.has(program.board, const(blank)), FALSE) is TRUE
