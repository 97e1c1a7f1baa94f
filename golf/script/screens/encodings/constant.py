"""A field that play never changes takes no word."""

from collections.abc import Iterator, Sequence
from typing import Any

from golf.compiler.direct.values import Value
from golf.compiler.js.tree import Js
from golf.script.screens.encodings.encoding import Encoding


class Constant(Encoding):
    words = 0

    def fits(self) -> bool:
        return self.type.options(1) is not None

    def write(self, value: Value) -> list[Js]:
        return []

    def read(self, words: Sequence[Js]) -> Js:
        return self.ctx.constant(self.load(iter(()))).js

    def dump(self, value: Any) -> list[str]:
        return []

    def load(self, words: Iterator[str]) -> Any:
        return (self.type.options(1) or [None])[0]
