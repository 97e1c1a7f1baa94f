"""Goofspiel against a computer that bids at random."""

import random
from typing import NamedTuple

from golf import Draw, Heading, Link, Lost, Solved

CARDS = frozenset(range(1, 8))


class Table(NamedTuple):
    prize: int
    prizes: frozenset
    mine: frozenset = CARDS
    theirs: frozenset = CARDS
    lead: int = 0
    last: str = ""


def deal():
    prize = random.choice(sorted(CARDS))
    return Table(prize, CARDS - {prize})


START = deal


def bid(table, card):
    reply = random.choice(sorted(table.theirs))
    lead = table.lead
    if card > reply:
        lead += table.prize
    elif card < reply:
        lead -= table.prize
    prize = random.choice(sorted(table.prizes)) if table.prizes else 0
    return Table(
        prize,
        table.prizes - {prize},
        table.mine - {card},
        table.theirs - {reply},
        lead,
        f"They bid {reply}",
    )


def screen(table):
    page = [Heading("Goofspiel"), f"{table.last}\n", f"Lead: {table.lead:+}\n"]
    if not table.mine:
        return page + [
            Solved("You win") if table.lead > 0 else Lost("You lose") if table.lead < 0 else Draw()
        ]
    page.append(f"Prize: {table.prize}\nBid")
    for card in sorted(table.mine):
        page += [" ", Link(str(card), bid(table, card))]
    return page
