"""Functions of `random` that are made of simpler draws."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

from golf.rules.dice import RANDOM


def choices(
    population: Sequence[Any],
    weights: Sequence[float] | None = None,
    *,
    cum_weights: Sequence[float] | None = None,
    k: int = 1,
) -> list[Any]:
    if weights is not None:
        limits = list(accumulate(weights))
    elif cum_weights is not None:
        limits = list(cum_weights)
    else:
        return [RANDOM.choice(population) for _ in range(k)]
    drawn = [RANDOM.random() * limits[-1] for _ in range(k)]
    return [population[sum(limit <= each for limit in limits[:-1])] for each in drawn]


def uniform(a: float, b: float) -> float:
    fraction: float = RANDOM.random()
    return a + (b - a) * fraction


FUNCTIONS: dict[object, Callable[..., Any]] = {RANDOM.choices: choices, RANDOM.uniform: uniform}
