"""`--pack`: a page as a small script that writes it out again."""

from golf.base.charset import MAX_PAGE_BYTES
from golf.pack.inflating import inflating_pages
from golf.pack.original import Original
from golf.pack.substituting import INFLATING_WINS_FROM, substituting_pages
from golf.size.metrics import measure
from golf.verify.shown import Fault
from golf.verify.unpack import check_unpacks

__all__ = ["INFLATING_WINS_FROM", "pack"]

MOST_BYTES = MAX_PAGE_BYTES // 4


def pack(page: bytes, metric: str, effort: int) -> tuple[bytes, str]:
    """The smallest form of the page that unpacks to it, maybe itself, and a note that says so."""
    if len(page) > MOST_BYTES:
        return page, f"not packed: the limit is {MOST_BYTES:,} bytes"
    original, size = Original(page), measure(page, metric)
    forms = [*substituting_pages(original, effort), *inflating_pages(original, effort)]
    reason = "packing does not make this page smaller"
    for packed_size, form in sorted((measure(form.page, metric), form) for form in forms):
        if packed_size >= size:
            break
        try:
            check_unpacks(form.page, page)
        except Fault as fault:
            reason = str(fault)
            continue
        saved = f"saved {size - packed_size:,} bytes"
        return form.page, f"packed ({form.method}), which {saved}; the page now needs a script"
    return page, f"not packed: {reason}"
