"""Hunt the wumpus in a ring of twelve caves. Smell it out, keep clear of the pit, and shoot it from next door."""

import random
from typing import NamedTuple

from golf import Heading, Link, Lost, Solved

CAVES = 12


class Hunt(NamedTuple):
    wumpus: int
    pit: int
    cave: int = 0
    arrows: int = 2
    slain: bool = False


def new_hunt():
    return Hunt(wumpus=random.randint(2, 10), pit=random.randint(2, 10))


START = new_hunt


def tunnels(cave):
    return [(cave + step) % CAVES for step in (1, 6, 11)]


def shoot(hunt, cave):
    if cave == hunt.wumpus:
        return hunt._replace(slain=True)
    # A miss wakes the wumpus, which runs down a tunnel.
    return hunt._replace(arrows=hunt.arrows - 1, wumpus=random.choice(tunnels(hunt.wumpus)))


def ending(hunt):
    if hunt.slain:
        return Solved("You got the wumpus!")
    if hunt.cave == hunt.wumpus:
        return Lost("The wumpus ate you")
    if hunt.cave == hunt.pit:
        return Lost("You fell into the pit")
    if hunt.arrows == 0:
        return Lost("You are out of arrows")
    return None


def screen(hunt):
    if ending(hunt):
        return [ending(hunt)]
    exits = tunnels(hunt.cave)
    pieces = [Heading(f"Cave {hunt.cave}"), f"Arrows: {hunt.arrows}\n"]
    if hunt.wumpus in exits:
        pieces.append("You smell a wumpus\n")
    if hunt.pit in exits:
        pieces.append("You feel a draft\n")
    for cave in exits:
        pieces += [
            f"Cave {cave}: ",
            Link("walk", hunt._replace(cave=cave)),
            " ",
            Link("shoot", shoot(hunt, cave)),
            "\n",
        ]
    return pieces
