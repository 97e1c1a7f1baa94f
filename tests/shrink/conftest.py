import sys

import pytest


@pytest.fixture(autouse=True)
def wheels_alone(monkeypatch):
    """Results must not depend on what npm has installed on this machine."""
    monkeypatch.setattr("golf.shrink.request.find_programs", lambda near: {})


@pytest.fixture
def tool(tmp_path, monkeypatch):
    """`tool("terser", "print(1)")` installs a stand-in, written in Python, in `node_modules`."""
    from golf.shrink.code.programs import find_programs

    folder = tmp_path / "node_modules" / ".bin"

    def only_ours(near):
        return {k: v for k, v in find_programs(near).items() if v.startswith(str(folder))}

    def install(name, code):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"#!{sys.executable} -S\nimport sys, time\n{code}\n")
        (folder / name).chmod(0o755)
        monkeypatch.setattr("golf.shrink.request.find_programs", only_ours)

    return install
