"""`golf check`: files against their budgets, an earlier version, and their rules."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from golf.base.errors import GolfError
from golf.base.files import StrPath
from golf.check.named import NamedFiles, identity
from golf.check.pairing import without_hash
from golf.check.report import Report, Row, Status
from golf.check.revision import Revision
from golf.check.rows import distinct, removed_row, target_rows
from golf.check.saved import SavedReport
from golf.check.targets import Overrides, Target, growth_only, targets_for
from golf.check.tree import WorkTree, composed, tidy_path
from golf.config.pages import EXAMPLE, Config, exclusion, find_config
from golf.size.budget import Budgets, BudgetSpec, Size, parse_budgets, parse_growth, parse_metric

Baseline = Revision | SavedReport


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
    """Measure files, folders and globs, less any `!pattern`, or else the config's pages.

    A failed check is a report whose `ok` is false. Only bad input raises `GolfError`.
    """
    patterns, excluded = _patterns(files)
    metric = None if metric is None else parse_metric(metric)
    budgets = None if budget is None else _budgets(budget, metric)
    growth = None if max_growth is None else parse_growth(max_growth)
    if growth is not None and against is None:
        raise GolfError("--max-growth has nothing to compare with", fix="add --against REF.")
    needs_config = config or fresh or against is not None or not (patterns and budgets)
    project = find_config(config) if needs_config else None
    if not patterns and not (project and project.pages):
        raise GolfError(
            "there is nothing to check",
            file=project.path if project else None,
            fix=f"run `golf check FILE --budget 13KiB`, or give golf.toml a {EXAMPLE}.",
        )
    named = NamedFiles(patterns, excluded) if patterns else None
    faults = _fresh_faults(project, named) if fresh else {}
    pages, asked = targets_for(
        project, patterns, excluded, Overrides(budgets, metric, growth, total)
    )
    if budgets and asked:
        pages = [] if against is None else growth_only(pages)

    against = None if against is None else os.fspath(against)
    folder = project.folder if project else Path()
    root = Path() if named else folder
    baseline_for = cache(partial(_open_baseline, against, folder))
    baseline = baseline_for(root)
    rows = [row for target in asked for row in _rows(target, root, baseline)]
    if named:
        by_config = [
            row for page in pages for row in _named_rows(page, folder, baseline_for, named)
        ]
        places = {row.path: place for place, row in enumerate(rows)}
        rows = sorted(by_config + rows, key=lambda row: places.get(row.path, len(rows)))
    else:
        rows[:0] = [row for target in pages for row in _rows(target, root, baseline)]
        if baseline and project:
            rows += _dropped_pages(project, baseline, rows, metric or "raw")
    return Report(tuple(_with_fault(row, root, faults) for row in distinct(rows)), against)


def _patterns(files: StrPath | Iterable[StrPath]) -> tuple[list[str], tuple[str, ...]]:
    """What is named, and what is left out with `!`."""
    names = [files] if isinstance(files, str | os.PathLike) else list(files)
    # An unset variable in a script must not come to mean this folder.
    if "" in names or "!" in names:
        raise GolfError("a file name is empty", fix="name a file, a folder or a glob.")
    excluded = [name for name in names if isinstance(name, str) and name.startswith("!")]
    named = dict.fromkeys(tidy_path(name) for name in names if name not in excluded)
    return list(named), tuple(exclusion(name) for name in excluded)


def _budgets(budget: BudgetSpec, metric: str | None) -> Budgets:
    budgets = parse_budgets(budget, metric or "raw")
    if metric and metric not in budgets:
        raise GolfError(
            f"the budget is for {' and '.join(budgets)}, and --metric says {metric}",
            fix="leave --metric out, or give the budget as a plain size.",
        )
    return budgets


def _open_baseline(name: str | None, config_folder: Path, root: Path) -> Baseline | None:
    if name is None:
        return None
    if not name.lower().endswith(".json"):
        try:
            return Revision(root, name)
        except GolfError:
            if not os.path.exists(name) or os.path.isdir(name):
                raise
    return SavedReport(Path(name), root, [config_folder, Path(), Path(name).parent])


def _rows(
    target: Target,
    root: Path,
    baseline: Baseline | None,
    is_wanted: Callable[[str], bool] = lambda path: True,
) -> list[Row]:
    baseline = baseline.without(target.excluded) if baseline else None
    rows = target_rows(target, WorkTree(root).without(target.excluded), baseline, is_wanted)
    if isinstance(baseline, Revision) and target.max_growth is not None:
        for path in {row.path for row in rows if row.new and not row.total}:
            baseline.refuse_if_ignored(path)
    return rows


def _named_rows(
    page: Target, folder: Path, baseline_for: Callable[[Path], Baseline | None], named: NamedFiles
) -> list[Row]:
    """A page is checked as it is without arguments, so the way to name a file cannot matter.

    The budget of a sum or an archive, of which only a part is named, is shown only if it fails.
    """
    tree = WorkTree(folder).without(page.excluded)
    [pattern] = page.patterns
    are_named = [folder / path in named for path in tree.find(pattern, "raw")]
    if not (any(are_named) or folder / pattern in named):
        return []
    rows = _rows(page, folder, baseline_for(folder), lambda path: folder / path in named)
    if not all(are_named) and page.max_growth is None and all(row.ok for row in rows):
        rows = [row for row in rows if not row.total and folder / row.path in named]
    return [
        replace(row, path=path)
        for row in rows
        for path in ([row.path] if row.total else named.spellings(folder / row.path))
    ]


def _dropped_pages(
    config: Config, baseline: Baseline, rows: list[Row], metric: str
) -> Iterator[Row]:
    """The files that were listed then, and are neither listed nor on the disk now."""
    if isinstance(baseline, Revision):
        patterns = baseline.old_patterns(config)
        old = {path: metric for pattern in patterns for path in baseline.find(pattern, metric)}
    else:
        old = baseline.first_metrics
    listed = {without_hash(row.path) or composed(row.path) for row in rows}
    for path in sorted(old):
        is_listed = (without_hash(path) or composed(path)) in listed
        if not is_listed and not os.path.exists(config.folder / path):
            yield removed_row(path, old[path], baseline)


def _fresh_faults(
    config: Config | None, named: NamedFiles | None
) -> dict[Hashable, tuple[Status, str]]:
    from golf.check.fresh import stale_pages

    pages = [
        page
        for page in (config.pages if config else ())
        if config and page.game and (named is None or config.folder / page.path in named)
    ]
    if config is None or not pages:
        raise GolfError(
            "--fresh rebuilds the config's pages, and none of these files has a game",
            file=config.path if config else None,
            fix='give the file\'s [[page]] in golf.toml a game = "NAME", or leave --fresh out.',
        )
    faults = stale_pages(config, pages)
    return {identity(config.folder / path): fault for path, fault in faults.items()}


def _with_fault(row: Row, root: Path, faults: dict[Hashable, tuple[Status, str]]) -> Row:
    if faults and not row.total and (found := faults.get(identity(root / row.path))):
        return replace(row, fault=found[0], detail=found[1])
    return row
