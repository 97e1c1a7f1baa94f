"""A finished script, as the markup around it needs to know it."""

import re
from collections.abc import Mapping
from functools import cached_property
from textwrap import indent

from golf.compiler.js import names, tree
from golf.compiler.js.expressions import Global
from golf.compiler.js.node import Js

_NOT_ASCII = re.compile(r"[^\0-\x7f]")


class Script:
    def __init__(
        self, program: Js, encoding: str, readable: bool, given: Mapping[Js, str] | None = None
    ) -> None:
        self._program, self._given = program, given
        self.encoding = encoding
        """The page's: "ascii" or "utf-8". Give it to `escape`."""
        self.readable = readable

    def name(self, variable: str) -> str:
        """What the script calls one of its variables, for an `id` or an `onclick`."""
        return variable if self.readable else self._names[tree.variable(variable)]

    @property
    def element(self) -> str:
        """The whole <script> element."""
        if self.readable:
            return f"<script>\n{indent(names.readable(self._program), '  ')}</script>"
        code = names.golfed(tree.transform(self._program, _through_document), self._names)
        return f"<script>{_in_ascii(code) if self.encoding == 'ascii' else code}</script>"

    @cached_property
    def _names(self) -> Mapping[Js, str]:
        return self._given or names.short_names(self._program)


def _through_document(js: Js) -> Js:
    """Only an event handler has `document` in scope."""
    if isinstance(js, Global) and js.name in names.DOCUMENT_NAMES:
        return tree.member(Global("document"), js.name)
    return js


def _in_ascii(script: str) -> str:
    """Only strings hold other characters, and there an escape means the same."""

    def escaped(found: re.Match[str]) -> str:
        code = ord(found[0])
        return (
            f"\\x{code:x}"
            if code < 256
            else f"\\u{code:04x}"
            if code < 65536
            else f"\\u{{{code:x}}}"
        )

    return _NOT_ASCII.sub(escaped, script)
