"""What can be counted about outcomes, and when two counts differ by more than luck."""

from collections import Counter
from math import log

from golf.rules.game import State
from golf.verify.oracle.referee import letters
from golf.verify.steering.anatomy import leaves

# Luck exceeds this surprise less than once in a hundred million runs of 700 comparisons.
UNLUCKY = 25


def traits_of_state(state: State) -> set[str]:
    """What is where, how often each value occurs, and how many there are."""
    parts = [(".".join(map(str, field)), place, leaf) for field, place, leaf in leaves(state)]
    counts = Counter((field, leaf) for field, _, leaf in parts)
    sizes = Counter(field for field, _, _ in parts)
    return {
        *(f"{leaf!r} at {place} of field {field}" for field, place, leaf in parts),
        *(f"{leaf!r} {count} times in field {field}" for (field, leaf), count in counts.items()),
        *(f"{size} values in field {field}" for field, size in sizes.items()),
    }


def traits_of_screens(texts: list[str]) -> set[str]:
    """Which glyph is where and how often, on a screen and on some that its links lead to."""
    traits: set[str] = set()
    for number, text in enumerate(map(letters, texts)):
        screen = "a next screen" if number else "a screen"
        traits.update(f"{screen} with {glyph!r} at place {at}" for at, glyph in enumerate(text))
        traits.update(f"{screen} with {n} of {glyph!r}" for glyph, n in Counter(text).items())
    return traits


def surprise(count: int, tries: int, odds: float) -> float:
    """Chernoff's bound: luck gives a count so far off with a chance below e to the minus this."""
    pairs = ((count, odds), (tries - count, 1 - odds))
    return sum(times * log(times / tries / max(share, 1e-12)) for times, share in pairs if times)


def differing_trait(
    first: list[set[str]], second: list[set[str]]
) -> tuple[str, float, float] | None:
    """A trait that two samples have at different rates, with those rates."""
    ours, theirs = (Counter(t for traits in sample for t in traits) for sample in (first, second))
    for trait in sorted(ours + theirs):
        rate = (ours[trait] + theirs[trait]) / (len(first) + len(second))
        counts = (ours[trait], len(first)), (theirs[trait], len(second))
        if sum(surprise(count, tries, rate) for count, tries in counts) > UNLUCKY:
            return trait, ours[trait] / len(first), theirs[trait] / len(second)
    return None
