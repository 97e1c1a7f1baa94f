"""The search, on made-up costs whose best answer is known."""

import pytest

from golf.compiler.choices import Choice, Choices, Inapplicable, TooMuchWork, flag, require
from golf.compiler.search import Search

LEFT, RIGHT = flag("left", major=True), flag("right", major=True)
SIZE, TRIM = Choice("size", (5, 3, 1, 4)), flag("trim")


def run(attempt, work=1000):
    """Each attempt costs one unit of work. Gives the trials, and the results in order of making."""
    made = []

    def counted(choices):
        choices.spend(1)
        made.append(None)
        cost, made[-1] = attempt(choices)
        return cost, made[-1]

    return Search(counted, work).run(), made


def only_together(left, right):
    def attempt(choices):
        picked = choices.pick(left), choices.pick(right)
        return {(False, False): 5, (True, True): 1}.get(picked, 9), picked

    return attempt


def test_major_choices_that_pay_only_together_are_found():
    assert run(only_together(LEFT, RIGHT))[0][-1].result == (True, True)


def test_other_choices_vary_one_at_a_time():
    assert run(only_together(flag("left"), flag("right")))[0][-1].result == (False, False)


def test_a_climb_goes_on_until_no_change_pays():
    def attempt(choices):
        trims, size = choices.pick(TRIM), choices.pick(SIZE)
        return size + (-1 if size == 1 else 9) * trims, (trims, size)

    trials, _ = run(attempt)
    assert (trials[0].result, trials[-1].result) == ((False, 5), (True, 1))


def test_a_major_choice_that_only_another_brings_up_is_found():
    inner = flag("inner", major=True)

    def attempt(choices):
        deep = choices.pick(LEFT) and choices.pick(inner)
        return -deep, deep

    trials, made = run(attempt)
    assert trials[0].result is True
    assert len(made) == 3


def test_no_attempt_is_made_twice():
    def attempt(choices):
        picked = choices.pick(LEFT), choices.pick(RIGHT) and choices.pick(SIZE)
        return 0, picked

    _, made = run(attempt)
    assert len(made) == len(set(made)) == 10


@pytest.mark.parametrize(("work", "attempts"), [(0, 1), (3, 3), (1000, 4)])
def test_work_bounds_the_attempts(work, attempts):
    assert len(run(lambda choices: (choices.pick(SIZE), None), work)[1]) == attempts


def test_without_work_it_still_takes_the_first_that_fits():
    def attempt(choices):
        picked = choices.pick(LEFT), choices.pick(RIGHT)
        require(picked[1])
        return 0, picked

    assert run(attempt, work=0)[0][-1].result == (False, True)


@pytest.mark.parametrize(("failure", "attempts"), [(Inapplicable, 4), (TooMuchWork, 1)])
def test_it_gives_up_sooner_on_too_much_work(failure, attempts):
    def attempt(choices):
        choices.pick(LEFT), choices.pick(RIGHT)
        raise failure

    assert run(attempt) == ([], [None] * attempts)


def test_limits_and_preferences():
    assert Choices().pick(SIZE) == 5
    assert Choices().pick(SIZE, prefer=4) == 4
    assert Choices({SIZE: 1}).pick(SIZE, prefer=4) == 5
    assert Choices().among({SIZE: [1, 4]}).pick(SIZE, prefer=5) == 1
    with pytest.raises(Inapplicable):
        Choices().among({SIZE: [1]}).pick(SIZE, [3, 4])
