"""Random programs in the subset give in JavaScript what they give in Python."""

from random import Random

import pytest
from support.both_ways import assert_same_answers
from support.random_python import RandomFunction


@pytest.mark.parametrize("seed", range(120))
def test_a_random_function_means_the_same(seed, tmp_path):
    random = Random(seed)
    source = RandomFunction(random).source()
    assert_same_answers(source, tmp_path, random, random.choice([3, 20, 1000, 2**31, 2**40]))
