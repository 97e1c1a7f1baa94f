"""What to check, from the config and the arguments together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from golf.config.pages import Page
from golf.size.budget import Budgets, Growth


@dataclass(frozen=True, kw_only=True)
class Target:
    patterns: tuple[str, ...]
    limits: dict[str, int | None]
    """Each metric to measure, with its budget if it has one."""
    total: bool = False
    max_growth: Growth | None = None
    page: Page | None = None
    """The page of the config that this stands for."""


def page_target(page: Page) -> Target:
    return Target(
        patterns=(page.path,),
        limits=dict(page.budgets) or {page.options.metric: None},
        total=page.total,
        max_growth=page.max_growth,
        page=page,
    )


def overridden(
    target: Target, budgets: Budgets | None, metric: str | None, max_growth: Growth | None
) -> Target:
    """Given budgets replace the config's. A metric alone adds a row, and never lifts a limit."""
    limits: dict[str, int | None] = dict(budgets or target.limits)
    if metric:
        limits.setdefault(metric, None)
    growth = target.max_growth if max_growth is None else max_growth
    return replace(target, limits=limits, max_growth=growth)


def summed(targets: Sequence[Target], limits: dict[str, int | None]) -> Target:
    patterns = dict.fromkeys(pattern for target in targets for pattern in target.patterns)
    return Target(patterns=tuple(patterns), limits=limits, total=True)


def growth_only(target: Target) -> Target:
    """What is left of a page where a given budget is for something else: other files, or a sum."""
    return replace(target, limits=dict.fromkeys(target.limits))
