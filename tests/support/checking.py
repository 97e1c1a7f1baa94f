"""A small project in the current folder, for `golf check` to measure."""

import random
import subprocess
from pathlib import Path

from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from golf.cli.group import cli

seeded = settings(
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def write(sizes):
    for name, size in sizes.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(bytes(random.Random(size).choices(b"<abc>", k=size)))


def configure(*pages):
    Path("golf.toml").write_text("".join(f"[[page]]\n{page}\n" for page in pages))


def run(*arguments):
    return CliRunner().invoke(cli, ["check", *arguments], catch_exceptions=False)


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True).stdout


def commit():
    git("init", "-q")
    git("add", ".")
    git("commit", "-q", "--allow-empty", "-m", "Sizes")


def column(report, name):
    return {"total" if row.total else row.path: getattr(row, name) for row in report.rows}
