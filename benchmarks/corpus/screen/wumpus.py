"""Hunt the wumpus in a ring of caves."""

import random
from dataclasses import dataclass, replace

from golf import Heading, Link, Lost, Solved

CAVES = 12


@dataclass(frozen=True)
class Hunt:
    wumpus: int
    pit: int
    you: int = 0
    arrows: int = 2


def new_hunt():
    wumpus, pit = random.sample(range(1, CAVES), 2)
    return Hunt(wumpus, pit)


START = new_hunt


def tunnels(cave):
    return [(cave - 1) % CAVES, (cave + 1) % CAVES, (cave + CAVES // 2) % CAVES]


def shoot(hunt, cave):
    if cave == hunt.wumpus:
        return replace(hunt, wumpus=-1)
    return replace(hunt, arrows=hunt.arrows - 1)


def screen(hunt):
    again = Link("Play again", new_hunt())
    if hunt.wumpus == -1:
        return [Solved("You got it"), again]
    if hunt.you == hunt.wumpus:
        return [Lost("Eaten"), again]
    if hunt.you == hunt.pit:
        return [Lost("You fell"), again]
    if hunt.arrows == 0:
        return [Lost("Out of arrows"), again]
    page = [Heading(f"Cave {hunt.you + 1}")]
    near = tunnels(hunt.you)
    if hunt.wumpus in near:
        page.append("You smell a wumpus\n")
    if hunt.pit in near:
        page.append("You feel a draught\n")
    page.append("Walk to")
    for cave in near:
        page += [" ", Link(str(cave + 1), replace(hunt, you=cave))]
    page.append(f"\nShoot ({hunt.arrows} left) at")
    for cave in near:
        page += [" ", Link(str(cave + 1), shoot(hunt, cave))]
    return page
