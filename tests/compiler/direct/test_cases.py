"""The direct translation gives Python's answer.

Each text file here has a line about itself, and then cases with blank lines between them. A case
is written as those of support/idioms.txt are.
"""

from pathlib import Path
from random import Random

import pytest
from support.both_ways import assert_same_answers, directly
from support.idioms import IDIOMS, REACH, rules_for
from support.rules import rules_from

from golf.emitter import Unsupported

CASES = {
    f"{path.stem} {number}": rules_for(case)
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for number, case in enumerate(path.read_text("utf-8").split("\n\n")[1:], 1)
}
REFUSED_IDIOMS = {"set_order", "set_order_list", "bytearray"}


def check(source, folder, refines=False):
    game, random = rules_from(folder, source), Random(0)
    assert assert_same_answers(game, directly(game, random, REACH, refines), random, REACH)


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_a_case_means_the_same(name, tmp_path):
    check(CASES[name], tmp_path, refines=True)


@pytest.mark.parametrize("name", IDIOMS)
def test_an_idiom_means_the_same_or_is_refused(name, tmp_path):
    if name in REFUSED_IDIOMS:
        with pytest.raises(Unsupported):
            check(IDIOMS[name], tmp_path)
    else:
        check(IDIOMS[name], tmp_path)
