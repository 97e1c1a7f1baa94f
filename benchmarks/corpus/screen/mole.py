"""Whack the mole. Twenty swings; a miss costs a point."""

import random

from golf import Grid, Solved

SIZE = 4
SWINGS = 20


def START():
    return (random.randrange(SIZE * SIZE), 0, SWINGS)


def screen(state):
    mole, score, left = state
    if left == 0:
        return [Solved(f"Final score {score}")]

    def whack(cell):
        gain = 1 if cell == mole else -1
        return (random.randrange(SIZE * SIZE), score + gain, left - 1)

    holes = ["M" if i == mole else "o" for i in range(SIZE * SIZE)]
    return [Grid(holes, whack, width=SIZE), f"Score {score}, {left} left"]
