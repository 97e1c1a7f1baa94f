"""Holding a page that is not on the disk yet to its budgets."""

from golf.base.errors import CheckFailed, Unsupported
from golf.check.formats import budget_line
from golf.check.report import Row
from golf.check.weigh import weigh
from golf.size.budget import Budgets


def enforce(data: bytes, name: str, budgets: Budgets, fix: str | None = None) -> list[str]:
    """A line for each budget, or `CheckFailed` with those that the file is over."""
    try:
        rows = [
            Row(path=name, metric=metric, size=weigh(data, name, metric), limit=limit)
            for metric, limit in budgets.items()
        ]
    except Unsupported as refusal:
        raise CheckFailed(refusal.problem, file=name, fix=refusal.fix) from None
    if over := [budget_line(row) for row in rows if not row.ok]:
        raise CheckFailed(f"is over budget: {'; '.join(over)}", file=name, fix=fix)
    return [budget_line(row) for row in rows]
