"""Coins in a row: take turns to pocket the coin at either end. The richer player wins."""

from typing import NamedTuple

from golf import Draw, Link, Turn, Win


class State(NamedTuple):
    coins: tuple = (3, 9, 1, 2, 7, 8, 4, 6, 5, 2)
    scores: tuple = (0, 0)
    mover: int = 0


NAMES = ("Ann", "Bob")
START = State()


def take(state, coin, rest):
    scores = list(state.scores)
    scores[state.mover] += coin
    return State(rest, tuple(scores), 1 - state.mover)


def screen(state):
    coins = state.coins
    ann, bob = state.scores
    tally = f"Ann {ann}, Bob {bob}\n"
    if not coins:
        return [tally, Draw() if ann == bob else Win(NAMES[bob > ann])]
    return [
        tally,
        Link("Left", take(state, coins[0], coins[1:])),
        " " + " ".join(str(coin) for coin in coins) + " ",
        Link("Right", take(state, coins[-1], coins[:-1])),
        Turn(NAMES[state.mover]),
    ]
