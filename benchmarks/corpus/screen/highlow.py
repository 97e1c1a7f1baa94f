"""Higher or lower: guess the next card, and build a streak of five."""

import random

from golf import Link, Lost, Solved

NAMES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def deal():
    return random.randrange(13), 0, True


START = deal


def guess(card, streak, higher):
    new = random.randrange(13)
    right = new >= card if higher else new <= card
    return new, streak + right, right


def screen(state):
    card, streak, alive = state
    text = f"Card: {NAMES[card]}\nStreak: {streak}\n"
    if not alive:
        return [text, Lost("Wrong")]
    if streak == 5:
        return [text, Solved("Five in a row")]
    return [
        text,
        Link("Higher", guess(card, streak, True)),
        " ",
        Link("Lower", guess(card, streak, False)),
    ]
