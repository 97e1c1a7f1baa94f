"""Fetch the key, open the door and reach the stairs."""

from typing import NamedTuple

from golf import Link, Solved

MAP = """\
########
#..#..>#
#k.D.#.#
#..#...#
########""".splitlines()
DIRECTIONS = [("Up", 0, -1), ("Down", 0, 1), ("Left", -1, 0), ("Right", 1, 0)]


class Hero(NamedTuple):
    x: int = 1
    y: int = 1
    has_key: bool = False
    steps: int = 0


START = Hero()


def tile(hero, x, y):
    if (x, y) == (hero.x, hero.y):
        return "@"
    if MAP[y][x] == "k" and hero.has_key:
        return "."
    return MAP[y][x]


def walk(hero, dx, dy):
    x, y = hero.x + dx, hero.y + dy
    ahead = MAP[y][x]
    if ahead == "#" or (ahead == "D" and not hero.has_key):
        return None
    return Hero(x, y, hero.has_key or ahead == "k", hero.steps + 1)


def screen(hero):
    lines = ["".join(tile(hero, x, y) for x in range(len(MAP[0]))) + "\n" for y in range(len(MAP))]
    if MAP[hero.y][hero.x] == ">":
        return lines + [Solved(f"Out in {hero.steps} steps")]
    for label, dx, dy in DIRECTIONS:
        after = walk(hero, dx, dy)
        lines += [Link(label, after) if after else label, " "]
    return lines
