"""Three rounds of poker dice: hold some dice, reroll twice, score the hand."""

import random
from collections import Counter
from dataclasses import dataclass, replace

from golf import Bold, Heading, Link, Lost, Solved

HANDS = {
    (5,): ("Yacht", 50),
    (4, 1): ("Four of a kind", 30),
    (3, 2): ("Full house", 25),
    (3, 1, 1): ("Three of a kind", 15),
    (2, 2, 1): ("Two pairs", 10),
}


@dataclass(frozen=True)
class Game:
    dice: tuple[int, ...]
    held: frozenset[int] = frozenset()
    rolls: int = 2
    scores: tuple[int, ...] = ()


def new_round(scores=()):
    return Game(tuple(random.choices(range(1, 7), k=5)), scores=scores)


def rate(dice):
    if len(set(dice)) == 5 and max(dice) - min(dice) == 4:
        return "Straight", 35
    return HANDS.get(tuple(n for _, n in Counter(dice).most_common()), ("Nothing", 0))


START = new_round


def screen(g):
    total = sum(g.scores)
    if len(g.scores) == 3:
        verdict = Solved("You win!") if total >= 60 else Lost()
        return [f"{' + '.join(map(str, g.scores))} = {total}", verdict, Link("Again", new_round())]
    out = [Heading(f"Round {len(g.scores) + 1}, {total} points")]
    for i, die in enumerate(g.dice):
        out += [
            Link(
                f"[{die}]" if i in g.held else f" {die} ",
                replace(g, held=g.held ^ {i}),
                key=str(i + 1),
            ),
            " ",
        ]
    name, points = rate(g.dice)
    out += ["\n", Bold(name), "\n"]
    if g.rolls:
        dice = tuple(d if i in g.held else random.randint(1, 6) for i, d in enumerate(g.dice))
        out += [
            Link(f"Roll ({g.rolls} left)", replace(g, dice=dice, rolls=g.rolls - 1), key="r"),
            " ",
        ]
    return out + [Link(f"Score {points}", new_round((*g.scores, points)))]
