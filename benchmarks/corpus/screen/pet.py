"""Keep a pet alive for a fortnight."""

import random
from dataclasses import dataclass
from enum import Enum

from golf import Heading, Link, Lost, Solved


class Weather(Enum):
    SUN = "sunny"
    RAIN = "rainy"


ACTIONS = {"Feed": (3, 0, -1), "Play": (-1, 3, -2), "Sleep": (-1, -1, 4)}


@dataclass(frozen=True)
class Pet:
    food: int = 5
    joy: int = 5
    rest: int = 5
    day: int = 1
    weather: Weather = Weather.SUN


START = Pet()


def clamp(value):
    return max(0, min(9, value))


def act(pet, changes):
    food, joy, rest = changes
    if pet.weather is Weather.RAIN:
        joy -= 1
    return Pet(
        clamp(pet.food + food),
        clamp(pet.joy + joy),
        clamp(pet.rest + rest),
        pet.day + 1,
        random.choice(list(Weather)),
    )


def bar(name, value):
    return f"{name:5}{'#' * value}\n"


def screen(pet):
    page = [
        Heading(f"Day {pet.day}, {pet.weather.value}"),
        bar("Food", pet.food),
        bar("Joy", pet.joy),
        bar("Rest", pet.rest),
    ]
    if min(pet.food, pet.joy, pet.rest) == 0:
        return page + [Lost("It ran away")]
    if pet.day == 14:
        return page + [Solved()]
    for name, changes in ACTIONS.items():
        page.extend([Link(name, act(pet, changes)), " "])
    return page
