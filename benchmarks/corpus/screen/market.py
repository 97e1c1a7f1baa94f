"""Buy low and sell high for ten days."""

import random
from dataclasses import dataclass, replace

from golf import Heading, Link, Lost, Solved

GOODS = ("tea", "silk", "gold")
BASE = {"tea": 3, "silk": 10, "gold": 25}


@dataclass(frozen=True)
class Trader:
    prices: tuple
    stock: tuple = (0, 0, 0)
    cash: int = 30
    day: int = 1


def new_prices():
    return tuple(random.randint(BASE[good], 2 * BASE[good]) for good in GOODS)


def start():
    return Trader(new_prices())


START = start


def trade(trader, index, amount):
    stock = list(trader.stock)
    stock[index] += amount
    return replace(trader, stock=tuple(stock), cash=trader.cash - amount * trader.prices[index])


def screen(trader):
    if trader.day > 10:
        text = f"You end with ${trader.cash}"
        return [Solved(text) if trader.cash >= 100 else Lost(text)]
    page = [Heading(f"Day {trader.day}"), f"Cash ${trader.cash}\n"]
    for index, good in enumerate(GOODS):
        price, held = trader.prices[index], trader.stock[index]
        page.append(f"{good.capitalize():<5} ${price:>2} x{held} ")
        if price <= trader.cash:
            page += [Link("buy", trade(trader, index, 1)), " "]
        if held:
            page.append(Link("sell", trade(trader, index, -1)))
        page.append("\n")
    return page + [Link("Next day", replace(trader, prices=new_prices(), day=trader.day + 1))]
