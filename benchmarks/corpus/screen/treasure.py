"""Treasure: dig, and each hole tells how far away the gold is."""

import random
from dataclasses import dataclass, replace

from golf import Grid, Lost, Solved

W, H, DIGS = 10, 8, 5


@dataclass(frozen=True)
class Island:
    gold: int
    holes: tuple[int, ...] = ()


def bury():
    return Island(random.randrange(W * H))


START = bury


def distance(a, b):
    return min(9, abs(a % W - b % W) + abs(a // W - b // W))


def screen(s):
    sand = [str(distance(i, s.gold)) if i in s.holes else "~" for i in range(W * H)]
    if s.gold in s.holes:
        return [Grid(sand, width=W), Solved("Gold!")]
    if len(s.holes) == DIGS:
        return [Grid(sand, width=W), Lost()]

    def dig(i):
        return None if i in s.holes else replace(s, holes=s.holes + (i,))

    return [Grid(sand, dig, width=W), f"{DIGS - len(s.holes)} digs left"]
