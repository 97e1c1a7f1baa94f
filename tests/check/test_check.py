"""`golf check`: budgets, comparisons and reports."""

import glob
import gzip
import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import brotli
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from support.checking import column, commit, configure, git, run, seeded, write
from support.places import ROOT

from golf.base.errors import GolfError
from golf.check.run import check
from golf.check.tree import matches
from golf.cli.group import cli
from golf.size.metrics import zip_archive


@pytest.mark.parametrize(
    ("limit", "code", "row"),
    [
        ("101", 0, "ok dist/a.html raw 100 101 1 left"),
        ("100", 0, "ok dist/a.html raw 100 100 0 left"),
        ("99", 1, "FAIL dist/a.html raw 100 99 1 over"),
        ("0", 1, "FAIL dist/a.html raw 100 0 100 over"),
    ],
)
def test_a_row_gives_the_metric_the_bytes_the_limit_and_the_room(limit, code, row):
    done = run("dist/a.html", "--budget", limit)
    assert (done.exit_code, done.stdout.splitlines()[1].split()) == (code, row.split())


def test_each_metric_has_its_own_budget():
    data = Path("dist/b.html").read_bytes()
    report = check("dist/b.html", budget={"raw": 200, "gzip": 10, "brotli": 999, "zip": 999})
    raw, zipped, brotlied, archived = report.rows
    assert [row.status for row in report.rows] == ["ok", "over", "ok", "ok"]
    assert raw.size == 200
    assert zipped.size == pytest.approx(len(gzip.compress(data)), abs=8)
    assert brotlied.size == len(brotli.compress(data, quality=11))
    assert archived.size == len(zip_archive({"index.html": data}))


def test_a_folder_is_one_archive_in_the_zip_metric_and_its_files_in_any_other():
    with zipfile.ZipFile("usual.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as usual:
        for name in ("a.html", "b.html", "js/c.js"):
            usual.write(f"dist/{name}", name)
        contents = {name: usual.read(name) for name in usual.namelist()}
    sizes = column(check(["dist/", "usual.zip"], budget="js13k"), "size")
    assert sizes["usual.zip"] == Path("usual.zip").stat().st_size
    assert sizes["dist"] == len(zip_archive(contents)) <= sizes["usual.zip"]
    assert list(column(check("dist", budget=999), "size").values()) == [100, 200, 300]


def test_a_total_counts_each_file_once():
    assert check("dist/*.html", budget=250).ok
    report = check(["dist/*.html", "./dist/a.html"], budget=250, total=True)
    assert column(report, "room") == {"dist/a.html": None, "dist/b.html": None, "total": -50}
    assert not report.ok


@pytest.mark.parametrize("absent", ["dist/gone.html", "dist/*.css", "empty"])
@pytest.mark.parametrize("flags", [[], ["--total"], ["--metric", "zip"]])
def test_what_is_missing_fails_beside_what_passes(absent, flags):
    Path("empty").mkdir()
    done = run("dist/a.html", absent, "--budget", "1MB", *flags)
    assert done.exit_code == 1
    assert f"{absent}: no file matches" in done.stdout


def test_a_file_named_like_a_glob_is_itself():
    write({"[a].html": 7, "a.html": 9})
    assert column(check("[a].html", budget=9), "size") == {"[a].html": 7}


def test_the_config_is_checked_from_any_folder(monkeypatch):
    configure('path = "dist/*.html"\nbudget = 150', 'path = "dist"\ntotal = true\nbudget = 600')
    monkeypatch.chdir("dist/js")
    assert column(check(), "status") == {
        "dist/a.html": "ok",
        "dist/b.html": "over",
        "dist/js/c.js": "measured",
        "total": "ok",
    }
    assert column(check(["../b.html", "c.js"]), "limit") == {"../b.html": 150, "c.js": None}


@pytest.mark.parametrize("flags", [{"metric": "gzip"}, {"total": True}, {"files": "dist/**"}])
def test_only_another_budget_lifts_the_configs(flags):
    configure('path = "dist/b.html"\nbudget = 150')
    assert not check(**flags).ok
    assert check(**flags, budget=999).ok


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to check"),
        ([""], "name is empty"),
        (["dist", "--budget", ""], "not a size"),
        (["dist", "--budget", "-1"], "negative"),
        (["dist", "--metric", "gz"], "did you mean gzip"),
        (["dist", "--metric", "gzip", "--budget", "js13k"], "the budget is for zip"),
        (["dist", "--max-growth", "0"], "add --against"),
        (["dist", "--fresh"], "none of these files has a game"),
        (["dist", "--against", "HEAD"], "run this in a git repository"),
        (["dist", "--against", "old.json"], "old.json: cannot be read"),
    ],
)
def test_bad_usage_is_exit_2_in_the_json_too(arguments, message):
    done = run(*arguments, "--format", "json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["exit_code"], report["ok"]) == (2, 2, False)
    assert message in done.stderr and message in report["error"]


@pytest.mark.parametrize("files", ["dist/*.html", "d*/[a-n]*.html", "**/*.html", "dist"])
def test_changed_new_and_removed_files(earlier, files):
    Path("dist/js/c.js").unlink()
    against = earlier(files)
    write({"dist/a.html": 137, "dist/new.html": 5})
    Path("dist/b.html").unlink()
    done = run(files, "--against", against)
    assert done.exit_code == 0
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[1:4]] == [
        "- dist/a.html raw 137 - - +37 (+37.0%)",
        "- dist/new.html raw 5 - - new",
        "- dist/b.html raw - - - -200 (-100.0%) removed",
    ]
    assert column(check(files, against=against, total=True), "change")["total"] == 37 + 5 - 200


@pytest.mark.parametrize(
    ("growth", "ok"), [(0, False), (9, False), (10, True), ("4.9%", False), ("5%", True)]
)
def test_max_growth(earlier, growth, ok):
    against = earlier("dist")
    write({"dist/a.html": 50, "dist/b.html": 210})
    assert check("dist", against=against, max_growth=growth).ok == ok


def test_an_archived_folder_and_an_absolute_path_compare_too(earlier, tmp_path):
    against = earlier("dist", "dist/a.html", metric="zip")
    write({"dist/js/c.js": 900})
    folder, file = check(["dist", tmp_path / "dist/a.html"], metric="zip", against=against).rows
    assert folder.change > 100 and file.change == 0


@pytest.mark.parametrize(("typed", "on_disk"), [("\xe9", "e\u0301"), ("e\u0301", "\xe9")])
def test_an_accent_matches_however_it_is_encoded(earlier, typed, on_disk):
    write({on_disk: 5})
    configure(f'path = "{typed}"')
    [row] = check(against=earlier()).rows
    assert (row.size, row.change) == (5, 0)


def test_a_page_dropped_from_the_config_shows_as_removed(earlier):
    configure('path = "dist/a.html"', 'path = "dist/b.html"')
    against = earlier()
    Path("dist/b.html").unlink()
    assert column(check(against=against), "status")["dist/b.html"] == "missing"
    configure('path = "dist/a.html"\nmax-growth = 0')
    assert column(check(against=against), "status") == {
        "dist/a.html": "ok",
        "dist/b.html": "removed",
    }


def test_a_revision_is_read_as_a_checkout_would_write_it_and_nothing_is_touched(monkeypatch):
    Path(".gitattributes").write_text("*.txt eol=crlf\n")
    Path("dist/é n.txt").write_bytes(b"one\r\ntwo\r\n")
    Path("dist/link.js").symlink_to("js/c.js")
    commit()
    write({"dist/a.html": 99})
    index, status = Path(".git/index").read_bytes(), [" M dist/a.html"]
    monkeypatch.chdir("dist")
    changes = column(check(["*.txt", "link.js", "../dist/a.html"], against="HEAD"), "change")
    assert changes == {"é n.txt": 0, "link.js": 0, "../dist/a.html": -1}
    assert Path("../.git/index").read_bytes() == index
    assert git("status", "--porcelain").decode().splitlines() == status


def test_revisions_that_cannot_be_had_say_how_to_get_them(tmp_path, monkeypatch):
    commit()
    commit()
    for name in ("nowhere", "--all"):
        with pytest.raises(GolfError, match=r"(?s)neither a git revision.*git fetch"):
            check("dist", against=name)
    git("clone", "-q", "--depth=1", tmp_path.as_uri(), "shallow")
    monkeypatch.chdir("shallow")
    with pytest.raises(GolfError, match=r"(?s)shallow.*--unshallow.*fetch-depth: 0"):
        check("dist", against="HEAD~1")


def test_a_file_named_like_a_revision_does_not_hide_it():
    commit()
    git("tag", "release")
    write({"release": 9})
    assert column(check("dist/a.html", against="release"), "change") == {"dist/a.html": 0}


def test_growth_of_a_file_that_git_ignores_cannot_pass_unseen():
    Path(".gitignore").write_text("dist/\n")
    commit()
    with pytest.raises(GolfError, match="git ignores this file"):
        check("dist", against="HEAD", max_growth=0)


def test_a_report_saved_by_powershell_reads_alike():
    Path("old.json").write_text(run("dist", "--format", "json").stdout, "utf-16", newline="\r\n")
    assert set(column(check("dist", against="old.json"), "change").values()) == {0}
    with pytest.raises(GolfError, match="has no gzip size"):
        check("dist", metric="gzip", against="old.json")


@pytest.mark.parametrize("text", ["", "[]", '{"rows": 1}', "[" * 100_000, "1" * 9000], ids=len)
def test_what_is_no_report_is_refused(text):
    Path("old.json").write_text(text)
    with pytest.raises(GolfError, match=r"(?s)old.json.*save it again"):
        check("dist", against="old.json")


@pytest.mark.parametrize("path", ["", "/", "\ud800", "a" * 5000, "dist/a.html/b"], ids=len)
def test_no_path_in_a_report_crashes_the_reader(path):
    report = check("dist").as_json()
    report["rows"][0]["path"] = path
    Path("old.json").write_text(json.dumps(report))
    assert column(check("dist", against="old.json"), "change")["dist/b.html"] == 0


@seeded
@given(
    st.sampled_from(["path", "metric", "size", "total"]),
    st.recursive(
        st.none() | st.integers() | st.floats() | st.text(max_size=4), st.lists, max_leaves=3
    ),
)
def test_no_value_in_a_report_crashes_the_reader(key, value):
    report = check("dist").as_json()
    report["rows"][0][key] = value
    Path("old.json").write_text(json.dumps(report))
    with suppress(GolfError):
        assert column(check("dist", against="old.json"), "change")["dist/b.html"] == 0


@seeded
@given(st.lists(st.sampled_from(["*", "**", "dist", "js", "*.js", "?.html", ".*"]), max_size=4))
def test_globs_match_in_a_revision_as_they_do_on_the_disk(parts):
    files = {"dist/a.html", "dist/b.html", "dist/js/c.js", "dist/.map.js", ".cache/js/d.js"}
    write(dict.fromkeys(files, 1))
    pattern = "/".join(parts)
    on_disk = files & set(glob.glob(pattern, recursive=True))
    assert {path for path in files if matches(pattern, path)} == on_disk


@pytest.mark.slow
def test_fresh_fails_when_the_rules_build_other_bytes():
    rules = Path("story.py")
    rules.write_text("START = 0\ndef screen(state): return ['The end.']\n")
    configure('path = "story.html"\ngame = "story.py"\nemitter = "anchor"', 'path = "dist"')
    assert CliRunner().invoke(cli, ["build"]).exit_code == 0
    page = Path("story.html").read_bytes()
    assert check(fresh=True).ok
    rules.write_text(rules.read_text().replace("end", "END"))
    assert check().ok
    assert column(check("story.html", budget=999, fresh=True), "status") == {"story.html": "stale"}
    rules.write_text("START = (")
    done = run("--fresh")
    assert done.exit_code == 1 and "story.py:1: syntax error" in done.stdout
    assert Path("story.html").read_bytes() == page


ODD_NAMES = ["a|b", "a\\|b", "`x`", "<img src=x>", "*b*_i_", "[a](b)", "&amp;", "@team #1", "~~é~~"]


def test_odd_file_names_stay_text_in_markdown():
    write({f"odd/{name}": 1 for name in [*ODD_NAMES, "two\nlines"]})
    markdown = run("odd", "<b>|gone", "--budget", "1", "--format", "markdown").stdout
    soup = BeautifulSoup(
        MarkdownIt().enable(["table", "strikethrough"]).render(markdown), "html5lib"
    )
    rows = [[cell.text for cell in row("td")] for row in soup.select("tbody tr")]
    assert {row[1] for row in rows} == {
        *(f"odd/{name}" for name in [*ODD_NAMES, "two\\nlines"]),
        "<b>|gone",
    }
    assert {row[2] for row in rows} == {"raw"}
    assert not soup.select("img, a, em, b, s")


@pytest.mark.parametrize(("files", "code"), [("dist/a.html", 0), ("dist", 1), ("gone", 1)])
def test_the_json_agrees_with_the_exit_code_and_is_documented(files, code):
    done = run(files, "--budget", "100", "--format", "json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["exit_code"], report["ok"]) == (code, code, code == 0)
    manual = (ROOT / "docs/budgets.md").read_text("utf-8")
    assert [key for key in [*report, *report["rows"][0]] if f"| `{key}` |" not in manual] == []


def test_a_plain_check_imports_no_heavy_library():
    script = (
        "import sys; from golf.cli.group import cli\n"
        "cli(['check', 'dist', '--budget', '1kB'], standalone_mode=False)\n"
        "heavy = {'rich', 'selectolax', 'quickjs', 'bs4', 'brotli', 'segno'}\n"
        "heavy.add('golf.pipeline.build')\n"
        "sys.exit(', '.join(heavy & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
