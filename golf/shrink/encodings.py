"""The files that a tree can be saved as: each encoding that shows its text from any server."""

import codecs
import re
from collections.abc import Iterator

import webencodings

from golf.base.charset import MARKS
from golf.shrink.tree import Document, Element
from golf.shrink.write import markup

_SHORT_LABELS = {"windows-1252": "l1", "iso-8859-2": "l2", "iso-8859-15": "l9", "shift_jis": "sjis"}


def files_of(document: Document, encoding: str, omit_tags: bool = True) -> Iterator[bytes]:
    """As ASCII, as UTF-8 with a byte order mark, and in `encoding`, which was the original's.

    The document's own declaration must be gone already.
    """
    text = markup(document, omit_tags=omit_tags)
    yield codecs.BOM_UTF8 + text.encode()
    # A script or a sheet has no character references, so ASCII may not be able to hold it.
    if (narrow := text if text.isascii() else markup(document, "ascii", omit_tags)).isascii():
        yield narrow.encode()
    if encoding in MARKS:
        yield MARKS[encoding] + text.encode(encoding)
        return
    codec = webencodings.lookup(encoding).codec_info.name
    declared = document.copy()
    label = _SHORT_LABELS.get(encoding, encoding)
    declared.head.children.insert(0, Element("meta", {"charset": label}))
    yield markup(declared, codec, omit_tags).encode(codec, "replace")


def declares_encoding(element: Element) -> bool:
    attributes = element.attributes
    is_pragma = re.fullmatch("content-type", attributes.get("http-equiv", ""), re.IGNORECASE)
    return element.tag == "meta" and ("charset" in attributes or bool(is_pragma))
