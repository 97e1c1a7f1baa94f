"""Coins in a row: take one from either end. The larger purse wins."""

import random

from golf import Draw, Link, Turn, Win

PLAYERS = "AB"


def START():
    return tuple(random.randint(1, 9) for _ in range(8)), 0, 0


def screen(state):
    row, a, b = state
    score = f"A {a} B {b}\n"
    if not row:
        return [score, Draw() if a == b else Win("A" if a > b else "B")]
    turn = len(row) % 2

    def take(coin, rest):
        return (rest, a, b + coin) if turn else (rest, a + coin, b)

    return [
        score,
        Link("<", take(row[0], row[1:])),
        " ".join(map(str, row)),
        Link(">", take(row[-1], row[:-1])),
        Turn(PLAYERS[turn]),
    ]
