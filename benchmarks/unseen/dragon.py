"""Dragon duel: wear the dragon down, and raise your shield when it takes a deep breath."""

import random
from dataclasses import dataclass, replace

from golf import Heading, Link, Lost, Solved

MAX_HEALTH = 20


@dataclass(frozen=True)
class Fight:
    knight: int = MAX_HEALTH
    dragon: int = 30
    potions: int = 2
    inhaling: bool = False


START = Fight()


def dragon_turn(fight, shielded=False):
    """The dragon strikes back, then may get ready to breathe fire."""
    if fight.dragon == 0:
        return fight
    if shielded:
        damage = 1
    elif fight.inhaling:
        damage = 8
    else:
        damage = random.randint(1, 3)
    return replace(fight, knight=max(0, fight.knight - damage), inhaling=random.random() < 0.3)


def attack(fight):
    return dragon_turn(replace(fight, dragon=max(0, fight.dragon - random.randint(1, 6))))


def drink(fight):
    healed = min(MAX_HEALTH, fight.knight + 8)
    return dragon_turn(replace(fight, knight=healed, potions=fight.potions - 1))


def bar(name, health):
    return f"{name} {'#' * health} {health}\n"


def screen(fight):
    pieces = [Heading("Dragon duel"), bar("Knight", fight.knight), bar("Dragon", fight.dragon)]
    if fight.dragon == 0:
        return pieces + [Solved("The dragon is slain")]
    if fight.knight == 0:
        return pieces + [Lost("You are toast")]
    if fight.inhaling:
        pieces.append("The dragon takes a deep breath\n")
    pieces += [
        Link("Attack", attack(fight)),
        " ",
        Link("Shield", dragon_turn(fight, shielded=True)),
    ]
    if fight.potions:
        pieces += [" ", Link(f"Potion ({fight.potions})", drink(fight))]
    return pieces
