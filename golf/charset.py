"""Which text a browser reads from a page's bytes."""

import codecs
import re

import webencodings

MAX_PAGE_BYTES = 64_000_000
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_COMMENT = re.compile(rb"<!--.*?-->", re.DOTALL)
_META = re.compile(rb"""<meta[\s/][^>]*?charset\s*=\s*["']?\s*([\w:.-]+)""", re.IGNORECASE)
# Python leaves five bytes of windows-1252 undefined; browsers read them as control characters.
_WINDOWS_1252 = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)


def declared_encoding(page: bytes) -> str | None:
    """The encoding that a byte order mark or a <meta> names."""
    for mark, name in zip(_MARKS, ("utf-8", "utf-16le", "utf-16be"), strict=True):
        if page.startswith(mark):
            return name
    for label in _META.findall(_COMMENT.sub(b"", page[:4096])):
        if encoding := webencodings.lookup(label.decode()):
            # A <meta> that could be read as ASCII cannot be in UTF-16.
            return "utf-8" if encoding.name.startswith("utf-16") else str(encoding.name)
    return None


def decode_page(page: bytes, *, guess_utf8: bool = False) -> str:
    """The page's text from a server that names no charset.

    With `guess_utf8`, an undeclared page that is valid UTF-8 is read as such, as on file://.
    """
    encoding = declared_encoding(page)
    if encoding is None and guess_utf8:
        try:
            return page.decode("utf-8")
        except UnicodeDecodeError:
            pass
    if encoding in (None, "windows-1252"):
        return page.decode("latin-1").translate(_WINDOWS_1252)
    return str(webencodings.decode(page, encoding)[0])
