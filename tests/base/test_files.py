"""Whatever goes wrong during a build, the old page survives and nothing else is left."""

import errno
import os
import resource
import signal
import subprocess
import sys

import pytest

from golf.base.errors import GolfError
from golf.base.files import write_atomically

BUILD = [sys.executable, "-m", "golf", "build", "-e", "anchor"]
SLOW_RULES = """
import time
START = 0
def screen(state):
    print("thinking", flush=True)
    time.sleep(600)
"""


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/page.html").write_text("old")
    return tmp_path / "out/page.html"


def folder_of(path):
    return {file.name: file.read_text() for file in path.parent.iterdir()}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build(old, tmp_path, stop):
    (tmp_path / "slow.py").write_text(SLOW_RULES)
    with subprocess.Popen(
        [*BUILD, tmp_path / "slow.py", "-o", old],
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as build:
        assert build.stderr.readline() == "thinking\n"
        build.send_signal(stop)
        assert build.stderr.read() == "error: interrupted\n"
    assert build.returncode == 130
    assert folder_of(old) == {"page.html": "old"}


def test_a_write_that_runs_out_of_room_half_way(golf, old):
    def allow_only_small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    quiet = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = golf(*BUILD[3:], "cellar", "-o", old, env=quiet, preexec_fn=allow_only_small_files)
    assert (done.returncode, "cannot be written" in done.stderr) == (2, True)
    assert folder_of(old) == {"page.html": "old"}


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [(OSError(errno.ENOSPC, "No space left"), GolfError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_mishap_at_the_last_moment(old, monkeypatch, mishap, raised):
    def fail(descriptor):
        raise mishap

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_atomically(old, b"new")
    assert folder_of(old) == {"page.html": "old"}


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_stdout_gets_a_message():
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*BUILD, "cellar", "-o", "-"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-2] == b"error: No space left on device"


def test_permissions_and_symbolic_links_are_kept(old, tmp_path):
    old.chmod(0o640)
    (tmp_path / "link.html").symlink_to(old)
    write_atomically(tmp_path / "link.html", b"new")
    assert (tmp_path / "link.html").is_symlink()
    assert (old.read_text(), old.stat().st_mode & 0o777) == ("new", 0o640)
