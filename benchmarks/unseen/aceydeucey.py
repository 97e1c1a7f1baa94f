"""Acey-deucey: bet that the next card falls strictly between two others. Turn $10 into $30."""

import random

from golf import Link, Lost, Solved

RANKS = "23456789TJQKA"


def deal(money=10, last=None):
    return money, random.randrange(13), random.randrange(13), last


START = deal


def bet(state, stake):
    money, first, second, _ = state
    card = random.randrange(13)
    won = min(first, second) < card < max(first, second)
    return deal(money + stake if won else money - stake, card)


def screen(state):
    money, first, second, last = state
    pieces = [] if last is None else [f"You drew {RANKS[last]}\n"]
    if money <= 0 or money >= 30:
        return pieces + [Solved(f"You leave with ${money}") if money > 0 else Lost("Broke")]
    pieces.append(f"Cash ${money}\nBetween {RANKS[first]} and {RANKS[second]}?\n")
    for stake in (1, 2, 5):
        if stake <= money:
            pieces += [Link(f"Bet {stake}", bet(state, stake)), " "]
    return pieces
