"""A file of keys and clicks, with which an author leads the browser check to late screens."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from golf.base.errors import GolfError, suggest
from golf.base.files import MAX_SOURCE_BYTES, decode_source, read_bytes
from golf.verify.players.window import KEY_CODES

MOST_STEPS = 5000
_LONGEST_STEP = 500
_TAP = 50
_USAGE = {
    "press": "press KEY, or press KEY SECONDS",
    "hold": "hold KEY",
    "release": "release KEY",
    "click": "click X Y, or click SELECTOR",
    "type": "type TEXT",
    "wait": "wait SECONDS",
}
_SECONDS = r"(\d{1,6}(?:\.\d*)?|\.\d+) ?s?"
_KEY_CODES = KEY_CODES | {"Space": 32}
_MARKS = {";": ("Semicolon", 186), "=": ("Equal", 187), ",": ("Comma", 188), "-": ("Minus", 189)}
_MARKS |= {".": ("Period", 190), "/": ("Slash", 191), "[": ("BracketLeft", 219)}
_MARKS |= {"]": ("BracketRight", 221)}

Key = tuple[str, int, str]
"""An event's `key`, `keyCode` and `code`."""


class Move(NamedTuple):
    """One step of the check: something is done, some milliseconds pass, and the page is read."""

    action: str
    what: Key | tuple[int, int] | str | None
    milliseconds: int
    file: str = ""
    line: int = 0


def read_moves(path: Path) -> list[Move]:
    moves: list[Move] = []
    text = decode_source(read_bytes(path, MAX_SOURCE_BYTES), path)
    for number, line in enumerate(text.split("\n"), 1):
        word, _, rest = re.sub(r"\s", " ", line.strip(), count=1).partition(" ")
        if not word or word.startswith("#"):
            continue
        try:
            for move in _moves(word.lower(), rest.strip()):
                moves.append(move._replace(file=str(path), line=number))
                if len(moves) > MOST_STEPS:
                    problem = f"passes the limit of {MOST_STEPS:,} steps of up to half a second"
                    raise GolfError(problem, fix="play less.")
        except GolfError as error:
            raise GolfError(error.problem, file=path, line=number, fix=error.fix) from None
    if not moves:
        raise GolfError("holds no move", file=path, fix="write a line such as `press Enter`.")
    return moves


def _moves(word: str, rest: str) -> Iterator[Move]:
    if word not in _USAGE:
        raise GolfError(f"unknown move {word!r:.40}", fix=suggest(word[:40], _USAGE))
    if word == "press" and (found := re.fullmatch(rf"(\S+)(?:\s+{_SECONDS})?", rest)):
        yield Move("hold", _key(found[1]), 0 if found[2] else _TAP)
        yield from _waits(found[2] or "0")
        yield Move("release", _key(found[1]), _TAP)
    elif word in ("hold", "release") and len(rest.split()) == 1:
        yield Move(word, _key(rest), _TAP)
    elif word == "wait" and (found := re.fullmatch(_SECONDS, rest)):
        yield from _waits(found[1])
    elif word == "click" and (found := re.fullmatch(r"(\d{1,5})[\s,]+(\d{1,5})", rest)):
        yield Move(word, (int(found[1]), int(found[2])), _TAP)
    elif (word == "type" and rest) or (word == "click" and rest and not rest[0].isdigit()):
        yield Move(word, rest, _TAP)
    else:
        raise GolfError(f"cannot {word} {rest!r:.40}", fix=f"write {_USAGE[word]}.")


def _waits(seconds: str) -> Iterator[Move]:
    total = round(float(seconds) * 1000)
    for start in range(0, total, _LONGEST_STEP):
        yield Move("wait", None, min(total - start, _LONGEST_STEP))


def _key(name: str) -> Key:
    if name in _MARKS:
        return name, _MARKS[name][1], _MARKS[name][0]
    if re.fullmatch("[a-zA-Z0-9]", name):
        return name, ord(name.upper()), ("Digit" if name.isdigit() else "Key") + name.upper()
    for known, number in _KEY_CODES.items():
        if name.lower() in (known.lower(), known.lower().removeprefix("arrow")):
            side = "Left" if known in ("Shift", "Control", "Alt") else ""
            return " " if known == "Space" else known, number, known + side
    fix = f"give a letter, a digit, one of {' '.join(_MARKS)}, or a name: "
    raise GolfError(f"unknown key {name!r:.40}", fix=fix + suggest(name[:40], _KEY_CODES))
