"""Refusing, quickly, a file that is no page or is past the limits."""

import re
from collections import Counter

from golf.charset import decode_page
from golf.errors import GolfError
from golf.shrink.tree import MAX_DEPTH, VOID, Document, TooDeep, parse

MAX_BYTES = 20_000_000
_TAG = re.compile(r"<(/?)([a-z][^\s/<>]*)", re.IGNORECASE)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\x1c-\x1f]")
# Left open, these do not nest: the next one closes them.
_FLAT = VOID | {"a", "p", "li", "dt", "dd", "tr", "td", "th", "option"}


def read_page(page: bytes, name: str) -> tuple[str, Document]:
    """The page's text, and its tree."""
    if len(page) > MAX_BYTES:
        raise GolfError(
            f"is larger than the limit of {MAX_BYTES:,} bytes", file=name, fix="use a smaller file."
        )
    text = decode_page(page, guess_utf8=True)
    _refuse_other_than_text(text, name)
    end = len(text)
    try:
        # Deep nesting takes a parser quadratic time, so look at the page up to where it may begin.
        for end in _suspect_places(text):
            parse(text[:end])
        end = len(text)
        return text, parse(text)
    except TooDeep:
        raise GolfError(
            f"nests elements more than {MAX_DEPTH} deep by this line, which browsers flatten",
            file=name,
            line=text.count("\n", 0, end) + 1,
            fix="close the elements that are left open.",
        ) from None


def _refuse_other_than_text(text: str, name: str) -> None:
    if not text.strip():
        raise GolfError("is empty", file=name, fix="give an HTML page.")
    if "\0" in text:
        raise GolfError(
            "holds NUL bytes, so it is binary, UTF-32, or UTF-16 without a byte order mark",
            file=name,
            line=text.count("\n", 0, text.index("\0")) + 1,
            fix="give an HTML page, saved as UTF-8.",
        )
    # Packed scripts are full of control characters too, but they begin with a tag.
    has_controls = _CONTROL.search(text, 0, 1024) and not text.lstrip().startswith("<")
    if has_controls or text.startswith(("%PDF-", "{\\rtf")):
        raise GolfError("is a binary file or a document, not HTML", file=name, fix="give a page.")


def _suspect_places(text: str) -> list[int]:
    """Where the count of unclosed tags first passes the limit, twice the limit, and so on."""
    places, unclosed, total, bar = [], Counter[str](), 0, MAX_DEPTH
    for found in _TAG.finditer(text):
        tag = found[2].lower()
        if tag not in _FLAT and (not found[1] or unclosed[tag]):
            step = -1 if found[1] else 1
            unclosed[tag] += step
            total += step
            if total > bar:
                places.append(found.start())
                bar *= 2
    return places
