"""The lines of text that a browser draws for a page, with its links and fragment targets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

# In a line, these two enclose the text of each link. No page may show them itself.
OPEN, CLOSE = "\1", "\2"

_UNSEEN = {"head", "script", "style", "title", "template", "noscript", "svg", "select", "-comment"}
_PREFORMATTED = {"pre", "listing", "xmp", "plaintext"}
_SPACED = {"p", "ul", "ol", "dl", "blockquote", "figure", "hr", *_PREFORMATTED}
_SPACED |= {f"h{level}" for level in range(1, 7)}
_BLOCKS = _SPACED | {"div", "li", "dt", "dd", "table", "tr", "center", "form", "section", "main"}
_BLOCKS |= {"article", "aside", "nav", "header", "footer", "address", "details", "summary"}
_WHITE_SPACE = re.compile(r"[ \t\n\r\f]+")
_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


class Line(NamedTuple):
    text: str
    """Empty for a blank line, a rule, or the margin of a paragraph."""
    hrefs: tuple[str, ...] = ()


class Layout:
    def __init__(self, tree: LexborHTMLParser, hidden: frozenset[int] = frozenset()) -> None:
        """`hidden` holds the `mem_id` of each element that a style sheet hides."""
        self.lines: list[Line] = []
        self.ids: dict[str, int] = {}
        self.names: dict[str, int] = {}
        """Like `ids`, for `<a name>`: the number of the line that each target is on."""
        self._hidden = hidden
        self._text = ""
        self._hrefs: list[str] = []
        self._link: tuple[int, str] | None = None
        self._last_link: tuple[int, str] | None = None
        self._space_due = False
        self._preformatted = 0
        if tree.body:
            self._walk(tree.body)
        self._end_block(spaced=False)

    def _walk(self, body: LexborNode) -> None:
        """Without recursion: pages may nest far deeper than Python's stack."""
        pending = [self._element(body, "body")]
        while pending:
            for node in pending[-1]:
                tag = node.tag or ""
                if tag == "-text":
                    self._write(node.text_content or "")
                elif tag not in _UNSEEN:
                    pending.append(self._element(node, tag))
                    break
            else:
                pending.pop()

    def _element(self, node: LexborNode, tag: str) -> Iterator[LexborNode]:
        """Open the element, yield its children, then close it."""
        attributes = node.attributes
        if "hidden" in attributes or (self._hidden and node.mem_id in self._hidden):
            return
        if "style" in attributes and _HIDING.search(attributes["style"] or ""):
            return
        is_block = tag in _BLOCKS
        if is_block:
            self._end_block(tag in _SPACED)
            self._preformatted += tag in _PREFORMATTED
        if identifier := attributes.get("id"):
            self.ids.setdefault(identifier, len(self.lines))
        outer_link = self._link
        if tag == "a":
            if name := attributes.get("name"):
                self.names.setdefault(name, len(self.lines))
            if "href" in attributes:
                self._link = (node.mem_id, attributes["href"] or "")
        elif tag == "br":
            self._end_line()
        elif tag in ("td", "th"):
            self._space_due = True
        child = node.first_child
        while child is not None:
            yield child
            child = child.next
        self._link = outer_link
        if is_block:
            self._end_block(tag in _SPACED)
            self._preformatted -= tag in _PREFORMATTED

    def _write(self, text: str) -> None:
        if not text.isprintable():
            text = text.replace(OPEN, "\ufffd").replace(CLOSE, "\ufffd")
        if self._preformatted:
            *ended, last = text.split("\n")
            for line in ended:
                self._append(line)
                self._end_line()
            self._append(last)
            return
        text = _WHITE_SPACE.sub(" ", text)
        self._space_due |= text.startswith(" ")
        if words := text.strip(" "):
            if self._space_due and self._text:
                inside = self._link if self._link == self._last_link else None
                link, self._link = self._link, inside
                self._append(" ")
                self._link = link
            self._append(words)
            self._space_due = text.endswith(" ")

    def _append(self, text: str) -> None:
        if not text:
            return
        link = self._link
        if link is None:
            self._text += text
        elif link == self._last_link:
            self._text = self._text[:-1] + text + CLOSE
        else:
            self._text += OPEN + text + CLOSE
            self._hrefs.append(link[1])
        self._last_link = link

    def _end_line(self) -> None:
        self.lines.append(Line(plain_spaces(self._text), tuple(self._hrefs)))
        self._text, self._hrefs, self._last_link, self._space_due = "", [], None, False

    def _end_block(self, spaced: bool) -> None:
        if self._text:
            self._end_line()
        if spaced and self.lines and self.lines[-1].text:
            self.lines.append(Line(""))


def plain_spaces(line: str) -> str:
    """A no-break space looks like any other, and spaces at the end look like nothing."""
    return line.replace("\xa0", " ").rstrip(" ")


def parse(html: str) -> LexborHTMLParser:
    return LexborHTMLParser(html.encode(errors="replace"), scripting=True)
