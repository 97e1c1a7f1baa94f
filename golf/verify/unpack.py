"""The markup that a browser ends up with when it opens a file."""

from golf.charset import decode_page


def page_text(data: bytes) -> str:
    return decode_page(data)
