"""`golf verify --browser`: finding browsers, saving screenshots and cleaning up."""

import os
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from golf import api
from golf.browsers import BROWSERS
from golf.browsers.sight import polling

GAME = ["--game", "nim", "--set", "HEAPS=1,2"]


@pytest.fixture(autouse=True)
def page(tmp_path):
    api.build("nim", "anchor", settings={"HEAPS": (1, 2)}, output=tmp_path / "page.html")


@pytest.fixture
def scratch():
    """A temporary folder whose name marks every process that the command starts."""
    with tempfile.TemporaryDirectory() as folder:  # Short, because browsers put sockets in it.
        yield Path(folder)


def processes_using(folder):
    found = []
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if os.fsencode(folder) in environment.read_bytes():
                found.append(environment.with_name("cmdline").read_bytes())
    return found


def leftovers(folder):
    for _ in polling():
        if not processes_using(folder):
            break
    return processes_using(folder) + list(folder.iterdir())


def test_all_six_play_save_what_they_saw_and_leave_nothing(golf, need_browser, tmp_path, scratch):
    for name in BROWSERS:
        need_browser(name)
    flags = ["--browser", "all", "--screenshot", "shots"]
    done = golf("verify", "page.html", *GAME, *flags, env={"TMPDIR": str(scratch)})
    assert done.returncode == 0, done.stderr
    assert [name for name in BROWSERS if f"{name}: played" in done.stdout] == list(BROWSERS)
    assert (tmp_path / "shots/webkit-2-http.png").read_bytes().startswith(b"\x89PNG")
    assert " wins" in (tmp_path / "shots/lynx-2-http.txt").read_text()
    assert leftovers(scratch) == []


def test_a_stopped_check_leaves_nothing(need_browser, tmp_path, scratch):
    need_browser("chromium")
    api.build("nim", "anchor", output=tmp_path / "long.html")
    flags = ["--game", "nim", "--browser", "chromium", "--screenshot", "shots"]
    with subprocess.Popen(
        [sys.executable, "-m", "golf", "verify", "long.html", *flags],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(scratch)},
    ) as check:
        while not (tmp_path / "shots").exists() and check.poll() is None:
            with suppress(subprocess.TimeoutExpired):
                check.wait(0.02)
        check.send_signal(signal.SIGTERM)
    assert check.returncode == 130
    assert leftovers(scratch) == []


def test_all_lists_what_it_could_not_try(golf, need_browser):
    from golf.browsers.programs import find_program

    need_browser("w3m")
    only_w3m = {"PATH": "", "GOLF_W3M": find_program("w3m")}
    done = golf("verify", "page.html", "--browser", "all", env=only_w3m)
    assert done.returncode == 0
    assert "w3m: played" in done.stdout
    assert "lynx: not tried: lynx is not installed: run `apt install lynx`" in done.stdout


@pytest.mark.parametrize(
    ("flags", "env", "expected"),
    [
        ("--browser lynx", {"PATH": ""}, "apt install lynx"),
        ("--browser lynx", {"GOLF_LYNX": "nowhere"}, "GOLF_LYNX is nowhere"),
        ("--browser chrome", {}, "did you mean chromium?"),
        ("--screenshot shots", {}, "needs a browser"),
    ],
)
def test_a_browser_that_cannot_be_used(golf, flags, env, expected):
    done = golf("verify", "page.html", *GAME, *flags.split(), env=env)
    assert (done.returncode, expected in done.stderr) == (2, True)


def test_a_browser_that_will_not_start(golf, need_browser, scratch):
    need_browser("chromium")
    env = {"GOLF_CHROMIUM": "false", "TMPDIR": str(scratch)}
    done = golf("verify", "page.html", "--browser", "chromium", env=env)
    assert (done.returncode, "chromium would not start" in done.stderr) == (2, True)
    assert leftovers(scratch) == []


def test_a_text_browser_is_refused_for_a_script_page(golf, need_browser, tmp_path):
    need_browser("w3m")
    (tmp_path / "script.html").write_text("<script>document.write('End')</script>")
    done = golf("verify", "script.html", "--browser", "w3m")
    assert (done.returncode, "needs a script" in done.stderr) == (2, True)
