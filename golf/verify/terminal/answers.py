"""Things to type: the program's own words and numbers, what is on its screen, and wrong answers."""

import ast
import re
from collections.abc import Iterable, Iterator
from random import Random
from string import ascii_lowercase
from typing import Any

from golf.rules.terminal.game import TerminalGame

# Every question gets these sooner or later. They are what a page is most likely to get wrong.
WRONG = ("", "?", "<i>&lt;'\"\\", " 2 ", "-1", "0", "1.5", "+3", "Zoë b", "007", "1e2", " ", "2 x")
_USUAL = ("y", "n", "yes", "no", "Y", "N", "YES", "NO", "Ann")
_WORD, _NUMBER = re.compile(r"[^\W\d]+"), re.compile(r"\d+(?:\.\d+)?")
# A larger answer may be the size of a board, and take all the memory there is.
_LARGEST, _LARGEST_COMPARED, _LONGEST_WORD = 1000, 10**6, 16
_RECENT_CHARACTERS, _MOST_MEMBERS = 400, 12


class Answers:
    def __init__(self, game: TerminalGame, picks: Random) -> None:
        self._picks = picks
        nodes = list(game.nodes())
        tests = [node for node in nodes if isinstance(node, ast.Compare | ast.MatchValue)]
        self._own = _constants(nodes) or ["1"]
        self._tested = _constants(part for test in tests for part in ast.walk(test)) or self._own

    def propose(self, screen: str) -> str:
        """A guess at what the question at the end of the screen wants."""
        picks, recent = self._picks, screen[-_RECENT_CHARACTERS:]
        question = recent.rstrip().rpartition("\n")[2]
        match picks.randrange(13):
            case 0 | 1:
                return str(picks.randrange(10))
            case 2:
                return str(picks.randrange(picks.choice([30, 101, _LARGEST])))
            case 3:
                return picks.choice(_USUAL)
            case 4:
                return picks.choice(_typeable(_WORD.findall(question)) or _USUAL)
            case 5:
                return picks.choice(_typeable(_NUMBER.findall(recent)) or ["1"])
            case 6:
                word: str = picks.choice(_WORD.findall(picks.choice([question, recent])) or ["a"])
                return picks.choice([word, word.lower(), word[0], word[0].lower()])
            case 7 | 8:
                return picks.choice(self._tested)
            case 9:
                return picks.choice(self._own)
            case 10 | 11:
                most, count = picks.choice([3, 5, 9]), picks.choice([2, 2, 2, 3, 3, 4])
                numbers = [str(picks.randint(1, most)) for _ in range(count)]
                return picks.choice([",", ",", " ", ""]).join(numbers)
        letters = "".join(picks.sample(ascii_lowercase[: picks.choice([6, 26])], 5))
        square = f"{picks.choice('abcABC')}{picks.randint(1, 3)}"
        return picks.choice([letters[0], letters[0].upper(), letters[:4], letters, square])

    def varied(self, answer: str) -> str:
        """Another of the same shape, such as `2,5` for `3,4`."""

        def other(found: re.Match[str]) -> str:
            if found[0].isalpha():
                letter = self._picks.choice(ascii_lowercase[: self._picks.choice([8, 26])])
                return letter.upper() if found[0].isupper() else letter
            most = min(max(2 * int(found[0]), 9), max(int(found[0]), _LARGEST))
            return str(self._picks.randint(0, most))

        return re.sub(r"[0-9]+|\b[a-zA-Z](?![a-zA-Z])", other, answer)


def wanted(answer: str, comparisons: Iterable[tuple[Any, Any]]) -> Iterator[str]:
    """What the program has compared the answer, or a part of it, with: a secret number, say."""
    whole = answer.strip().lower()
    parts = [each for each in dict.fromkeys([whole, *re.split("[ ,]+", whole), whole[:1]]) if each]
    for left, right in comparisons:
        for own, other in ((left, right), (right, left)):
            if type(own) in (str, int, float) and (part := _spelt(own).lower()) in parts:
                for each in _near(other):
                    yield (
                        each
                        if part == whole[:1] != whole[:2] and part.isalpha()
                        else (whole.replace(part, each, 1))
                    )


def _near(value: Any) -> list[str]:
    if type(value) in (int, float) and abs(value) <= _LARGEST_COMPARED:
        return [_spelt(value + step) for step in (0, 1, -1)]
    if type(value) is str:
        return [value] if value.isprintable() and len(value) <= 2 * _LONGEST_WORD else []
    if type(value) in (list, tuple, set, frozenset, dict, range) and len(value) <= _LARGEST:
        return sorted(_spelt(each) for each in value if type(each) in (str, int))[:_MOST_MEMBERS]
    return []


def _spelt(value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:.7g}" if abs(value) <= _LARGEST_COMPARED else ""


def _constants(nodes: Iterable[ast.AST]) -> list[str]:
    values = (node.value for node in nodes if isinstance(node, ast.Constant))
    texts = (str(value) for value in values if type(value) in (str, int, float))
    return _typeable(text for text in texts if text != "__main__")


def _typeable(texts: Iterable[str]) -> list[str]:
    short = (text for text in texts if len(text) <= _LONGEST_WORD and text.isprintable())
    return sorted({t for t in short if not _NUMBER.fullmatch(t) or float(t) <= _LARGEST})
