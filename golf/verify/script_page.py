"""A page whose script reads the URL and writes the screen."""

import re
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.rules.colours import parse_colour
from golf.verify.engine import Engine, Hang, Output, Script
from golf.verify.layout import Layout, parse
from golf.verify.shown import Fault, Shown

# What a browser leaves as it is when it parses a query.
_QUERY_SAFE = "".join(set(map(chr, range(33, 127))) - set("\"#<>'"))
_FONT_SIZE = re.compile(r"font(?:-size)?\s*:\s*([\w.%-]+)", re.IGNORECASE)
_RELATIVE = re.compile(r"[\d.]+(em|ex|ch|%)", re.IGNORECASE)


def scripts_of(tree: LexborHTMLParser) -> list[Script]:
    """What runs when the page loads, in order."""
    inline = [Script("script", node.text()) for node in tree.css("script")]
    return inline + [
        Script("body" if node.tag == "body" else "element", node.attributes["onload"] or "")
        for node in tree.css("style[onload], svg[onload]") + tree.css("body[onload]")
    ]


class ScriptPage:
    has_script = True

    def __init__(self, html: str) -> None:
        self._html = html
        self._scripts = scripts_of(parse(html))
        self._screens: dict[str, Shown] = {}
        self.engine = Engine()

    def follow(self, url: str, href: str) -> str:
        href = href.strip(" \t\n\r\f")
        if href.startswith("#"):
            return url.partition("#")[0] + href
        if href and not href.startswith("?"):
            raise Fault(f"the link to {href!r} leaves the page")
        query, mark, fragment = (href or url.partition("#")[0]).partition("#")
        return quote(query, safe=_QUERY_SAFE) + mark + fragment

    def show(self, url: str) -> Shown:
        if url not in self._screens:
            html, background = self.render(url)
            tree = parse(html)
            shown = Shown.of(Layout(tree).lines)
            background = background or (tree.body and tree.body.attributes.get("bgcolor")) or ""
            sizes = frozenset(_font_sizes(tree) if "font" in html else ())
            self._screens[url] = Shown(shown.marked, shown.hrefs, legacy_colour(background), sizes)
        return self._screens[url]

    def render(self, url: str) -> tuple[str, str]:
        """The page's markup once its scripts have run, and its `bgColor`."""
        query, mark, fragment = url.partition("#")
        self.engine.call("visit", query, mark + fragment)
        html, background = self._html, ""
        for script in self._scripts:
            written, closed, background = self._run(script)
            if script.scope == "script":
                html = _insert_after_script(html, script.code, written)
            elif written:
                if not closed:
                    raise Fault("the page never finishes loading: write() needs close()")
                html = written  # Writing from a handler replaces the document.
        return html, background

    def _run(self, script: Script) -> Output:
        try:
            return self.engine.run(script)
        except Hang:
            raise
        except Fault as fault:
            if script.scope != "script" and self.engine.output().written:
                raise Hang(f"{fault}, after write(), so the page never finishes loading") from None
            raise

    def warnings(self) -> list[str]:
        if parse(self._html).css_first("svg[onload]"):
            return ["WebKit shows nothing for <svg onload>; <style onload> works everywhere"]
        return []


def _insert_after_script(html: str, code: str, written: str) -> str:
    end = re.compile("</script[^>]*>", re.IGNORECASE).search(html, max(html.find(code), 0))
    at = end.end() if end else len(html)
    return html[:at] + written + html[at:]


def _font_sizes(tree: LexborHTMLParser) -> set[str]:
    """The size of the first and last link. Relative sizes multiply, so they are all named."""
    links = tree.css("a[href]")
    return {size for link in links[:1] + links[-1:] if (size := _font_size(link))}


def _font_size(link: LexborNode) -> str:
    sizes: list[str] = []
    node: LexborNode | None = link
    while node is not None and node.is_element_node:
        if found := _FONT_SIZE.search(node.attributes.get("style") or ""):
            sizes.append(found[1].lower())
            if not _RELATIVE.fullmatch(found[1]):
                break
        node = node.parent
    return " of ".join(sizes)


def legacy_colour(value: str) -> str | None:
    """`bgColor` as the HTML standard reads it, where almost any text is some colour."""
    text = value.strip().lower()
    if not value or text == "transparent":
        return None
    if re.fullmatch("[a-z]+|#[0-9a-f]{3}", text) and (colour := parse_colour(text)):
        return colour
    digits = re.sub("[^0-9a-f]", "0", text[:128].removeprefix("#"))
    length = max(-(-len(digits) // 3), 1)
    parts = [digits.ljust(3 * length, "0")[n * length :][:length][-8:] for n in range(3)]
    while len(parts[0]) > 2 and all(part[0] == "0" for part in parts):
        parts = [part[1:] for part in parts]
    return "#" + "".join(part[:2].rjust(2, "0") for part in parts)
