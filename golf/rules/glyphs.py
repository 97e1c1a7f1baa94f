"""Splitting text into the characters that a reader sees."""

import unicodedata

_JOINER = "\u200d"


def split_glyphs(text: str) -> tuple[str, ...]:
    """Accents, variation selectors, skin tones, joined emoji and flags stay in one piece."""
    glyphs: list[str] = []
    for character in text:
        if glyphs and _continues(glyphs[-1], character):
            glyphs[-1] += character
        else:
            glyphs.append(character)
    return tuple(glyphs)


def is_wide(glyph: str) -> bool:
    """Whether the glyph is an emoji or ideograph, which fills a square in every font."""
    return len(split_glyphs(glyph)) == 1 and (
        unicodedata.east_asian_width(glyph[0]) in "WF" or "\ufe0f" in glyph
    )


def unshowable(text: str) -> str | None:
    """The first character that no page can show: a control code or half a surrogate pair."""
    if text.isprintable():
        return None
    return next(
        (c for c in text if c not in "\n\t" and unicodedata.category(c) in ("Cc", "Cs")), None
    )


def _continues(glyph: str, character: str) -> bool:
    return (
        unicodedata.category(character).startswith("M")
        or _JOINER in (character, glyph[-1])
        or "\U0001f3fb" <= character <= "\U0001f3ff"
        or "\U000e0020" <= character <= "\U000e007f"
        or (len(glyph) == 1 and _is_flag_letter(glyph) and _is_flag_letter(character))
    )


def _is_flag_letter(character: str) -> bool:
    return "\U0001f1e6" <= character <= "\U0001f1ff"
