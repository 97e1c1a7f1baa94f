"""A quick figure for what `--pack` will make of a page."""

from codecs import BOM_UTF8
from collections.abc import Callable

from golf.pack.inflating import Inflater, inflating_pages, quick_stream
from golf.pack.original import Original
from golf.pack.substituting import substituting_pages
from golf.size.metrics import estimate

# In bytes. A longer stream has made up for its longer unpacker, and finding phrases is slow.
_INFLATING_IS_SURE_FROM = 1100


def packed_estimate(page: bytes, metric: str) -> int:
    original = Original(page)
    forms = [form.page for form in inflating_pages(original, effort=0)]
    if min(map(len, forms), default=0) < _INFLATING_IS_SURE_FROM:
        forms += [form.page for form in substituting_pages(original, effort=0)]
    return min(estimate(each, metric) for each in (page, *forms))


def inflating_estimate(like: bytes) -> Callable[[bytes], int]:
    """For a search among pages like this one: a size that `pack` will reach, escapes and all."""
    inflater = Inflater(Original(like))
    return lambda page: len(inflater.in_utf16(quick_stream(page.removeprefix(BOM_UTF8))))
