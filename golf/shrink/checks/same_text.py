"""Proving that a shrunk file is decoded as the original was, wherever it is served from."""

import re

from golf.base.charset import declared_encoding, decode_page, page_encoding
from golf.verify.layout import parse
from golf.verify.shown import Fault

# Each of these is read in, or sends its data in, the encoding of the page.
_ENCODED_LIKE_THE_PAGE = "form, script[src], link[rel*=stylesheet i], iframe, frame"


def text_in_place_of(original: bytes, shrunk: bytes) -> str:
    """The shrunk page's markup. Raises a `Fault` if its encoding could make a difference."""
    before, after = declared_encoding(original), declared_encoding(shrunk)
    if after is None and not shrunk.isascii():
        raise Fault("the page names no encoding, so its text depends on the server")
    text = decode_page(shrunk)
    # An undeclared page that is not ASCII is taken to be in the encoding that it reads well in.
    meant = before or (None if original.isascii() else page_encoding(original, guess_utf8=True))
    if after != meant and _depends_on_encoding(text):
        raise Fault(f"a form, query or outside file would be in {after or 'ASCII'}, not {meant}")
    return text


def _depends_on_encoding(html: str) -> bool:
    tree = parse(html)
    if tree.css_first(_ENCODED_LIKE_THE_PAGE) or re.search(
        r"@import|createElement\W+(script|link)", html
    ):
        return True
    urls = (
        node.attributes.get(name) for name in ("href", "src") for node in tree.css(f"[{name}*='?']")
    )
    return not all((url or "").partition("?")[2].isascii() for url in urls)
