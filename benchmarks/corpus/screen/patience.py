"""Golf patience: play a card one above or below the waste."""

import random
from typing import NamedTuple

from golf import Link, Lost, Solved

RANKS = "A23456789TJQK"


class Table(NamedTuple):
    columns: tuple
    stock: tuple
    waste: int


def deal():
    deck = list(range(13)) * 2
    random.shuffle(deck)
    columns = tuple(tuple(deck[i * 3 : i * 3 + 3]) for i in range(5))
    return Table(columns, tuple(deck[16:]), deck[15])


START = deal


def play(table, index):
    columns = list(table.columns)
    card = columns[index][-1]
    columns[index] = columns[index][:-1]
    return Table(tuple(columns), table.stock, card)


def screen(table):
    page = []
    can_play = False
    for index, column in enumerate(table.columns):
        page.append("".join(RANKS[card] + " " for card in column[:-1]))
        if column:
            label = RANKS[column[-1]]
            if abs(column[-1] - table.waste) == 1:
                page.append(Link(label, play(table, index)))
                can_play = True
            else:
                page.append(label)
        page.append("\n")
    page.append(f"Waste: {RANKS[table.waste]}\n")
    if not any(table.columns):
        page.append(Solved())
    elif table.stock:
        page.append(
            Link(
                f"Draw ({len(table.stock)})", Table(table.columns, table.stock[1:], table.stock[0])
            )
        )
    elif not can_play:
        page.append(Lost())
    return page
