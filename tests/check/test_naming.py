"""However a file is named, every rule of the config that covers it applies."""

import os
from contextlib import chdir
from functools import cache
from itertools import count
from pathlib import Path

import pytest
import zopfli.zlib
from hypothesis import given, settings
from hypothesis import strategies as st
from support.checking import column, commit, configure, git, run, seeded, write

from golf.base.errors import GolfError
from golf.check.formats import as_json
from golf.check.pairing import without_hash
from golf.check.run import check

# Each has the folder to run in, and a name for dist/js/c.js there.
NAMES = [
    (".", "dist/js/c.js"),
    (".", "./dist/../dist/js//c.js"),
    (".", "{here}/dist/js/c.js"),
    (".", "dist"),
    (".", "dist/js/"),
    (".", "d*"),
    (".", "dist/**"),
    (".", "dist/*/?.js"),
    (".", "site"),
    (".", "site/js/c.js"),
    (".", "site/**/*.js"),
    (".", "alias.js"),
    (".", "../{name}-outside/js/c.js"),
    ("dist", "."),
    ("dist/js", "c.js"),
    ("dist/js", "../../site/js/*"),
]
PATHS = ["dist/js/c.js", "dist", "dist/js", "dist/**/*", "*/js/*.js", "site/js/c.js"]
# That file grows from 300 to 3,000 bytes, which breaks the first of each pair and not the second.
RULES = [
    ("budget = 2000", "budget = 9000"),
    ("budget = { gzip = 700 }", "budget = { gzip = 9000 }"),
    ("budget = { zip = 700 }", "budget = { zip = 9000 }"),
    ("max-growth = '10%'", "max-growth = '9 kB'"),
    ("metric = 'zip'\nmax-growth = 50", "metric = 'zip'\nmax-growth = 9000"),
]
FOLDERS = count()


def link_up():
    """After the commit, so that no revision knows these links."""
    Path("site").symlink_to("dist")
    Path("alias.js").symlink_to("dist/js/c.js")
    Path(f"../{Path.cwd().name}-outside").symlink_to(Path("dist").absolute())


@pytest.fixture
def each_file_compressed_once(monkeypatch):
    monkeypatch.setattr(zopfli.zlib, "compress", cache(zopfli.zlib.compress))


@pytest.mark.slow
@pytest.mark.usefixtures("each_file_compressed_once")
@settings(seeded, max_examples=60)
@given(
    st.sampled_from(NAMES),
    st.tuples(st.sampled_from(PATHS), st.sampled_from(RULES), st.booleans()),
    st.sampled_from([{}, {"total": True}, {"metric": "brotli"}, {"budget": "100 kB"}]),
    st.booleans(),
    st.booleans(),
)
def test_a_rule_holds_however_its_file_is_named(tmp_path, naming, page, flags, is_broken, is_saved):
    (folder, name), (path, rules, total) = naming, page
    rule, here = rules[not is_broken], tmp_path / str(next(FOLDERS))
    here.mkdir()
    with chdir(here):
        write({"dist/a.html": 100, "dist/js/c.js": 300})
        configure(f"path = '{path}'\ntotal = {str(total).lower()}\n{rule}")
        if not is_saved:
            commit()
        link_up()
        against = here / "sizes.json" if is_saved else "HEAD"
        if is_saved:  # With every size that the flags may ask for.
            reports = [check(metric="brotli"), check("dist", budget=["raw=0", "brotli=0"])]
            rows = tuple(row for report in reports for row in report.rows)
            against.write_text(as_json(type(reports[0])(rows)))
        write({"dist/js/c.js": 3000})
        is_lifted = "budget" in flags and "budget" in rule
        with chdir(folder):
            report = check(name.format(here=here, name=here.name), against=against, **flags)
        assert report.ok == (is_lifted or not is_broken) == check(against=against, **flags).ok


def test_a_part_of_a_total_shows_the_whole_only_if_that_fails():
    configure('path = "dist/**/*"\ntotal = true\nbudget = 600')
    assert column(check("dist/a.html"), "status") == {"dist/a.html": "measured"}
    assert column(check("dist"), "room")["total"] == 0
    write({"dist/b.html": 201})
    assert column(check("dist/a.html"), "size") == {
        "dist/a.html": 100,
        "dist/b.html": 201,
        "dist/js/c.js": 300,
        "total": 601,
    }


def test_rules_for_other_files_do_not_apply():
    configure('path = "dist/js"\ntotal = true\nbudget = 0', 'path = "dist/b.html"\nbudget = 0')
    assert check("dist/a.html").ok


def test_a_page_that_is_missing_from_a_named_folder_fails():
    configure('path = "dist/gone.html"')
    assert check("dist/js").ok
    assert column(check("dist"), "status")["dist/gone.html"] == "missing"


def test_a_given_budget_and_the_configs_growth_share_a_row():
    configure('path = "dist/a.html"\nbudget = 1\nmax-growth = 5')
    commit()
    write({"dist/a.html": 1000})
    for flags in ({"files": "dist/a.html"}, {}):
        [row] = check(budget="100 kB", against="HEAD", **flags).rows
        assert (row.limit, row.max_growth, row.status) == (100_000, 5, "grew")
    assert not check(budget="100 kB", against="HEAD", total=True).ok


@pytest.mark.parametrize("name", ["site/js/c.js", "site", "site/*/*", "alias.js"])
def test_a_file_named_through_a_link_has_its_growth(earlier, name):
    against = earlier("dist")
    link_up()
    write({"dist/js/c.js": 330})
    changes = [row.change for row in check(name, against=against).rows]
    assert sorted(changes)[-1] == 30 and set(changes) <= {0, 30}


def test_a_report_saved_through_a_link_serves_without_it():
    link_up()
    Path("sizes.json").write_text(as_json(check("site")))
    write({"dist/a.html": 101})
    for name in ("dist/a.html", "dist"):
        assert column(check(name, against="sizes.json"), "change")["dist/a.html"] == 1


def test_an_ignored_file_is_not_hidden_by_a_link():
    Path(".gitignore").write_text("dist/\n")
    commit()
    link_up()
    with pytest.raises(GolfError, match="git ignores this file"):
        check("site/a.html", against="HEAD", max_growth=0)


@pytest.mark.parametrize("files", ["dist", "dist/*.js", "dist/app.9f8e.js", ()])
def test_a_name_with_another_content_hash_is_the_same_file(earlier, files):
    configure('path = "dist/*.js"')
    write({"dist/app.1a2b.js": 100})
    against = earlier("dist")
    os.remove("dist/app.1a2b.js")
    write({"dist/app.9f8e.js": 500})
    report = check(files, against=against, max_growth="10%")
    assert column(report, "change")["dist/app.9f8e.js"] == 400
    assert column(report, "detail")["dist/app.9f8e.js"] == "compared with dist/app.1a2b.js"
    assert not report.ok and "dist/app.1a2b.js" not in column(report, "status")


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("app.1a2b.js", "app.*.js"),
        ("a/index-BxK3_a-Z.js", "a/index-*.js"),
        ("chunk-5J2KQ7AB.js.map", "chunk-*.js.map"),
        ("[id].0123456789abcdef0123.min.css", "[[]id].*.min.css"),
        ("level-1.js", None),
        ("app.face.js", None),
        ("my-longname.js", None),
        ("jquery-3.7.1.min.js", None),
    ],
)
def test_what_counts_as_a_content_hash(name, pattern):
    assert without_hash(name) == pattern


def test_a_file_that_cannot_be_paired_gets_a_warning():
    write({"dist/chunk.1111.js": 1, "dist/chunk.2222.js": 1})
    commit()
    git("rm", "-q", "dist/chunk.*")
    write({"dist/chunk.3333.js": 500, "dist/chunk.4444.js": 500})
    done = run("dist", "--against", "HEAD", "--max-growth", "0")
    assert done.exit_code == 0
    assert "dist/chunk.3333.js: is new, so it has no earlier size" in done.stdout
    assert "is new" not in run("dist", "--against", "HEAD").stdout
