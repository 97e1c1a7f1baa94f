"""Checking that a page's `:target` style sheet leaves only the current screen showing."""

from collections.abc import Iterable
from urllib.parse import unquote

import tinycss2
from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from golf.verify.anchor_page import AnchorPage
from golf.verify.layout import Layout
from golf.verify.shown import Fault, Shown, picture

_MARK = "data-golf-target"


def check_focus(page: AnchorPage, urls: Iterable[str]) -> None:
    """Apply the sheet's `display` rules, last one winning, with each URL's element as :target."""
    rules = _display_rules(page.tree)
    elements = {node.id: node for node in reversed(page.tree.css("[id]"))}
    for url in urls:
        target = (elements.get(url[1:]) or elements.get(unquote(url[1:]))) if url[1:] else None
        if target:
            target.attrs[_MARK] = ""
        hidden: set[int] = set()
        for selector, hides in rules:
            matched = _matching(page.tree, selector)
            hidden = hidden | matched if hides else hidden - matched
        visible = Shown.of(Layout(page.tree, frozenset(hidden)).lines)
        if target:
            del target.attrs[_MARK]
        if visible != page.show(url):
            raise Fault(
                f"at {url or 'the start'} the page should show only one screen, and shows\n"
                + picture(visible.marked)
            )


def _matching(tree: LexborHTMLParser, selector: str) -> set[int]:
    try:
        return {node.mem_id for node in tree.css(selector.replace(":target", f"[{_MARK}]"))}
    except SelectolaxError:
        return set()  # Browsers drop a rule whose selector they cannot parse.


def _display_rules(tree: LexborHTMLParser) -> list[tuple[str, bool]]:
    """Each selector that sets `display`, and whether it hides."""
    return [
        (tinycss2.serialize(rule.prelude), tinycss2.serialize(entry.value).strip() == "none")
        for style in tree.css("style")
        for rule in tinycss2.parse_stylesheet(style.text())
        if rule.type == "qualified-rule"
        for entry in tinycss2.parse_blocks_contents(rule.content)
        if entry.type == "declaration" and entry.lower_name == "display"
    ]
