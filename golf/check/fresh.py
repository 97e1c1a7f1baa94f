"""Whether the pages on disk are what their rules build now."""

from collections.abc import Sequence

from golf.base.errors import GolfError
from golf.check.line_ends import line_end_advice
from golf.check.report import Status
from golf.check.tree import WorkTree
from golf.check.weigh import file_for
from golf.config.pages import Config, Page
from golf.pipeline.batch import build_pages


def stale_pages(config: Config, pages: Sequence[Page]) -> dict[str, tuple[Status, str]]:
    """The fault, and what to say of it, for the path of each page that is out of date."""
    tree = WorkTree(config.folder)
    present = [page for page in pages if (config.folder / page.path).is_file()]
    faults: dict[str, tuple[Status, str]] = {}
    for page, built in zip(present, build_pages(config, present), strict=True):
        if isinstance(built, GolfError):
            faults[page.path] = ("unbuildable", str(built))
        elif (wanted := file_for(built.page, page.path)) != tree.read(page.path):
            detail = f"its rules now build a different file, of {len(wanted):,} bytes"
            is_alike = wanted == tree.read(page.path).replace(b"\r\n", b"\n")
            advice = is_alike and line_end_advice(config.folder, [page.path])
            faults[page.path] = ("stale", advice or f"{detail}; run golf build")
    return faults
