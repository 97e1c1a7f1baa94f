"""No command writes over a file that it has read, however the output is named."""

import os
import shutil

import pytest

from golf.base.errors import GolfError
from golf.base.files import write_atomically
from golf.base.inputs import keeping_inputs

FILES = {
    "game.py": """
from pathlib import Path
from golf import Link
from helper import LAST
WORD = Path(__file__).with_name("word.txt").read_text()
START = 0
def screen(state):
    return [WORD, Link("on", min(state + 1, LAST))]
""",
    "helper.py": "LAST = 1\n",
    "word.txt": "hello",
    "page.html": "<p>  Hello  </p>",
}


@pytest.fixture
def project(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "out").mkdir()
    yield tmp_path
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES


@pytest.mark.parametrize("route", ["itself", "dots", "link", "link to link", "folder", "hard link"])
def test_every_name_of_an_input_is_refused(project, route):
    (project / "link").symlink_to("word.txt")
    (project / "link to link").symlink_to("link")
    (project / "here").symlink_to(".")
    os.link(project / "word.txt", project / "hard link")
    names = {"itself": "word.txt", "dots": "out/../word.txt", "folder": "here/word.txt"}
    with keeping_inputs():
        (project / "word.txt").read_text()
        with pytest.raises(GolfError, match=r"would overwrite .*word\.txt"):
            write_atomically(project / names.get(route, route), b"new")


def test_what_was_only_written_or_read_earlier_is_no_input(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("old")
    with keeping_inputs():
        path.read_text()
    with keeping_inputs():
        write_atomically(path, b"new")
        write_atomically(path, b"newer")
    assert path.read_text() == "newer"


@pytest.mark.parametrize(
    ("command", "output", "victim"),
    [
        ("build game.py -e anchor", "out/game-anchor.html", "game.py"),
        ("build game.py -e anchor -o x.html", "x.html", "helper.py"),
        ("build game.py -e anchor -o x.html", "x.html", "word.txt"),
        ("shrink page.html", "page.min.html", "page.html"),
        ("qr page.html -o code.png", "code.png", "page.html"),
    ],
)
def test_an_output_that_links_to_an_input(golf, project, command, output, victim):
    (project / output).symlink_to(project / victim)
    done = golf(*command.split())
    assert done.returncode == 2
    assert f"{output}: writing here would overwrite {victim}" in done.stderr


def test_a_page_that_comes_on_stdin(golf, project):
    with open(project / "page.html") as page:
        done = golf("shrink", "-o", "page.html", stdin=page)
    assert (done.returncode, "the file on stdin" in done.stderr) == (2, True)


def test_pages_of_the_config_that_link_to_what_any_page_reads(golf, project):
    shutil.copy(project / "game.py", project / "other.py")
    config = "".join(
        f'[[page]]\npath = "out/{number}.html"\ngame = "{game}"\nemitter = "anchor"\n'
        for number, game in enumerate(["cellar", "game.py", "other.py"])
    )
    (project / "golf.toml").write_text(config)
    for number, victim in enumerate(["word.txt", "game.py", "golf.toml"]):
        (project / f"out/{number}.html").symlink_to(project / victim)
    done = golf("build")
    assert (done.returncode, done.stderr.count("which is an input")) == (2, 3)
    assert (project / "golf.toml").read_text() == config


def test_a_loop_of_links_gets_a_message(tmp_path):
    (tmp_path / "a").symlink_to("b")
    (tmp_path / "b").symlink_to("a")
    for name in ("a", "a/page.html"):
        with pytest.raises(GolfError, match="symbolic links"):
            write_atomically(tmp_path / name, b"new")
    assert os.readlink(tmp_path / "a") == "b"
