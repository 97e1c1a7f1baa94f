"""Anchor pages stay within their targets, and the same input always gives the same bytes."""

import gzip
import subprocess
import sys

import brotli
import pytest

from golf import api

pytestmark = pytest.mark.slow

SIZE_OF = {
    "raw": len,
    "gzip": lambda page: len(gzip.compress(page, 9)),
    "brotli": lambda page: len(brotli.compress(page, quality=11)),
}
FOLDS = {"merge_endings": True, "fold_symmetry": True, "skip_forced": True}
# The order of the links comes from a set of strings, and so from the hash seed.
UNORDERED = """
from golf import Link
START = "hall"
def screen(room):
    return [room, *[Link(other, other) for other in {"hall", "attic", "shed", "yard", "loft"}]]
"""


@pytest.mark.parametrize(
    ("metric", "folds", "target"),
    [("raw", {}, 342_000), ("gzip", {}, 64_000), ("brotli", {}, 36_000), ("raw", FOLDS, 42_000)],
)
def test_tictactoe_target(metric, folds, target):
    built = api.build("tictactoe", "anchor", metric=metric, **folds)
    assert built.size <= target
    assert SIZE_OF[metric](built.page) <= target


@pytest.mark.parametrize("metric", ["raw", "gzip"])
def test_the_optimizer_does_not_depend_on_the_hash_seed(metric):
    program = f"""
import sys
from golf import api
for game, options in [("cellar", {{}}), ("tictactoe", dict({FOLDS}, start="___/_X_/___"))]:
    sys.stdout.buffer.write(api.build(game, "anchor", metric={metric!r}, **options).page)
"""
    pages = {
        subprocess.check_output([sys.executable, "-c", program], env={"PYTHONHASHSEED": seed})
        for seed in "123"
    }
    assert len(pages) == 1


def test_the_command_fixes_the_hash_seed_for_the_rules_too(golf, tmp_path):
    (tmp_path / "rooms.py").write_text(UNORDERED)
    runs = [
        golf("build", "rooms.py", "-e", "anchor", "-o", "-", env={"PYTHONHASHSEED": seed})
        for seed in "123"
    ]
    assert "attic" in runs[0].stdout
    assert len({run.stdout for run in runs}) == 1


@pytest.mark.parametrize("option", [{"title": "A <b> & c"}, {"restart": True}, {"mobile": True}])
def test_the_stated_cost_of_an_extra_is_what_it_adds(option):
    plain, built = api.build("cellar", "anchor"), api.build("cellar", "anchor", **option)
    assert list(built.costs.values()) == [len(built.page) - len(plain.page)]
    assert len(built.page) > len(plain.page)
