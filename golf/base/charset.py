"""Which text a browser reads from a page's bytes."""

import codecs
import re
from collections.abc import Iterator

import webencodings

MAX_PAGE_BYTES = 64_000_000
MARKS = {"utf-8": codecs.BOM_UTF8, "utf-16le": codecs.BOM_UTF16_LE, "utf-16be": codecs.BOM_UTF16_BE}
# The standard promises only 1,024 bytes, but browsers go on looking through a long head.
_SEARCHED_BYTES = 65_536
_IN_CONTENT = re.compile(r"""charset\s*=\s*["']?([^\s;"']+)""")
_IN_XML_DECLARATION = re.compile(r"""<\?xml[^>]*encoding\s*=\s*["']([^"']+)""")
# A declaration that could be read as ASCII cannot be in UTF-16.
_READ_AS = {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "windows-1252"}
# Python leaves five bytes of windows-1252 undefined; browsers read them as control characters.
_WINDOWS_1252 = "".join(
    bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)
)
# Browsers give these names the wider repertoires of Windows.
_WIDER_CODECS = {"shift_jis": "cp932", "euc-kr": "cp949", "gbk": "gb18030", "big5": "big5hkscs"}


def declared_encoding(page: bytes) -> str | None:
    """The encoding that a byte order mark, a <meta> or an XML declaration names."""
    for name, mark in MARKS.items():
        if page.startswith(mark):
            return name
    for label in _labels(page[:_SEARCHED_BYTES].decode("latin-1")):
        if encoding := webencodings.lookup(label):
            return _READ_AS.get(encoding.name, str(encoding.name))
    return None


def page_encoding(page: bytes, *, guess_utf8: bool = False) -> str:
    """The encoding that a browser uses for the page from a server that names no charset.

    With `guess_utf8`, an undeclared page that is valid UTF-8 is read as such, as on file://.
    """
    if declared := declared_encoding(page):
        return declared
    is_utf8 = guess_utf8 and page.decode("utf-8", "ignore").encode() == page
    return "utf-8" if is_utf8 else "windows-1252"


def decode_page(page: bytes, *, guess_utf8: bool = False) -> str:
    encoding = page_encoding(page, guess_utf8=guess_utf8)
    if encoding == "windows-1252":
        return page.decode("latin-1").translate(_WINDOWS_1252)
    if encoding in _WIDER_CODECS:
        return page.decode(_WIDER_CODECS[encoding], "replace")
    return str(webencodings.decode(page, encoding)[0])


def _labels(start: str) -> Iterator[str]:
    """Browsers use their tokenizer here, so a <meta> in a comment or a script does not count."""
    if "<meta" in start.lower():
        from selectolax.lexbor import LexborHTMLParser

        for meta in LexborHTMLParser(start).css("meta"):
            attributes = {name: (value or "").lower() for name, value in meta.attributes.items()}
            if "charset" in attributes:
                yield attributes["charset"]
            elif attributes.get("http-equiv") == "content-type":
                yield from _IN_CONTENT.findall(attributes.get("content", ""))
    if declaration := _IN_XML_DECLARATION.match(start):
        yield declaration[1]
