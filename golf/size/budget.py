"""Sizes and limits as people type them. Anything unclear is refused, never read as no limit."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from golf.base.errors import GolfError, suggest
from golf.base.options import CHOICES

METRICS = (*CHOICES["metric"], "qr")
QR_CAPACITY = 2953


class EntryLimit(int):
    """The limit of a competition, whose archive must also keep its other rules."""


PRESETS = {
    "js1k": ("raw", 1024),
    "js1024": ("raw", 1024),
    "js13k": ("zip", EntryLimit(13_312)),
    "qr": ("qr", QR_CAPACITY),
}

_BYTES = {"": 1, "b": 1, "byte": 1, "bytes": 1}
UNITS = {**_BYTES, "kb": 1000, "kib": 1024, "mb": 1000**2, "mib": 1024**2}
_MAX_CHARACTERS = 40
_SIZE = re.compile(
    r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:[,_ ][0-9]{3})+)"
    r"(?:\.(?P<decimals>[0-9]+))? ?(?P<unit>[a-z]*)"
)
_PERCENT = re.compile(r"([0-9]+)(?:\.([0-9]+))? ?%")
_EXAMPLES = "write it like 1010, 1,010 B, 1.01 kB or 13 KiB"

Size = int | str
BudgetSpec = Size | Iterable[Size] | Mapping[str, Size]
Budgets = dict[str, int]
"""The limit in bytes for each metric that has one."""


class GrowthLimit(NamedTuple):
    """How much a file may grow: `bytes`, plus `parts` in every `per` of its old size."""

    bytes: int = 0
    parts: int = 0
    per: int = 100

    def allowed(self, before: int) -> int:
        return self.bytes + before * self.parts // self.per


def parse_size(size: object) -> int:
    """Whole bytes. A fraction is rounded down, so that a limit is never loosened."""
    text = _tidy(size)
    if text.startswith(("-", "−")):
        raise GolfError(f"the size {size!r} is negative", fix=f"{_EXAMPLES}.")
    found = _SIZE.fullmatch(text)
    if not found or not (found["whole"] or found["decimals"]):
        raise GolfError(f"{size!r} is not a size", fix=f"{_EXAMPLES}, with a dot for decimals.")
    unit, decimals = found["unit"], found["decimals"] or ""
    if unit not in UNITS:
        raise GolfError(
            f"the unit of {size!r} is unclear",
            fix="use B, kB (1,000 bytes), KiB (1,024 bytes), MB or MiB.",
        )
    if decimals and unit in _BYTES:
        raise GolfError(
            f"{size!r} could be a fraction of a byte, or thousands", fix=f"{_EXAMPLES}."
        )
    digits = re.sub("[,_ ]", "", found["whole"]) + decimals
    return int(int(digits) * UNITS[unit] // 10 ** len(decimals))


def parse_growth(growth: object) -> GrowthLimit:
    """A size, or a percentage of the old size."""
    text = _tidy(growth).removeprefix("+")
    if found := _PERCENT.fullmatch(text):
        decimals = found[2] or ""
        return GrowthLimit(parts=int(found[1] + decimals), per=100 * 10 ** len(decimals))
    try:
        return GrowthLimit(parse_size(text))
    except GolfError as error:
        raise GolfError(error.problem, fix="write growth like 0, 50 B, 1 kB or 2.5%.") from None


def parse_metric(metric: str) -> str:
    name = metric.strip().lower()
    if name not in METRICS:
        raise GolfError(f"unknown metric {metric!r:.60}", fix=suggest(metric[:60], METRICS))
    return name


def parse_budgets(spec: object, metric: str = "raw") -> Budgets:
    """A size in `metric`, a preset, `METRIC=SIZE`, a list of those, or a table of metrics."""
    entries: list[tuple[str | None, object]]
    if isinstance(spec, Mapping):
        entries = [(str(name), size) for name, size in spec.items()]
    elif isinstance(spec, Iterable) and not isinstance(spec, str):
        entries = [_split_metric(entry) for entry in spec]
    else:
        entries = [_split_metric(spec)]
    if not entries:
        raise GolfError("the budget is empty", fix=f"{_EXAMPLES}, or leave it out.")
    budgets: Budgets = {}
    for named, size in entries:
        name, limit = _parse_budget(size, None if named is None else parse_metric(named), metric)
        if name in budgets:
            raise GolfError(
                f"there are two {name} budgets",
                fix="keep one, or name the metric of each, as in gzip=1kB.",
            )
        budgets[name] = limit
    return budgets


def _split_metric(entry: object) -> tuple[str | None, object]:
    if isinstance(entry, str) and "=" in entry:
        metric, _, size = entry.partition("=")
        return metric, size
    return None, entry


def _parse_budget(size: object, named: str | None, default: str) -> tuple[str, int]:
    text = _tidy(size)
    if not text[:1].isalpha():
        return named or default, parse_size(size)
    if text not in PRESETS:
        raise GolfError(
            f"{size!r} is neither a size nor a preset",
            fix=f"{_EXAMPLES}. For a preset, {suggest(text, PRESETS)}",
        )
    metric, limit = PRESETS[text]
    if named not in (None, metric):
        raise GolfError(
            f"{text} is a {metric} budget, not a {named} one", fix=f"give {limit} in its place."
        )
    return metric, limit


def _tidy(size: object) -> str:
    """Lower case, with plain single spaces."""
    if type(size) is int and abs(size) < 10**_MAX_CHARACTERS:
        return str(size)
    if not isinstance(size, str) or len(text := " ".join(size.split())) > _MAX_CHARACTERS:
        shown = "that number" if type(size) is int else f"{size!r:.60}"
        raise GolfError(f"{shown} is not a size", fix=f"{_EXAMPLES}.")
    return text.lower()
