"""A quick figure for what `--pack` will make of a page."""

from golf.pack.inflating import inflating_pages
from golf.pack.original import Original
from golf.pack.substituting import substituting_pages
from golf.size.metrics import estimate


def packed_estimate(page: bytes, metric: str) -> int:
    original = Original(page)
    forms = [*substituting_pages(original, effort=0), *inflating_pages(original, effort=0)]
    return min(estimate(each, metric) for each in (page, *[form.page for form in forms]))
