"""Lunar lander: touch down at a speed of 3 or less."""

from typing import NamedTuple

from golf import Link, Lost, Solved


class Ship(NamedTuple):
    height: int = 50
    speed: int = 0
    fuel: int = 20


START = Ship()


def burn(ship, amount):
    speed = ship.speed + 2 - amount
    return Ship(max(0, ship.height - speed), speed, ship.fuel - amount)


def screen(ship):
    out = [f"Height {ship.height}\nSpeed {ship.speed}\nFuel {ship.fuel}\n"]
    if ship.height == 0:
        return out + [Solved("Landed") if ship.speed <= 3 else Lost("Crashed")]
    out.append("Burn")
    for amount in range(min(4, ship.fuel) + 1):
        out += [" ", Link(str(amount), burn(ship, amount))]
    return out
