"""The package works away from the checkout, with the lowest versions that it declares.

It is installed from a wheel and from a git URL. This needs an index.
"""

import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from support.places import ROOT

FILES = ["pyproject.toml", "README.md", "LICENSE", ".gitignore"]
# Between them, these use every dependency that a plain build does not.
EACH_LIBRARY = [
    "build nim --set HEAPS=1,2 -e anchor --cpu perfect --focus --pack -o nim.html",
    "shrink page.html -o small.html",
    "qr nim.html -o nim.png",
    "check nim.html --budget gzip=9kB --budget brotli=9kB --budget js13k",
]


def lowest_versions():
    """As constraints. They have wheels only for the oldest Python that we support."""
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = [need.partition(";")[0].replace(">=", "==") for need in needs]
    assert all("==" in pin for pin in pins)
    return "\n".join(pins) if sys.version_info[:2] == (3, 11) else ""


def run(*command, cwd, status=0):
    left_out = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "PIP_CONSTRAINT")
    env = {name: value for name, value in os.environ.items() if name not in left_out}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.mark.slow
def test_installs_from_a_wheel_and_from_a_git_url(tmp_path):
    source, work, scripts = tmp_path / "source", tmp_path / "work", tmp_path / "venv/bin"
    for folder in ("golf", "emitters"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for name in FILES:
        shutil.copy(ROOT / name, source)
    work.mkdir()
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python", "--quiet"]

    def check_installation():
        run(scripts / "golf", "new", "mine", cwd=work)
        for emitter in ("anchor", "query", "app"):
            small = ["--set", "HEIGHT=2", "--effort", "0"]
            run(scripts / "html-golf", "build", "mine.py", "-e", emitter, *small, cwd=work)
            (work / f"out/mine-{emitter}.html").unlink()
        (work / "mine.py").unlink()
        run(scripts / "golf", "build", "cellar", "-e", "anchor", "-o", "page.html", cwd=work)
        # Without the extra, a request for a browser says how to get it.
        asked = run(scripts / "golf", "verify", "page.html", "--browser=w3m", cwd=work, status=2)
        assert "pip install selenium pexpect pyte" in asked

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, cwd=tmp_path)
    (work / "lowest.txt").write_text(lowest_versions())
    run(*pip, "install", "--no-compile", "-c", "lowest.txt", *tmp_path.glob("*.whl"), cwd=work)
    check_installation()
    for command in EACH_LIBRARY:
        run(scripts / "golf", *command.split(), cwd=work)

    run(*pip, "uninstall", "--yes", "html-golf", cwd=work)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost"]
    for step in ("init", "add .", "commit --no-gpg-sign --no-verify -m test"):
        run(*git, *step.split(), cwd=source)
    example = shutil.copytree(ROOT / "examples/cards", tmp_path / "cards")
    run(*pip, "install", "--no-compile", f"git+{source.as_uri()}", example, cwd=work)
    check_installation()
    assert "(cards)" in run(scripts / "golf", "build", "cellar", "-e", "cards", cwd=work)
