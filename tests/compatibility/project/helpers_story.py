"""A story whose own names are words that golf has since come to use."""

from typing import NamedTuple

from golf import Link

KEYS = ("brass", "iron")


class Grid(NamedTuple):
    x: int
    y: int


def Lost(place):
    return place.x == 1 and place.y == 1


def view(place):
    return f"At {place.x},{place.y} with the {KEYS[place.x]} key. "


START = Grid(0, 0)


def screen(place):
    if Lost(place):
        return "You are lost."
    label, east = Link("East", Grid(1, place.y))
    return [view(place), Link(label, east), " ", Link("North", Grid(place.x, 1))]
