"""`Board`, against plain definitions of what each word means."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golf import Board
from golf.base.errors import GolfError
from golf.games import tictactoe
from golf.rules.glyphs import split_glyphs
from golf.rules.load import load_game

GLYPHS = ["_", "X", "⚪", "e\u0301", "❤️", "👩\u200d🚀", "👍🏽", "🇳🇴"]
TICTACTOE = load_game("tictactoe")


@st.composite
def grids(draw, glyphs="_X"):
    width = draw(st.integers(1, 6))
    row = st.lists(st.sampled_from(glyphs), min_size=width, max_size=width)
    return draw(st.lists(row, min_size=1, max_size=6))


def board_of(rows):
    return Board.parse("/".join(map("".join, rows)))


@given(grids(GLYPHS), st.sampled_from(["/", "\n", "\r\n"]))
def test_parse_keeps_each_glyph_whole(rows, separator):
    board = Board.parse(separator.join(map("".join, rows)))
    assert (board.width, board.height) == (len(rows[0]), len(rows))
    assert list(board) == [glyph for row in rows for glyph in row]
    assert Board.parse(str(board)) == board


@given(grids(), st.integers(1, 7))
def test_has_line(rows, length):
    marks = {(y, x) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "X"}
    expected = any(
        all((y + down * step, x + across * step) in marks for step in range(length))
        for y, x in marks
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    assert board_of(rows).has_line("X", length) == expected


@given(grids())
def test_neighbours_are_one_step_away(rows):
    board = board_of(rows)
    places = [divmod(cell, board.width) for cell in range(len(board))]
    for cell, (y, x) in enumerate(places):
        near = [other for other, (v, u) in enumerate(places) if abs(v - y) + abs(u - x) == 1]
        assert board.neighbours(cell) == near
        around = [n for n, (v, u) in enumerate(places) if max(abs(v - y), abs(u - x)) == 1]
        assert board.neighbours(cell, diagonal=True) == around


@given(grids(), st.data())
def test_put_and_swap_change_only_their_cells_and_only_in_a_copy(rows, data):
    board, cells = board_of(rows), [glyph for row in rows for glyph in row]
    first, second = (data.draw(st.integers(0, len(board) - 1)) for _ in range(2))
    put, swapped = board.put(first, "O"), board.swap(first, second)
    assert list(board) == cells
    assert list(put) == [*cells[:first], "O", *cells[first + 1 :]]
    cells[first], cells[second] = cells[second], cells[first]
    assert list(swapped) == cells


@pytest.mark.parametrize(
    ("before", "cell", "after"),
    [("__/__/__", 1, "__/__/_O"), ("__/__/X_", 0, "__/O_/X_"), ("_/X/_", 0, "O/X/_")],
)
def test_drop(before, cell, after):
    assert str(Board.parse(before).drop(cell, "O")) == after


def test_pad_fills_short_rows():
    assert str(Board.parse("\n     ##\n    #@ #\n    #\n", pad=" ")) == " ## /#@ #/#   "
    with pytest.raises(ValueError, match="pad is one glyph"):
        Board.parse("a/ab", pad="")


def test_rules_can_be_called_by_hand():
    with pytest.raises(ValueError, match="with_players"):
        tictactoe.click(tictactoe.START, 4)
    board = tictactoe.click(tictactoe.START.with_players("OX"), 4)
    assert (str(board), board.opponent) == ("___/_O_/___", "X")


def test_an_indented_block_is_unindented():
    assert str(Board.parse("\n    #_#\n    _X_\n    ")) == "#_#/_X_"


@given(st.text())
def test_splitting_loses_nothing(text):
    assert "".join(split_glyphs(text)) == text


@given(st.text() | st.text("_XO/:\n\r \t\ufe0f\u200d", max_size=16))
def test_the_board_reader_gives_a_position_or_a_message(text):
    try:
        position = TICTACTOE.fixed_board.parse_position(text)
    except GolfError as error:
        assert error.fix
    else:
        assert TICTACTOE.fixed_board.parse_position(TICTACTOE.describe(position)) == position


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("X__/___/___", "X__/___/___:O"),
        ("X__/_O_/___", "X__/_O_/___:X"),
        ("X__/_O_/___:O", "X__/_O_/___:O"),
        (" X _ _ / _ O _ / _ _ _ : O ", "X__/_O_/___:O"),
        ("X__\r\n___\r\n___\r\n", "X__/___/___:O"),
    ],
)
def test_start_takes_the_turn_from_the_marks_or_a_suffix(typed, meant):
    assert TICTACTOE.describe(TICTACTOE.fixed_board.parse_position(typed)) == meant
