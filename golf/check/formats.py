"""A report as text, Markdown or JSON."""

import json
import re
from collections.abc import Callable

from golf.base.errors import GolfError
from golf.check.report import Report, Row

_LABELS = {"ok": "ok", "measured": "-", "removed": "-"}
_ICONS = {"ok": "✅", "measured": "➖", "removed": "➖"}
_NUMBER_COLUMNS = ("Bytes", "Limit", "Room", "Change")


def as_text(report: Report) -> str:
    table = _table(report, lambda row: _LABELS.get(row.status, "FAIL"), printable)
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [
        "  ".join(
            cell.rjust(width) if heading in _NUMBER_COLUMNS else cell.ljust(width)
            for cell, width, heading in zip(cells, widths, table[0], strict=True)
        ).rstrip()
        for cells in table
    ]
    details = [
        f"{printable(path)}: " + "\n".join(map(printable, detail.split("\n")))
        for path, detail in _details(report)
    ]
    return "\n".join([*lines, "", *details, _verdict(report, printable)])


def as_markdown(report: Report) -> str:
    table = _table(report, lambda row: _ICONS.get(row.status, "❌"), _code)
    table.insert(1, ["--:" if name in _NUMBER_COLUMNS else ":--" for name in table[0]])
    blocks = [
        f"**{_verdict(report, _code)}**",
        "\n".join(f"| {' | '.join(cells)} |" for cells in table),
        "\n".join(
            f"- {_code(path)}: {_code(' '.join(detail.split()))}"
            for path, detail in _details(report)
        ),
    ]
    return "\n\n".join(filter(None, blocks))


def as_json(report: Report) -> str:
    return json.dumps(report.as_json(), indent=2)


def error_as_json(error: GolfError) -> str:
    """A check that could not run has the same shape, so that no reader takes it for a pass."""
    failed = {"ok": False, "exit_code": error.exit_code, "error": str(error)}
    return json.dumps(Report(()).as_json() | failed, indent=2)


FORMATS = {"text": as_text, "json": as_json, "markdown": as_markdown}


def room_text(row: Row) -> str:
    if row.room is None:
        return ""
    return f"{-row.room:,} over" if row.is_over else f"{row.room:,} left"


def budget_line(row: Row) -> str:
    """A measured row that has a limit, as a phrase."""
    return f"{row.size:,} bytes {row.metric}, limit {row.limit:,}, {room_text(row)}"


def printable(text: str) -> str:
    """With line ends, terminal escapes and undecodable bytes spelt out."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _code(text: str) -> str:
    """Markdown that shows exactly this text. As code, it is never a mention or a link."""
    text = printable(text)
    if re.fullmatch(r"[\w./*~^+-]+", text):
        return f"`{text}`"
    escaped = re.sub(r"[^\w ,;./-]|_|(?i:(?<=www)\.)", lambda found: f"&#{ord(found[0])};", text)
    return f"<code>{escaped}</code>"


def _table(
    report: Report, label: Callable[[Row], str], quote: Callable[[str], str]
) -> list[list[str]]:
    """Headings, then rows. A column that is empty throughout is left out."""
    columns: dict[str, Callable[[Row], str]] = {
        "": label,
        "File": lambda row: "total" if row.total else quote(row.path),
        "Metric": lambda row: row.metric,
        "Bytes": lambda row: _number(row.size),
        "Limit": lambda row: _number(row.limit),
        "Room": lambda row: room_text(row) or "-",
        "Change": lambda row: "" if report.against is None else _change(row),
        "Note": _note,
    }
    shown = {name: cell for name, cell in columns.items() if any(map(cell, report.rows))}
    return [list(shown), *([cell(row) for cell in shown.values()] for row in report.rows)]


def _number(number: int | None) -> str:
    return "-" if number is None else f"{number:,}"


def _change(row: Row) -> str:
    if not row.change:
        return "new" if row.new else "-" if row.change is None else "0"
    return f"{row.change:+,}" + ("" if row.percent is None else f" ({row.percent:+.1f}%)")


def _note(row: Row) -> str:
    grew = f"growth limit {row.max_growth:,}" if row.grew_too_much else None
    return ", ".join(filter(None, [row.fault, grew]))


def _details(report: Report) -> list[tuple[str, str]]:
    return list(dict.fromkeys((row.path, row.detail) for row in report.rows if row.detail))


def _verdict(report: Report, quote: Callable[[str], str]) -> str:
    checked = [row for row in report.rows if row.status == "ok" or not row.ok]
    against = "" if report.against is None else f", against {quote(report.against)}"
    if not checked:
        return f"Measured only, with no budget{against}"
    failed = sum(not row.ok for row in checked)
    verdict = f"{failed} failed, " if failed else ""
    return f"Size check: {verdict}{len(checked) - failed} passed{against}"
