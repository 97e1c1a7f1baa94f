"""Knucklebones: put each roll in one of your three rows, knocking the same number out of your rival's row.

Equal dice in a row multiply each other. The game ends when a player has nine dice, and the higher score wins.
"""

import random

from golf import Draw, Link, Turn, Win

NAMES = "AB"
EMPTY = ((), (), ())


def new_game():
    return ((EMPTY, EMPTY), 0, random.randint(1, 6))


START = new_game


def score(rows):
    return sum(die * row.count(die) for row in rows for die in row)


def place(state, index):
    sides, player, die = state
    mine, theirs = list(sides[player]), list(sides[1 - player])
    mine[index] += (die,)
    theirs[index] = tuple(other for other in theirs[index] if other != die)
    sides = (tuple(mine), tuple(theirs)) if player == 0 else (tuple(theirs), tuple(mine))
    return (sides, 1 - player, random.randint(1, 6))


def screen(state):
    sides, player, die = state
    over = any(all(len(row) == 3 for row in rows) for rows in sides)
    pieces = []
    for side, rows in enumerate(sides):
        pieces.append(f"{NAMES[side]}: {score(rows)}\n")
        for index, row in enumerate(rows):
            text = "".join(map(str, row)).ljust(3, "_")
            playable = side == player and len(row) < 3 and not over
            pieces += [Link(text, place(state, index)) if playable else text, "\n"]
    if not over:
        return pieces + [f"Rolled {die}", Turn(NAMES[player])]
    first, second = score(sides[0]), score(sides[1])
    if first == second:
        return pieces + [Draw()]
    return pieces + [Win("A" if first > second else "B")]
