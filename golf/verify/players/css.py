"""A page without a script, whose state is which of its radio buttons are checked."""

from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from golf.base.kinds import PageKind
from golf.verify.layout import CLOSE, OPEN, parse, plain_spaces
from golf.verify.players.cascade import Cascade, Style, generated, keyword
from golf.verify.players.frame import Frame
from golf.verify.players.styles import UNCHECKED
from golf.verify.shown import Control, Fault, Place, Shown

_UNSEEN = {"head", "style", "title", "template"}
_BLOCKS = {"pre", "p", "div", "center", "form", "main", "h1", "h2", "h3"}
_SCREENS_REMEMBERED = 20_000
_DEEPEST = 512
_AT_THE_ROOT: Style = {}


def trimmed(text: str) -> str:
    """Without the spaces and the empty lines at its ends, which nobody sees."""
    return "\n".join(plain_spaces(line).rstrip() for line in text.split("\n")).strip("\n")


class CssPage:
    """A place's `url` lists the checked buttons. Each that can be chosen counts as a link."""

    kind: PageKind = "css"

    def __init__(self, html: str, frame: Frame | None = None) -> None:
        self.frame, self.warnings, self.unchecked = frame, list[str](), [UNCHECKED]
        self.html, self._tree = html, parse(html)
        self._buttons = self._tree.css("input[type=radio i]")
        self._numbers = {button.mem_id: str(n) for n, button in enumerate(self._buttons)}
        self._at_first = " ".join(
            self._numbers[b.mem_id] for b in self._buttons if "checked" in b.attrs
        )
        self._cascade, self._depth = Cascade(self._tree), 0
        self._show = lru_cache(_SCREENS_REMEMBERED)(self._draw)

    def look(self, place: Place) -> Shown:
        return self._show(place.url or self._at_first)

    def click(self, place: Place, link: Control, seed: int = 0) -> Place:
        assert isinstance(link, int)
        chosen = self.look(place).hrefs[link]
        if not chosen.isdigit():
            raise Fault(f"the link to {chosen!r} leaves the page")
        group = self._buttons[int(chosen)].attributes.get("name")
        checked = (place.url or self._at_first).split()
        kept = [
            n for n in checked if not group or self._buttons[int(n)].attributes.get("name") != group
        ]
        return Place(" ".join(sorted([*kept, chosen], key=int)))

    def press(self, place: Place, key: str, seed: int = 0) -> tuple[Place, bool]:
        return place, True

    def _draw(self, url: str) -> Shown:
        checked = url.split()
        for number, button in enumerate(self._buttons):
            if str(number) in checked:
                button.attrs["checked"] = ""
            elif "checked" in button.attrs:
                del button.attrs["checked"]
        self._cascade.match()
        self._depth, root = 0, self._tree.root
        assert root
        parts = list(self._parts(root, _AT_THE_ROOT))
        text = "".join(text if href is None else OPEN + text + CLOSE for text, href in parts)
        shown = Shown(trimmed(text), tuple(h for _, h in parts if h is not None))
        if not self.frame:
            return shown
        if shown.hrefs[-1:] not in ((), ("",), ("?",)):
            raise Fault("New game should be a link to the page itself")
        return self.frame.inside(shown)

    def _parts(
        self, element: LexborNode, parent: Style, depth: int = 0
    ) -> Iterator[tuple[str, str | None]]:
        """Runs of text, each with where it leads."""
        if depth > _DEEPEST:
            raise Fault(f"it nests elements more than {_DEEPEST} deep, which browsers flatten")
        style = self._cascade.style(element, parent)
        if element.tag in _UNSEEN or keyword(style, "display") == "none":
            return
        edge = "\n" if element.tag in _BLOCKS else ""
        is_visible = keyword(style, "visibility") in (None, "visible")
        if element.tag == "br":
            yield "\n", None
        elif element.mem_id in self._numbers:
            yield self._button(element, style, is_visible)
        elif element.tag == "a" and "href" in element.attrs and is_visible:
            yield element.text(deep=False), element.attributes["href"] or ""
        else:
            yield edge, None
            for child in element.iter(include_text=True):
                if child.is_element_node:
                    yield from self._parts(child, style, depth + 1)
                elif child.is_text_node and is_visible:
                    yield child.text(), None
            yield self._after(element, style)[0] + edge, None

    def _after(self, element: LexborNode, parent: Style) -> tuple[str, bool]:
        """The text of its `::after`, and whether that takes a click."""
        style, text = self._cascade.style(element, parent, is_after=True), ""
        if keyword(style, "display") != "none":
            text, self._depth = generated(style, self._depth)
        if keyword(style, "visibility") not in (None, "visible"):
            return "", False
        return text, bool(text) and keyword(style, "pointer-events") != "none"

    def _button(self, button: LexborNode, style: Style, is_visible: bool) -> tuple[str, str | None]:
        if "appearance" not in style:
            raise Fault("a radio button is drawn as one, and should show only its cell's label")
        label, takes_clicks = self._after(button, style)
        takes_clicks |= is_visible and keyword(style, "pointer-events") != "none"
        if "checked" in button.attrs or "disabled" in button.attrs:
            return label, None
        if takes_clicks != is_visible:
            way, other = ("a click", "a key") if takes_clicks else ("a key", "a click")
            raise Fault(f"{way} can choose a {label!r} that {other} cannot")
        return label, self._numbers[button.mem_id] if is_visible else None
