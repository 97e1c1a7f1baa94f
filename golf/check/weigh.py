"""The size of a file in any metric that a budget can name."""

from golf.base.errors import Unsupported
from golf.size.metrics import ZIP_ENTRY, measure, zip_archive


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def file_for(page: bytes, name: str) -> bytes:
    """What a build writes under this name: the page, or an archive that holds it."""
    return zip_archive({ZIP_ENTRY: page}) if is_zip(name) else page


def weigh(data: bytes, name: str, metric: str) -> int:
    """An archive is measured as it is: nobody compresses it again."""
    if metric != "qr":
        return len(data) if is_zip(name) else measure(data, metric)
    if is_zip(name):
        raise Unsupported("an archive cannot be played from a QR code", fix="give the page itself.")
    from golf.pack.data_url import playable_url

    return len(playable_url(data))
