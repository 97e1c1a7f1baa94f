"""Proving that a redrawn anchor page plays like the original, by playing both side by side."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.shrink.checks.same_content import Content
from golf.verify.layout import parse
from golf.verify.players.anchor import AnchorPage
from golf.verify.shown import Fault, picture

# Screens are compared as text, which proves nothing about a page with more in it.
_PLAIN = {"body": {"id"}, "a": {"id", "name", "href"}}
_PLAIN |= {tag: {"id"} for tag in ("pre", "p", "br", "hr", "div")}


def check_same_screens(original: str, shrunk: str) -> tuple[str, list[str]]:
    """What was played, and the text of each screen of the original that no link leads to."""
    trees = parse(original), parse(shrunk)
    for tree in trees:
        _check_plain(tree)
    Content(original, head_only=True).check(shrunk)
    before, after = map(AnchorPage, trees)
    if _fonts(trees[0]) != _fonts(trees[1]):
        raise Fault("the text moves into or out of <pre>, which changes its font")
    pairs, seen, links = [("", "")], {("", "")}, 0
    for old_url, new_url in pairs:
        old, new = before.show(old_url), after.show(new_url)
        if old.marked != new.marked:
            raise Fault(
                f"at {old_url or 'the start'} the original shows\n{picture(old.marked)}\n"
                f"and the shrunk page shows\n{picture(new.marked)}"
            )
        links += len(old.hrefs)
        for old_href, new_href in zip(old.hrefs, new.hrefs, strict=True):
            pair = before.follow(old_url, old_href), after.follow(new_url, new_href)
            if pair not in seen:
                seen.add(pair)
                pairs.append(pair)
    if after.unreached({url for _, url in pairs}):
        raise Fault("the shrunk page has a screen that no link leads to")
    dropped = before.unreached({url for url, _ in pairs})
    played = f"all {len(pairs):,} screens and {links:,} links play as in the original"
    return played, [screen.text for screen in dropped]


def _check_plain(tree: LexborHTMLParser) -> None:
    for node in tree.css("body, body *, frameset, style, script, link[rel*=style i], base"):
        if node.tag not in _PLAIN or not _PLAIN[node.tag].issuperset(node.attributes):
            raise Fault(f"a <{node.tag}> is more than text and links")


def _fonts(tree: LexborHTMLParser) -> set[bool]:
    """For the page's text, whether it is preformatted. The dot that pads a page does not count."""
    found = set()
    pending: list[tuple[LexborNode, bool]] = [(body, False) for body in tree.css("body")]
    while pending:
        element, is_preformatted = pending.pop()
        for node in element.iter(include_text=True):
            if node.is_element_node:
                pending.append((node, is_preformatted or node.tag == "pre"))
            elif node.is_text_node and (node.text_content or "").strip() not in ("", "."):
                found.add(is_preformatted)
    return found
