"""The habits that all commands share, and `list` and `new`."""

import ast
import os
import re
import shlex
import sys

import pytest
from click.testing import CliRunner
from support.places import ROOT

from golf import api
from golf.cli.group import COMMANDS, cli
from golf.rules.load import built_in_games, built_in_rules, load_any_game, load_game
from golf.rules.source import parse_setting


@pytest.mark.parametrize("command", COMMANDS)
def test_help(command):
    done = CliRunner().invoke(cli, [command, "-h"], catch_exceptions=False)
    assert (done.exit_code, done.stdout[:6]) == (0, "Usage:")


def test_a_misspelt_command_gets_a_suggestion(golf):
    done = golf("biuld")
    assert (done.returncode, "did you mean build?" in done.stderr) == (2, True)


DEALT = """import random
from golf import Link
def deal():
    return random.randrange(2), 0
START = deal
def screen(state):
    return [str(state[0]), Link("again", START)]
"""


@pytest.mark.parametrize(
    ("command", "fix"),
    [
        ("build dealt.py", 'Link("Go", deal())'),
        ("build delt.py", "there is no such file\nFix: did you mean dealt.py?"),
        ("build nim -o site/", "as in -o site/index.html"),
        ("check dealt.py --budget 1 kB", "leave out the space, as in 50kB"),
        (f"verify {ROOT}/out/tictactoe-query.html --game nim", "such as --polished"),
    ],
)
def test_a_natural_mistake_gets_its_own_fix(golf, tmp_path, command, fix):
    (tmp_path / "dealt.py").write_text(DEALT)
    assert fix in golf(*command.split()).stderr


def test_list_gives_settings_that_can_be_pasted(golf):
    games, _, emitters = golf("list").stdout.partition("\n\nEmitters")
    assert "anchor" in emitters
    names = []
    for line in games.splitlines()[1:]:
        if "--set" not in line:
            names.append(line.split()[0])
            continue
        words = shlex.split(line)
        assert set(words[::2]) == {"--set"}
        settings = dict(map(parse_setting, words[1::2]))
        changed, usual = load_any_game(names[-1], settings), load_any_game(names[-1])
        if names[-1] in built_in_rules():
            assert changed.start == usual.start
        else:
            assert ast.dump(changed.source.tree) == ast.dump(usual.source.tree)
    assert names == list(built_in_games())


@pytest.mark.slow
def test_new_writes_rules_that_build_and_never_overwrites(golf, tmp_path):
    assert golf("new", "mine").stdout == "mine.py\n"
    built = golf("build", "mine.py", "-e", "anchor")
    size = (tmp_path / "out/mine-anchor.html").stat().st_size
    assert built.stdout == f"out/mine-anchor.html: {size:,} bytes raw (anchor)\n"
    assert "5,478 states reachable" in built.stderr
    (tmp_path / "mine.py").write_text("edited")
    assert golf("new", "mine").returncode == 2
    assert (tmp_path / "mine.py").read_text() == "edited"


def test_what_rules_print_stays_out_of_the_page(golf, tmp_path):
    (tmp_path / "loud.py").write_text('START = 0\nprint("debug")\ndef screen(n): return ["End"]')
    done = golf("build", "loud.py", "-e", "anchor", "-o", "-")
    assert (done.stdout, done.stderr[:6]) == ("<pre>End", "debug\n")


def test_derived_constants_follow_a_setting():
    assert load_game("tictactoe", {"WIDTH": 4}).fixed_board.size == 12


@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_progress_and_colour_unless_it_declines(tmp_path, no_colour):
    pexpect = pytest.importorskip("pexpect")
    (tmp_path / "slow.py").write_text(
        "import time\nfrom golf import Link\nSTART = 0\n"
        "def screen(n):\n    time.sleep(0.6 * (n == 0))\n    return [Link('on', n + 1)]\n"
    )
    arguments = ["build", "slow.py", "-e", "anchor", "--max-states", "2000"]
    shown = pexpect.run(
        shlex.join([sys.executable, "-m", "golf", *arguments]),
        cwd=tmp_path,
        env={**os.environ, "NO_COLOR": no_colour, "TERM": "xterm"},
        timeout=120,
    )
    assert b"Exploring" in shown
    assert (b"\x1b[31m" in shown) == (not no_colour)


@pytest.mark.parametrize("example", [0, 1])
@pytest.mark.slow
def test_the_examples_in_the_rules_manual_build(tmp_path, example):
    manual = (ROOT / "docs/rules.md").read_text("utf-8")
    (tmp_path / "game.py").write_text(re.findall(r"(?s)```python\n(.*?)```", manual)[example])
    assert api.build(tmp_path / "game.py", "anchor").verification.states == (5478, 64)[example]


def test_all_refusals_are_told_before_a_long_listing_of_states(golf, tmp_path):
    (tmp_path / "wide.py").write_text(
        """from golf import Link
START = (0, 0)
def screen(state):
    x, y = state
    shown = str({x, y})
    return [shown, f"{hash(state)}", Link("x", (x + 1, y)), Link("y", (x, y + 1))]
""",
        "utf-8",
    )
    done = golf("build", "wide.py", "-e", "query", "--max-states", 600)
    told = done.stderr.partition("Listing all its states instead")[0].partition("error:")[0]
    assert done.returncode == 2
    assert "wide.py:5: the compiler does not know code that depends on the order" in told
    assert "wide.py:6: the compiler does not know hash()" in told
