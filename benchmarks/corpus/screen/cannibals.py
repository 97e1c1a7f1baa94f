"""Missionaries and cannibals."""

from typing import NamedTuple

from golf import Link, Lost, Solved

LOADS = [(1, 0), (2, 0), (0, 1), (0, 2), (1, 1)]


class Bank(NamedTuple):
    monks: int
    ogres: int
    boat_here: bool


START = Bank(3, 3, True)


def people(monks, ogres):
    return "M" * monks + "O" * ogres


def is_safe(monks, ogres):
    return monks == 0 or monks >= ogres


def row(bank, monks, ogres):
    sign = -1 if bank.boat_here else 1
    after = Bank(bank.monks + sign * monks, bank.ogres + sign * ogres, not bank.boat_here)
    if 0 <= after.monks <= 3 and 0 <= after.ogres <= 3:
        return after
    return None


def screen(bank):
    river = "\\_/~~~~" if bank.boat_here else "~~~~\\_/"
    page = [
        f"{people(bank.monks, bank.ogres):>6} {river} {people(3 - bank.monks, 3 - bank.ogres)}\n"
    ]
    if not (is_safe(bank.monks, bank.ogres) and is_safe(3 - bank.monks, 3 - bank.ogres)):
        return page + [Lost("Eaten"), Link("Again", START)]
    if bank.monks + bank.ogres == 0:
        return page + [Solved()]
    for monks, ogres in LOADS:
        after = row(bank, monks, ogres)
        if after is not None:
            page.append(Link("Send " + people(monks, ogres), after))
            page.append("\n")
    return page
