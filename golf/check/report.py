"""What a check found. `as_json` is the documented form."""

from dataclasses import dataclass
from typing import Any, Literal

REPORT_VERSION = 1

Status = Literal[
    "ok", "measured", "removed", "over", "grew", "stale", "missing", "unbuildable", "unplayable"
]
_PASSING = ("ok", "measured", "removed")
_JSON_FIELDS = (
    *("path", "metric", "ok", "status", "size", "limit", "room"),
    *("before", "change", "percent", "max_growth", "new", "total", "detail"),
)


@dataclass(frozen=True, kw_only=True)
class Row:
    """One file, folder or total, in one metric."""

    path: str
    metric: str
    size: int | None
    """None where there is nothing to measure."""
    limit: int | None = None
    before: int | None = None
    """The size in the revision or report that the check is against."""
    max_growth: int | None = None
    """The bytes by which this row may exceed `before`."""
    total: bool = False
    new: bool = False
    fault: Status | None = None
    """What is wrong, or has happened, apart from the size."""
    detail: str | None = None

    @property
    def room(self) -> int | None:
        """Bytes left under the limit; negative when over it."""
        return None if self.size is None or self.limit is None else self.limit - self.size

    @property
    def change(self) -> int | None:
        if self.before is None or (self.size is None and self.fault != "removed"):
            return None
        return (self.size or 0) - self.before

    @property
    def percent(self) -> float | None:
        return 100 * self.change / self.before if self.change is not None and self.before else None

    @property
    def is_over(self) -> bool:
        return (self.room or 0) < 0

    @property
    def grew_too_much(self) -> bool:
        return self.max_growth is not None and (self.change or 0) > self.max_growth

    @property
    def status(self) -> Status:
        if self.fault:
            return self.fault
        if self.is_over:
            return "over"
        if self.grew_too_much:
            return "grew"
        return "measured" if self.limit is None and self.max_growth is None else "ok"

    @property
    def ok(self) -> bool:
        return self.status in _PASSING

    def as_json(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _JSON_FIELDS}


@dataclass(frozen=True)
class Report:
    rows: tuple[Row, ...]
    against: str | None = None

    @property
    def ok(self) -> bool:
        return all(row.ok for row in self.rows)

    @property
    def exit_code(self) -> int:
        return 0 if self.ok else 1

    def as_json(self) -> dict[str, Any]:
        return {
            "version": REPORT_VERSION,
            "ok": self.ok,
            "exit_code": self.exit_code,
            "error": None,
            "against": self.against,
            "rows": [row.as_json() for row in self.rows],
        }
