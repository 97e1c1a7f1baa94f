"""What every way to keep a field of the state in a URL has."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import SEQUENCES, SETS, WIDTH, Type, reachable
from golf.compiler.direct.values import Value
from golf.compiler.js.tree import Js
from golf.rules.board import Board

# A browser leaves these as they are in a query, and none of them means anything in an attribute.
# It escapes `<`, `>` and `"`, so a query that is never unescaped cannot bring markup or JSON text.
URL_LETTERS = frozenset(map(chr, range(33, 127))) - frozenset("\"#%&'<>?\\")


class Encoding(ABC):
    """A field is written as one or more words, which stand between question marks or commas."""

    words = 1
    is_never_empty = True
    """Of its first word."""
    prints_itself = False
    """Whether its one word is just what JavaScript makes of the value."""
    reads_itself = False
    """Whether `read` may be given the value in the place of its word."""
    is_numeral = False
    """Whether its word is just how the number that `read` gives prints, or is empty for None."""
    has_commas = False
    """Whether its word may hold one."""
    has_spaces = False
    """Whether `write` may give spaces, which a browser escapes or, at the end, drops."""
    unescapes = False
    """Whether a mangled query may give it any text at all."""

    def __init__(self, ctx: Context, type: Type) -> None:
        self.ctx, self.type = ctx, type
        self.among_commas = False
        """Whether commas part the words. `read` then gets an array for a word that has commas."""
        # Asking makes boards carry their widths, where their sizes do not tell them.
        boards = [site for site in reachable([type]) if site.cls is Board]
        is_fixed = not boards or Type(sites=tuple(boards)).slot(WIDTH).options(1)
        self._widths = {} if is_fixed else ctx.facts.widths_by_size() or {}

    @abstractmethod
    def fits(self) -> bool:
        """The precondition."""

    @abstractmethod
    def write(self, value: Value) -> list[Js]:
        """For each word, something that JavaScript turns into it."""

    @abstractmethod
    def read(self, words: Sequence[Js]) -> Js: ...

    @abstractmethod
    def dump(self, value: Any) -> list[str]:
        """`write`, in Python."""

    @abstractmethod
    def load(self, words: Iterator[str]) -> Any:
        """`read`, in Python. It may raise on what `dump` does not give."""

    def default(self, word: str) -> str | None:
        """What the word must be where the URL lacks it, or None if it may be undefined."""
        return word

    def leaves(self) -> list["Encoding"]:
        """The encoding of each word."""
        return [self] * self.words

    def members(self, word: Js) -> Js:
        """The parts of a word that has commas."""
        if self.among_commas:
            return word
        code = "$word.split`,`" if self.type.length.lo else "$word ? $word.split`,` : []"
        return self.ctx.js(code, word=word)

    def rebuilt(self, type: Type, members: Sequence[Any]) -> Any:
        """The Python object that an array of this type stands for."""
        site = next(site for site in type.sites if site.arity in (None, len(members)))
        if site.cls is Board:
            [width] = type.slot(WIDTH).options(1) or [self._widths[len(members)]]
            return Board(tuple(members), width)
        has_fields = site.is_record or hasattr(site.cls, "_fields")
        return site.cls(*members) if has_fields else site.cls(members)


def is_flat(type: Type) -> bool:
    """Whether it is a sequence or a set whose members hold nothing themselves."""
    return type.is_only(*SEQUENCES, *SETS) and not type.members.sites


def escaped(text: str) -> str:
    """As JavaScript's `escape`."""
    data = text.encode("utf-16-be", "surrogatepass")
    units = "".join(chr(int.from_bytes(data[at : at + 2])) for at in range(0, len(data), 2))

    def coded(found: re.Match[str]) -> str:
        return f"%{ord(found[0]):02X}" if found[0] <= "\xff" else f"%u{ord(found[0]):04X}"

    return re.sub(r"[^\w@*+./-]", coded, units, flags=re.ASCII)


def unescaped(word: str) -> str:
    units = re.sub("%u(....)|%(..)", lambda found: chr(int(found[1] or found[2], 16)), word)
    return units.encode("utf-16", "surrogatepass").decode("utf-16")
