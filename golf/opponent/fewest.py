"""Choosing among equally good replies so that a page has the least in it.

This is an integer program: keep the roots, and for every link of a kept screen keep at least one
of the screens that the link may lead to. HiGHS solves it on one thread with a limit on nodes,
never on time, so the answer is the same on every run.
"""

from collections.abc import Sequence
from typing import Any

from golf import progress

# Past this the solver would take minutes, and the greedy choice is close enough.
_MOST_SCREENS = 6000


def fewest_screens(
    weights: Sequence[int],
    links: Sequence[Sequence[Sequence[int]]],
    roots: Sequence[Sequence[int]],
    effort: int,
) -> set[int]:
    """`links[n]` lists, for each link of screen n, the screens that it may lead to."""
    greedy = _greedy(weights, links, roots)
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
    for options in roots:
        solver.addRow(1, highspy.kHighsInf, len(options), options, [1] * len(options))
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


def _greedy(
    weights: Sequence[int], links: Sequence[Sequence[Sequence[int]]], roots: Sequence[Sequence[int]]
) -> set[int]:
    """Reuse a kept screen where a link allows, and otherwise take its lightest."""
    kept: set[int] = set()
    wanted = list(roots)
    for options in wanted:
        if kept.isdisjoint(options):
            screen = min(options, key=weights.__getitem__)
            kept.add(screen)
            wanted += links[screen]
    return kept
