"""Duel: beat the troll before it beats you."""

from dataclasses import dataclass, replace
from random import randint

from golf import Link, Lost, Solved


@dataclass(frozen=True)
class Fight:
    you: int = 30
    troll: int = 45
    potions: int = 2


START = Fight()


def troll_hits(f):
    return f if f.troll <= 0 else replace(f, you=f.you - randint(2, 7))


def screen(f):
    if f.troll <= 0:
        return [Solved("The troll falls")]
    if f.you <= 0:
        return [Lost("You fall")]
    page = [f"You {f.you}, troll {f.troll}\n"]
    page.append(Link("Strike", troll_hits(replace(f, troll=f.troll - randint(3, 9)))))
    if f.potions > 0:
        healed = replace(f, you=min(30, f.you + 15), potions=f.potions - 1)
        page += [" ", Link(f"Drink ({f.potions})", troll_hits(healed))]
    return page
