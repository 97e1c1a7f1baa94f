"""The opt-in markup that goes before a page's content."""

from golf.base.options import Options
from golf.markup import escape as escaping

VIEWPORT = "<meta name=viewport content=width=device-width>"
BYTE_ORDER_MARK = "\ufeff"


def head(options: Options, ascii_only: bool = True) -> str:
    """The markup for --mobile and --title."""
    markup = "<!doctype html>" + VIEWPORT if options.mobile else ""
    if options.title is not None:
        markup += f"<title>{escape(options.title, ascii_only, before='<')}</title>"
    return markup


def escape(text: str, ascii_only: bool = True, before: str | None = None) -> str:
    """The old name of `golf.markup.escape.escape`."""
    return escaping.escape(text, "ascii" if ascii_only else "utf-8", before=before)
