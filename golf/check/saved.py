"""A report saved with `golf check --format json`, read back to compare with."""

import json
import os
from pathlib import Path, PurePosixPath
from typing import Any

from golf.base.errors import GolfError
from golf.base.files import decode_source, read_bytes
from golf.check.report import REPORT_VERSION
from golf.check.tree import composed, matches, tidy_path
from golf.size.budget import METRICS

MAX_REPORT_BYTES = 32_000_000
_MAX_SIZE = 2**53
_SAVE_AGAIN = "save it again with `golf check --format json > FILE`"


class SavedReport:
    """Its paths count from the same folder as those of the check that reads it."""

    def __init__(self, path: Path, root: Path) -> None:
        self._path, self._root = path, root
        self._sizes: dict[str, dict[str, int]] = {}
        for number, row in enumerate(self._rows(), 1):
            if not _is_row(row):
                raise self._error(f"row {number} needs a path, a metric and a size in whole bytes")
            if row["size"] is not None and not row.get("total"):
                self._sizes.setdefault(self._relative(row["path"]), {})[row["metric"]] = row["size"]

    @property
    def first_metrics(self) -> dict[str, str]:
        """Every saved path, with a metric that it has a size in."""
        return {path: next(iter(sizes)) for path, sizes in self._sizes.items()}

    def find(self, pattern: str, metric: str) -> list[str]:
        """The saved paths that the pattern names, or that lie in a folder which it names."""
        wanted = self._relative(pattern)
        is_name = wanted in self._sizes or os.path.isfile(self._root / pattern)
        named = [p for p in self._sizes if (p == wanted if is_name else _covers(wanted, p))]
        found = [path for path in named if metric in self._sizes[path]]
        if metric == "zip":  # A folder's archive stands for the files in it.
            found = [path for path in found if matches(wanted, path)]
        if named and not found:
            raise GolfError(
                f"has no {metric} size for {pattern}",
                file=self._path,
                fix=f"{_SAVE_AGAIN}, with the same budgets or with --metric {metric}.",
            )
        if os.path.isabs(pattern):
            return [tidy_path(os.path.abspath(self._root / path)) for path in found]
        return found

    def size(self, path: str, metric: str) -> int:
        return self._sizes[self._relative(path)][metric]

    def _relative(self, path: str) -> str:
        return composed(tidy_path(os.path.relpath(self._root / path, self._root)))

    def _rows(self) -> list[Any]:
        text = decode_source(read_bytes(self._path, MAX_REPORT_BYTES), self._path)
        try:
            report = json.loads(text)
        except json.JSONDecodeError as error:
            problem = f"is not valid JSON: {error.msg}" if text.strip() else "is empty"
            raise self._error(problem, error.lineno) from None
        except (RecursionError, ValueError):
            raise self._error("nests too deeply, or holds a huge number") from None
        if not isinstance(report, dict) or not isinstance(report.get("rows"), list):
            raise self._error("is not a report of golf check")
        if report.get("version") != REPORT_VERSION:
            raise self._error(f"has version {report.get('version')!r:.20}, not {REPORT_VERSION}")
        if not report["rows"]:
            raise self._error("comes from a check that measured nothing")
        return list(report["rows"])

    def _error(self, problem: str, line: int | None = None) -> GolfError:
        return GolfError(problem, file=self._path, line=line, fix=f"{_SAVE_AGAIN}.")


def _covers(pattern: str, path: str) -> bool:
    folders = [] if "**" in pattern.split("/") else PurePosixPath(path).parents
    return any(matches(pattern, str(name)) for name in [path, *folders])


def _is_row(row: Any) -> bool:
    if not isinstance(row, dict) or not isinstance(row.get("path"), str) or "size" not in row:
        return False
    size = row["size"]
    is_size = size is None or (type(size) is int and 0 <= size < _MAX_SIZE)
    return is_size and row.get("metric") in METRICS and "\0" not in row["path"]
