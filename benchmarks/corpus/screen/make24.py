"""Make 24 from four numbers."""

from typing import NamedTuple

from golf import Heading, Link, Solved

PUZZLES = [(1, 2, 3, 4), (2, 3, 5, 9), (4, 6, 7, 9)]
TARGET = 24


class State(NamedTuple):
    level: int
    numbers: tuple


def begin(level):
    return State(level, PUZZLES[level])


START = begin(0)


def results(a, b):
    yield f"{a}+{b}", a + b
    yield f"{a}*{b}", a * b
    yield f"{b}-{a}", b - a
    if a and b % a == 0:
        yield f"{b}/{a}", b // a


def screen(state):
    level, numbers = state
    page = [Heading(f"Puzzle {level + 1}"), " ".join(str(n) for n in numbers), "\n"]
    if numbers == (TARGET,):
        if level + 1 == len(PUZZLES):
            return page + [Solved("All done")]
        return page + [Link("Next", begin(level + 1))]
    for i, a in enumerate(numbers):
        for j in range(i + 1, len(numbers)):
            rest = [n for k, n in enumerate(numbers) if k not in (i, j)]
            for label, value in results(a, numbers[j]):
                page += [Link(label, State(level, tuple(sorted(rest + [value])))), " "]
            page.append("\n")
    return page + [Link("Reset", begin(level))]
