"""A page that carries itself as a DEFLATE stream and has the browser inflate it.

The stream travels in a string, because a page cannot fetch itself on file://. The file is ASCII,
or has a byte order mark, so no charset that a server names can garble it.
"""

import codecs
import re
import struct
from collections.abc import Iterator

from golf.pack.original import Original, Packed
from golf.size.metrics import deflate

# Each character brings seven bits, and all but the first in eight complete a byte.
_BYTES_FROM_ASCII = (
    "Int8Array.from({bits}=`{data}`,(c,i)=>({bits}={bits}<<7|c.charCodeAt())>>7-i%8)"
    ".filter((c,i)=>i%8)"
)
# Each character brings two bytes. The array keeps only the low 16 bits of a code point.
_BYTES_FROM_UTF16 = "Int16Array.from({name},c=>c.codePointAt())"
_INFLATE = (
    "new Response(new Response({bytes}).body"
    ".pipeThrough(new DecompressionStream(`deflate-raw`))).text()"
)
# Writing to a finished document replaces it, doctype and all.
_REPLACE_DOCUMENT = "close(write(c))"
# On a reload, Chromium restores the scroll position before there is a page to scroll.
_GO_TO_FRAGMENT = "||location.hash&&(location=URL)"
# In this handler, `write` and `close` are the document's. In WebKit, <svg onload>'s are not.
_UNPACKER = '<style onload="{inflate}.then(c=>{finish})">'
# In UTF-16 each letter of code takes two bytes, so two letters go in each character, and `escape`
# takes them apart. A direct `eval` still sees the document's names.
_PAIRED_UNPACKER = (
    "<style onload=eval(unescape(escape`{pairs}`.replace(/u(..)/g,`$1%`)),{name}=`{data}`)>"
)

_MAY_HAVE_TARGETS = re.compile(r"""href\s*=\s*["']?#|:target""", re.IGNORECASE)
# What cannot stand for itself in a template literal inside a quoted attribute.
_ASCII_ESCAPES = {"\\": r"\\", "`": r"\`", "${": r"\${", "\r": r"\r", '"': r"\x22", "&": r"\x26"}
_UNSAFE_UNITS = {*b"\0\t\n\f\r >$&\\`", *range(0xD800, 0xE000)}
_EMPTY_BLOCK = b"\0\0\0\xff\xff"
_MOST_BYTES_TO_VARY = 20_000


def inflating_pages(original: Original, effort: int) -> Iterator[Packed]:
    finish = _REPLACE_DOCUMENT + _GO_TO_FRAGMENT * bool(_MAY_HAVE_TARGETS.search(original.text))
    bits = next(name for name in original.spare_names() if name not in ("c", "i"))

    def page(source: str) -> str:
        return _UNPACKER.format(inflate=_INFLATE.format(bytes=source), finish=finish)

    source = _BYTES_FROM_UTF16.format(name=bits)
    pairs = _in_pairs(f"{_INFLATE.format(bytes=source)}.then(c=>{finish})")
    narrow, wide = [], []
    for stream in _streams(original.text.encode(), effort):
        narrow.append(page(_BYTES_FROM_ASCII.format(bits=bits, data=_as_ascii(stream))).encode())
        paired = _PAIRED_UNPACKER.format(pairs=pairs, name=bits, data=_as_utf16(stream))
        wide.append(paired.encode("utf-16le"))
    for encoding, mark, pages in (
        (None, b"", narrow),
        ("utf-8", codecs.BOM_UTF8, narrow),
        ("utf-16le", codecs.BOM_UTF16_LE, wide),
    ):
        if original.may_use(encoding):
            yield Packed(mark + min(pages, key=len), "self-inflating")


def _in_pairs(code: str) -> str:
    return (code + ";" * (len(code) % 2)).encode("ascii").decode("utf-16be")


def _streams(data: bytes, effort: int) -> Iterator[bytes]:
    """Streams of about one length differ in how many escapes they need, so try several."""
    yield deflate(data)
    if len(data) <= _MOST_BYTES_TO_VARY:
        import zopfli.zlib

        for rounds in range(1, 1 + 2 * effort):
            yield zopfli.zlib.compress(data, numiterations=rounds)[2:-4]


def _as_ascii(stream: bytes) -> str:
    codes = []
    for at in range(0, len(stream), 7):
        group = stream[at : at + 7]
        bits = int.from_bytes(group.ljust(7, b"\0"))
        codes += [bits >> shift & 127 for shift in range(49, -1, -7)][: len(group) + 1]
    # An ampersand is safe unless it could begin a character reference.
    unsafe = r'[\\`\r"]|\$\{|&(?=#|[A-Za-z][A-Za-z0-9])'
    text = re.sub(unsafe, lambda found: _ASCII_ESCAPES[found[0]], bytes(codes).decode())
    text = text.replace("\x1b$", r"\x1b$")  # Browsers would guess ISO-2022-JP.
    return re.sub(r"\0(?=\d)", r"\\x00", text).replace("\0", r"\0")


def _as_utf16(stream: bytes) -> str:
    if len(stream) % 2:
        stream = _EMPTY_BLOCK + stream  # A spare byte after the stream would be an error.
    units = struct.unpack(f"<{len(stream) // 2}H", stream)
    return "".join([chr(unit + 0x10000 * (unit in _UNSAFE_UNITS)) for unit in units])
