"""Well-formed files with seeded wrong values in them give a result, or a message with a fix."""

import ast
import json
import re
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from golf.cli.group import cli
from golf.verify import layout

NAMES = ["a.html", "d", "d/", "d/**", "*/*/../*", ".", "", "[a", "a.html/b", "x" * 300, "é", "**"]
VALUES = [*NAMES, 0, -1, 1.5, 2**62, True, [], [[]], ["js13k", "js1k"], "qr", "zip", "1e9%", "\n"]
RULES = """from golf import *
GLYPHS, PLAYERS, LABELS, SOLUTION, FONT_SIZE = "_XO", "XO", {"X": "x"}, [0], "9vh"
LOOK = Look(help="a", tiles={"O": "#fff"}, background="#000", blocks=(1, 1))
START = Board.parse("_/__", pad="_")
def click(board, cell): return board.put(cell, board.player) if board[cell] == "_" else None
def result(board): return Win("X") if board.has_line("X", 2) else None
"""
PYTHON = ["None", "0", "1.5", "''", r"'\ud800'", "b'a'", "[1]", "{1: 2}", "len", "10**5000", "..."]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d").mkdir()
    Path("d/index.html").write_text("<p>d")
    Path("a.html").write_text("<p>a")


def run(*arguments):
    done = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert done.exit_code in (0, 1) or "\nFix: " in done.stderr, done.stderr
    return done


def test_wrong_values_in_a_config_are_placed():
    chance, codes = Random(0), set()
    for _ in range(80):
        page = {"path": chance.choice(NAMES), "budget": 99}
        page[chance.choice(["path", "budget", "metric", "max-growth"])] = chance.choice(VALUES)
        lines = [f"{key} = {json.dumps(value)}" for key, value in page.items()]
        Path("golf.toml").write_text("\n".join(["[[page]]", *lines]))
        done = run("check", *chance.choice([[], ["d"]]))
        assert done.exit_code < 2 or done.stderr[:17] == "error: golf.toml:"
        codes.add(done.exit_code)
    assert codes == {0, 1, 2}


def test_wrong_values_in_a_saved_report():
    chance, codes = Random(0), set()
    for _ in range(80):
        row = {"path": "a.html", "metric": "raw", "size": 3}
        row[chance.choice([*row, "total"])] = chance.choice([*VALUES, None, "\ud800"])
        Path("old.json").write_text(json.dumps({"version": 1, "rows": [row]}))
        done = run("check", "*.html", "d", "--against", "old.json", "--max-growth", "0")
        assert done.exit_code < 2 or "old.json: " in done.stderr
        codes.add(done.exit_code)
    assert codes == {0, 1, 2}


def test_wrong_values_in_rules_are_placed():
    chance, codes = Random(0), set()
    for _ in range(60):
        tree = ast.parse(RULES)
        constants = [node for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        chance.choice(constants).value = "WRONG"
        Path("game.py").write_text(ast.unparse(tree).replace("'WRONG'", chance.choice(PYTHON)))
        done = run("build", "game.py", "-e", "anchor", "--effort", "0", "--polished")
        assert done.exit_code == 0 or done.stderr.startswith("error: game.py:"), done.stderr
        codes.add(done.exit_code)
    assert codes == {0, 2}


@pytest.mark.parametrize("command", ["verify a.html", "shrink a.html", "shrink a.html -o a.zip"])
@pytest.mark.parametrize(
    ("css", "problem"),
    [
        (":is(" * 2000 + "a" + ")" * 2000 + "{display:none}", "brackets nested"),
        ("a{width:" + "9" * 5000 + "px}", "a number of thousands of digits"),
    ],
    ids=["deep", "long"],
)
def test_css_past_what_can_be_parsed(command, css, problem):
    Path("a.html").write_text(f"<style>{css}</style><a href=#a id=a>b")
    assert f"a.html: has CSS with {problem}" in run(*command.split()).stderr


def test_a_damaged_page_of_radio_buttons_passes_or_fails():
    game = ["tictactoe", "--set", "WIDTH=2", "--set", "HEIGHT=1", "--set", "LINE=2"]
    run("build", *game, "-e", "css", "-o", "whole.html")
    words, chance, codes = re.findall(r"\w+|\W", Path("whole.html").read_text()), Random(0), set()
    chain = "".join(f";--v{n}:var(--v{n + 1})var(--v{n + 1})" for n in range(99))
    scraps = ["", "var()", "var(", "(", ":is(", "&", "}", "\\", "<div>" * 1200, chain + ";"]
    for _ in range(150):
        at = chance.randrange(len(words))
        Path("a.html").write_text("".join([*words[:at], chance.choice(scraps), *words[at:]]))
        codes.add(run("verify", "a.html", "--game", *game).exit_code)
    assert codes >= {0, 1}


def test_nesting_that_would_take_the_parser_minutes(monkeypatch):
    monkeypatch.setattr(layout, "_SAFE_BYTES", 1000)
    monkeypatch.setattr(layout, "_MAX_DEPTH", 300)
    Path("a.html").write_text("<div>a</div>" * 1000)
    assert run("verify", "a.html").exit_code == 0
    Path("a.html").write_text("<div>" * 1000)
    assert "a.html: the page nests elements more than 300 deep" in run("verify", "a.html").stderr
