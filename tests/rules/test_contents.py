"""A state that can change is compared by its contents, and `screen` must leave it alone."""

import copy
from collections import Counter, defaultdict, deque
from random import Random

import pytest
from support.rules import rules_from

from golf.base.errors import GolfError
from golf.rules.contents import Held, as_state, thawed


class Thing:
    def __init__(self, *parts):
        vars(self).update(zip("abc", parts, strict=False))


class Slim:
    __slots__ = ("a",)

    def __init__(self, a=0, *_):
        self.a = a


MAKERS = [list, tuple, deque, lambda parts: Thing(*parts), lambda parts: Slim(*parts)]
MAKERS += [lambda parts: dict(enumerate(parts)), lambda parts: defaultdict(list, enumerate(parts))]
MAKERS += [lambda parts: {len(parts), "x"}, lambda parts: Counter("aab"[: len(parts)])]


def tangle(random):
    """Lists that are shared, and hold each other in circles."""
    made, lists = [0, "a", None, 2.5, (1, 2)], [[], []]
    made += lists
    for _ in range(8):
        made.append(random.choice(MAKERS)(random.choices(made, k=random.randrange(4))))
    for each in lists:
        each.append(random.choice(made))
    return [lists, made[-3:]]


def test_a_copy_is_the_same_state_until_it_changes():
    for seed in range(200):
        value = tangle(Random(seed))
        state, other = as_state(value), copy.deepcopy(value)
        for same in (as_state(other), as_state(thawed(state.contents))):
            assert (same, hash(same), repr(same)) == (state, hash(state), repr(state))
        other[0][seed % 2].append(0)
        assert as_state(other) != state


def test_sharing_the_order_of_a_dict_and_the_kind_of_a_number_count():
    assert (
        as_state((1, [])) != as_state((1.0, [])) == as_state(thawed(as_state((1.0, [])).contents))
    )
    row = [0]
    assert as_state([row, row]) != as_state([[0], [0]])
    assert as_state({1: 0, 2: 0}) != as_state({2: 0, 1: 0})
    assert as_state({Thing(1), Thing(2)}) == as_state({Thing(2), Thing(1)})


def test_a_value_that_cannot_change_is_its_own_state():
    value = (1.0, frozenset({(2, "a")}), len)
    assert as_state(value) is value
    assert isinstance(as_state((1, Thing())), Held)


@pytest.mark.parametrize("shape", ["{}", "(1, ({},))", "frozenset([{}, 7])", "Box({})", "[{}]"])
def test_numbers_that_are_equal_and_show_otherwise_are_different_states(tmp_path, shape):
    states = [shape.format(number) for number in ("0", "0.0", "-0.0", "False")]
    rules = "from dataclasses import dataclass\nfrom golf import *\n"
    rules += f"@dataclass(frozen=True)\nclass Box:\n    n: float\nSTART = {states[0]}\n"
    rules += (
        f"def screen(s):\n    return [repr(s), *(Link('go', t) for t in [{', '.join(states)}])]"
    )
    game = rules_from(tmp_path, rules)
    following = game.moves(game.start).states
    assert len({game.parts(state)[0] for state in following}) == 4
    assert following[0] == game.start and game.moves(following[2]).states == following
    assert game.holds_objects == (shape == "[{}]")


def test_top_level_objects_that_look_alike_are_different_states(tmp_path):
    rules = "from golf import *\nclass Room: pass\nHALL, CAVE = Room(), Room()\nSTART = [HALL]\n"
    rules += "def screen(state):\n    return [Link('hall', [HALL]), Link('cave', [CAVE])]\n"
    game = rules_from(tmp_path, rules)
    assert [state == game.start for state in game.moves(game.start).states] == [True, False]


CHANGING = """from golf import *
class Game:
    def __init__(self):
        self.seen, self.log = set(), []
    def look(self):
        count = len(self.log)
        {in_method}
        return count
START = Game
def screen(game):
    def click(cell):
        {in_click}
        return Game()
    game.look()
    {in_screen}
    return [Grid("ab", click, 2)]
"""


@pytest.mark.parametrize("change", ["{}.seen.add(1)", "{}.log += [1]", "{}.new = 0"])
@pytest.mark.parametrize(("place", "line"), [("in_method", 7), ("in_click", 12), ("in_screen", 15)])
def test_changing_the_state_is_an_error_at_that_line(tmp_path, change, place, line):
    steps = dict.fromkeys(["in_method", "in_click", "in_screen"], "pass")
    steps[place] = change.format("self" if place == "in_method" else "game")
    with pytest.raises(GolfError, match="changes its own state") as error:
        game = rules_from(tmp_path, CHANGING.format(**steps))
        game.moves(game.start)
    assert error.value.line == line
    assert "copy.deepcopy(state)" in error.value.fix
