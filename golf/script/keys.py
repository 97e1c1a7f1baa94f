"""Following a link when its key is pressed, on a page that writes its links as markup."""

from golf.compiler.js import tree
from golf.compiler.js.parse import js
from golf.markup.escape import attribute_value

# A link with a key has the key and this as its id, which no variable and no global has.
KEY_SUFFIX = "-"


def key_handler() -> tree.Js:
    """It stands after the first write(), which would erase it. False keeps a key from scrolling."""
    code = "self.onkeydown = event => !(event = self[event.key + $suffix]) || !!event.click()"
    return js(code, suffix=tree.string(KEY_SUFFIX))


def identified(key: str | None) -> str:
    return f"id={attribute_value(key + KEY_SUFFIX, 'utf-8')} " if key else ""
