"""Yacht: roll five dice up to three times, then score them in a box."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from golf import Heading, Link, Solved

BOXES = ["Chance", "Four alike", "Full house", "Straight", "Yacht"]


@dataclass(frozen=True)
class Game:
    dice: tuple
    held: frozenset = frozenset()
    rolls: int = 2
    card: tuple = (None,) * 5


def deal(card=(None,) * 5):
    return Game(tuple(random.randint(1, 6) for _ in range(5)), card=card)


START = deal


def points(box, dice):
    shape = sorted(Counter(dice).values())
    return [
        sum(dice),
        sum(dice) * (shape[-1] >= 4),
        25 * (shape == [2, 3]),
        30 * (len(shape) == 5 and max(dice) - min(dice) == 4),
        50 * (shape == [5]),
    ][box]


def screen(g):
    if None not in g.card:
        return [Solved(f"Final score {sum(g.card)}")]
    out = [Heading("Yacht")]
    for i, die in enumerate(g.dice):
        label = f"[{die}]" if i in g.held else f" {die} "
        out.append(Link(label, replace(g, held=g.held ^ {i})) if g.rolls else label)
    if g.rolls:
        dice = tuple(d if i in g.held else random.randint(1, 6) for i, d in enumerate(g.dice))
        out += [
            "\n",
            Link(f"Roll ({g.rolls} left)", replace(g, dice=dice, rolls=g.rolls - 1), key="r"),
        ]
    for i, name in enumerate(BOXES):
        p = points(i, g.dice)
        out.append(f"\n{name:<11}")
        out.append(
            Link(f"take {p}", deal(g.card[:i] + (p,) + g.card[i + 1 :]))
            if g.card[i] is None
            else str(g.card[i])
        )
    return out
