"""Pairs: turn two cards at a time, and find all the pairs."""

import random
from dataclasses import dataclass

from golf import Grid, Solved


@dataclass(frozen=True)
class Table:
    cards: tuple
    found: frozenset = frozenset()
    up: tuple = ()


def deal():
    cards = list("ABCDEFGH" * 2)
    random.shuffle(cards)
    return Table(tuple(cards))


START = deal


def turn(t, i):
    if i in t.found or i in t.up:
        return None
    if len(t.up) != 1:
        return Table(t.cards, t.found, (i,))
    if t.cards[i] == t.cards[t.up[0]]:
        return Table(t.cards, t.found | {i, t.up[0]})
    return Table(t.cards, t.found, (*t.up, i))


def screen(t):
    faces = [card if i in t.found or i in t.up else "#" for i, card in enumerate(t.cards)]
    grid = Grid(faces, lambda i: turn(t, i), width=4)
    return [grid, Solved()] if len(t.found) == 16 else [grid]
