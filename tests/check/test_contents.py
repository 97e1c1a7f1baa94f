"""A file that is not what it seems fails, with the cause."""

import io
import zipfile
from contextlib import chdir
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from support.checking import commit, configure, git, run, seeded, write

from golf.check.run import check
from golf.cli.group import cli

POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 99999\n" % (b"0" * 64)


def archive(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        for name in names:
            file.writestr(name, "<p>")
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"hello", "is not a zip archive"),
        (b"", "is not a zip archive"),
        (archive("index.html")[:-30], "is cut short"),
        (POINTER, "is a Git LFS pointer"),
        (archive(), "needs index.html at its top level"),
        (archive("game/index.html"), "has only game/index.html"),
    ],
    ids=range(6),
)
def test_what_is_no_js13k_entry(data, cause):
    Path("x.zip").write_bytes(data)
    configure('path = "x.zip"\nbudget = "js13k"')
    for done in (run("x.zip", "--budget", "js13k"), run(), run("x.zip")):
        assert (done.exit_code, cause in done.stdout) == (1, True)


def test_only_js13k_needs_an_index():
    Path("x.zip").write_bytes(archive("sprites.png"))
    assert check(["x.zip", "dist"], budget="zip=13KiB").ok
    assert not check("dist", budget="js13k").ok
    Path("x.zip").write_bytes(archive("index.html", "sprites.png"))
    write({"dist/index.html": 9})
    assert check(["x.zip", "dist", "dist/a.html"], budget="js13k").ok


@pytest.mark.parametrize("budget", ["1MB", "gzip=1MB", "zip=1MB"])
@pytest.mark.parametrize("flags", [[], ["--total"]])
def test_a_pointer_fits_no_budget(budget, flags):
    Path("dist/music.ogg").write_bytes(POINTER)
    done = run("dist", "--budget", budget, *flags)
    assert done.exit_code == 1
    assert "Git LFS pointer" in done.stdout and "lfs: true" in done.stdout


@seeded
@given(st.integers(0, 200), st.binary(max_size=4), st.integers(0, 4))
def test_no_damage_to_an_archive_crashes_the_check(at, inserted, cut):
    data = archive("index.html", "é.js")
    at = len(data) - at
    Path("x.zip").write_bytes(data[:at] + inserted + data[at + cut :])
    assert check("x.zip", budget="js13k").rows[0].status in ("ok", "unplayable")


@pytest.mark.slow
def test_a_clone_with_autocrlf_is_told_the_line_that_mends_it():
    configure('path = "out/a page.html"\ngame = "cellar"\nemitter = "anchor"\neffort = 0')
    assert CliRunner().invoke(cli, ["build"]).exit_code == 0
    size = str(Path("out/a page.html").stat().st_size)
    commit()
    git("clone", "-q", "-c", "core.autocrlf=true", ".", "clone")
    line = '"out/a page.html" -text'
    with chdir("clone"):
        for flags in (["--budget", size], ["--fresh"], ["out", "--total", "--budget", size]):
            done = run(*flags)
            assert done.exit_code == 1
            assert "core.autocrlf" in done.stdout and f"`{line}`" in done.stdout
        Path(".gitattributes").write_text(line)
        Path("out/a page.html").unlink()
        git("checkout", "--", "out")
        assert run("--budget", size).exit_code == 0
        assert "autocrlf" not in run("--budget", "1").stdout
