"""Reading golf.toml, and building all of its pages."""

import json
import os
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golf.base.errors import GolfError
from golf.base.options import Options
from golf.config.pages import MAX_CONFIG_BYTES, find_config, parse_config
from golf.size.budget import EntryLimit
from golf.testing import assert_plays

CONFIG = """\
[[page]]
path = "out/café.html"
game = "lightsout"
emitter = "anchor"
max-states = 500
merge_endings = true
metric = "GZIP"
set = { WIDTH = 2, FONT_SIZE = "None", NAME = "9vh" }
budget = "1 kB"

[[page]]
path = 'dist\\*.js'
budget = { raw = 170, zip = "js13k" }
"""


def pages_of(text, name="golf.toml"):
    return parse_config(Path(name), text.encode() if isinstance(text, str) else text).pages


def test_keys_mirror_the_flags():
    built, measured = pages_of(CONFIG)
    assert (built.path, built.game, built.emitter) == ("out/café.html", "lightsout", "anchor")
    assert built.options == Options(
        max_states=500,
        merge_endings=True,
        metric="gzip",
        settings={"WIDTH": 2, "FONT_SIZE": None, "NAME": "9vh"},
    )
    assert built.budgets == {"gzip": 1000}
    assert (measured.path, measured.game) == ("dist/*.js", None)
    assert measured.budgets == {"raw": 170, "zip": 13_312}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_config_reads_alike_however_it_was_saved(encoding, line_end):
    assert pages_of(CONFIG.replace("\n", line_end).encode(encoding)) == pages_of(CONFIG)


PAGE = '# Sizes\n[[page]]\npath = "a.html"\n\n[[page]]\npath = "b.html"\n'


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (PAGE + "budgte = 5\n", 7, "did you mean budget"),
        (PAGE + "Budget = 5\n", 7, "did you mean budget"),
        (PAGE + 'budget = [\n"1",\n"soon",\n]\n', 7, "neither a size nor a preset"),
        (PAGE + "budget = -5\n", 7, "negative"),
        (PAGE + "budget = 1.5\n", 7, "not a size"),
        (PAGE + "budget = 13 KiB\n", 7, "text in quotes"),
        (PAGE + "budget = “13”\n", 7, "curly quotes"),
        (PAGE + "budget\u00a0= 13\n", 7, "U\\+00A0"),
        (PAGE + "budget = 1\nbudget = 2\n", 8, "each key once"),
        (PAGE + 'max-growth = "a bit"\n', 7, "2.5%"),
        (PAGE + "focus = true\n", 7, "has no game"),
        (PAGE + 'game = "nim"\nfocus = "yes"\n', 8, "true or false"),
        (PAGE + 'game = "nim"\neffort = true\n', 8, "whole number"),
        (PAGE + 'game = "nim"\neffort = 99\n', 8, "out of range"),
        (PAGE + 'game = "nim"\ncpu = "perfekt"\n', 8, "did you mean perfect"),
        (PAGE + 'game = "nim"\nside = "second"\n', 8, "needs an opponent"),
        (PAGE + 'game = "nim"\nmax_states = 1\nmax-states = 2\n', 9, "twice"),
        (PAGE + '[[page]]\ngame = "nim"\n', 7, "no path"),
        (PAGE + '[[page]]\npath = "nim.py"\ngame = "nim"\n', 8, "overwrite nim.py"),
        (PAGE + 'game = "nim"\n[[page]]\npath = "./b.html"\ngame = "nim"\n', 9, "two pages"),
        (PAGE + "[[pages]]\n", 7, r"did you mean \[\[page\]\]"),
        ("\nbudget = 5\n" + PAGE, 2, "move it under"),
        ('\n[page]\npath = "a"\n', 2, "double brackets"),
        (PAGE.encode() + b'title = "caf\xe9"\n', 7, "save the file as UTF-8"),
        (PAGE + "set" + ".a" * 50_000 + " = 1", 7, "limit of 20 levels"),
        (PAGE + "set = " + "[" * 50_000, None, "limit of 20 levels"),
    ],
    ids=range(26),
)
def test_a_mistake_names_the_file_the_line_and_the_fix(text, line, message):
    with pytest.raises(GolfError, match=message) as caught:
        pages_of(text)
    assert (caught.value.file, caught.value.line) == (Path("golf.toml"), line)
    assert caught.value.fix


def test_the_nearest_config_is_found_up_to_the_top_of_the_repository(tmp_path, monkeypatch):
    (tmp_path / "golf.toml").write_text(PAGE)
    inner = tmp_path / "repository/src"
    (inner.parent / ".git").mkdir(parents=True)
    inner.mkdir()
    monkeypatch.chdir(inner)
    shared = inner.parent / "pyproject.toml"
    shared.write_text("[project]\nname = 'x'\n")
    assert find_config() is None
    shared.write_text("[project]\nname = 'x'\n[[tool.golf.page]]\npath = 'shared.html'\n")
    assert (find_config().folder, find_config().pages[0].path) == (Path(".."), "shared.html")
    (inner.parent / "golf.toml").write_text(PAGE)
    assert find_config().pages[0].path == "a.html"


def test_a_huge_config_is_refused(tmp_path):
    (tmp_path / "big.toml").write_text("#" * (MAX_CONFIG_BYTES + 1))
    with pytest.raises(GolfError, match="larger than the limit"):
        find_config(tmp_path / "big.toml")


def reads_or_says_where_not(data):
    try:
        pages = pages_of(data)
    except GolfError as error:
        assert error.file and error.fix and 1 <= error.line <= len(data.splitlines()) + 1
    else:
        assert all(type(n) in (int, EntryLimit) for page in pages for n in page.budgets.values())


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.integers(0, len(CONFIG)), st.integers(0, 12), st.text("[]{}=\".,'#\n\\\0 a1-é", max_size=4)
)
def test_a_damaged_config_never_crashes_the_reader(at, cut, inserted):
    reads_or_says_where_not((CONFIG[:at] + inserted + CONFIG[at + cut :]).encode())


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(
    st.sampled_from(["path", "set", "budget", "max-growth", "total", "effort", "cpu", "start"]),
    st.recursive(
        st.integers() | st.floats() | st.booleans() | st.text(max_size=5), st.lists, max_leaves=3
    ),
)
def test_no_value_crashes_the_reader(key, value):
    path = 'path = "a"' * (key != "path")
    reads_or_says_where_not(f'[[page]]\n{path}\ngame = "nim"\n{key} = {json.dumps(value)}'.encode())


STORY = """
from golf import Link
from words import WORDS

print("rules may print")
START = ""

def screen(state):
    return [f"At {state}."] if state else [Link(word, word) for word in WORDS]
"""


def add_story(project, name, words):
    (project / name).mkdir(parents=True)
    (project / name / "story.py").write_text(STORY)
    (project / name / "words.py").write_text(f"WORDS = set({words!r})")
    return f'[[page]]\npath = "out/{name}.html"\ngame = "{name}/story.py"\nemitter = "anchor"\n'


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="cannot limit the cores")
@pytest.mark.slow
def test_bare_build_gives_the_same_bytes_on_one_core_and_from_any_folder(golf, tmp_path):
    config = add_story(tmp_path, "one", "abcdef") + add_story(tmp_path, "two", "uvwxyz")
    (tmp_path / "golf.toml").write_text(config + '[[page]]\npath = "measured.js"\n')
    done = golf("build")
    assert done.returncode == 0, done.stderr
    assert [line.split(":")[0] for line in done.stdout.splitlines()] == [
        "out/one.html",
        "out/two.html",
    ]
    first = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert b"At z." in first[tmp_path / "out/two.html"]
    for path in first:
        path.unlink()
    one_core = {min(os.sched_getaffinity(0))}
    golf("build", cwd=tmp_path / "one", preexec_fn=lambda: os.sched_setaffinity(0, one_core))
    assert {path: path.read_bytes() for path in first} == first


@pytest.mark.slow
def test_a_failing_page_hides_no_other(golf, tmp_path):
    (tmp_path / "crash.py").write_text("import os\nos._exit(9)\n")
    (tmp_path / "tight.html").write_text("the old page")
    (tmp_path / "golf.toml").write_text(
        "page = [\n"
        '{ path = "crash.html", game = "crash.py" },\n'
        '{ path = "tight.html", game = "cellar", emitter = "anchor", budget = 10 },\n'
        '{ path = "fine.zip", game = "cellar", emitter = "anchor", budget = "js13k" },\n]'
    )
    done = golf("build")
    assert done.returncode == 2
    assert "golf.toml:1: the build of crash.py ended early, with status 9" in done.stderr
    assert "tight.html: is over budget" in done.stderr
    assert "2 of 3 pages failed" in done.stderr
    assert (tmp_path / "tight.html").read_text() == "the old page"
    with zipfile.ZipFile(tmp_path / "fine.zip") as archive:
        assert_plays(archive.read("index.html"), "cellar")


def test_build_holds_a_page_to_its_budget_to_the_byte(golf, tmp_path):
    build = ("build", "cellar", "-e", "anchor", "--effort", "0", "-o", "page.html", "--budget")
    assert golf(*build, "1MB").returncode == 0
    size = (tmp_path / "page.html").stat().st_size
    (tmp_path / "page.html").unlink()
    over = golf(*build, size - 1)
    assert (over.returncode, list(tmp_path.iterdir())) == (1, [])
    assert f"limit {size - 1:,}, 1 over" in over.stderr
    assert golf(*build, size).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to build"),
        (["--focus"], "--focus describes one page"),
        (["nim", "--budget", "lots"], "neither a size nor a preset"),
    ],
)
def test_build_refuses(golf, arguments, message):
    done = golf("build", *arguments)
    assert done.returncode == 2
    assert message in done.stderr
