"""Checking what a page's `:target` style sheet leaves showing."""

from collections.abc import Sequence
from urllib.parse import unquote

from golf.verify.layout import Layout
from golf.verify.players import styles
from golf.verify.players.anchor import AnchorPage
from golf.verify.shown import Fault, Shown, picture

_SAMPLES = 4


def check_focus(page: AnchorPage, urls: Sequence[str], only_one: bool) -> None:
    """The current screen must show, and with `only_one` nothing else may."""
    sheets = styles.sheets_of(page.tree)
    if frame := page.frame:
        only_one = True
        if any(page.follow("", href) for href in frame.hrefs):
            raise Fault("New game does not lead to the start")
    if not (only_one or ":target" in sheets):
        return
    elements = {node.id: node for node in reversed(page.tree.css("[id]"))}
    for url in [*urls[:: len(urls) // _SAMPLES + 1], urls[-1]]:
        target = (elements.get(url[1:]) or elements.get(unquote(url[1:]))) if url[1:] else None
        visible = Shown.of(Layout(page.tree, styles.looks_in(page.tree, sheets, target)).lines)
        wanted = page.show(url)
        visible = frame.inside(visible) if frame else visible
        if visible[:2] != wanted[:2] if only_one else wanted.marked not in visible.marked:
            what = "only one screen" if only_one else "that screen"
            raise Fault(
                f"at {url or 'the start'} the page should show {what}, and shows\n"
                + picture(visible.marked)
            )
