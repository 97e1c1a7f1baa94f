"""Bad input: exit 2, the place and the fix, no traceback, and the old output untouched."""

import pytest
from click.testing import CliRunner

from golf import api
from golf.base.errors import GolfError
from golf.cli.group import cli

GRID = 'from golf import *\nGLYPHS = "_X"\nSTART = Board.parse("__/__")\n'
CLICK = GRID + "def click(board, cell):\n"
RESULT = CLICK + '    return board.put(cell, "X")\ndef result(board):\n'
SCREEN = "from golf import *\nSTART = 0\ndef screen(state):\n"
# The file, the line to blame, and part of the message.
BAD_RULES = {
    "syntax error": (GRID + "def click(board cell):\n", 4, "syntax error"),
    "return outside a function": (GRID + "return 1\n", 4, "syntax error"),
    "empty file": ("", 1, "empty"),
    "only a comment": ("# soon\n", 1, "empty"),
    "no START": ('GLYPHS = "_X"\n', 1, "START is missing"),
    "no GLYPHS": (CLICK.replace("GLYPHS", "MARKS") + "    pass\n", 3, "GLYPHS is missing"),
    "no click": (GRID, 1, "neither click() nor screen()"),
    "click takes too little": (GRID + "def click(board): pass\n", 4, "click(board, cell)"),
    "raises on load": (GRID + "import nowhere\n", 4, "No module named 'nowhere'"),
    "exits": (GRID + "raise SystemExit(0)\n", 4, "SystemExit"),
    "click raises": (CLICK + "    1 // (cell - 3)\n", 5, "board __/__, cell 3, raised Zero"),
    "endless recursion": (CLICK + "    click(board, cell)\n", 5, "RecursionError"),
    "off the board": (CLICK + "    board[cell + 1]\n", 5, "cell 4 is off the board"),
    "no turns": (CLICK + "    board.player\n", 5, "define PLAYERS"),
    "click's type": (CLICK + "    return True\n", 4, "returned True"),
    "board changes size": (CLICK + '    return Board.parse("_")\n', 4, "1×1"),
    "glyph outside GLYPHS": (CLICK + '    return board.put(cell, "O")\n', 4, "not in GLYPHS"),
    "unhashable glyph": (CLICK + "    return board.put(cell, [])\n", 4, "not in GLYPHS"),
    "glyph listed twice": (CLICK.replace('"_X"', '"_XX"') + "    pass\n", 2, "twice"),
    "control glyph": (CLICK.replace('"_X"', r'"_\x01"') + "    pass\n", 2, "GLYPHS"),
    "ragged rows": (GRID.replace("__/__", "__/_"), 3, "row 2 has 1 cells"),
    "a space after a row": (GRID.replace("__/__", "__/__ "), 3, "'__ '"),
    "result's type": (RESULT + '    return "X"\n', 6, "returned 'X'"),
    "result is a class": (RESULT + "    return Draw\n", 6, "Draw()"),
    "result raises": (RESULT + "    return board.nothing\n", 7, "result() on board __/__"),
    "no colour": (RESULT + '    return Solved(background="</x>")\n', 6, "CSS colour"),
    "FONT_SIZE": (RESULT + '    pass\nFONT_SIZE = "9vh;x"\n', 8, "CSS size"),
    "LABELS": (RESULT + '    pass\nLABELS = {"Q": "1"}\n', 8, "LABELS"),
    "SOLUTION": (RESULT + '    pass\nSOLUTION = "12"\n', 8, "SOLUTION"),
    "opaque START": (SCREEN.replace("0", "bytearray()") + '    return ["a"]\n', 2, "a bytearray"),
    "opaque state": (SCREEN + '    return [Link("a", {}.keys())]\n', 4, "a dict_keys"),
    "screen's type": (SCREEN + "    return None\n", 3, "returned None"),
    "empty screen": (SCREEN + "    return []\n", 3, "nothing to show"),
    "invisible link": (SCREEN + '    return [Link(" ", 0)]\n', 4, "label"),
    "NUL in text": (SCREEN + '    return ["a\\0"]\n', 3, "U+0000"),
    "screen raises": (SCREEN + "    return [Link('a', 1), str(1 / (1 - state))]\n", 4, "state 1"),
    "Grid with no width": (SCREEN + "    grid = Grid([1, 2])\n    return [grid]\n", 4, "no width"),
    "ragged Grid": (SCREEN + "    return [Grid([1, 2, 3], width=2)]\n", 4, "ragged rows: 3 cells"),
    "Grid of rows": (SCREEN + "    return [Grid([[1], [2]], width=1)]\n", 4, "one flat list"),
    "Grid of nothing": (SCREEN + "    return [Grid([], width=1)]\n", 4, "of 0 cells"),
    "Grid of a number": (SCREEN + "    return [Grid(4, width=1)]\n", 4, "a Grid of 4"),
    "Grid's width is 0": (SCREEN + "    return [Grid('a', width=0)]\n", 4, "width of 0"),
    "cell of None": (SCREEN + "    return [Grid([None], width=1)]\n", 4, "in cell 0"),
    "width for click": (SCREEN + "    return [Grid('ab', 2)]\n", 4, "whose click is 2"),
    "Grid's click raises": (SCREEN + "    return [Grid('a', lambda c: 1 / c, 1)]\n", 4, "cell 0"),
    "click takes no cell": (SCREEN + "    return [Grid('a', lambda: 1, 1)]\n", 4, "lambda cell:"),
    "opaque field": (SCREEN + "    return [Grid('a', lambda c: [{}.keys()], 1)]\n", 4, "compared"),
    "opaque in a helper": (
        SCREEN + "    return [Grid('ab', dig, 2)]\ndef dig(cell):\n    return 1, bytearray()\n",
        6,
        "your own classes",
    ),
    "a click with an effect": (
        SCREEN + "    cells = [0, 0]\n    def click(cell):\n        cells[cell] = 1\n"
        "        return tuple(cells)\n    return [Grid(cells, click, 2)]\n",
        3,
        "copy a list",
    ),
    "Board without Grid": (SCREEN + "    return Board.parse('ab')\n", 3, "Grid(board)"),
    "a number as text": (SCREEN + "    return [Bold(state)]\n", 4, "str()"),
    "one key twice": (
        SCREEN + "    return [Link('a', 0, key='a'),\n        Link('b', 0, key='a')]\n",
        5,
        "two links with the key 'a'",
    ),
    "unknown key": (SCREEN + "    return [Link('a', 0, key='Escap')]\n", 4, "mean Escape?"),
    "key's short name": (SCREEN + "    return [Link('a', 0, key='left')]\n", 4, '"ArrowLeft"'),
    "key's number": (SCREEN + "    return [Link('a', 0, key=1)]\n", 4, "as a string"),
    "two endings": (SCREEN + "    return [Lost(), Draw()]\n", 4, "one ending"),
    "ending is a class": (SCREEN + "    return [Lost]\n", 3, "Lost()"),
    "stranger's Turn": (SCREEN + "    return [Turn('Z')]\nPLAYERS = 'XO'\n", 4, "not in PLAYERS"),
    "deal takes a state": (SCREEN.replace("0", "lambda s: 0") + "    return 'a'\n", 2, "deal()"),
    "deal raises": (SCREEN.replace("0", "lambda: 1 / 0") + "    return 'a'\n", 2, "START() raised"),
    "deal gives nothing": (CLICK + "    pass\nSTART = lambda: None\n", 6, "needs a Board"),
    "chance in an anchor page": (
        SCREEN + "    import random\n    return [Link('a', random.randrange(2))]\n",
        5,
        "an anchor page has no chance",
    ),
    "a history": (SCREEN.replace("0", "()") + "    return [Link('a', (*state, 1))]\n", 3, "grows"),
    "a field that doubles": (
        SCREEN.replace("0", "0, 'a'") + "    return [Link('a', (0, state[1] * 2))]\n",
        3,
        "field 1 of the state grows without end",
    ),
    "a nest": (SCREEN.replace("0", "()") + "    return [Link('a', (state,))]\n", 3, "grows"),
    "misspelt GLYPHS": (CLICK.replace("GLYPHS", "GLYPH") + "    pass\n", 3, "mean GLYPHS?"),
    "not UTF-8": (GRID.encode() + b"# caf\xe9\n", 4, "UTF-8"),
    "binary": (b"\0\1\2", 1, "binary"),
}
BAD_USAGE = {
    "tictactoo": "did you mean tictactoe?",
    "nim -e ancor": "did you mean anchor?",
    "nim -e missing.py": "missing.py",
    "tictactoe --set WIDHT=4": "did you mean WIDTH?",
    "tictactoe --set WIDTH": "NAME=VALUE",
    "tictactoe --set WIDTH=0": "above 0",
    "tictactoe --set WIDTH=wide": "'wide'",
    "tictactoe --set WIDTH=99999": "4,096 cells",
    "tictactoe --start X__/__/___": "ragged",
    "tictactoe --start X_/__": "3×3",
    "tictactoe --start Q__/___/___": "not in GLYPHS",
    "cellar --start X": "needs a Board game",
    "cellar --fold-symmetry": "needs a Board game",
    "nim -e anchor --url digits": "cannot honour --url",
    "nim -e anchor --max-states 10": "-e query",
}


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """The message of a build that must be refused."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        (tmp_path / "old.html").write_text("old")
        done = CliRunner().invoke(
            cli, ["build", "-o", "old.html", *arguments], catch_exceptions=False
        )
        assert (done.exit_code, done.stdout) == (2, "")
        assert (tmp_path / "old.html").read_text() == "old"
        assert "\nFix: " in done.stderr
        return done.stderr

    return run


@pytest.mark.parametrize("case", BAD_RULES)
def test_bad_rules(refusal, tmp_path, case):
    rules, line, expected = BAD_RULES[case]
    (tmp_path / "game.py").write_bytes(rules if isinstance(rules, bytes) else rules.encode())
    message = refusal("game.py", "-e", "anchor")
    assert f"game.py:{line}: " in message
    assert expected in message


@pytest.mark.parametrize("arguments", BAD_USAGE)
def test_bad_usage(refusal, arguments):
    assert BAD_USAGE[arguments] in refusal(*arguments.split())


@pytest.mark.slow
def test_too_many_states_for_an_anchor_page(refusal):
    assert "more than 100,000 states" in refusal("lightsout", "-e", "anchor")


@pytest.mark.parametrize("output", [".", "old.html/page.html", "x" * 300])
def test_an_unwritable_output(refusal, output):
    assert "cannot be written" in refusal("cellar", "-e", "anchor", "-o", output)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("# coding: cp1252\n" + text).encode("cp1252"),
    ],
)
def test_rules_read_the_same_however_they_were_saved(tmp_path, saved):
    text = SCREEN + '    return ["""café\n€"""]\n'
    (tmp_path / "clean.py").write_bytes(text.encode())
    (tmp_path / "saved.py").write_bytes(saved(text))
    clean, other = (api.build(tmp_path / name, "anchor").page for name in ("clean.py", "saved.py"))
    assert other == clean


@pytest.mark.parametrize("codec", ["hex", "rot13", "undefined", "punycode"])
def test_a_coding_comment_that_names_no_way_to_save_text_is_an_error(tmp_path, codec):
    (tmp_path / "saved.py").write_text(f"# coding: {codec}\n{SCREEN}    return []\n")
    with pytest.raises(GolfError, match=f"cannot be read as {codec}") as caught:
        api.build(tmp_path / "saved.py", "anchor")
    assert caught.value.line == 1
