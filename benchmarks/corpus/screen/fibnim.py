"""Fibonacci nim: take at most twice what was just taken. Whoever takes the last stick wins."""

from typing import NamedTuple

from golf import Link, Turn, Win


class State(NamedTuple):
    sticks: int
    limit: int
    player: str


PLAYERS = "AB"
START = State(20, 19, "A")


def other(player):
    return "B" if player == "A" else "A"


def screen(state):
    if state.sticks == 0:
        return [Win(other(state.player))]
    pieces = ["|" * state.sticks, "\nTake"]
    for n in range(1, min(state.limit, state.sticks) + 1):
        pieces += [" ", Link(str(n), State(state.sticks - n, 2 * n, other(state.player)))]
    return pieces + [Turn(state.player)]
