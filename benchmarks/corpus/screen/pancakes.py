"""Pancakes: flip the top of the stack until it is in order."""

import random

from golf import Link, Solved

COUNT = 8


def deal():
    return tuple(random.sample(range(1, COUNT + 1), COUNT)), 0


START = deal


def screen(state):
    stack, flips = state
    done = list(stack) == sorted(stack)
    page = []
    for i, size in enumerate(stack):
        cake = "=" * size
        flipped = stack[: i + 1][::-1] + stack[i + 1 :]
        page.append(cake if done or i == 0 else Link(cake, (flipped, flips + 1)))
        page.append("\n")
    page.append(Solved() if done else f"{flips} flips")
    return page
