"""Choosing among equally good replies so that a page has the least in it.

This is an integer program: keep the roots, and for every link of a kept screen keep at least one
of the screens that the link may lead to. HiGHS solves it on one thread with a limit on nodes,
never on time, so the answer is the same on every run.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from golf.base import progress
from golf.explore.walk import reached

# Past this the solver would take minutes, and the greedy choice is close enough.
_MOST_SCREENS = 6000
# For each screen, for each of its links, the screens that the link may lead to.
Links = Sequence[Sequence[Sequence[int]]]


def fewest_screens(
    weights: Sequence[int], links: Links, roots: Sequence[Sequence[int]], effort: int
) -> set[int]:
    """One root at a time, with earlier roots' screens free. Solving them together is slower."""
    kept: set[int] = set()
    for root in roots:
        screens = reached(root, lambda screen: chain.from_iterable(links[screen]))
        number = {screen: place for place, screen in enumerate(screens)}
        chosen = _solve(
            [0 if screen in kept else weights[screen] for screen in screens],
            [[[number[s] for s in options] for options in links[screen]] for screen in screens],
            [number[screen] for screen in root],
            effort,
        )
        kept |= {screens[place] for place in chosen}
    return kept


def _solve(weights: Sequence[int], links: Links, root: Sequence[int], effort: int) -> set[int]:
    greedy = _greedy(weights, links, root)
    if not effort or len(weights) > _MOST_SCREENS:
        return greedy
    import highspy

    progress.report("Choosing replies", 0)
    solver: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    settings = {
        "output_flag": False,
        "threads": 1,
        "mip_max_nodes": 20 * effort,
        "mip_rel_gap": 0.0,
    }
    for name, value in settings.items():
        solver.setOptionValue(name, value)
    count = len(weights)
    solver.addCols(count, list(weights), [0] * count, [1] * count, 0, [], [], [])
    solver.changeColsIntegrality(count, range(count), [highspy.HighsVarType.kInteger] * count)
    solver.addRow(1, highspy.kHighsInf, len(root), root, [1] * len(root))
    for screen, its_links in enumerate(links):
        for options in dict.fromkeys(map(tuple, its_links)):
            if screen not in options:
                factors = [-1] + [1] * len(options)
                solver.addRow(0, highspy.kHighsInf, len(factors), [screen, *options], factors)
    solver.run()
    solution = solver.getSolution()
    if not solution.value_valid:
        return greedy
    solved = {screen for screen, kept in enumerate(solution.col_value) if kept > 0.5}
    return min(solved, greedy, key=lambda screens: sum(weights[screen] for screen in screens))


def _greedy(weights: Sequence[int], links: Links, root: Sequence[int]) -> set[int]:
    """Reuse a kept screen where a link allows, and otherwise take its lightest."""
    kept: set[int] = set()
    wanted = [root]
    for options in wanted:
        if kept.isdisjoint(options):
            screen = min(options, key=weights.__getitem__)
            kept.add(screen)
            wanted += links[screen]
    return kept
