"""Putting a golfed script into markup, so that the parser hands it over unchanged."""

import re
from html import unescape

_MAYBE_REFERENCE = re.compile(r"&(?=#[0-9xX]|[A-Za-z][A-Za-z0-9])[#\w]*;?", re.ASCII)
_NOT_ASCII = re.compile(r"[^\0-\x7f]")


def as_attribute(script: str, ascii_only: bool) -> str:
    """The shorter of the quoted and the unquoted value."""
    safe = _MAYBE_REFERENCE.sub(
        lambda m: m[0] if unescape(m[0]) == m[0] else "&amp;" + m[0][1:], script
    )
    wide = r"|[^\0-\x7f]" * ascii_only
    return min(
        '"' + _referenced(safe, '"' + wide) + '"',
        _referenced(safe, "[ \t\n\f>]|^[\"']" + wide),
        key=len,
    )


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


def _referenced(text: str, pattern: str) -> str:
    def reference(found: re.Match[str]) -> str:
        following = text[found.end() : found.end() + 1]
        if found[0] == ">":  # In an attribute, a name needs its semicolon before these.
            return "&gt" + ";" * (following.isalnum() or following in ("=", ";"))
        return f"&#{ord(found[0])}" + ";" * (following.isdigit() or following == ";")

    return re.sub(pattern, reference, text)
