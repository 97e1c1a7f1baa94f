"""Rock, paper, scissors: first to three."""

import random

from golf import Link, Lost, Solved

HANDS = ["Rock", "Paper", "Scissors"]
START = (0, 0, None)


def play(you, me, hand):
    mine = random.randrange(3)
    outcome = (hand - mine) % 3
    return you + (outcome == 1), me + (outcome == 2), mine


def screen(state):
    you, me, last = state
    out = [f"You {you}, me {me}\n"]
    if last is not None:
        out.append(f"I chose {HANDS[last]}\n")
    if you == 3:
        return out + [Solved("You win")]
    if me == 3:
        return out + [Lost("I win")]
    for i, name in enumerate(HANDS):
        out += [Link(name, play(you, me, i)), " "]
    return out
