"""Shut the box: close tiles that add up to the roll."""

import random

from golf import Link, Lost, Solved


def roll():
    return random.randint(1, 6) + random.randint(1, 6)


def deal():
    return frozenset(range(1, 10)), roll()


START = deal


def screen(state):
    tiles, left = state
    if not tiles:
        return [Solved("Shut!")]
    out = [f"Need {left}\n"]
    for t in sorted(tiles):
        if t <= left:
            out += [Link(str(t), (tiles - {t}, left - t or roll())), " "]
        else:
            out.append(f"{t} ")
    if min(tiles) > left:
        out.append(Lost(f"Score {sum(tiles)}"))
    return out
