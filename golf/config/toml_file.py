"""A TOML file that can say on which line a key stands, which `tomllib` does not record."""

import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path
from typing import Any

from golf.base.errors import GolfError
from golf.base.files import decode_source

Key = tuple[str | int, ...]

MAX_NESTING = 20
_LONGEST_VALUE_IN_LINES = 100
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
# tomllib takes quadratic time over a key with thousands of parts.
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}""", re.M
)


class TomlFile:
    def __init__(self, path: Path, data: bytes) -> None:
        self.path = path
        text = decode_source(data, path)
        self._lines = text.split("\n")
        if deep := _DEEP_KEY.search(text):
            raise self._too_deep(text.count("\n", 0, deep.start()) + 1)
        try:
            self.table = tomllib.loads(text)
        except RecursionError:
            raise self._too_deep(None) from None
        except ValueError as error:
            raise self._syntax_error(str(error)) from None
        if _nests_deeper(self.table, MAX_NESTING):
            raise self._too_deep(None)

    def error(self, key: Key, problem: str, fix: str | None) -> GolfError:
        return GolfError(problem, file=self.path, line=self.line_of(key), fix=fix)

    def line_of(self, key: Key) -> int:
        """The first line that, read with those above it, defines the key."""
        counts = range(len(self._lines) + 1)
        return bisect_left(counts, True, lo=1, key=lambda count: self._defines(count, key))

    def _defines(self, count: int, key: Key) -> bool:
        # A cut inside a value that spans lines does not parse, so read on to the value's end.
        for end in range(count, count + _LONGEST_VALUE_IN_LINES):
            with suppress(tomllib.TOMLDecodeError):
                return _holds(tomllib.loads("\n".join(self._lines[:end])), key)
        return count >= len(self._lines)

    def _syntax_error(self, message: str) -> GolfError:
        place = _PLACE.search(message)
        line = int(place[1]) if place and place[1] else len(self._lines)
        text = self._lines[line - 1].strip()
        fix = 'write each line as key = value, with text in quotes: budget = "13 KiB".'
        if re.search("[“”‘’]", text):
            fix = 'replace the curly quotes with straight ones (").'
        elif stray := re.search(r"[^\S \t]|[\0-\10\u200b\ufeff]", self._lines[line - 1]):
            fix = f"remove the invisible character U+{ord(stray[0]):04X}."
        elif "\\" in text:
            fix = "write paths with / in place of \\."
        elif "overwrite" in message or "twice" in message:
            fix = "give each key once, and begin each page with its own [[page]] line."
        return GolfError(
            f"is not valid TOML: {_PLACE.sub('', message):.200}\n    {text:.120}".rstrip(),
            file=self.path,
            line=line,
            fix=fix,
        )

    def _too_deep(self, line: int | None) -> GolfError:
        return GolfError(
            f"nests deeper than the limit of {MAX_NESTING} levels",
            file=self.path,
            line=line,
            fix="flatten its lists and tables.",
        )


def _holds(value: Any, key: Key) -> bool:
    try:
        for part in key:
            value = value[part]
    except LookupError:
        return False
    return True


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    children = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_nests_deeper(child, levels - 1) for child in children)
