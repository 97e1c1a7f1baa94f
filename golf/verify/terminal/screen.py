"""What a terminal shows for the text that a program has printed."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from golf.rules.colours import parse_colour

Rgb = tuple[int, ...]
_TOKENS = re.compile(
    r"\x1b\[([\d;?]*)([a-zA-Z])|\x1bc|\x1b\[?[\d;?]*\Z|[\a\b\r]|.[^\x1b\a\b\r]*", re.S
)
# The codes that turn each of these on and off.
_EMPHASES = {"bold": (1, 22), "dim": (2, 22), "italic": (3, 23), "underlined": (4, 24)}
_REVERSE, _UNREVERSE = 7, 27
_BLACK, _GREY = (0, 0, 0), (205, 205, 205)
# Terminals differ in their palettes, so each of red, green and blue need only be this near.
_NEAR = 60
_LINES_SHOWN = 4


class Style(NamedTuple):
    colour: Rgb | None = None
    background: Rgb | None = None
    emphases: frozenset[str] = frozenset()

    def looks_like(self, other: "Style") -> bool:
        pairs = (self.colour, other.colour), (self.background, other.background)
        return self.emphases == other.emphases and all(
            max(abs(x - y) for x, y in zip(a, b, strict=True)) <= _NEAR if a and b else a == b
            for a, b in pairs
        )

    def __str__(self) -> str:
        colours = [("in", self.colour), ("on", self.background)]
        words = [f"{word} #{bytes(rgb).hex()}" for word, rgb in colours if rgb]
        return " ".join([*sorted(self.emphases), *words]) or "plain"


Runs = Sequence[tuple[str, Style]]
_BLANK = " ", Style()


class Screen:
    """Its cursor is always in the last line, where it may go back and type over what is there."""

    def __init__(self) -> None:
        self._above: list[tuple[str, Style]] = []
        self._line: list[tuple[str, Style]] = []
        """A letter to each entry."""
        self._style, self._is_reversed = Style(), False
        self._unfinished, self._column = "", 0

    @property
    def runs(self) -> Runs:
        return [*self._above, *self._line]

    def write(self, text: str) -> None:
        text, self._unfinished = self._unfinished + text, ""
        for found in _TOKENS.finditer(text):
            token, numbers, command = found[0], found[1], found[2]
            if command == "m":
                self._restyle([int(each or 0) for each in numbers.replace("?", "").split(";")])
            elif token in ("\x1bc", "\x1b[2J") or re.fullmatch(r"\x1b\[[01;]*H", token):
                self._above, self._line, self._column = [], [], 0
            elif re.fullmatch(r"\x1b\[?[\d;?]*", token):
                self._unfinished = token
            elif token in ("\r", "\b"):
                self._column = max(self._column - 1, 0) if token == "\b" else 0
            elif re.fullmatch(r"\x1b\[0?[JK]|\x1b\[2K", token):
                del self._line[0 if numbers == "2" else self._column :]
            elif token == "\x1b[1K":
                self._line[: self._column + 1] = [_BLANK for _ in self._line[: self._column + 1]]
            elif token != "\a" and not command:
                self._add(token)

    def _add(self, text: str) -> None:
        style = self._style
        if self._is_reversed:
            style = Style(style.background or _BLACK, style.colour or _GREY, style.emphases)
        for part in re.findall(r"\n|[^\n]+", text):
            if part == "\n":
                self._end_line(style)
            else:
                start, self._column = self._column, self._column + len(part)
                self._line += [_BLANK] * (start - len(self._line))
                self._line[start : self._column] = [(letter, style) for letter in part]

    def _end_line(self, style: Style) -> None:
        pieces = groupby([*self._above[-1:], *self._line, ("\n", style)], itemgetter(1))
        self._above[-1:] = [(text_of([*run]), each) for each, run in pieces]
        self._line, self._column = [], 0

    def _restyle(self, codes: list[int]) -> None:
        while codes:
            code, style = codes.pop(0), self._style
            self._is_reversed = code == _REVERSE or (
                self._is_reversed and code not in (0, _UNREVERSE)
            )
            if code == 0:
                style = Style()
            elif code // 10 in (3, 9):
                style = style._replace(colour=_colour(code, codes))
            elif code // 10 in (4, 10):
                style = style._replace(background=_colour(code, codes))
            else:
                kept = {name for name in style.emphases if code != _EMPHASES[name][1]}
                added = {name for name, (on, _) in _EMPHASES.items() if code == on}
                style = style._replace(emphases=frozenset(kept | added))
            self._style = style


def _colour(code: int, following: list[int]) -> Rgb | None:
    """Takes what it needs from the codes that follow, as in `38;5;208`."""
    if code % 10 == 9:
        return None
    if code % 10 < 8:
        return _of_256(code % 10 + 8 * (code >= 90))
    is_indexed = following[:1] == [5]
    _, *numbers = [
        following.pop(0) % 256 if following else 0 for _ in range(2 if is_indexed else 4)
    ]
    return _of_256(numbers[0]) if is_indexed else tuple(numbers)


def _of_256(number: int) -> Rgb:
    if number < 16:
        off, on = (0, 205) if number < 8 else (85, 255)
        return tuple(on if number & bit else off for bit in (1, 2, 4))
    if number < 232:
        return tuple((0, 95, 135, 175, 215, 255)[(number - 16) // n % 6] for n in (36, 6, 1))
    return (8 + 10 * (number - 232),) * 3


@lru_cache(1024)
def style_of(css: str) -> Style:
    """What a page's inline styles do to its text."""
    given = {k.strip(): v.strip() for k, _, v in (each.partition(":") for each in css.split(";"))}
    emphases = {
        "bold": given.get("font-weight") in ("bold", "700", "900"),
        "dim": given.get("opacity", "1") not in ("", "1"),
        "italic": given.get("font-style") == "italic",
        "underlined": given.get("text-decoration") == "underline",
    }
    codes = (parse_colour(given.get(name, "")) for name in ("color", "background"))
    colour, background = (tuple(bytes.fromhex(code[1:])) if code else None for code in codes)
    return Style(colour, background, frozenset(name for name, on in emphases.items() if on))


def text_of(runs: Runs) -> str:
    return "".join(text for text, _ in runs)


def difference(expected: Runs, shown: Runs) -> str | None:
    """Line ends at the very end cannot be seen, and do not count."""
    wanted, found = text_of(expected).rstrip("\n"), text_of(shown).rstrip("\n")
    if wanted != found:
        pairs = enumerate(zip(wanted, found, strict=False))
        at = next((at for at, (a, b) in pairs if a != b), min(len(wanted), len(found)))
        return f"Python shows\n{_around(wanted, at)}\nand the page shows\n{_around(found, at)}"
    if all(style == Style() for _, style in [*expected, *shown]):
        return None
    styles = ([style for text, style in runs for _ in text] for runs in (expected, shown))
    for (style, other), letters in groupby(zip(wanted, *styles, strict=False), lambda x: x[1:]):
        text = "".join(letter for letter, _, _ in letters)
        if text.strip("\n") and not style.looks_like(other):
            return f"Python shows {text[:40]!r} {style}, and the page shows it {other}"
    return None


def _around(text: str, at: int) -> str:
    line = text.count("\n", 0, at)
    lines = text.split("\n")[max(line + 2 - _LINES_SHOWN, 0) : line + 2]
    return "\n".join(f"    {each[:240]}" for each in lines) if text else "    (nothing)"
