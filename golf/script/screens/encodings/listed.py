"""One of a few values, as a number."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Any

from golf.compiler.direct.context import Context
from golf.compiler.direct.inference.types import MOST_TEXTS, Type
from golf.compiler.direct.library import tables
from golf.compiler.direct.values import Value
from golf.compiler.js import tree
from golf.compiler.js.affine import whole_number
from golf.compiler.js.arrays import array_of
from golf.compiler.js.tree import Js
from golf.script.screens.encodings.encoding import Encoding


class EnumNumber(Encoding):
    """An enum's member, as the number that stands for it in the script."""

    prints_itself = reads_itself = is_numeral = True

    def fits(self) -> bool:
        are_members = all(isinstance(atom, Enum) for atom in self.type.atoms)
        is_enum = are_members and self.type == Type(atoms=self.type.atoms)
        return is_enum and None not in map(self._number, self.type.atoms)

    def write(self, value: Value) -> list[Js]:
        return [value.js]

    def read(self, words: Sequence[Js]) -> Js:
        return tree.unary("+", words[0])

    def dump(self, value: Any) -> list[str]:
        return [str(self._number(value))]

    def load(self, words: Iterator[str]) -> Any:
        return {self.dump(atom)[0]: atom for atom in self.type.atoms}[next(words)]

    def _number(self, member: object) -> int | None:
        return whole_number(self.ctx.constant(member).js)


class Listed(Encoding):
    """By its place in a list."""

    def __init__(self, ctx: Context, type: Type) -> None:
        super().__init__(ctx, type)
        self._options = type.options(MOST_TEXTS) or []

    def fits(self) -> bool:
        """No table can tell 4 from 4.0."""
        type = self.type
        return bool(self._options) and not (type.is_whole or (type.floats and type.whole))

    def write(self, value: Value) -> list[Js]:
        with self.ctx.at((self.ctx.place, tuple(map(repr, self._options)))):
            place = tables.tabulated(self.ctx, self._place, value)
        assert place
        return [place.js]

    def read(self, words: Sequence[Js]) -> Js:
        """Looked up, so that a mangled place gives nothing that the rules do not have."""
        options = self._options
        if all(isinstance(o, str) and len(o) == 1 and o <= "\uffff" for o in options):
            return tree.index(tree.string("".join(options)), words[0])
        return tree.index(array_of([self.ctx.constant(each).js for each in options]), words[0])

    def dump(self, value: Any) -> list[str]:
        return [str(self._place(value))]

    def load(self, words: Iterator[str]) -> Any:
        return self._options[int(next(words))]

    def _place(self, value: object) -> int:
        return [(each.__class__, each) for each in self._options].index((value.__class__, value))
