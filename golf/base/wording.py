"""Words that messages share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """Such as `1 file` or `1,200 files`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def some(names: Sequence[object], most: int = 5) -> str:
    """Such as `a, b and 3 more`."""
    more = len(names) - most
    return ", ".join(map(str, names[:most])) + (f" and {more:,} more" if more > 0 else "")
