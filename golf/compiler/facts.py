"""What can be proved about a game from its IR, and the simpler programs that follow."""

from dataclasses import replace

from golf.compiler.ir import boards, lists
from golf.compiler.ir.boards import Stencil
from golf.compiler.ir.evaluate import atoms, evaluate
from golf.compiler.ir.logic import cond, eq, facts_of, negate, table
from golf.compiler.ir.node import FALSE, TRUE, Node, const, substitute, walk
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
    if not marks or move.op != "put" or move.args[0] is not program.board:
        return None
    blank = facts_of(program.allowed).get(boards.get(program.board, program.cell))
    places = (program.cell, boards.landing(program.board, program.cell))
    if (
        blank is None
        or blank.value in marks
        or move.args[1] not in places
        or not passes_turn(program)
    ):
        return None
    return int(blank.value) if move.args[2] is table(program.turn, dict(enumerate(marks))) else None


def with_one_line_test(program: Program, game: GridGame, any_mark: bool) -> Program | None:
    """Test for a line once, not once for each player.

    Holds where moves only add the mover's mark, the start has no line, and any line ends the game:
    then only the player who has just moved can have one.
    """
    marks = player_glyphs(game)
    tests = [node for node in walk(program.ending) if node.op == "line"]
    if not marks or not tests or filled_glyph(program, game) is None:
        return None
    length = tests[0].value
    if any(game.board(game.start).has_line(player, length) for player in game.players):
        return None
    players = range(len(marks))

    def ending_if_line_of(winner: int | None) -> Node:
        def decide(node: Node, args: list[Node]) -> Node | None:
            if node.op != "line" or args[0] is not program.board or node.value != length:
                return None
            if not args[1].is_const or args[1].value not in marks:
                return None
            return const(winner is not None and args[1].value == marks[winner])

        if winner is None:
            return substitute(program.ending, {}, decide)
        return substitute(program.ending, {program.turn: const((winner + 1) % len(marks))}, decide)

    endings = [ending_if_line_of(winner) for winner in players]
    if not all(each.is_const and is_final(program.endings[each.value]) for each in endings):
        return None
    mover = table(program.turn, {turn: marks[turn - 1] for turn in players})
    found = boards.line(program.board, *(map(const, marks) if any_mark else [mover]), value=length)
    won = table(program.turn, {turn: endings[turn - 1].value for turn in players})
    unwon = ending_if_line_of(None)
    if any(node.op == "line" for node in walk(unwon)):  # It asks about board.opponent, say.
        unwon = _for_each_turn(program, unwon, marks, length)
    return replace(program, ending=cond(found, won, unwon))


def _for_each_turn(program: Program, ending: Node, marks: list[int], length: int) -> Node:
    def no_line(node: Node, args: list[Node]) -> Node | None:
        if node.op == "line" and args[0] is program.board and node.value == length:
            glyph = args[1]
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
    return replace(program, next_board=boards.sweep(program.board, program.cell, stencil))


def _write_out(node: Node, args: list[Node]) -> Node | None:
    """Unroll the loops whose members are now known."""
    if node.op == "neighbours" and args[0].is_const:
        grid = node.value
        return lists.constants(
            [c for c in range(grid.size) if boards.beside(grid, args[0].value, c)]
        )
    if node.op == "adjacent" and args[0].is_const and args[1].is_const:
        return const(boards.beside(node.value, args[0].value, args[1].value))
    return None


def _effects(program: Program, move: Node) -> dict[int, tuple[int, ...]] | None:
    """For each cell that changes, what each glyph in it becomes."""
    written: dict[int, Node] = {}
    move = _unrolled(move)
    while move.op == "put" and move.args[1].is_const:
        written.setdefault(move.args[1].value, move.args[2])
        move = move.args[0]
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
    if board.op == "fold" and len(board.args) == 2:
        members = _members(board.args[0])
        if members is not None:
            state = _unrolled(board.args[1])
            for member in members:
                state = _unrolled(substitute(board(member, state).args[0], {}, _write_out))
            return state
    if board.op == "put":
        inner = _unrolled(board.args[0])
        return board if inner is board.args[0] else _moved(board, inner)
    if board.op == "cond":
        test, yes, no = board.args[0], _unrolled(board.args[1]), _unrolled(board.args[2])
        for changed, kept, when in ((yes, no, test), (no, yes, negate(test))):
            if changed.op == "put":
                base, cell, glyph = changed.args
                if kept is base or (kept.op == "put" and kept.args[:2] == (base, cell)):
                    return boards.put(base, cell, cond(when, glyph, boards.get(kept, cell)))
    return board


def _moved(put: Node, onto: Node) -> Node:
    return substitute(put, {}, lambda node, _: onto if node is put.args[0] else None)


def _members(source: Node) -> list[Node] | None:
    if source.op == "concat":
        parts = [_members(part) for part in source.args]
        return None if None in parts else [member for part in parts for member in part or ()]
    if source.op in ("filter", "flat", "map") and (inner := _members(source.args[0])) is not None:
        results = [substitute(source(member), {}, _write_out) for member in inner]
        if source.op != "filter":
            return results if source.op == "map" else _members(lists.concat(*results))
        decided = all(result.is_const for result in results)
        return (
            [m for m, kept in zip(inner, results, strict=True) if kept is TRUE] if decided else None
        )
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
