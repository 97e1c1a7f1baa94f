"""Mastermind: find the four colours."""

import random
from dataclasses import dataclass, replace

from golf import Link, Lost, Solved

COLOURS = "RGBYOP"
TRIES = 8


@dataclass(frozen=True)
class Game:
    secret: str
    guesses: tuple[str, ...] = ()
    typed: str = ""


def deal():
    return Game("".join(random.choice(COLOURS) for _ in range(4)))


START = deal


def marks(secret, guess):
    exact = sum(a == b for a, b in zip(secret, guess))
    common = sum(min(secret.count(c), guess.count(c)) for c in COLOURS)
    return "X" * exact + "o" * (common - exact)


def press(game, colour):
    word = game.typed + colour
    if len(word) < 4:
        return replace(game, typed=word)
    return Game(game.secret, game.guesses + (word,))


def screen(game):
    lines = [f"{guess} {marks(game.secret, guess)}\n" for guess in game.guesses]
    if game.secret in game.guesses:
        return lines + [Solved()]
    if len(game.guesses) == TRIES:
        return lines + [Lost(f"It was {game.secret}")]
    lines.append(game.typed.ljust(4, "_") + "\n")
    for colour in COLOURS:
        lines += [Link(colour, press(game, colour)), " "]
    return lines
