import os
import shutil
import sys

import pytest

from golf.shrink.code.minifiers import OURS, Minifiers
from golf.verify.shown import Fault


@pytest.fixture(autouse=True)
def programs(monkeypatch):
    """Results must not depend on what npm has installed on this machine."""
    found = {}
    monkeypatch.setattr("golf.shrink.request.find_programs", lambda: found)
    return found


@pytest.fixture(autouse=True)
def no_wrong_script_of_ours(request, monkeypatch):
    """Shrinking goes on without a minifier that is caught, which would hide a fault of ours."""

    def checked(self, run, usual=Minifiers._checked):
        try:
            return usual(self, run)
        except Fault as fault:
            assert run.tool != OURS, f"{fault}: {run.code}"
            raise

    if not request.node.get_closest_marker("plants_a_fault"):
        monkeypatch.setattr(Minifiers, "_checked", checked)


def _add(programs, name, path):
    programs["Roadroller" if name == "roadroller" else name] = str(path)


@pytest.fixture
def tool(tmp_path_factory, programs):
    """`tool("terser", "print(1)")` installs a stand-in, written in Python."""

    def install(name, code):
        path = tmp_path_factory.mktemp("tools") / name
        path.write_text(f"#!{sys.executable} -S\nimport sys, time\n{code}\n")
        path.chmod(0o755)
        _add(programs, name, path)
        return str(path)

    return install


@pytest.fixture
def real(programs):
    """`real("esbuild")` uses that program, or skips the test without it. In CI it fails."""

    def use(*names):
        for name in names:
            path = shutil.which(name, path=os.environ.get("GOLF_TEST_TOOLS"))
            if path is None:
                stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
                stop(f"needs {name} on PATH, or in the folder that GOLF_TEST_TOOLS names")
            _add(programs, name, path)

    return use
