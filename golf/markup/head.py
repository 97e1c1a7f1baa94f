"""The opt-in markup that goes before a page's content, and text made safe for markup."""

import re
from html.entities import codepoint2name

from golf.base.options import Options

VIEWPORT = "<meta name=viewport content=width=device-width>"
BYTE_ORDER_MARK = "\ufeff"
# Old entity names work without their semicolon; they all lie in this range, or are &lt and &amp.
_BARE_NAMES = {code: name for code, name in codepoint2name.items() if code < 256}


def head(options: Options, ascii_only: bool = True) -> str:
    markup = "<!doctype html>" + VIEWPORT if options.mobile else ""
    if options.title is not None:
        markup += f"<title>{escape(options.title, ascii_only, before='<')}</title>"
    return markup


def escape(text: str, ascii_only: bool = True, before: str | None = None) -> str:
    """The shortest markup for the text. `before` is the character that follows it, if known."""
    unsafe = r"<(?=[A-Za-z/!?]|\Z)|&(?=[A-Za-z#]|\Z)" + r"|[^\0-\x7f]" * ascii_only
    # Without a known next character, assume the one that needs the most care.
    following = text[1:] + (before or ";")

    def reference(found: re.Match[str]) -> str:
        if found[0] in "<&" and found.end() == len(text) and before in ("<", "\n"):
            return found[0]
        return _reference(ord(found[0]), following[found.start()])

    return re.sub(unsafe, reference, text)


def _reference(code: int, following: str) -> str:
    spellings = [f"&#{code}" + ";" * (following in "0123456789;")]
    if code in _BARE_NAMES:
        spellings.append(f"&{_BARE_NAMES[code]}" + ";" * (following.isalnum() or following == ";"))
    return min(spellings, key=len)
