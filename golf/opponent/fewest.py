"""Choosing among equally good replies so that a page has the least in it.

Keep the roots, and for every link of a kept screen keep one of the screens that the link may lead
to. Finding the lightest such set is NP-hard, so this is simulated annealing, seeded and counted.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from math import exp
from random import Random
from typing import NamedTuple

from golf.base import progress
from golf.base.workers import Workers
from golf.explore.walk import reached

# For each screen, for each of its links, the screens that the link may lead to.
Links = Sequence[Sequence[Sequence[int]]]
_RUNS = 4
# For each unit of --effort. A step copies the counts, so a large graph gets fewer.
_STEPS_PER_OPTION, _MOST_STEPS, _MOST_COPIED = 10, 10_000, 60_000_000
# The first and last temperature, in screens of average weight.
_HOT, _COLD = 1.5, 0.1
_STEPS_BETWEEN_LOOKS, _ESTIMATING_ROUNDS = 16, 6


def fewest_screens(
    weights: Sequence[int], links: Links, roots: Sequence[Sequence[int]], effort: int
) -> set[int]:
    with closing(Workers(partial(_anneal, weights, links, roots, max(effort, 1)))) as team:
        found = team.answers(range(_RUNS if effort else 1))

    def cost(kept: set[int]) -> tuple[int, int]:
        """In a tie, links that meet at few screens win, since only a few ids can be short."""
        targets = Counter(next(filter(kept.__contains__, link)) for s in kept for link in links[s])
        return sum(weights[screen] for screen in kept), -sum(n * n for n in targets.values())

    return min(found, key=cost)


def _anneal(
    weights: Sequence[int], links: Links, roots: Sequence[Sequence[int]], effort: int, seed: int
) -> set[int]:
    random, kept = Random(seed), _KeptScreens(weights, links, roots)
    undecided = [link for link, options in enumerate(kept.options) if len(options) > 1]
    spare = sum(len(kept.options[link]) - 1 for link in undecided)
    affordable = _MOST_COPIED // (len(weights) + len(kept.options))
    steps = effort * min(_STEPS_PER_OPTION * spare, _MOST_STEPS, affordable)
    best, average = kept.saved(), sum(weights) / len(weights)
    for step in range(steps):
        if step % _STEPS_BETWEEN_LOOKS == 0:
            progress.report("Choosing replies", step, steps)
            if not (live := [link for link in undecided if kept.needs[link]]):
                break
        before = kept.saved()
        kept.vary(random.choice(live), random)
        heat = average * _HOT * (_COLD / _HOT) ** (step / steps)
        growth = kept.weight - before.weight
        if growth > 0 and random.random() > exp(-growth / heat):
            kept.restore(before)
        elif kept.weight < best.weight:
            best = kept.saved()
    kept.restore(best)
    return kept.screens()


class _Saved(NamedTuple):
    weight: int
    needs: list[int]
    uses: list[int]
    picks: list[int]


class _KeptScreens:
    """Kept by counting references, so a lost cycle still weighs, though `screens` leaves it out.

    Links that have the same options are one link.
    """

    def __init__(
        self, weights: Sequence[int], links: Links, roots: Sequence[Sequence[int]]
    ) -> None:
        numbers: dict[tuple[int, ...], int] = {}

        def numbered(its_links: Sequence[Sequence[int]]) -> list[int]:
            keys = dict.fromkeys(tuple(sorted(options)) for options in its_links)
            return [numbers.setdefault(key, len(numbers)) for key in keys]

        self._roots, self._links = numbered(roots), list(map(numbered, links))
        self.options, self._weights = list(numbers), weights
        self._ways_in: list[list[int]] = [[] for _ in weights]
        for link, options in enumerate(self.options):
            for screen in options:
                self._ways_in[screen].append(link)
        self.weight, self.needs, self._uses = 0, [0] * len(numbers), [0] * len(weights)
        costs = self._estimated_costs()
        self._picks = [min(options, key=costs.__getitem__) for options in self.options]
        self._need(self._roots)

    def saved(self) -> _Saved:
        return _Saved(self.weight, self.needs[:], self._uses[:], self._picks[:])

    def restore(self, saved: _Saved) -> None:
        self.weight, self.needs, self._uses, self._picks = saved

    def screens(self) -> set[int]:
        def picked(links: list[int]) -> list[int]:
            return [self._picks[link] for link in links]

        return set(reached(picked(self._roots), lambda screen: picked(self._links[screen])))

    def vary(self, link: int, random: Random) -> None:
        """Move this link, or all that can reach its new screen, or all that lead to its old one."""
        old = self._picks[link]
        new = random.choice([screen for screen in self.options[link] if screen != old])
        if (roll := random.random()) < 0.3:
            self._point(link, new)
        elif roll < 0.65:
            for each in self._ways_in[new]:
                self._point(each, new)
        else:
            for each in self._ways_in[old]:
                if self._picks[each] == old and self.needs[each] and len(self.options[each]) > 1:
                    others = [screen for screen in self.options[each] if screen != old]
                    self._point(each, random.choice([s for s in others if self._uses[s]] or others))

    def _estimated_costs(self) -> list[float]:
        """The weight of each screen and all after it, discounted where many links can share it."""
        costs = list(map(float, self._weights))
        for _ in range(_ESTIMATING_ROUNDS):
            for screen, links in reversed(list(enumerate(self._links))):
                after = sum(min(costs[each] for each in self.options[link]) for link in links)
                sharers = max(len(self._ways_in[screen]), 1)
                costs[screen] = (self._weights[screen] + after) / sharers**0.5
        return costs

    def _point(self, link: int, new: int) -> None:
        old = self._picks[link]
        if self.needs[link] and new != old:
            self._picks[link] = new
            self._uses[new] += 1
            if self._uses[new] == 1:
                self.weight += self._weights[new]
                self._need(self._links[new])
            self._release(old)

    def _need(self, links: list[int]) -> None:
        """A new link takes a kept screen if it can, and otherwise the one that it last had."""
        needs, uses, picks, waiting = self.needs, self._uses, self._picks, list(links)
        for link in waiting:
            needs[link] += 1
            if needs[link] == 1:
                if not uses[screen := picks[link]]:
                    kept = filter(uses.__getitem__, self.options[link])
                    screen = picks[link] = next(kept, screen)
                if not uses[screen]:
                    self.weight += self._weights[screen]
                    waiting += self._links[screen]
                uses[screen] += 1

    def _release(self, screen: int) -> None:
        dropped = [screen]
        for screen in dropped:
            self._uses[screen] -= 1
            if not self._uses[screen]:
                self.weight -= self._weights[screen]
                for link in self._links[screen]:
                    self.needs[link] -= 1
                    if not self.needs[link]:
                        dropped.append(self._picks[link])
