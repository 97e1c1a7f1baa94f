"""Pig: roll to build a pot, and hold before a 1 takes it away. First to 50 wins."""

import random
from typing import NamedTuple

from golf import Link, Turn, Win

PLAYERS = ("A", "B")


class State(NamedTuple):
    scores: tuple[int, int] = (0, 0)
    pot: int = 0
    player: int = 0


START = State()


def roll(s):
    die = random.randint(1, 6)
    if die == 1:
        return State(s.scores, 0, 1 - s.player)
    return s._replace(pot=s.pot + die)


def hold(s):
    scores = list(s.scores)
    scores[s.player] += s.pot
    return State(tuple(scores), 0, 1 - s.player)


def screen(s):
    board = f"A {s.scores[0]}, B {s.scores[1]}"
    for name, score in zip(PLAYERS, s.scores):
        if score >= 50:
            return [board, Win(name)]
    return [
        board,
        Turn(PLAYERS[s.player]),
        f"Pot {s.pot} ",
        Link("Roll", roll(s)),
        " ",
        Link("Hold", hold(s)),
    ]
