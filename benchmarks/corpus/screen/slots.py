"""A fruit machine."""

import random
from typing import NamedTuple

from golf import Heading, Link, Lost, Solved

SYMBOLS = ["cherry", "lemon", "bell", "seven"]
PRIZES = {"cherry": 5, "lemon": 8, "bell": 12, "seven": 30}


class Machine(NamedTuple):
    coins: int = 20
    reels: tuple = ("seven", "seven", "seven")
    message: str = "Good luck"


START = Machine()


def pull(machine, stake):
    reels = tuple(random.choice(SYMBOLS) for _ in range(3))
    if len(set(reels)) == 1:
        prize = PRIZES[reels[0]] * stake
        return Machine(machine.coins + prize, reels, f"Jackpot! You win {prize}")
    if len(set(reels)) == 2:
        return Machine(machine.coins, reels, "A pair: stake back")
    return Machine(machine.coins - stake, reels, "No luck")


def screen(machine):
    page = [Heading(" | ".join(machine.reels)), machine.message, f"\nCoins: {machine.coins}\n"]
    if machine.coins == 0:
        return page + [Lost("Broke"), Link("Start over", START)]
    if machine.coins >= 100:
        return page + [Solved("Rich")]
    for stake in (1, 2, 5):
        if stake <= machine.coins:
            page += [Link(f"Bet {stake}", pull(machine, stake)), " "]
    return page
