"""Chuck-a-luck: bet a chip on a number, and win one for each of three dice that shows it."""

import random
from typing import NamedTuple

from golf import Heading, Link, Lost, Solved

TARGET = 10


class Table(NamedTuple):
    chips: int = 5
    dice: tuple = ()


START = Table()


def bet(table, number):
    dice = tuple(random.randint(1, 6) for _ in range(3))
    hits = dice.count(number)
    return Table(table.chips + (hits if hits else -1), dice)


def screen(table):
    page = [Heading("Chuck-a-luck")]
    if table.dice:
        page.append("Rolled " + " ".join(map(str, table.dice)) + "\n")
    page.append(f"Chips: {table.chips}\n")
    if table.chips == 0:
        page.append(Lost("Broke"))
    elif table.chips >= TARGET:
        page.append(Solved("You beat the house"))
    else:
        page.append("Bet on")
        for number in range(1, 7):
            page += [" ", Link(str(number), bet(table, number))]
    return page
