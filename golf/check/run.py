"""`golf check`: files against their budgets, an earlier version, and their rules."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from golf.base.errors import GolfError
from golf.check.report import Report, Row, Status
from golf.check.revision import Revision
from golf.check.rows import distinct, removed_row, target_rows
from golf.check.saved import SavedReport
from golf.check.targets import Target, file_targets, overridden, page_target, summed
from golf.check.tree import WorkTree, composed, tidy_path
from golf.config.pages import EXAMPLE, Config, find_config
from golf.size.budget import Budgets, BudgetSpec, Size, parse_budgets, parse_growth, parse_metric

StrPath = str | os.PathLike[str]


def check(
    files: StrPath | Iterable[StrPath] = (),
    *,
    budget: BudgetSpec | None = None,
    metric: str | None = None,
    total: bool = False,
    against: StrPath | None = None,
    max_growth: Size | None = None,
    fresh: bool = False,
    config: StrPath | None = None,
) -> Report:
    """Measure files, folders and globs, or else the config's pages.

    A failed check is a report whose `ok` is false. Only bad input raises `GolfError`.
    """
    patterns = _patterns(files)
    metric = None if metric is None else parse_metric(metric)
    budgets = None if budget is None else _budgets(budget, metric)
    growth = None if max_growth is None else parse_growth(max_growth)
    if growth is not None and against is None:
        raise GolfError("--max-growth has nothing to compare with", fix="add --against REF.")
    project = find_config(config) if config or fresh or not (patterns and budgets) else None
    if patterns:
        root, targets = Path(), file_targets(patterns, project, metric or "raw")
    elif project and project.pages:
        root, targets = project.folder, [page_target(page) for page in project.pages]
    else:
        raise GolfError(
            "there is nothing to check",
            file=project.path if project else None,
            fix=f"run `golf check FILE --budget 13KiB`, or give golf.toml a {EXAMPLE}.",
        )
    faults = _fresh_faults(project, targets) if fresh else {}
    if patterns and budgets:
        targets = [Target(patterns=(pattern,), limits={}) for pattern in patterns]
    if total:
        targets = _with_total(targets, budgets, metric)
    targets = [overridden(target, budgets, metric, growth) for target in targets]

    baseline = None if against is None else _open_baseline(os.fspath(against), root)
    rows = [row for target in targets for row in _rows(target, root, baseline)]
    if baseline and project and not patterns:
        rows += _dropped_pages(project, baseline, rows, metric or "raw")
    rows = [_with_fault(row, root, faults) for row in distinct(rows)]
    return Report(tuple(rows), None if against is None else os.fspath(against))


def _patterns(files: StrPath | Iterable[StrPath]) -> list[str]:
    names = [files] if isinstance(files, str | os.PathLike) else list(files)
    if "" in names:  # An unset variable in a script must not come to mean this folder.
        raise GolfError("a file name is empty", fix="name a file, a folder or a glob.")
    return list(dict.fromkeys(map(tidy_path, names)))


def _budgets(budget: BudgetSpec, metric: str | None) -> Budgets:
    budgets = parse_budgets(budget, metric or "raw")
    if metric and metric not in budgets:
        raise GolfError(
            f"the budget is for {' and '.join(budgets)}, and --metric says {metric}",
            fix="leave --metric out, or give the budget as a plain size.",
        )
    return budgets


def _with_total(targets: list[Target], budgets: Budgets | None, metric: str | None) -> list[Target]:
    """Without a budget of its own, a total joins the config's budgets instead of lifting them."""
    kept = [] if budgets else [target for target in targets if target.page]
    return [*kept, summed(targets, {metric or "raw": None})]


def _open_baseline(name: str, root: Path) -> Revision | SavedReport:
    if not name.lower().endswith(".json"):
        try:
            return Revision(root, name)
        except GolfError:
            if not os.path.exists(name) or os.path.isdir(name):
                raise
    return SavedReport(Path(name), root)


def _rows(target: Target, root: Path, baseline: Revision | SavedReport | None) -> list[Row]:
    rows = target_rows(target, WorkTree(root), baseline)
    if isinstance(baseline, Revision) and target.max_growth is not None:
        for path in {row.path for row in rows if row.new and not row.total}:
            baseline.refuse_if_ignored(path)
    return rows


def _dropped_pages(
    config: Config, baseline: Revision | SavedReport, rows: list[Row], metric: str
) -> Iterator[Row]:
    """The files that were listed then, and are neither listed nor on the disk now."""
    if isinstance(baseline, Revision):
        patterns = baseline.old_patterns(config)
        old = {path: metric for pattern in patterns for path in baseline.find(pattern, metric)}
    else:
        old = baseline.first_metrics
    listed = {composed(row.path) for row in rows}
    for path in sorted(old):
        if composed(path) not in listed and not os.path.exists(config.folder / path):
            yield removed_row(path, old[path], baseline)


def _fresh_faults(config: Config | None, targets: list[Target]) -> dict[str, tuple[Status, str]]:
    from golf.check.fresh import stale_pages

    pages = {t.page.path: t.page for t in targets if t.page and t.page.game}
    if config is None or not pages:
        raise GolfError(
            "--fresh rebuilds the config's pages, and none of these files has a game",
            file=config.path if config else None,
            fix='give the file\'s [[page]] in golf.toml a game = "NAME", or leave --fresh out.',
        )
    faults = stale_pages(config, list(pages.values()))
    return {os.path.realpath(config.folder / path): fault for path, fault in faults.items()}


def _with_fault(row: Row, root: Path, faults: dict[str, tuple[Status, str]]) -> Row:
    if faults and not row.total and (found := faults.get(os.path.realpath(root / row.path))):
        return replace(row, fault=found[0], detail=found[1])
    return row
