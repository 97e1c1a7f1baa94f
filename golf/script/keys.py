"""Following a link when its key is pressed, on a page that writes its links as markup."""

from golf.compiler.js import tree
from golf.compiler.js.parse import js
from golf.markup.escape import attribute_value

# A link's id is this digit and then its key. No variable or global starts so, and no frame's index.
KEY_PREFIX = "0"


def key_handler() -> tree.Js:
    """It stands after the first write(), which would erase it. False keeps a key from scrolling."""
    code = "self.onkeydown = event => (event = self[$prefix + event.key]) && !!event.click()"
    return js(code, prefix=tree.number(int(KEY_PREFIX)))


def identified(key: str | None) -> str:
    return f"id={attribute_value(KEY_PREFIX + key, 'utf-8')} " if key else ""
