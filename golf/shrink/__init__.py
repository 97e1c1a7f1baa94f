"""`golf shrink`: somebody else's page, made smaller and proved to be the same page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from golf.base.charset import declared_encoding, page_encoding
from golf.base.files import read_bytes, write_atomically
from golf.base.options import Metric, Options
from golf.browsers.programs import choose
from golf.graph.model import Stage
from golf.shrink.intake import MAX_BYTES, read_page
from golf.shrink.routes import Proved, Source, redrawn, relinked, tightened
from golf.size.metrics import measure

__all__ = ["Shrunk", "shrink"]

# On a page this large, the other routes take long and cannot beat a redrawn page.
_REDRAWING_WINS_FROM = 100_000


@dataclass(frozen=True, kw_only=True)
class Shrunk:
    """A page that was proved against the original, or the original if nothing was smaller."""

    page: bytes = field(repr=False)
    metric: str
    size: int
    """Bytes in `metric`."""
    original_size: int
    method: str
    checked: tuple[str, ...]
    not_checked: tuple[str, ...]
    state_stages: tuple[Stage, ...] = ()
    notes: tuple[str, ...] = ()


def shrink(
    page: str | PathLike[str] | bytes,
    *,
    output: str | PathLike[str] | None = None,
    metric: Metric = Options.metric,
    effort: int = Options.effort,
    keep_ids: bool = False,
    pack: bool = False,
    browsers: Sequence[str] = (),
) -> Shrunk:
    """The smallest proved form of a file, or of a page's bytes, written only to `output`."""
    options = Options(metric=metric, effort=effort)
    installed = choose(browsers)[0] if browsers else []
    original = page if isinstance(page, bytes) else read_bytes(Path(page), MAX_BYTES)
    source = Source(original, *read_page(original, "the page" if page is original else str(page)))
    unchanged = _unchanged(source, metric)
    best = _smallest(source, options, keep_ids, unchanged)
    if pack:
        best = _packed(best, source, options, keep_ids)
    checked, not_checked = list(best.checked), []
    if best.page != original:
        if browsers:
            from golf.browsers.compare import compare_on_screen

            not_checked += compare_on_screen(original, best.page, browsers)
            checked.append(f"the two pages on screen, in {', '.join(installed)}")
        else:
            not_checked.append("how the page is drawn; --browser compares the two on screen")
        if re.search(r"<script|\son\w+\s*=", source.text, re.IGNORECASE):
            not_checked.append("what the page's scripts do when they run")
    if output is not None:
        write_atomically(Path(output), best.page)
    return Shrunk(
        page=best.page,
        metric=metric,
        size=best.size,
        original_size=unchanged.size,
        method=best.method,
        checked=tuple(checked),
        not_checked=tuple(not_checked),
        state_stages=best.state_stages,
        notes=(*best.notes, *_encoding_notes(original, best.page)),
    )


def _encoding_notes(original: bytes, result: bytes) -> list[str]:
    if original.isascii() or declared_encoding(original):
        return []
    if result == original:
        return ["the page names no encoding, so some servers will garble its text"]
    guess = page_encoding(original, guess_utf8=True)
    return [f"the page names no encoding, and was read as {guess}; add <meta charset> if it is not"]


def _unchanged(source: Source, metric: str) -> Proved:
    notes = ("nothing smaller was proved to be the same page",)
    return Proved(source.page, measure(source.page, metric), "unchanged", notes=notes)


def _smallest(source: Source, options: Options, keep_ids: bool, unchanged: Proved) -> Proved:
    found = [] if keep_ids else list(redrawn(source, options))
    if not found or len(source.page) < _REDRAWING_WINS_FROM:
        in_place = [] if keep_ids else list(relinked(source, options))
        found += in_place or tightened(source, options)
    # A smaller archive is no excuse for a larger file.
    fitting = [proved for proved in found if len(proved.page) <= len(source.page)]
    return min([unchanged, *fitting], key=lambda proved: proved.size)


def _packed(best: Proved, source: Source, options: Options, keep_ids: bool) -> Proved:
    from golf.pack import INFLATING_WINS_FROM, pack

    starts = [best]
    if options.metric == "raw" and len(best.page) > INFLATING_WINS_FROM:
        # The page that deflates best is seldom the shortest one.
        for_gzip = replace(options, metric="gzip")
        starts.append(_smallest(source, for_gzip, keep_ids, _unchanged(source, "gzip")))
    results = []
    for start in starts:
        page, note = pack(start.page, options.metric, options.effort)
        result = replace(start, size=measure(page, options.metric), notes=(*start.notes, note))
        if page != start.page:
            result = replace(
                result,
                page=page,
                method=f"{start.method}, packed".removeprefix("unchanged, "),
                checked=(*start.checked, "the unpacker was run, and wrote exactly that markup"),
                notes=(note,) if start.method == "unchanged" else result.notes,
            )
        results.append(result)
    return min(results, key=lambda proved: proved.size)
