"""Showing a value from the rules in a message."""


def quoted(value: object, most: int = 80) -> str:
    try:
        return repr(value)[:most]
    except (RecursionError, ValueError):  # Nested too deeply, or a number of endless digits.
        return "(too large to show)"
