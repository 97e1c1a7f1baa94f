"""Choices made at random, to try the encodings that a search for size would pass over."""

from golf.compiler.choices import Choices, Inapplicable


class RandomChoices(Choices):
    def __init__(self, random):
        super().__init__()
        self.random, self.made = random, {}

    def pick(self, name, options):
        if not options:
            raise Inapplicable
        return options[self.made.setdefault(name, self.random.randrange(720)) % len(options)]
