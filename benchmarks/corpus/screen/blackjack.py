"""Blackjack: get closer to 21 than the dealer."""

import random
from typing import NamedTuple

from golf import Link, Lost, Solved


class State(NamedTuple):
    hand: tuple[int, ...]
    dealer: tuple[int, ...]
    standing: bool = False


def card():
    return min(random.randint(1, 13), 10)


def deal():
    return State((card(), card()), (card(),))


START = deal


def total(cards):
    points = sum(cards)
    return points + 10 if 1 in cards and points <= 11 else points


def stand(state):
    dealer = state.dealer
    while total(dealer) < 17:
        dealer += (card(),)
    return state._replace(dealer=dealer, standing=True)


def screen(state):
    mine, theirs = total(state.hand), total(state.dealer)
    out = [
        f"Dealer: {' '.join(map(str, state.dealer))} ({theirs})\n",
        f"You: {' '.join(map(str, state.hand))} ({mine})\n",
    ]
    if mine > 21:
        return out + [Lost("Bust")]
    if not state.standing:
        hit = state._replace(hand=state.hand + (card(),))
        return out + [Link("Hit", hit), " ", Link("Stand", stand(state))]
    if theirs > 21 or mine > theirs:
        return out + [Solved("You win")]
    return out + ["Push" if mine == theirs else Lost()]
