"""`LOOK`, the title and the help line."""

from random import Random

import pytest
from support.rules import rules_from

from golf import api
from golf.api import GolfError
from golf.rules.colours import contrast, css_colour, ink_on, parse_colour

RULES = """{docstring}
from golf import Board, Look
GLYPHS = "_1"
START = Board.parse("__")
LOOK = {look}
def click(board, cell):
    return board.put(cell, "1")
"""


def loaded(folder, look="Look()", docstring=""):
    return rules_from(folder, RULES.format(look=look, docstring=docstring))


@pytest.mark.parametrize(
    ("docstring", "look", "title", "help_line"),
    [
        ("'''Go: put a stone: anywhere.\n\nMore.'''", "Look()", "Go", "Put a stone: anywhere."),
        ("'''Go: put a stone.'''", "Look(help='Click.')", "Go", "Click."),
        ("'''Go: put a stone.'''", "Look(help='')", "Go", ""),
        ("'''Stones.'''", "Look()", "Stones", None),
        (
            "'''Put a stone wherever there is room.'''",
            "7",
            "Game",
            "Put a stone wherever there is room.",
        ),
        ("", "'a constant of that name'", "Game", None),
    ],
)
def test_title_and_help(tmp_path, docstring, look, title, help_line):
    game = loaded(tmp_path, look, docstring)
    assert (game.title, game.look.help) == (title, help_line)


def test_a_polished_build_says_when_it_has_no_help(tmp_path):
    for look, notes in [("Look()", 1), ("Look(help='')", 0), ("Look(help='Click.')", 0)]:
        built = api.build(loaded(tmp_path, look).source.path, "anchor", polished=True)
        assert sum("no help line" in note for note in built.notes) == notes


def test_a_number_stands_for_its_glyph(tmp_path):
    assert loaded(tmp_path, "Look(tiles={1: 'red'})").look.tiles == {"1": "red"}


@pytest.mark.parametrize(
    ("look", "complaint"),
    [
        ("Look(help=3)", "one line of text"),
        ("Look(help='a\\nb')", "one line of text"),
        ("Look(background='red;x:y')", "CSS colour"),
        ("Look(tiles={'1': 'rde'})", "the colour 'rde'"),
        ("Look(colours={'X': 'red'})", "'X', which is no glyph"),
        ("Look(colours=['red'])", "map glyphs"),
        ("Look(blocks=3)", r"\(3, 3\)"),
        ("Look(blocks=(0, 3))", r"\(3, 3\)"),
        ("Look(undo='no')", "True or False"),
        ("Look(colors={})", "colors"),
    ],
)
def test_a_bad_look_names_its_line(tmp_path, look, complaint):
    with pytest.raises(GolfError, match=complaint) as raised:
        loaded(tmp_path, look)
    assert raised.value.line == 5


def test_any_colour_keeps_its_value_and_has_a_readable_ink():
    picks = Random(0)
    for _ in range(300):
        colour = f"rgb{tuple(picks.choice([0, 17, 119, picks.randrange(256)]) for _ in 'rgb')}"
        assert parse_colour(css_colour(colour)) == parse_colour(colour)
        assert contrast(ink_on(colour), colour) >= 4.5
    assert contrast("black", "white") == pytest.approx(21)
