"""The rarer methods of `str`, and containers as text."""

from collections import Counter, deque
from collections.abc import Callable
from typing import Any


def list_text(members: list[Any]) -> str:
    return f"[{', '.join(map(repr, members))}]"


def tuple_text(members: tuple[Any, ...]) -> str:
    inside = ", ".join(map(repr, members))
    return f"({inside},)" if len(members) == 1 else f"({inside})"


def deque_text(members: deque[Any]) -> str:
    return f"deque({list(members)})"


def set_text(members: set[Any]) -> str:
    return f"{{{', '.join(map(repr, members))}}}" if members else "set()"


def dict_text(mapping: dict[Any, Any]) -> str:
    return "{" + ", ".join([f"{key!r}: {value!r}" for key, value in mapping.items()]) + "}"


def counter_text(counter: Counter[Any]) -> str:
    return f"Counter({dict(counter.most_common())})" if counter else "Counter()"


def find_from(text: str, wanted: str, start: int, stop: int | None = None) -> int:
    at = text[start:stop].find(wanted)
    skipped = len(text[:start])
    is_beyond = start > len(text) or (stop is not None and len(text[:stop]) < skipped)
    return -1 if at < 0 or is_beyond else skipped + at


def index_from(text: str, wanted: str, start: int, stop: int | None = None) -> int:
    if (at := text.find(wanted, start, stop)) < 0:
        raise ValueError("substring not found")
    return at


def split_at_most(text: str, sep: str, maxsplit: int) -> list[str]:
    parts = text.split(sep)
    if not 0 <= maxsplit < len(parts):
        return parts
    return [*parts[:maxsplit], sep.join(parts[maxsplit:])]


def first_words(text: str, maxsplit: int) -> list[str]:
    words, rest = text.split(), text.lstrip()
    if not 0 <= maxsplit < len(words):
        return words
    for word in words[:maxsplit]:
        rest = rest[len(word) :].lstrip()
    return [*words[:maxsplit], rest]


def split_from_end(text: str, sep: str | None = None, maxsplit: int = -1) -> list[str]:
    if sep is None:
        return [part[::-1] for part in reversed(text[::-1].split(None, maxsplit))]
    return [part[::-1] for part in reversed(text[::-1].split(sep[::-1], maxsplit))]


def stripped(text: str, letters: str | None, method: str) -> str:
    def goes(letter: str) -> bool:
        return letter.isspace() if letters is None else letter in letters

    while method != "trimEnd" and text and goes(text[0]):
        text = text[1:]
    while method != "trimStart" and text and goes(text[-1]):
        text = text[:-1]
    return text


def starts_from(text: str, prefix: Any, start: int, stop: int | None = None) -> bool:
    return text.find("", start, stop) >= 0 and text[start:stop].startswith(prefix)


def ends_within(text: str, suffix: Any, start: int, stop: int | None = None) -> bool:
    return text.find("", start, stop) >= 0 and text[start:stop].endswith(suffix)


def count_from(text: str, wanted: str, start: int, stop: int | None = None) -> int:
    return text[start:stop].count(wanted) if text.find("", start, stop) >= 0 else 0


def find_last(text: str, wanted: str, start: int, stop: int | None = None) -> int:
    if text.find(wanted, start, stop) < 0:
        return -1
    return len(text[:start]) + text[start:stop].rfind(wanted)


def without_tabs(text: str, tabsize: int = 8) -> str:
    spaced, column = "", 0
    for letter in text:
        gap = tabsize - column % tabsize if tabsize > 0 else 0
        spaced += " " * gap if letter == "\t" else letter
        column = 0 if letter in "\n\r" else column + (gap if letter == "\t" else 1)
    return spaced


def translation(old: str, new: str, dropped: str = "") -> dict[int, int | None]:
    """`str.maketrans`."""
    table: dict[int, int | None] = {ord(a): ord(b) for a, b in zip(old, new)}  # noqa: B905
    for letter in dropped:
        table[ord(letter)] = None
    return table


def translated_by_codes(text: str, table: dict[int, Any]) -> str:
    found = [table.get(ord(letter), letter) for letter in text]
    return "".join([chr(each) if isinstance(each, int) else each or "" for each in found])


def partition(text: str, mark: str) -> tuple[str, str, str]:
    at = text.find(mark)
    return (text, "", "") if at < 0 else (text[:at], mark, text[at + len(mark) :])


def partition_from_end(text: str, mark: str) -> tuple[str, str, str]:
    at = text.rfind(mark)
    return ("", "", text) if at < 0 else (text[:at], mark, text[at + len(mark) :])


def without_prefix(text: str, prefix: str) -> str:
    return text[len(prefix) :] if text.startswith(prefix) else text


def without_suffix(text: str, suffix: str) -> str:
    return text[: len(text) - len(suffix)] if text.endswith(suffix) else text


def replaced(text: str, old: str, new: str, times: int) -> str:
    """Empty text is found before each letter, and at the end."""
    parts = text.split(old) if old else ["", *text, ""]
    if not 0 <= times < len(parts):
        return new.join(parts)
    return new.join([*parts[:times], old.join(parts[times:])])


def occurrences(text: str, wanted: str) -> int:
    return text.count(wanted) if wanted else len(text) + 1


def swapped_case(text: str) -> str:
    swapped = ""
    for at, letter in enumerate(text):
        if letter == "Σ":  # Its small form depends on the letters around it.
            swapped += text.lower()[len(text[:at].lower())]
        else:
            swapped += (
                letter.lower()
                if letter.isupper()
                else letter.upper()
                if letter.islower()
                else letter
            )
    return swapped


def translated(text: str, letters: dict[str, str]) -> str:
    return "".join(letters[letter] for letter in text)


SHOWN: dict[type, Callable[..., str]] = {
    list: list_text,
    tuple: tuple_text,
    deque: deque_text,
    set: set_text,
    dict: dict_text,
    Counter: counter_text,
}
FUNCTIONS: dict[object, Callable[..., Any]] = {str.maketrans: translation}
METHODS: dict[tuple[type, str], Callable[..., Any]] = {
    (str, "find"): find_from,
    (str, "index"): index_from,
    (str, "rfind"): find_last,
    (str, "count"): count_from,
    (str, "startswith"): starts_from,
    (str, "endswith"): ends_within,
    (str, "expandtabs"): without_tabs,
    (str, "rsplit"): split_from_end,
    (str, "partition"): partition,
    (str, "rpartition"): partition_from_end,
    (str, "removeprefix"): without_prefix,
    (str, "removesuffix"): without_suffix,
    (str, "swapcase"): swapped_case,
}
