"""Craps: seven or eleven wins at once. Otherwise roll your point again before a seven."""

import random
from dataclasses import dataclass

from golf import Link, Lost, Solved


@dataclass(frozen=True)
class Table:
    chips: int = 5
    point: int = 0
    last: int = 0


START = Table()


def roll(t):
    total = random.randint(1, 6) + random.randint(1, 6)
    if t.point == 0:
        if total in (7, 11):
            return Table(t.chips + 1, 0, total)
        if total in (2, 3, 12):
            return Table(t.chips - 1, 0, total)
        return Table(t.chips, total, total)
    if total == t.point:
        return Table(t.chips + 1, 0, total)
    if total == 7:
        return Table(t.chips - 1, 0, total)
    return Table(t.chips, t.point, total)


def screen(t):
    text = f"Chips {t.chips}\nPoint {t.point or '-'}\nRolled {t.last or '-'}\n"
    if t.chips == 0:
        return [text, Lost("Broke")]
    if t.chips == 10:
        return [text, Solved("Rich")]
    return [text, Link("Roll", roll(t))]
