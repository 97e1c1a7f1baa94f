"""Bridge and torch."""

from itertools import combinations

from golf import Heading, Link, Lost, Solved

TIMES = {"Ann": 1, "Ben": 2, "Cat": 5, "Dan": 8}
LIMIT = 15
START = (frozenset(TIMES), True, 0)


def cross(state, group):
    left, torch_left, minutes = state
    left = left - set(group) if torch_left else left | set(group)
    return left, not torch_left, minutes + max(TIMES[name] for name in group)


def screen(state):
    left, torch_left, minutes = state
    here = [name for name in TIMES if name in left]
    there = [name for name in TIMES if name not in left]
    page = [
        Heading("Bridge and torch"),
        f"{' '.join(here)} ==== {' '.join(there)}\n",
        f"{minutes} of {LIMIT} minutes\n",
    ]
    if minutes > LIMIT:
        return page + [Lost("The torch went out"), Link("Again", START)]
    if not left:
        return page + [Solved("All across")]
    side = here if torch_left else there
    groups = [(name,) for name in side] + list(combinations(side, 2))
    for group in groups:
        page += [Link(" and ".join(group), cross(state, group)), "\n"]
    return page
