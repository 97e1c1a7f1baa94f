"""A sequence or a set of numbers. JavaScript puts commas between them by itself."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from golf.compiler.direct.context import Context
from golf.compiler.direct.types import Type
from golf.compiler.direct.values import Value
from golf.compiler.js.tree import Js
from golf.script.screens.encodings.encoding import Encoding, is_flat


class Numbers(Encoding):
    def __init__(self, ctx: Context, type: Type) -> None:
        super().__init__(ctx, type)
        self.is_never_empty = type.length.lo > 0

    def fits(self) -> bool:
        members = self.type.members
        return is_flat(self.type) and members.is_whole and not (members.bools and members.is_wide)

    def write(self, value: Value) -> list[Js]:
        return [value.js]

    def read(self, words: Sequence[Js]) -> Js:
        code = "JSON.parse(`[${$word}]`)"
        if self.type.members.is_wide:
            code = "$word.split`,`" if self.is_never_empty else r"($word.match(/[^,]+/g) || [])"
            code += ".map(BigInt)"
        return self.ctx.js(code, word=words[0])

    def dump(self, value: Any) -> list[str]:
        return [",".join(map(json.dumps, value))]

    def load(self, words: Iterator[str]) -> Any:
        members = json.loads(f"[{next(words)}]")
        return self.rebuilt(
            self.type, members if self.type.members.ints else list(map(bool, members))
        )
