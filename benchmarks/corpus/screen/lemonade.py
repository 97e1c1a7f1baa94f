"""A week at the lemonade stand. Make some cups; the weather decides how many sell."""

import random

from golf import Link, Solved

WEATHER = ["rainy", "cloudy", "sunny"]
START = (1, 20, 2, 0)


def sell(day, cash, weather, cups):
    demand = random.randint(0, 5) + 5 * weather
    sold = min(cups, demand)
    return day + 1, cash - cups + 3 * sold, random.randrange(3), sold


def screen(state):
    day, cash, weather, sold = state
    if day > 7:
        return [Solved(f"You made ${cash}")]
    lines = [f"Day {day} is {WEATHER[weather]}\nSold {sold}, cash ${cash}\nMake"]
    for cups in (0, 5, 10, 15):
        if cups <= cash:
            lines.append(" ")
            lines.append(Link(str(cups), sell(day, cash, weather, cups)))
    return lines
