"""Whether text may flow as prose does, or must keep its lines and columns."""

import re
from collections.abc import Iterable

# Longer lines would run off a phone.
_WIDEST_UNWRAPPED = 40
_COLUMNS = re.compile(r"\S  +\S|^  ", re.MULTILINE)


def has_long_lines(texts: Iterable[str]) -> bool:
    return any(len(line) > _WIDEST_UNWRAPPED for text in texts for line in text.split("\n"))


def has_columns(texts: Iterable[str]) -> bool:
    """Runs of spaces mean a map or a table, which needs a fixed-width font."""
    return any(_COLUMNS.search(text) for text in texts)
