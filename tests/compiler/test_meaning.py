"""A game gets one program however it is worded, and a game that is only like it does not."""

# ruff: noqa: E501

import pytest
from support.drafts import Pages
from support.places import GAMES
from support.rules import rules_from
from support.tricks import CORPUS

from golf.compiler.choices import Choices
from golf.compiler.ir.boards import Line, Pattern, Same, straight
from golf.compiler.ir.floods import Flood
from golf.compiler.ir.loops import While
from golf.compiler.ir.node import walk
from golf.emitter import Job, Options
from golf.rules.load import load_game
from golf.script import link_pages, printing
from golf.script.board.encodings.layout import GUARD
from golf.script.board.encodings.sequence import OFF_IS_ZERO
from golf.script.board.rewrites.piece import PIECE_APART
from golf.script.board.rewrites.rewrite import Positions
from golf.script.board.variants import ON_SYMBOLS, Variants

MARKS = """\
from golf import Board, Draw, Win
GLYPHS, PLAYERS = "_XO", "XO"
START = Board.filled("_", width=3, height=3)
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
def click(board, cell):
    return board.put(cell, board.player) if {free} else None
def result(board):
    for mark in PLAYERS:
        if {line}:
            return Win(mark)
    return Draw() if {full} else None
"""
USUAL = {
    "free": "board[cell] == '_'",
    "line": "board.has_line(mark, 3)",
    "full": "'_' not in board",
}


def program_of(game, limits=None):
    choices = Choices().among({**ON_SYMBOLS, **(limits or {})})
    return Variants(game, Positions.REACHABLE, True).pick(choices)


def kinds(program):
    return {type(node) for node in walk(*program.roots)}


def first_page(folder, **wording):
    (folder / "game.py").write_text(MARKS.format(**USUAL | wording))
    return Pages(folder / "game.py").with_options({})[0]


@pytest.mark.parametrize(
    "wording",
    [
        {"free": "not (board[cell] == 'X' or board[cell] == 'O')"},
        {"free": "board[cell] not in PLAYERS"},
        {"line": "any(all(board[c] == mark for c in line) for line in LINES)"},
        {"line": "[mark] * 3 in [[board[c] for c in line] for line in LINES]"},
        {"line": "any(sum(board[c] == mark for c in line) == 3 for line in LINES)"},
        {"full": "board.count('_') == 0"},
        {"full": "all(glyph != '_' for glyph in board)"},
        {"full": "not [c for c in range(9) if board[c] == '_']"},
        {"full": "all(board[y * 3 + x] in 'XO' for y in range(3) for x in range(3))"},
    ],
    ids=str,
)
def test_a_wording_changes_no_byte(tmp_path, wording):
    assert first_page(tmp_path, **wording) == first_page(tmp_path)


@pytest.mark.parametrize(
    ("lines", "shapes"),
    [("LINES", {straight(3)}), ("LINES[:6]", {straight(3)[::2]}), ("LINES[1:]", set())],
)
def test_lines_are_a_shape_only_if_it_is_in_every_place(tmp_path, lines, shapes):
    line = f"any(all(board[c] == mark for c in line) for line in {lines})"
    program = program_of(rules_from(tmp_path, MARKS.format(**USUAL | {"line": line})))
    assert {node.shapes for node in walk(program.ending) if isinstance(node, Line)} == shapes


@pytest.mark.parametrize(
    ("free", "is_found"),
    [("board[cell] == '_'", True), ("board[cell] == '_' and cell != 4", False), ("True", False)],
)
def test_the_test_for_a_move_is_found_only_if_it_is_just_that(tmp_path, free, is_found):
    program = program_of(rules_from(tmp_path, MARKS.format(**USUAL | {"free": free})))
    assert (program.any_move is not None) == is_found


@pytest.mark.parametrize(
    ("game", "has", "lacks"),
    [
        (CORPUS / "pancakes.py", Same, Line),
        (CORPUS / "squares.py", Line, Same),
        (CORPUS / "sos.py", Pattern, Line),
        (CORPUS / "sudoku.py", Same, Line),
        (CORPUS / "clearing.py", Flood, While),
        (CORPUS / "hex.py", Flood, While),
        (CORPUS / "paint.py", Flood, While),
        (GAMES / "flood.py", Flood, While),
    ],
)
def test_loops_become_the_board_s_own_words(game, has, lacks):
    found = kinds(program_of(load_game(game)))
    assert (has in found, lacks in found) == (True, False)


def test_a_puzzle_with_many_solutions_keeps_its_test(tmp_path):
    rules = (
        (CORPUS / "sudoku.py")
        .read_text("utf-8")
        .replace("1..4/.4../..4./4..1", "1.../..../..../....")
    )
    assert Same not in kinds(program_of(rules_from(tmp_path, rules)))


AROUND = """\
from golf import Board
GLYPHS, START = ".X", Board.parse("X../...")
def around(cell):
    y, x = divmod(cell, 3)
    {}
def click(board, cell):
    return board.put(cell, "X") if any(board[n] == "X" for n in around(cell)) else None
"""


@pytest.mark.parametrize(
    ("body", "is_steps"),
    [
        (
            "return [j * 3 + i for j, i in [(y, x - 1), (y + 1, x), (y, x + 1)] if j < 2 and 0 <= i < 3]",
            True,
        ),
        (
            "return [cell - 1] * (x > 0) + ([cell + 3] if y < 1 else []) + [cell + 1] * (x < 2)",
            True,
        ),
        ("return ([cell - 1] if cell else []) + ([cell + 3] if y < 1 else [])", False),
        (
            "return [j * 3 + i for j, i in [(y, x - 1), (x, y), (y, x + 1)] if j < 2 and 0 <= i < 3]",
            False,
        ),
    ],
)
def test_cells_that_are_written_out_become_steps_only_if_they_are(tmp_path, body, is_steps):
    (tmp_path / "game.py").write_text(AROUND.format(body))
    pages = Pages(tmp_path / "game.py", effort=0)
    page, script = pages.with_options({GUARD: True, OFF_IS_ZERO: True})
    assert ("[-1,4,1]" in script) == is_steps
    assert pages.verify(page).complete


LISTING = """\
from golf import Board, Win
GLYPHS, PLAYERS, START = ".XO", "XO", Board.parse("X../..O")
def is_move(board, cell):
    return board[cell] == "." and any(board[n] == board.player for n in board.neighbours(cell))
def click(board, cell):
    return board.put(cell, board.player) if {asked} else None
def result(board):
    return None if moves(board) else Win(board.opponent)
def moves(board):
    {listed}
"""


@pytest.mark.parametrize(
    ("asked", "listed"),
    [
        ("cell in moves(board)", "return [c for c in range(6) if is_move(board, c)]"),
        (
            "divmod(cell, 3) in moves(board)",
            "return {(y, x) for y in range(2) for x in range(3) if is_move(board, y * 3 + x)}",
        ),
        (
            "cell in moves(board)",
            "found = []\n    for c in range(6):\n        if not is_move(board, c):\n"
            "            continue\n        found.append(c)\n    return found",
        ),
    ],
)
def test_a_list_of_moves_becomes_the_test_that_built_it(tmp_path, asked, listed):
    def page(asked, listed):
        (tmp_path / "game.py").write_text(LISTING.format(asked=asked, listed=listed))
        return Pages(tmp_path / "game.py").with_options({})[0]

    plain = page("is_move(board, cell)", "return any(is_move(board, c) for c in range(6))")
    assert page(asked, listed) == plain


def test_a_board_that_never_changes_is_left_out_of_the_url():
    pages = Pages(CORPUS / "exit.py", effort=0)
    page, script = pages.with_options({PIECE_APART: True, GUARD: True})
    assert "join" not in script
    assert pages.verify(page).complete


def test_a_walk_along_a_ray_carries_nothing_round():
    assert While not in kinds(program_of(load_game(CORPUS / "ice.py")))


def test_a_page_declines_the_boards_that_its_facts_do_not_hold_on():
    game = load_game("sokoban", {"LEVEL": "######/#@$_.#/######"})
    program = program_of(game, {PIECE_APART: [True]})

    def is_declined(board):
        return any(test(program.rules.parse_position(board)) for test in program.excluded)

    assert not is_declined("######/#_@$.#/######")
    assert is_declined("######/#@@$.#/######")
    assert is_declined("######/#@$#.#/######")


@pytest.mark.parametrize("name", ["domineering", "infection", "isolation", "exit", "clearing"])
def test_the_first_page_is_near_one_golfed_for_the_game(name):
    page, _ = Pages(CORPUS / f"{name}.py").with_options({})
    assert len(page) < 1.4 * len((CORPUS / f"{name}.html").read_bytes())


def test_a_test_stays_if_a_later_one_was_shortened_by_it():
    """The formula for being beside the piece may hold on its own cell, ruled out before."""
    pages = Pages(CORPUS / "exit.py", effort=0)
    page, _ = pages.with_options({PIECE_APART: True, GUARD: True, OFF_IS_ZERO: True})
    assert pages.verify(page).complete


@pytest.mark.slow
def test_the_search_minimises_the_packed_size_under_pack(monkeypatch):
    def page(pack):
        game = load_game("tictactoe", {"WIDTH": 3, "HEIGHT": 1, "LINE": 2})
        return link_pages(Job(game, Options(effort=1, pack=pack)))[0].page

    monkeypatch.setattr(
        printing, "packed_estimate", lambda page, _: len(page) + 99 * (b">>" in page)
    )
    assert (">>" in page(False), ">>" in page(True)) == (True, False)
