"""Choices made at random, to try the encodings that a search for size would pass over."""

from golf.compiler.choices import Choices


class _RandomPicks(dict):
    def __init__(self, random):
        self.random = random

    def get(self, choice, default=None):
        return self.setdefault(choice, self.random.randrange(720))


def random_choices(random):
    return Choices(_RandomPicks(random))
