"""A race with two tokens each. Land on a rival to send it home."""

import random
from typing import NamedTuple

from golf import Link, Turn, Win

LENGTH = 12
NAMES = ("Red", "Blue")


class Race(NamedTuple):
    tokens: tuple = ((0, 0), (0, 0))
    turn: int = 0
    roll: int = 0


START = Race()


def move(race, which):
    mine, theirs = list(race.tokens[race.turn]), race.tokens[1 - race.turn]
    mine[which] = min(mine[which] + race.roll, LENGTH)
    theirs = tuple(0 if t == mine[which] and t < LENGTH else t for t in theirs)
    tokens = (tuple(mine), theirs) if race.turn == 0 else (theirs, tuple(mine))
    return Race(tokens, 1 - race.turn)


def screen(race):
    page = []
    for name, tokens in zip(NAMES, race.tokens):
        for spot in tokens:
            page.append("." * spot + name[0] + "." * (LENGTH - spot) + "\n")
    for name, tokens in zip(NAMES, race.tokens):
        if all(spot == LENGTH for spot in tokens):
            return page + [Win(name)]
    page.append(Turn(NAMES[race.turn]))
    if race.roll == 0:
        return page + [Link("Roll", race._replace(roll=random.randint(1, 4)))]
    page.append(f"Rolled {race.roll}: ")
    for which, spot in enumerate(race.tokens[race.turn]):
        if spot < LENGTH:
            page += [Link(f"token {which + 1}", move(race, which)), " "]
    return page
