"""What a packer must know about the page that it packs."""

import re
from collections.abc import Iterator
from itertools import chain, product
from string import ascii_letters
from typing import NamedTuple

from golf.base.charset import declared_encoding, decode_page

# An outside script, sheet or frame that names no encoding is read in the page's own.
_LOADS_TEXT = re.compile(
    r"<script[^>]*\ssrc|stylesheet|@import|<i?frame|createElement\W+(script|link)", re.IGNORECASE
)
# Forms and queries are sent in the page's encoding, or in UTF-8 from a UTF-16 page.
_SENDS_TEXT = re.compile(r"<form|href[^<>]*\?[^<>]*(&#|[^\0-\x7f])", re.IGNORECASE)
_LETTERS = "_" + ascii_letters


class Packed(NamedTuple):
    page: bytes
    method: str


class Original:
    def __init__(self, page: bytes) -> None:
        self.text = decode_page(page, guess_utf8=True)
        self._encoding = declared_encoding(page)

    def may_use(self, encoding: str | None) -> bool:
        """Whether the page behaves the same from a file in this encoding; None is plain ASCII."""
        if encoding == self._encoding:
            return True
        if _LOADS_TEXT.search(self.text):
            return False
        both_unicode = all((name or "").startswith("utf") for name in (encoding, self._encoding))
        return both_unicode or not _SENDS_TEXT.search(self.text)

    def spare_names(self) -> Iterator[str]:
        """Names for the unpacker's globals, which must not shadow the page's variables or ids."""
        used = set(re.findall(r"[\w$]+", self.text))
        numbered = (f"{letter}{digit}" for letter, digit in product(_LETTERS, range(1000)))
        return (name for name in chain(_LETTERS, numbered) if name not in used)
