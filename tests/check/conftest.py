from pathlib import Path

import pytest
from support.checking import commit, write

from golf.check.formats import as_json
from golf.check.run import check


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "no-git-config"))
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    write({"dist/a.html": 100, "dist/b.html": 200, "dist/js/c.js": 300})


@pytest.fixture(params=["revision", "report"])
def earlier(request):
    """`earlier(...)` records the files as they are, and returns what to compare with."""

    def record(*files, **flags):
        if request.param == "revision":
            commit()
            return "HEAD"
        Path("sizes.json").write_text(as_json(check(files, **flags)))
        return "sizes.json"

    return record
