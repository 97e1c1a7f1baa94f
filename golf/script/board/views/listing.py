"""Reading a small game's rules from all its states, where a click changes only its own cell.

The result is whichever of the board's own words tell every ending, so the wording of the rules
makes no difference. The turn is the parity of the moves made, even where the rules count marks.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

from golf.compiler.choices import Inapplicable, require
from golf.compiler.ir import boards
from golf.compiler.ir.logic import cond, negate, table
from golf.compiler.ir.node import Node, const
from golf.rules.fixed_board import Position
from golf.rules.game import Game, State
from golf.rules.words import Outcome, Turn, is_final
from golf.script.board.program import Variables
from golf.script.board.views.view import View, shown, stand_in

_MOST_CELLS, _MOST_STATES, _MOST_WORDS = 16, 6000, 3
# For each turn, what a click makes of each glyph that can be clicked.
_Changes = Sequence[dict[str, str]]


class _Seen(NamedTuple):
    position: Position
    caption: Outcome | Turn | None
    moves: list[int]

    @property
    def outcome(self) -> Outcome | None:
        return None if isinstance(self.caption, Turn) else self.caption


def by_listing(game: Game) -> View:
    """Raises `Inapplicable` for any other game."""
    listed, (even, odd), alternates = _listed(game)
    with suppress(Inapplicable):
        require(even | odd == odd | even)
        alone = {
            s: seen._replace(position=Position(seen.position.cells)) for s, seen in listed.items()
        }
        return _view(game, alone, [even | odd])
    require(alternates)
    return _view(game, listed, [even, odd])


def _view(game: Game, listed: dict[State, _Seen], changes: _Changes) -> View:
    players = len(changes)
    for (cells, turn), caption, moves in listed.values():
        clickable = [cell for cell, glyph in enumerate(cells) if glyph in changes[turn]]
        require(moves == ([] if not isinstance(caption, Turn) and is_final(caption) else clickable))
    in_play = {(seen.position.turn, seen.caption) for seen in listed.values() if not seen.outcome}
    names = {turn: caption.player for turn, caption in in_play if isinstance(caption, Turn)}
    require(len(in_play) == len(dict(in_play)) == players and len(names) in (0, players))
    marks = [min(each.values(), default="") for each in changes]
    if len({*marks} - {""}) < players:
        marks = [*"12"[:players]]
    glyphs = list(dict.fromkeys(glyph for seen in listed.values() for glyph in seen.position.cells))
    named = [names.get(turn, mark) for turn, mark in enumerate(marks)]
    ours = Variables(stand_in(game, glyphs, named, bool(names)))

    def by_turn(entries: Sequence[Mapping[int, int]]) -> Node:
        first, last = (table(boards.get(ours.board, ours.cell), entries[n]) for n in (0, -1))
        are_fixed = not (first.free or last.free)
        return (
            table(ours.turn, {0: first.lo, 1: last.lo})
            if are_fixed
            else cond(ours.turn, last, first)
        )

    allowed = by_turn([{n: glyph in each for n, glyph in enumerate(glyphs)} for each in changes])
    put = by_turn([{glyphs.index(a): glyphs.index(b) for a, b in each.items()} for each in changes])
    endings = tuple(dict.fromkeys(seen.outcome for seen in listed.values()))
    ending = _ending(ours, list(listed.values()), endings)
    moved = boards.put(ours.board, ours.cell, put)
    program = ours.program(allowed, moved, ours.next_turn, ending, endings)
    return View(program, lambda state: listed[state].position if state in listed else None)


def _listed(game: Game) -> tuple[dict[State, _Seen], _Changes, bool]:
    """As a game for two, and whether each state is always reached with the same one to move."""
    changes: list[dict[str, str]] = [{}, {}]
    alternates = True
    listed = {game.start: _Seen(Position((first := shown(game, game.start))[0]), first[1], [])}
    require(len(first[0]) <= _MOST_CELLS)
    for state in (waiting := [game.start]):
        (cells, turn), _, moves = listed[state]
        for action, after in zip(*game.moves(state), strict=True):
            if after not in listed:
                labels, caption = shown(game, after)
                listed[after] = _Seen(Position(labels, 1 - turn), caption, [])
                waiting.append(after)
            moves.append(cell := action.number)
            following = listed[after].position
            glyph = changes[turn].setdefault(cells[cell], following.cells[cell])
            require(following.cells == (*cells[:cell], glyph, *cells[cell + 1 :]))
            alternates &= following.turn != turn
        require(len(listed) <= _MOST_STATES)
    return listed, changes, alternates


def _ending(ours: Variables, left: list[_Seen], endings: Sequence[Outcome | None]) -> Node:
    """Each test in turn takes as many of the endings as it can tell with the turn alone."""
    words, tests = dict(_words(ours, left)), list[tuple[Node, Node]]()
    while any(seen.outcome for seen in left):
        ways = []
        for word, holding in words.items():
            taken = [seen for seen in left if seen.position.cells in holding]
            told = {(seen.position.turn, seen.outcome) for seen in taken}
            if taken and len(told) == len(dict(told)) and all(dict(told).values()):
                ways.append((len(taken), word, {turn: endings.index(end) for turn, end in told}))
        require(ways and len(tests) < _MOST_WORDS)
        _, word, entries = max(ways, key=lambda way: way[0])
        tests.append((word, table(ours.turn, entries)))
        left = [seen for seen in left if seen.position.cells not in words[word]]
    ending: Node = const(endings.index(None))
    for word, told_by_turn in reversed(tests):
        ending = cond(word, told_by_turn, ending)
    return ending


def _words(ours: Variables, seen: list[_Seen]) -> Iterator[tuple[Node, set[tuple[str, ...]]]]:
    """Tests of the board, each with the boards on which it holds. The simpler come first."""
    grid, glyphs, every = ours.grid, ours.rules.glyphs, {each.position.cells for each in seen}
    for number, glyph in enumerate(glyphs):
        has, having = boards.has(ours.board, const(number)), {b for b in every if glyph in b}
        yield from ((has, having), (negate(has), every - having))
    marks = [n for n, glyph in enumerate(glyphs) if glyph not in ours.game.start.cells]
    for length in range(2, max(grid.width, grid.height) + 1):
        shapes = boards.straight(length)
        lines = [itemgetter(*cells) for cells in grid.placed(shapes)]
        runs = {cells: {line(cells) for line in lines} for cells in every}
        for wanted in (*[[mark] for mark in marks], marks):
            won = {(glyphs[mark],) * length for mark in wanted}
            line = boards.line(ours.board, list(map(const, wanted)), shapes)
            yield line, {cells for cells in every if runs[cells] & won}
