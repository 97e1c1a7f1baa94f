"""docs/python.md is true: refusals send people there."""

import re
from random import Random

import pytest
from support.both_ways import assert_same_answers, directly
from support.idioms import REACH, rules_for
from support.places import ROOT
from support.rules import rules_from

from golf.compiler.direct.library import built_in_methods, functions
from golf.emitter import Unsupported
from golf.rules.board import Board

MANUAL = (ROOT / "docs/python.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.S)
REWRITES = re.findall(r"^\| `(.+?)` \| [^|]+ \| `(.+?)` \|$", MANUAL, re.M)
LISTS = MANUAL.partition("| From | Functions |")[2].partition("###")[0]
LISTED = set(re.findall(r"\w+", " ".join(re.findall(r"^\|.*?\|.*?`(.*?)`", LISTS, re.M))))


def check(case, folder):
    game, random = rules_from(folder, rules_for(case)), Random(0)
    assert assert_same_answers(game, directly(game, random, REACH), random, REACH)


@pytest.mark.parametrize(
    "example", EXAMPLES, ids=["region", "share", "ones", "least_factor", "cleared"]
)
def test_an_example_compiles(example, tmp_path):
    name, parameters = re.search(r"def (\w+)\((.*)\)", example).groups()
    check(f"{example}--\ncell, n = a % 12, 7 ** (a + 30)\nreturn {name}({parameters})", tmp_path)


def test_every_row_of_refusals_is_found():
    assert len(REWRITES) == 9


@pytest.mark.parametrize(("refused", "instead"), REWRITES)
def test_a_rewrite_mends_what_is_refused(refused, instead, tmp_path):
    with pytest.raises(Unsupported):
        check(f"return {refused}", tmp_path)
    check(f"return {instead}", tmp_path)


def test_the_lists_of_functions_and_methods_are_the_compiler_s_own():
    names = {
        getattr(f, "__name__", None) or f.name for f in (*functions.HANDLERS, *functions.IN_PRELUDE)
    }
    tables = [
        built_in_methods._TEXT_METHODS,
        built_in_methods._INT_METHODS,
        *dict(built_in_methods._METHODS).values(),
    ]
    understood = names.union(*tables, (name for _, name in built_in_methods._IN_PRELUDE))
    unlisted = {name for name in understood - LISTED if not name.startswith("_")}
    assert unlisted <= {"Board", *dir(Board)}
    assert understood | {"randbelow"} >= LISTED  # `secrets.randbelow` is `randrange`.
