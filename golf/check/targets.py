"""What to check, from the config and the arguments together."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from golf.check.tree import WorkTree, tidy_path
from golf.config.pages import Config, Page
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


def file_targets(files: Sequence[str], config: Config | None, metric: str) -> list[Target]:
    """Named files keep the budgets that the config gives them, and the rest are only measured."""
    here, targets = WorkTree(Path()), []
    owners = _owners(config) if config else {}
    for pattern in files:
        for path in dict.fromkeys([pattern, *here.find(pattern, metric)]):
            pages = owners.get(_real(path), [])
            targets += [replace(page_target(page), patterns=(path,)) for page in pages]
        targets.append(Target(patterns=(pattern,), limits={metric: None}))
    return targets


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


def _owners(config: Config) -> dict[str, list[Page]]:
    """The pages whose budgets apply to each file. A total says nothing about one of its files."""
    tree = WorkTree(config.folder)
    owners: dict[str, list[Page]] = {}
    for page in config.pages:
        metrics = [] if page.total else page_target(page).limits
        paths = {page.path, *(path for metric in metrics for path in tree.find(page.path, metric))}
        for path in paths:
            owners.setdefault(_real(config.folder / path), []).append(page)
    return owners


def _real(path: str | Path) -> str:
    return tidy_path(os.path.realpath(path))
