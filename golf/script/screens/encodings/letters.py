"""Text, or a sequence of single letters, as it is. A few letters may need stand-ins."""

from collections.abc import Iterator, Sequence
from string import ascii_letters, digits
from typing import Any

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.spans import exactly
from golf.compiler.direct.inference.types import Type
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.tree import Js
from golf.script.screens.encodings.encoding import URL_LETTERS, Encoding, is_flat

_MOST_STAND_INS = 2


class Letters(Encoding):
    def __init__(self, ctx: Context, type: Type) -> None:
        super().__init__(ctx, type)
        self._text = type.text or type.members.text
        letters = self._text.letters if self._text else frozenset()
        self._unsafe = sorted(letters - URL_LETTERS)
        spare = (letter for letter in digits + ascii_letters if letter not in letters)
        self._stand_ins = dict(zip(self._unsafe, spare, strict=False))
        self.is_never_empty = type.length.lo > 0
        self.prints_itself = type.is_text and not self._unsafe
        self.reads_itself, self.has_commas = not self._unsafe, "," in letters

    def fits(self) -> bool:
        is_letters = (
            is_flat(self.type)
            and self.type.members.is_text
            and self.type.members.length == exactly(1)
        )
        has_stand_ins = len(self._unsafe) == len(self._stand_ins) <= _MOST_STAND_INS
        return (self.type.is_text or is_letters) and has_stand_ins

    def write(self, value: Value) -> list[Js]:
        text = value.js if self.type.is_text else self.ctx.js("$letters.join``", letters=value)
        for letter, stand_in in self._stand_ins.items():
            text = _replaced(text, letter, stand_in)
        return [text]

    def read(self, words: Sequence[Js]) -> Js:
        text = words[0]
        for letter, stand_in in self._stand_ins.items():
            text = _replaced(text, stand_in, letter)
        return text if self.type.is_text else tree.array(tree.spread(text))

    def dump(self, value: Any) -> list[str]:
        return ["".join(self._stand_ins.get(letter, letter) for letter in value)]

    def load(self, words: Iterator[str]) -> Any:
        back = {stand_in: letter for letter, stand_in in self._stand_ins.items()}
        letters = [back.get(letter, letter) for letter in next(words)]
        return "".join(letters) if self.type.is_text else self.rebuilt(self.type, letters)


class SpacedLetters(Encoding):
    """Text in which a browser writes each space as `%20`. Its link must be in quotes."""

    prints_itself = reads_itself = has_spaces = True

    def __init__(self, ctx: Context, type: Type) -> None:
        super().__init__(ctx, type)
        self._letters = type.text.letters if type.text and type.is_text else frozenset()
        self.is_never_empty, self.has_commas = type.length.lo > 0, "," in self._letters

    def fits(self) -> bool:
        return self._letters - URL_LETTERS == {" "}

    def write(self, value: Value) -> list[Js]:
        return [value.js]

    def read(self, words: Sequence[Js]) -> Js:
        return self.ctx.js("$word.split`%20`.join` `", word=words[0])

    def dump(self, value: str) -> list[str]:
        return [value.replace(" ", "%20")]

    def load(self, words: Iterator[str]) -> str:
        return next(words).replace("%20", " ")

    def default(self, word: str) -> str:
        return self.load(iter([word]))


def _replaced(text: Js, old: str, new: str) -> Js:
    def spelt(letter: str) -> Js:
        return tree.raw(letter) if letter in digits else tree.string(letter)

    return tree.method(text, "replaceAll", spelt(old), spelt(new))
