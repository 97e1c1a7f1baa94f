"""An app page, running in the embedded engine."""

import json
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from golf.verify.engine import Engine
from golf.verify.layout import parse
from golf.verify.script_page import scripts_of

SIDE_MENU, LEVEL_MENU = 0, 1


class Sight(NamedTuple):
    labels: list[str]
    """What each cell shows."""
    text: str
    delays: list[float]
    """Of the timers that are waiting, in milliseconds."""


class AppPage:
    def __init__(self, html: str, seed: int = 1) -> None:
        tree = parse(html)
        self._engine = Engine("app.js")
        nodes = (node for node in tree.css("body *") if node.id or node.tag in ("button", "select"))
        elements = list(map(_described, nodes))
        self._engine.call("open", elements, seed)
        for script in scripts_of(tree):
            self._engine.run(script)

    def look(self) -> Sight:
        return Sight(*json.loads(self._engine.call("look")))

    def click(self, cell: int) -> None:
        self._engine.call("clickCell", cell)

    def press(self, label: str) -> None:
        self._engine.call("press", label)

    def new_game(self, side: int, level: int) -> None:
        self._engine.call("choose", SIDE_MENU, side)
        self._engine.call("choose", LEVEL_MENU, level)
        self.press("New Game")

    def wait(self) -> None:
        """Let the timers that are waiting go off."""
        self._engine.call("wait")


def _described(node: LexborNode) -> dict[str, object]:
    options = node.css("option") if node.tag == "select" else []
    return {
        "tag": node.tag,
        "id": node.id or "",
        "text": "" if options else node.text(deep=False),
        "options": [option.text() for option in options],
        "selectedIndex": next((n for n, o in enumerate(options) if "selected" in o.attributes), 0),
        "onclick": node.attributes.get("onclick"),
    }
