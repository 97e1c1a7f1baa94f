"""Hangman."""

import random

from golf import Link, Lost, Solved

WORDS = ["planet", "guitar", "window", "jungle", "rocket"]
LIVES = 6


def deal():
    return random.choice(WORDS), frozenset()


START = deal


def screen(state):
    word, tried = state
    misses = sorted(tried - set(word))
    shown = " ".join(c if c in tried else "_" for c in word)
    pieces = [shown, f"\nMisses: {''.join(misses)}\nLives: {LIVES - len(misses)}\n"]
    if set(word) <= tried:
        return [*pieces, Solved("You live")]
    if len(misses) >= LIVES:
        return [*pieces, Lost(f"It was {word}")]
    for letter in "abcdefghijklmnopqrstuvwxyz":
        pieces.append(letter if letter in tried else Link(letter, (word, tried | {letter})))
        pieces.append(" ")
    return pieces
