"""Measuring one target, now and in the version that it is compared with."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Protocol

from golf.base.errors import Unsupported
from golf.check.report import Row
from golf.check.targets import Target
from golf.check.tree import WorkTree, composed


class Baseline(Protocol):
    """A git revision or a saved report."""

    def find(self, pattern: str, metric: str) -> list[str]: ...

    def size(self, path: str, metric: str) -> int: ...


def target_rows(target: Target, tree: WorkTree, baseline: Baseline | None) -> list[Row]:
    rows: list[Row] = []
    for metric, limit in target.limits.items():
        files = {
            row.path: row
            for pattern in target.patterns
            for row in _pattern_rows(pattern, metric, tree, baseline)
        }
        if target.total:
            total = _total(list(files.values()), " + ".join(target.patterns), metric, baseline)
            rows += [*files.values(), _limited(total, limit, target)]
        else:
            rows += [_limited(row, limit, target) for row in files.values()]
    return rows


def distinct(rows: Iterable[Row]) -> list[Row]:
    """A file that is named twice keeps only the rows that add a limit, and keeps them together."""
    by_file: dict[tuple[str, bool], list[Row]] = {}
    for row in dict.fromkeys(rows):
        by_file.setdefault((row.path, row.total), []).append(row)
    return [
        row
        for same_file in by_file.values()
        for row in same_file
        if not any(_says_more(other, row) for other in same_file)
    ]


def _says_more(row: Row, than: Row) -> bool:
    covers = than.limit in (None, row.limit) and than.max_growth in (None, row.max_growth)
    differs = (row.limit, row.max_growth) != (than.limit, than.max_growth)
    return row.metric == than.metric and covers and differs


def removed_row(path: str, metric: str, baseline: Baseline) -> Row:
    before = _old_size(path, metric, baseline)
    return Row(path=path, metric=metric, size=None, before=before, fault="removed")


def _pattern_rows(
    pattern: str, metric: str, tree: WorkTree, baseline: Baseline | None
) -> Iterator[Row]:
    now = tree.find(pattern, metric)
    then = {composed(path): path for path in baseline.find(pattern, metric)} if baseline else {}
    for path in now or [pattern]:
        old = then.pop(composed(path), None)
        before = _old_size(old, metric, baseline) if baseline and old else None
        row = Row(path=path, metric=metric, size=None, before=before)
        if not now:
            yield replace(
                row, fault="missing", detail="no file matches; build it, or mend the path"
            )
            continue
        try:
            yield replace(row, size=tree.size(path, metric), new=bool(baseline) and before is None)
        except Unsupported as refusal:
            yield replace(row, fault="unplayable", detail=str(refusal))
    if baseline:
        for path in sorted(then.values()):
            yield removed_row(path, metric, baseline)


def _old_size(path: str, metric: str, baseline: Baseline) -> int | None:
    try:
        return baseline.size(path, metric)
    except Unsupported:
        return None


def _total(rows: list[Row], name: str, metric: str, baseline: Baseline | None) -> Row:
    sizes = [row.before for row in rows if row.before is not None]
    return Row(
        path=name,
        metric=metric,
        size=sum(row.size or 0 for row in rows),
        before=sum(sizes) if sizes else None,
        new=bool(baseline) and not sizes,
        total=True,
    )


def _limited(row: Row, limit: int | None, target: Target) -> Row:
    if row.fault == "removed":
        return row
    if target.max_growth is not None and row.before is not None:
        row = replace(row, max_growth=target.max_growth.allowed(row.before))
    return replace(row, limit=limit)
