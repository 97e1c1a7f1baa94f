"""A QR code that holds a whole page."""

import io
from pathlib import Path

import segno

from golf.base.charset import MAX_PAGE_BYTES
from golf.base.errors import CheckFailed, GolfError, Unsupported
from golf.base.files import read_bytes
from golf.pack.data_url import playable_url
from golf.size.budget import QR_CAPACITY

_PIXELS_PER_MODULE = 8


def page_url(path: Path) -> str:
    """The `data:` URL of the page, if it plays from one and fits a code."""
    if not path.exists():
        raise CheckFailed("there is no such page", file=path, fix="build it, or check the path.")
    try:
        url = playable_url(read_bytes(path, MAX_PAGE_BYTES))
    except Unsupported as refusal:
        raise GolfError(refusal.problem, file=path, fix=refusal.fix) from None
    if len(url) > QR_CAPACITY:
        raise CheckFailed(
            f"its data: URL is {len(url):,} bytes, {len(url) - QR_CAPACITY:,} over the "
            f"{QR_CAPACITY:,} that a QR code holds",
            file=path,
            fix="build it smaller, with -e query or --pack, or put it on a web server and share "
            "its address.",
        )
    return url


def code_image(url: str, path: Path) -> bytes:
    """A PNG or an SVG, by the path's ending. On white: a clear one would not scan on dark pages."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("png", "svg"):
        raise GolfError("is neither .png nor .svg", file=path, fix="give -o NAME.png or NAME.svg.")
    image = io.BytesIO()
    _code(url).save(image, kind=kind, scale=_PIXELS_PER_MODULE, light="white")
    return image.getvalue()


def code_text(url: str) -> str:
    """Half blocks, two modules to a character. The blocks are the light modules."""
    text = io.StringIO()
    _code(url).terminal(text, compact=True)
    return text.getvalue().removesuffix("\n")


def _code(url: str) -> segno.QRCode:
    return segno.make_qr(url, error="l")  # Raised as far as the code's size allows.
