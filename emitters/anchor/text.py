"""Text as markup that all six browsers read alike. Text browsers are the stricter ones."""

import re
from html.entities import codepoint2name

# A byte order mark is shorter, but links ignores it and prints it.
UTF8_DECLARATION = "<meta charset=utf8>"
# w3m and lynx take `<_` for a tag, so a bare `<` is kept only before another or a space.
_MARKUP = r"<(?![< \n]|\Z)|&(?=[A-Za-z#])"
# The names of HTML 2, which every browser knows.
_OLD_NAMES = {code: name for code, name in codepoint2name.items() if code < 256}


def escape(text: str, utf8: bool) -> str:
    """The shortest safe markup for text that a tag, a line end or the file's end follows."""
    unsafe = re.compile(_MARKUP if utf8 else _MARKUP + r"|[^\0-\x7f]")

    def reference(found: re.Match[str]) -> str:
        code, following = ord(found[0]), text[found.end() : found.end() + 1]
        ends_itself = following in ("", " ", "\n")
        before_reference = unsafe.match(text, found.end()) is not None
        spellings = [f"&#{code}" + ";" * (not ends_itself and not before_reference)]
        if code in _OLD_NAMES:
            # w3m needs the semicolon after every name but lt and amp.
            spellings.append(f"&{_OLD_NAMES[code]}" + ";" * (not ends_itself or code > 127))
        return min(spellings, key=len)

    return unsafe.sub(reference, text)
