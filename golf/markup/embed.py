"""Putting a golfed script into markup, so that the parser hands it over unchanged."""

import re

from golf.markup.escape import attribute_value

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def as_attribute(script: str, ascii_only: bool) -> str:
    """The old name of `attribute_value`."""
    return attribute_value(script, "ascii" if ascii_only else "utf-8")


def as_ascii_script(script: str) -> str:
    """Only strings hold other characters, and there an escape means the same."""

    def escaped(found: re.Match[str]) -> str:
        code = ord(found[0])
        return (
            f"\\x{code:x}"
            if code < 256
            else f"\\u{code:04x}"
            if code < 65536
            else f"\\u{{{code:x}}}"
        )

    return _NOT_ASCII.sub(escaped, script)
