"""Memory: turn two cards over at a time, and find all the pairs in few tries."""

import random
from typing import NamedTuple

from golf import Grid, Look, Solved

FACES = "🍎🍌🍇🍒🍋🥝🍑🍉"
WIDTH = 4
FONT_SIZE = "9vh"
BACK = "❓"
LOOK = Look(tiles={BACK: "#bdf"}, undo=False)


class State(NamedTuple):
    cards: tuple[str, ...]
    found: frozenset[str] = frozenset()
    turned: tuple[int, ...] = ()
    """The one or two cards of this try. Two that differ stay up until the next click."""
    tries: int = 0


def deal() -> State:
    cards = list(FACES * 2)
    random.shuffle(cards)
    return State(tuple(cards))


START = deal


def turn_over(state: State, cell: int) -> State | None:
    cards, found, turned, tries = state
    if cards[cell] in found or turned == (cell,):
        return None
    if len(turned) != 1:
        return State(cards, found, (cell,), tries)
    if cards[cell] == cards[turned[0]]:
        found |= {cards[cell]}
    return State(cards, found, (turned[0], cell), tries + 1)


def screen(state: State) -> list[object]:
    cards, found, turned, tries = state
    shown = [card if card in found or cell in turned else BACK for cell, card in enumerate(cards)]
    table = Grid(shown, lambda cell: turn_over(state, cell), width=WIDTH)
    return [table, f"Tries {tries}", Solved() if len(found) == len(FACES) else ""]
