"""A page's scripts, running in a small stand-in for a browser."""

import json
import re
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from golf.verify.engine import Engine, Hang, failure
from golf.verify.layout import parse
from golf.verify.players.barriers import check_allowed
from golf.verify.shown import Fault, Step

ORIGIN, PATH = "http://localhost:8000", "/page.html"
# How much of the page to give back after an action.
NOTHING, MARKUP, WITH_CONTROLS, MEMORY = -1, 0, 1, 2

ARROWS = {"ArrowLeft": (-1, 0), "ArrowUp": (0, -1), "ArrowRight": (1, 0), "ArrowDown": (0, 1)}
_RUNNABLE = re.compile(r"|module|(text|application)/(java|ecma)script", re.IGNORECASE)
_LOAD_HANDLERS = "style[onload], svg[onload]", "body[onload]"
_END_OF_SCRIPT = re.compile("</script[^>]*>", re.IGNORECASE)
_MODIFIERS = {"Control": "ctrlKey", "Alt": "altKey", "Meta": "metaKey", "Shift": "shiftKey"}
KEY_CODES = {"ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Home": 36}
KEY_CODES |= {"End": 35, "PageUp": 33, "PageDown": 34, "Enter": 13, "Escape": 27, "Tab": 9}
KEY_CODES |= {"Backspace": 8, "Delete": 46, "Insert": 45, "Shift": 16, "Control": 17, "Alt": 18}
KEY_CODES |= {f"F{number}": 111 + number for number in range(1, 13)}


class Result(NamedTuple):
    html: str
    error: str
    unclosed: bool
    """Whether the page has begun to write itself afresh, and not finished."""
    bg_color: str
    destination: str | None
    """Where the page has sent the browser."""
    scrolls: bool
    hears_clicks: bool
    dice: list[float]
    delays: list[float]
    """Until each timer goes off, in milliseconds, the soonest first."""


class Window:
    def __init__(self, html: str, dice: str = "players/dice.js") -> None:
        self.engine = Engine(dice, "players/dom.js", "players/window.js")
        self._html = html
        self._is_prepared = False

    def load(self, url: str, seed: int, detail: int = MARKUP) -> Result:
        """No variable of the last load survives, and each URL has dice of its own."""
        if not self._is_prepared:
            self.engine.call("__golf.prepare", json.dumps([ORIGIN + PATH, _parts(self._html)]))
            self._is_prepared = True
        return self.perform(Step("load", (url,), seed), detail)

    def perform(self, step: Step, detail: int = MARKUP) -> Result:
        answer = self.engine.call("__golf.perform", step.action, step.dice, detail, *step.arguments)
        result = Result._make(json.loads(answer))
        if result.error and result.unclosed:
            raise Hang(
                f"{failure(result.error)}, after write(), so the page never finishes loading"
            )
        if result.error:
            raise failure(result.error)
        if result.unclosed:
            raise Fault("the page never finishes loading: write() needs close()")
        return result


def key_press(key: str, seed: int) -> Step:
    """With the `code` and `keyCode` of a US keyboard, for letters, digits and named keys.

    It may follow a modifier, as in `Control+r`.
    """
    held, _, rest = key.partition("+")
    modifier = _MODIFIERS.get(held, "")
    key = rest if modifier and rest else key
    if len(key) > 1:
        return Step("press", (key, key, KEY_CODES.get(key, 0), modifier), seed)
    code = "Space" if key == " " else ("Digit" if key.isdigit() else "Key") + key.upper()
    return Step("press", (key, code, ord(key.upper()[0]), modifier), seed)


def has_script(tree: LexborHTMLParser) -> bool:
    handlers = ", ".join([*_LOAD_HANDLERS, "[onclick]", "[onkeydown]"])
    return bool(_scripts(tree) or tree.css_first(handlers))


def _scripts(tree: LexborHTMLParser) -> list[LexborNode]:
    return [
        script
        for script in tree.css("script:not([src], [nomodule])")
        if _RUNNABLE.fullmatch((script.attributes.get("type") or "").strip())
    ]


def _parts(html: str) -> list[tuple[str, str]]:
    """Markup and scripts in the order in which a browser meets them, then onload handlers."""
    tree, parts, at = parse(html), [], 0
    html = html.replace("\r\n", "\n")
    for script in _scripts(tree):
        code = script.text()
        check_allowed(tree, code, script.attributes.get("nonce"), is_handler=False)
        found = _END_OF_SCRIPT.search(html, max(html.find(code, at), at))
        if not found:
            break  # A script that is never closed never runs.
        parts += [("markup", html[at : found.end()]), ("script", code)]
        at = found.end()
    parts.append(("markup", html[at:]))
    for node in tree.css("[onclick]"):
        check_allowed(tree, node.attributes["onclick"] or "", None, is_handler=True)
    for node in [node for selector in _LOAD_HANDLERS for node in tree.css(selector)]:
        code = node.attributes["onload"] or ""
        check_allowed(tree, code, None, is_handler=True)
        parts.append(("body" if node.tag == "body" else "element", code))
    return parts
